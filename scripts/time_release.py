"""Time this checkout beside another release, each with its own models and an empty cache.

Example: python scripts/time_release.py DATA OLD/bin/python

DATA holds dial2msa, shami, egyptian-wikipedia, padic, emirati, msa and diacritized.
"""

import argparse
import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from samples import SHORT, dialect_sentences, write_lines
from timing import empty_caches, measure

from dial2msa.cli.options import print_table
from dial2msa.corpus.read import read_corpus
from dial2msa.io.files import read_lines, read_text

COMMANDS = (
    "translate -m model -i ../short.txt",
    "translate --lookup-only -i ../short.txt",
    "analyze -i ../source.txt",
    "diacritize apply -m vowels -i ../msa.txt",
    "evaluate ../source.txt ../target.txt",
)
_CALLS = """
import statistics, timeit, dial2msa
translate = dial2msa.Translator.load("model").translate
lines = open("../short.txt", encoding="utf-8").read().splitlines()[:1000]
print(1000 * statistics.median(timeit.timeit(lambda: translate(x), number=1) for x in lines))
"""


class Release:
    def __init__(self, python: Path, folder: Path) -> None:
        self.python, self.folder = python, folder
        self.env = empty_caches(folder)
        folder.mkdir()

    def seconds(self, *words: object) -> float:
        return measure([self.python, "-m", "dial2msa", *words], self.folder, env=self.env).wall

    def train(self, data: Path) -> float:
        """Returns the MiB of the translation model."""
        self.seconds("diacritize", "train", data / "diacritized/train.txt", "-o", "vowels")
        self.seconds("train", data / "dial2msa/train", "-o", "model")
        return sum(path.stat().st_size for path in (self.folder / "model").iterdir()) / 2**20

    def call_milliseconds(self) -> float:
        measure([self.python, "-c", _CALLS], self.folder, stdout="median", env=self.env)
        return float(read_text(self.folder / "median"))


def write_inputs(data: Path, folder: Path) -> None:
    pairs = read_corpus(data / "dial2msa/train").pairs
    write_lines(folder / "short.txt", dialect_sentences(data, 100_000, SHORT))
    write_lines(folder / "source.txt", (pair.source for pair in pairs))
    write_lines(folder / "target.txt", (pair.target for pair in pairs))
    write_lines(folder / "msa.txt", islice(read_lines(data / "msa/wikipedia.txt.xz"), len(pairs)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("python", type=Path, help="has the other release installed")
    arguments = parser.parse_args()
    data, pythons = arguments.data.absolute(), (arguments.python.absolute(), Path(sys.executable))
    with TemporaryDirectory() as folder:
        write_inputs(data, Path(folder))
        both = [Release(python, Path(folder, str(at))) for at, python in enumerate(pythons)]
        rows = {"The first translate, s": [each.seconds("translate", "فين") for each in both]}
        rows["A model on disk, MiB"] = [each.train(data) for each in both]
        for command in COMMANDS:  # In turns, so that both meet the same machine.
            runs = [[each.seconds(*command.split()) for each in both] for _ in range(3)]
            rows[f"{command}, s"] = list(map(min, *runs))
        rows["A sentence a call, ms"] = [each.call_milliseconds() for each in both]
    table = [[name, old, new, old / new] for name, (old, new) in rows.items()]
    print_table(["Work", "That release", "This checkout", "Ratio"], table)


if __name__ == "__main__":
    main()
