"""Time `dial2msa lm train` against lmplz, as whole processes that write the same ARPA file.

Example: python scripts/time_lm.py wikipedia.txt.xz --lmplz kenlm/build/bin/lmplz --check
"""

import argparse
import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from timing import DIAL2MSA, measure

from dial2msa.cli.options import print_table
from dial2msa.io.files import read_lines, write_text
from dial2msa.lm.arpa import read_arpa


def largest_difference(ours: str, theirs: str) -> float:
    """Over all log10 probabilities and back-offs of two ARPA files with the same n-grams."""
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
    ours = [*DIAL2MSA, "lm", "train", text, "--order", str(order)]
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
                    costs.append([measure(command, Path()) for command in runs.values()])
                best = list(map(min, zip(*costs, strict=True)))
                for name, cost in zip(runs, best, strict=True):
                    ratios = (best[0].wall / cost.wall, best[0].cpu / cost.cpu)
                    memory = cost.mebibytes / best[0].mebibytes
                    rows.append([f"1/{step}", order, name, *cost, *ratios, memory])
                if arguments.check:
                    difference = largest_difference(f"{folder}/ours.arpa", f"{folder}/theirs.arpa")
                    print(f"1/{step} of the text, order {order}: differs by up to {difference:.1e}")
    header = ["Text", "Order", "Command", "Wall s", "CPU s", "MiB", "Speed", "By CPU", "Memory"]
    print_table(header, rows)


if __name__ == "__main__":
    main()
