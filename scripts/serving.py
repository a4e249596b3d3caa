"""Running `dial2msa serve` for the scripts that test it."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def command(name: str, model: str | None, *arguments: str) -> list[str]:
    return [sys.executable, "-m", "dial2msa", name, *(["-m", model] if model else []), *arguments]


@contextmanager
def running_server(model: str | None) -> Iterator[str]:
    """The address of a new server on a free loopback port. It must log nothing once it is up."""
    arguments = command("serve", model, "--port", "0")
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, encoding="utf-8") as server:
        assert server.stderr
        try:
            for line in server.stderr:
                if address := re.search(r"Serving at (\S+)", line):
                    break
                print(line, end="", file=sys.stderr)
            else:
                sys.exit("the server did not start")
            yield address[1]
        finally:
            server.terminate()
        if logged := server.stderr.read():
            sys.exit(f"the server logged:\n{logged}")
