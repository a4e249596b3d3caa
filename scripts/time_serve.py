"""Load `dial2msa serve` with clients on loopback, and check each answer against `translate`.

Each client keeps one connection and sends its next line as soon as the last is answered.

Example: python scripts/time_serve.py data/dial2msa/test/*.src -m models/mine --seconds 60
"""

import argparse
import asyncio
import json
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from urllib.parse import urlsplit

import numpy as np
from serving import command, running_server

from dial2msa.io.files import read_lines

TIMEOUT_SECONDS = 30


def request_bytes(line: str, explain: bool) -> bytes:
    """Plain HTTP: a client library would take more of the shared cores than the server does."""
    body = json.dumps({"text": line, "explain": explain}).encode()
    head = f"POST /translate HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n"
    return f"{head}Content-Type: application/json\r\n\r\n".encode() + body


async def read_outcome(reader: asyncio.StreamReader, expected: str) -> str:
    status, *headers = (await reader.readuntil(b"\r\n\r\n")).decode().lower().splitlines()
    size = next(int(each.split(":")[1]) for each in headers if each.startswith("content-length"))
    body = await reader.readexactly(size)
    if status.split()[1] != "200":
        return status
    return "right" if json.loads(body)["msa"] == expected else "unlike the command's"


async def client(
    address: str, work: Iterator[tuple[bytes, str]], until: float
) -> list[tuple[str, float]]:
    """The outcome and seconds of each request."""
    place, results = urlsplit(address), []
    reader, writer = await asyncio.open_connection(place.hostname, place.port)
    while (start := time.perf_counter()) < until:
        request, expected = next(work)
        writer.write(request)
        try:
            outcome = await asyncio.wait_for(read_outcome(reader, expected), TIMEOUT_SECONDS)
        except (OSError, EOFError) as error:
            outcome, until = type(error).__name__, 0
        results.append((outcome, time.perf_counter() - start))
    writer.close()
    return results


async def load(
    address: str, work: Iterator[tuple[bytes, str]], clients: int, seconds: float
) -> int:
    start = time.perf_counter()
    runs = await asyncio.gather(*(client(address, work, start + seconds) for _ in range(clients)))
    elapsed = time.perf_counter() - start
    outcomes, waits = zip(*(result for run in runs for result in run), strict=True)
    errors = Counter(outcome for outcome in outcomes if outcome != "right")
    median, p99, longest = 1000 * np.percentile(waits, [50, 99, 100])
    print(f"{clients} clients, {elapsed:.1f} s, {len(waits):,} requests")
    print(f"{len(waits) / elapsed:,.0f} requests a second")
    print(f"median {median:.0f} ms, p99 {p99:.0f} ms, longest {longest:.0f} ms")
    print(f"errors: {dict(errors) or 0}")
    return errors.total()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+", help="files of dialect, a sentence a line")
    parser.add_argument("-m", "--model")
    parser.add_argument("--clients", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--explain", action="store_true", help="ask for spans, as the page does")
    args = parser.parse_args()

    lines = [line for path in args.texts for line in read_lines(path)]
    text = "\n".join([*lines, ""]).encode()
    printed = subprocess.check_output(command("translate", args.model), input=text).decode()
    requests = [request_bytes(line, args.explain) for line in lines]
    work = cycle(list(zip(requests, printed.split("\n")[:-1], strict=True)))
    with running_server(args.model) as address:
        errors = asyncio.run(load(address, work, args.clients, args.seconds))
    sys.exit(bool(errors))


if __name__ == "__main__":
    main()
