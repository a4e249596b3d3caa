import hashlib
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).resolve().parent.parent


def kernel_cache():
    """Numba misses an edit to a callee in another file, so any kernel edit gets a new cache."""
    sources = (path.read_bytes() for path in sorted((ROOT / "dial2msa").rglob("*.py")))
    digest = hashlib.sha256(b"".join(text for text in sources if b"core.kernels" in text))
    return ROOT / ".test_cache" / digest.hexdigest()[:12]


CACHE = Path(os.environ.get("DIAL2MSA_TEST_CACHE") or kernel_cache())
os.environ.update(
    NUMBA_BOUNDSCHECK="1", NUMBA_CACHE_DIR=str(CACHE / "numba"), DIAL2MSA_CACHE=str(CACHE / "data")
)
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

    return Translator.load().folder


@pytest.fixture(scope="session")
def translator(starter):
    from dial2msa import Translator

    return Translator.load(starter)
