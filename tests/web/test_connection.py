import asyncio

import pytest
import uvicorn

from dial2msa.web.connection import Connection

LARGE = 10_000_000  # More than the sockets hold.
HEAD = b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 4\r\n\r\n"


class Impatient(Connection):
    patience = 0.05


async def slow_app(scope, receive, send):
    while (await receive()).get("more_body"):
        pass
    await asyncio.sleep(4 * Impatient.patience)
    await send({"type": "http.response.start", "status": 200})
    await send(
        {"type": "http.response.body", "body": b"done" * (LARGE if scope["query_string"] else 1)}
    )


def exchange(sent, http=Impatient, stop=False, is_reading=True):
    """All that a client reads before the server hangs up."""

    async def run():
        options = {"port": 0, "http": http, "lifespan": "off", "log_config": None}
        server = uvicorn.Server(uvicorn.Config(slow_app, **options))
        serving = asyncio.create_task(server.serve())
        while not server.started:
            await asyncio.sleep(0.01)
        reader, writer = await asyncio.open_connection(*server.servers[0].sockets[0].getsockname())
        writer.write(sent)
        while stop and not server.server_state.tasks:
            await asyncio.sleep(0.01)
        while not is_reading and (
            server.server_state.connections or not server.server_state.total_requests
        ):
            await asyncio.sleep(0.01)
        server.should_exit = stop
        answer = await reader.read()
        server.should_exit = True
        await serving
        return answer

    return asyncio.run(asyncio.wait_for(run(), 30))


@pytest.mark.parametrize("sent", [b"", HEAD[:20], HEAD + b"ab"])
def test_a_client_that_stalls_is_dropped(sent):
    assert exchange(sent) == b""


def test_a_client_that_does_not_read_is_dropped():
    assert (
        0 < len(exchange(HEAD.replace(b"/ ", b"/?large ") + b"abcd", is_reading=False)) < 4 * LARGE
    )


def test_a_client_that_waits_for_the_server_is_answered():
    assert b"done" in exchange(HEAD + b"abcd")


def test_stopping_waits_for_an_answer_and_not_for_half_a_request():
    class Patient(Connection):
        patience = 1000

    assert exchange(HEAD + b"ab", Patient, stop=True) == b""
    assert b"done" in exchange(HEAD + b"abcd", Patient, stop=True)
