"""What a whole process costs, for the benchmarks. Linux only."""

import json
import os
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

Command = Sequence[object]

DIAL2MSA = (sys.executable, "-m", "dial2msa")
# pip compiles modules as it installs them. Where nothing has, the first run must be free to.
_WITH_BYTECODE = {"PYTHONDONTWRITEBYTECODE": ""}

# A child's peak memory starts at its parent's, so a bare interpreter starts the command.
_PROBE = """
import json, os, sys, time
report, cores, *command = sys.argv[1:]
os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: int(cores) or None])
start = time.perf_counter()
_, status, used = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
cost = time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024
with open(report, "w") as file:
    json.dump(cost, file)
sys.exit(bool(status))
"""


class Cost(NamedTuple):
    wall: float
    cpu: float
    mebibytes: float  # The peak of the largest process.


class CommandError(SystemExit):
    """Ends the script with the command and its last words, unless it is caught."""


def measure(
    command: Command,
    folder: Path,
    stdin: str = os.devnull,
    stdout: str = os.devnull,
    cores: int = 0,
    env: Mapping[str, str] | None = None,
) -> Cost:
    """Run a command in a folder, held to that many `cores` if they are given."""
    words = list(map(str, command))
    with TemporaryDirectory() as scratch:
        report = Path(scratch, "cost")
        with (folder / stdin).open("rb") as given, (folder / stdout).open("wb") as written:
            done = subprocess.run(
                [sys.executable, "-S", "-c", _PROBE, report, str(cores), *words],
                stdin=given,
                stdout=written,
                stderr=subprocess.PIPE,
                cwd=folder,
                env={**os.environ, **_WITH_BYTECODE, **(env or {})},
            )
        if done.returncode:
            last_words = done.stderr[-2000:].decode(errors="replace")
            raise CommandError(f"failed: {' '.join(words)}\n{last_words}")
        return Cost(*json.loads(report.read_text()))


def empty_caches(folder: Path) -> dict[str, str]:
    """The environment of a new installation. Release 0.1.0 keeps its kernels in Numba's cache."""
    caches = {name: str(folder / name) for name in ("NUMBA_CACHE_DIR", "DIAL2MSA_CACHE")}
    return caches | {"DIAL2MSA_MODEL": ""}


def in_turn(costs: Iterable[Cost]) -> Cost:
    """Of steps that run one after another."""
    walls, cpus, peaks = zip(*costs, strict=True)
    return Cost(sum(walls), sum(cpus), max(peaks))
