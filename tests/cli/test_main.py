"""How the command meets its surroundings: locales, signals, full disks and exhausted memory."""

import os
import signal
import subprocess
import sys
import time

import pytest

COMMAND = [sys.executable, "-m", "dial2msa"]
pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX locales and signals")


def test_arabic_arguments_and_file_names_in_an_ascii_locale(starter, tmp_path):
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0"}
    subprocess.run([*COMMAND, "translate", "مش عارف", "-o", tmp_path / "ناتج.txt"], env=env)
    assert (tmp_path / "ناتج.txt").read_text(encoding="utf-8") == "لا أعرف\n"


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_partial_file(starter, tmp_path, name):
    number = signal.Signals[name]
    with subprocess.Popen(
        [*COMMAND, "translate", "-o", tmp_path / "out.txt"],
        stdin=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        while not any(tmp_path.iterdir()) and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(number)
        assert process.wait(60) == 128 + number
    assert not list(tmp_path.iterdir())


def test_a_file_that_cannot_grow_is_named_and_not_left(starter, translator, tmp_path):
    import resource

    translator.translate("مش عارف")  # So that the command has no kernel to store.
    done = subprocess.run(
        [*COMMAND, "translate", "مش عارف " * 50, "-o", tmp_path / "out.txt"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        capture_output=True,
        text=True,
    )
    assert done.stderr.endswith(f"dial2msa: {tmp_path / 'out.txt'}: File too large\n")
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])


def test_exhausted_memory_is_one_message():
    code = "import numpy, dial2msa.cli.main as m; m.app = lambda **_: numpy.ones(1 << 55); m.main()"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.startswith("dial2msa: out of memory")
