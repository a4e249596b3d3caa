import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx

LINES = ["مش عارف اعمل ايه", "شو بدك تعمل هلق؟", "علاش ما جيتيش", "شلونك الحين", ""] * 10


def test_concurrent_clients_get_their_answers_and_no_text_is_logged(starter, translator):
    command = [sys.executable, "-m", "dial2msa", "serve", "-m", starter, "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    ) as server:
        try:
            started = next(line for line in server.stdout if "Serving" in line)
            address = re.search(r"http://127\.0\.0\.1:\d+", started)[0]
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:

                def post(line):
                    return client.post("/translate", json={"text": line}).json()["msa"]

                with ThreadPoolExecutor(10) as pool:
                    assert list(pool.map(post, LINES)) == translator.translate(LINES)
                assert client.get("/lookup", params={"word": "car"}).json()["matches"]
                chunks = iter([b" " * 100_000] * 11)  # With no length declared.
                assert client.post("/translate", content=chunks).status_code == 413
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.stdout.read(), server.wait()) == ("", 0)


def test_a_busy_port_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = cli("serve", "--port", port)
    assert done.returncode == 1
    assert re.fullmatch(f"dial2msa: cannot listen on 127.0.0.1, port {port}: .*\n", done.stderr)
