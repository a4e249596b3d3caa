"""Time the `diacritize` commands as whole processes, on a text and on ten times as much.

Example: python scripts/time_diacritize.py data/diacritized data/msa/wikipedia.txt.xz
"""

import argparse
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from samples import write_lines
from timing import DIAL2MSA, Command, measure

from dial2msa.cli.options import print_table
from dial2msa.io.files import read_lines

HEADER = ["Command", "Words", "Wall s", "CPU s", "MiB", "Words/s", "Words/CPU s"]


def first_words(lines: Iterable[str], count: int) -> Iterator[str]:
    for line in lines:
        if count <= 0:
            return
        count -= len(line.split())
        yield line
    if count > 0:
        raise SystemExit(f"the text is {count:,} words too short")


def timed(command: Command, words: int, folder: Path) -> list:
    cost = measure([*DIAL2MSA, *command], folder)
    return [" ".join(map(str, command[:2])), words, *cost, words / cost.wall, words / cost.cpu]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with train.txt and train-more.txt.xz")
    parser.add_argument("text", help="bare text to vowel")
    parser.add_argument("--train-words", type=int, default=140_000)
    parser.add_argument("--words", type=int, default=50_000, help="to apply and evaluate on")
    arguments = parser.parse_args()
    vowelled = [arguments.folder / name for name in ("train.txt", "train-more.txt.xz")]
    sources = {
        "train": (vowelled, arguments.train_words, ["text.txt", "-o", "model"]),
        "apply": ([arguments.text], arguments.words, ["-i", "text.txt", "-m", "model"]),
        "evaluate": (vowelled, arguments.words, ["text.txt", "-m", "model"]),
    }
    rows = []
    with TemporaryDirectory() as scratch:
        for name, (paths, usual, options) in sources.items():
            for words in (usual // 20, usual, 10 * usual):  # The first run compiles.
                lines = chain.from_iterable(map(read_lines, paths))
                write_lines(Path(scratch, "text.txt"), first_words(lines, words))
                row = timed(["diacritize", name, *options], words, Path(scratch))
                rows += [row] * (words >= usual)
    print_table(HEADER, rows, digits=1)


if __name__ == "__main__":
    main()
