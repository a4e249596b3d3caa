"""Time every command and public function on a small and a large input, and how costs grow.

Example: python scripts/time_commands.py DATA --parts commands functions

DATA holds dial2msa, shami, egyptian-wikipedia, msa, diacritized and treebank. `data fetch` and
`setup` are left out, since they wait for the network, and time_serve.py times `serve`.
"""

import argparse
import random
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typer.main
from formats import write_formats
from public_calls import public_calls, read_inputs
from samples import dialect_sentences, recombined, sample, write_lines, write_pairs
from timing import DIAL2MSA, CommandError, Cost, empty_caches, measure

from dial2msa import Translator
from dial2msa.cli.main import app
from dial2msa.cli.options import print_table
from dial2msa.corpus.read import read_corpus
from dial2msa.io.files import read_lines, read_text, write_text

PARTS = ("commands", "functions", "first-run", "streaming", "growth")
COSTS = ["Wall s", "CPU s", "MiB"]
# In order: some read what earlier ones write. `full` is a model of the whole large input.
COMMANDS = """
--help
train pairs.tsv -o model
translate -i da.txt -m ../full
translate -i da.txt -m ../full --explain
translate -i da.txt -m ../full --format jsonl
translate -i da.txt -m ../full --memory pairs.tsv
translate -i da.txt -m ../full --keep names.txt
translate -i da.txt -m ../full --nbest 5 --format jsonl
translate -i da.txt -m ../full --to lev
translate -i da.txt --lookup-only
translate -i pairs.tsv -m ../full --column source
translate -i da.csv -m ../full --column text --review
translate -i da.jsonl -m ../full --column text
translate -i da.xlsx -m ../full --column text -o msa.xlsx
translate -i da.parquet -m ../full --column text -o msa.parquet
translate -i da.srt -m ../full
translate -i da.vtt -m ../full
translate -i da.html -m ../full
translate -i da.md -m ../full
translate -i da.docx -m ../full -o msa.docx
translate -i arabizi.txt -m ../full
transliterate -i arabizi.txt -m ../full
train pairs.tsv --from starter -o corrected
identify -i da.txt -m ../full
evaluate source.txt target.txt
evaluate source.txt target.txt --no-ter
benchmark held.tsv -m ../full --report report.html
distance da.txt msa.txt source.txt
align pairs.tsv
analyze -i da.txt
analyze -i da.txt --format jsonl
analyze -i da.txt --segment
combine source.txt target.txt mixed.txt
corpus stats pairs.tsv
corpus filter pairs.tsv -o filtered.tsv
corpus clean pairs.tsv -o clean.tsv
corpus convert pairs.tsv -o pairs.jsonl
corpus enrich msa.txt --vocabulary pairs.tsv --dialect egy -o drafts.csv
data list
diacritize train vowelled.txt -o vowels
diacritize apply -m vowels -i msa.txt
diacritize evaluate vowelled.txt -m vowels
lexicon build pairs.tsv -o lexicon.tsv
lexicon lookup وعربيتك
lexicon merge lexicon.tsv shipped -o merged.tsv
lexicon export lexicon.tsv -o lexicon.lift
lexicon pivot --from egy --to lev -o pivot.tsv
lexicon patterns pairs.tsv
lm train msa.txt -o msa.arpa
lm score msa.arpa target.txt
lm compare pairs.tsv --test held.tsv
model info model
model export model -o moses
model tokenize -i da.txt -m model
treebank clean calls.tree
treebank train trees.conllu -o parser --iterations 1
treebank parse -m parser -i few.txt
treebank compare trees.conllu -m parser
""".strip().split("\n")
UNTIMED = ("data fetch", "setup", "serve")


def command_names(group: Any, prefix: str = "") -> Iterator[str]:
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from command_names(command, f"{prefix}{name} ")
        else:
            yield prefix + name


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


class Bench:
    def __init__(self, data: Path, folder: Path, scale: float, only: list[str]) -> None:
        self.data, self.folder, self.scale, self.only = data, folder, scale, only
        self.pairs = sample(read_corpus(data / "dial2msa/train").pairs, self.scaled(23_087))
        self.lines = dialect_sentences(data, self.scaled(100_000))
        self.sizes = {"small": 100, "large": len(self.pairs)}
        for name, count in self.sizes.items():
            self._write_inputs(folder / name, count)
        self.run("train large/pairs.tsv -o full")
        self.run("translate -m full -i small/da.txt")  # Compile.

    def scaled(self, count: int) -> int:
        return max(round(count * self.scale), 100)

    def _write_inputs(self, folder: Path, count: int) -> None:
        """That many lines or pairs, but a tenth as many to parse and a fiftieth as many trees."""
        pairs, data = self.pairs[:count], self.data
        write_pairs(folder / "pairs.tsv", pairs)
        write_pairs(folder / "held.tsv", sample(read_corpus(data / "dial2msa/dev").pairs, count))
        texts = {
            "da": self.lines[:count],
            "few": self.lines[: count // 10],
            "names": (" ".join(line.split()[:2]) for line in self.lines[: count // 10]),
            "source": (pair.source for pair in pairs),
            "target": (pair.target for pair in pairs),
            "mixed": (pair[number % 2] for number, pair in enumerate(pairs)),
            "msa": islice(read_lines(data / "msa/wikipedia.txt.xz"), count),
            "vowelled": islice(read_lines(data / "diacritized/train-more.txt.xz"), count),
        }
        for name, lines in texts.items():
            write_lines(folder / f"{name}.txt", lines)
        write_formats(folder, self.lines[:count])
        leaves = (" ".join(f"(N {x})" for x in p.target.split() if x.isalpha()) for p in pairs)
        write_lines(folder / "calls.tree", (f"(S (NP {each}))" for each in leaves if each))
        trees = read_text(data / "treebank/ar_padt-ud-dev.conllu.xz").split("\n\n")
        with write_text(folder / "trees.conllu") as file:
            file.writelines(tree + "\n\n" for tree in trees[: max(count // 50, 10)])

    def run(self, command: str, place: str = "", **options: Any) -> Cost:
        return measure([*DIAL2MSA, *command.split()], self.folder / place, **options)

    def commands(self) -> None:
        """Slowest first. The small input is run twice, so that compiling is not counted."""
        rows, failures = [], []
        for command in COMMANDS:
            if command.startswith(tuple(self.only) or ""):
                try:
                    costs = [self.run(command, size) for size in ("small", *self.sizes)]
                    rows.append([command, costs[1].wall, *costs[2]])
                except CommandError as error:
                    failures.append(str(error))
        header = ["Command", *(f"{count:,} lines, s" for count in self.sizes.values()), *COSTS[1:]]
        print_table(header, sorted(rows, key=lambda row: -row[2]))
        for name in command_names(typer.main.get_command(app)):
            if not any(command.startswith(name) for command in (*COMMANDS, *UNTIMED)):
                failures.append(f"`{name}` is missing from this script")
        if failures:
            raise CommandError("\n".join(failures))

    def functions(self) -> None:
        """Each is called once before it is timed, so what a process loads once is not counted."""
        model, rows = self.folder / "full", []
        self.run("diacritize train vowelled.txt -o ../vowels", "small")
        inputs = [read_inputs(self.folder / size) for size in ("small", *self.sizes)]
        for name, call in public_calls(model, self.folder / "vowels").items():
            if name.startswith(tuple(self.only) or ""):
                rows.append([name, *[seconds(partial(call, each)) for each in inputs][1:]])
        print_table(["Function", *(f"{n:,} lines, s" for n in self.sizes.values())], rows, 3)
        translator = Translator.load(model)
        times = sorted(seconds(partial(translator.translate, line)) for line in self.lines[:1000])
        median, slow = (1000 * times[int(share * len(times))] for share in (0.5, 0.99))
        print(f"Translator.translate, a sentence a call: median {median:.2f} ms, 99% {slow:.2f} ms")

    def first_run(self) -> None:
        """With empty caches, the first `translate` compiles and trains the starter model."""
        env = empty_caches(self.folder)
        runs = ("after installing", "again")
        print_table(["translate", *COSTS], [[x, *self.run("translate فين", env=env)] for x in runs])

    def streaming(self) -> None:
        """Each line joins halves of two sentences, so that lines do not repeat."""
        choose, rows = random.Random(0).choice, []
        words = [line.split() for line in self.lines]
        for count in map(self.scaled, (10_000, 1_000_000)):
            ends = ((choose(words), choose(words)) for _ in range(count))
            joined = (" ".join(a[: len(a) // 2] + b[len(b) // 2 :]) for a, b in ends)
            write_lines(self.folder / "stream.txt", joined)
            rows.append([f"{count:,}", *self.run("translate -m full -i stream.txt")])
        print_table(["Lines translated", *COSTS], rows)

    def growth(self) -> None:
        first = self.run("train large/pairs.tsv -o grown")
        rows = [[f"{len(self.pairs):,} real", *first, 1]]
        for count in (10 * len(self.pairs), self.scaled(1_000_000)):
            write_pairs(self.folder / "grown.tsv", recombined(self.pairs, count))
            cost = self.run("train grown.tsv -o grown")
            rows.append([f"{count:,} synthetic", *cost, cost.wall / first.wall])
        print_table(["Pairs trained on", *COSTS, "Time against the first"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument(
        "--only", nargs="+", default=[], help="only commands or functions that start so"
    )
    parser.add_argument("--scale", type=float, default=1, help="0.01 is a quick trial")
    arguments = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    failures = []
    with TemporaryDirectory() as folder:
        bench = Bench(arguments.data, Path(folder), min(arguments.scale, 1), arguments.only)
        for part in arguments.parts:
            print(f"\n{part}")
            try:
                getattr(bench, part.replace("-", "_"))()
            except CommandError as error:
                failures.append(str(error))
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()
