"""These also hold Numba to the undocumented names that the package uses."""

import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from numba.core.errors import NumbaError

from dial2msa.arrays.intrinsics import prefetch, trailing_zeros
from dial2msa.arrays.kernels import kernel, tight_kernel
from dial2msa.io.build import PACKAGE

CALLEE = """
from dial2msa.arrays.kernels import tight_kernel
@tight_kernel
def step(x): return x + {}
"""
CALLER = """
import logging, sys
import numpy as np
from dial2msa.arrays.kernels import kernel
from dial2msa.callee import step
@kernel
def run(x): return np.full(1, step(x))
logging.basicConfig(level="INFO")
print(run(step(10) - step(0))[0], "compiled" if "numba.np.linalg" in sys.modules else "loaded")
"""


@pytest.fixture
def run(tmp_path):
    """Call a kernel in a new process, from a copy of the package that the test may edit."""
    package = tmp_path / "dial2msa"
    shutil.copytree(PACKAGE, package, ignore=shutil.ignore_patterns("__pycache__", "data"))
    (package / "callee.py").write_text(CALLEE.format(1))
    (package / "caller.py").write_text(CALLER)

    def run(cache="cache"):
        env = {"DIAL2MSA_CACHE": str(tmp_path / cache), "PYTHONDONTWRITEBYTECODE": "1"}
        env |= {key: os.environ[key] for key in ("PATH", "SYSTEMROOT") if key in os.environ}
        command = [sys.executable, "-m", "dial2msa.caller"]
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    return run


def test_a_kernel_loads_without_the_compiler_until_its_callee_changes(run, tmp_path):
    first, second = run(), run()
    assert (first.stdout, first.stderr.count("Compiling")) == ("11 compiled\n", 1)
    assert (second.stdout, second.stderr) == ("11 loaded\n", "")
    assert not list((tmp_path / "dial2msa").rglob("__pycache__"))
    (tmp_path / "dial2msa/callee.py").write_text(CALLEE.format(2))
    assert run().stdout == "12 compiled\n"


def test_damaged_kernels_are_compiled_and_stored_again(run, tmp_path):
    run()
    callee, caller = sorted(tmp_path.glob("cache/kernels-*/*"), key=lambda path: "run" in path.name)
    callee.write_bytes(callee.read_bytes()[:100])
    flipped = bytearray(caller.read_bytes())
    flipped[len(flipped) // 4] ^= 1
    caller.write_bytes(flipped)
    assert [run().stdout, run().stdout] == ["11 compiled\n", "11 loaded\n"]


def test_an_unwritable_cache_is_named_once(run, tmp_path):
    (tmp_path / "file").touch()
    done = run("file/cache")
    assert done.stdout == "11 compiled\n"
    assert done.stderr.count(f"{tmp_path / 'file/cache'} cannot be written") == 1
    assert "DIAL2MSA_CACHE" in done.stderr


def test_a_tight_kernel_counts_no_references():
    @tight_kernel
    def allocate(size):
        return np.zeros(size).sum()

    with pytest.raises(NumbaError, match="Only accept returning of array passed"):
        allocate(3)


def test_intrinsics():
    @kernel
    def lowest_bits(values):
        prefetch(values, 1 << 40)
        return [trailing_zeros(value) for value in values]

    assert lowest_bits(np.array([1, 12, 1 << 62, 0])) == [0, 2, 62, 64]
