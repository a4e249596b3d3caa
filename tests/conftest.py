import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import product
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).resolve().parent.parent

# Kernels are compiled with bounds checks, so they are kept apart from the user's.
CACHE = os.environ.get("DIAL2MSA_TEST_CACHE") or ROOT / ".test_cache"
os.environ.update(NUMBA_BOUNDSCHECK="1", DIAL2MSA_CACHE=str(CACHE))
os.environ.pop("DIAL2MSA_MODEL", None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """The folder of public corpora; tests that need it are skipped where it is absent."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public corpora are not here")
    return folder


@pytest.fixture(scope="session")
def cli():
    """Run the real command in a new process."""

    def run(*arguments, stdin="", cwd=None):
        command = [sys.executable, "-m", "dial2msa", *map(str, arguments)]
        return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", cwd=cwd)

    return run


@pytest.fixture(scope="session")
def starter():
    """The folder of the starter model, which is also what commands load by default."""
    from dial2msa import Translator

    return Translator.load("starter").folder


@pytest.fixture(scope="session")
def translator(starter):
    from dial2msa import Translator

    return Translator.load(starter)


_CHOICES = (
    {"شو": "ماذا", "وين": "أين", "ليش": "لماذا", "ايمتى": "متى"},
    {"بدك": "تريد", "بتحكي": "تتكلم", "رايح": "تذهب", "بتشوف": "ترى"},
    {"هلق": "الآن", "بكرا": "غدا", "هون": "هنا", "هونيك": "هناك"},
)
ROWS = [
    tuple(map(" ".join, zip(*words, strict=True)))
    for words in product(*(choice.items() for choice in _CHOICES))
]


@pytest.fixture(scope="session")
def train_bare():
    """Train on nothing but some rows, or 64 regular Levantine ones, and save in `folder`/model."""

    def run(folder, rows=ROWS, more=(), name="lev.tsv", **options):
        from dial2msa import train

        folder.mkdir(exist_ok=True)
        lines = map("\t".join, [("dialect", "msa"), *rows, *more])
        (folder / name).write_text("\n".join(lines), encoding="utf-8")
        options |= {"shipped_sentences": False, "shipped_lexicon": False}
        return train(folder / name, folder / "model", **options)

    return run


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        content = self.server.files.get(self.server.url + self.path)
        self.send_response(404 if content is None else 200)
        self.end_headers()
        self.wfile.write(content or b"")

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    """A local mirror that serves its `files`, and notes what it was `asked`."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.files, server.asked = f"http://127.0.0.1:{server.server_port}", {}, []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()
