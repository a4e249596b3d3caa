"""Time `dial2msa lm train` against lmplz, as whole processes that write the same ARPA file.

Example: python scripts/time_lm.py wikipedia.txt.xz --lmplz kenlm/build/bin/lmplz --check
"""

import argparse
import os
import subprocess
import sys
import time
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from dial2msa.cli.options import print_table
from dial2msa.io.files import read_lines, write_text


class Cost(NamedTuple):
    wall: float
    cpu: float
    mebibytes: int


def measure(command: list[str]) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10)


def largest_difference(ours: str, theirs: str) -> float:
    """Over all log10 probabilities and back-offs of two ARPA files with the same n-grams."""
    import numpy as np

    from dial2msa.lm.arpa import read_arpa

    first, second = read_arpa(ours), read_arpa(theirs)
    if first.words != second.words:
        sys.exit("the two models have different words")
    largest, ranks = 0.0, [np.zeros(1, np.int64)] * 2
    for pair in zip(first.ngrams, second.ngrams, strict=True):
        keys = [rank[n.contexts] << 32 | n.words for rank, n in zip(ranks, pair, strict=True)]
        a, b = map(np.argsort, keys)
        if not np.array_equal(keys[0][a], keys[1][b]):
            sys.exit("the two models have different n-grams")
        for x, y in zip(pair[0][2:], pair[1][2:], strict=True):
            largest = max(largest, float(np.abs(x[a] - y[b]).max()))
        ranks = [np.argsort(a), np.argsort(b)]
    return largest


def commands(lmplz: str, text: str, order: int, folder: str) -> dict[str, list[str]]:
    ours = [sys.executable, "-m", "dial2msa", "lm", "train", text, "--order", str(order)]
    theirs = [lmplz, "-o", str(order), "-S", "1G", "-T", f"{folder}/", "--text", text]
    return {
        "lmplz": [*theirs, "--arpa", f"{folder}/theirs.arpa"],
        "lm train --no-normalize": [*ours, "--no-normalize", "-o", f"{folder}/ours.arpa"],
        "lm train": [*ours, "-o", f"{folder}/normalized.arpa"],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", help="one sentence a line; it is unpacked before the timing")
    parser.add_argument("--lmplz", default="lmplz", help="the path of KenLM's lmplz")
    parser.add_argument("--orders", type=int, nargs="+", default=[3, 5])
    parser.add_argument("--steps", type=int, nargs="+", default=[10, 1], help="use every nth line")
    parser.add_argument("--runs", type=int, default=3, help="the fastest is reported")
    parser.add_argument("--check", action="store_true", help="also compare every number")
    arguments = parser.parse_args()
    rows = []
    with TemporaryDirectory() as folder:
        text = f"{folder}/text.txt"
        for step in arguments.steps:
            with write_text(text) as file:
                lines = islice(read_lines(arguments.text), 0, None, step)
                file.writelines(line + "\n" for line in lines)
            for order in arguments.orders:
                runs, costs = commands(arguments.lmplz, text, order, folder), []
                for _ in range(arguments.runs):
                    for old in Path(folder).glob("*.arpa"):  # Deleting gigabytes takes time too.
                        old.unlink()
                    costs.append(list(map(measure, runs.values())))
                best = list(map(min, zip(*costs, strict=True)))
                for name, cost in zip(runs, best, strict=True):
                    ratios = (best[0].wall / cost.wall, best[0].cpu / cost.cpu)
                    memory = cost.mebibytes / best[0].mebibytes
                    rows.append([f"1/{step}", order, name, *cost, *ratios, memory])
                if arguments.check:
                    # In another process, since children would inherit this one's peak memory.
                    with get_context("spawn").Pool(1) as pool:
                        paths = (f"{folder}/ours.arpa", f"{folder}/theirs.arpa")
                        difference = pool.apply(largest_difference, paths)
                    print(f"1/{step} of the text, order {order}: differs by up to {difference:.1e}")
    header = ["Text", "Order", "Command", "Wall s", "CPU s", "MiB", "Speed", "By CPU", "Memory"]
    print_table(header, rows)


if __name__ == "__main__":
    main()
