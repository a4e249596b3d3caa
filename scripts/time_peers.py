"""Run dial2msa and its peers on the same data and cores, and report speed, memory and quality.

Example: python scripts/time_peers.py DATA --moses MOSES --giza TOOLS --fast-align BUILD

DATA holds dial2msa, shami, egyptian-wikipedia, padic, emirati, reviews, comments and msa.
The peers are built elsewhere. Moses is handed tokenised text and binary tables; we are timed
from raw text.
"""

import argparse
import logging
import subprocess
import sys
from contextlib import nullcontext
from functools import cached_property
from itertools import islice, product
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from moses import TUNED, Moses, Search
from samples import (
    LONG,
    SHORT,
    dialect_sentences,
    reviews_and_comments,
    sample,
    write_lines,
    write_pairs,
)
from timing import DIAL2MSA, Command, Cost, in_turn, measure

from dial2msa import evaluate
from dial2msa.cli.options import print_table
from dial2msa.corpus.read import read_corpus
from dial2msa.corpus.testsets import read_test_sets
from dial2msa.io.files import read_lines

PARTS = ("train", "translate", "start", "align", "lm")
SEARCHES = [Search(*each) for each in product((200, 20, 10, 5, 3, 2, 1), (20, 10, 5, 3))]
ALLOWED_LOSS = 0.2
HEADER = ["Work", "System", "Wall s", "CPU s", "MiB", "BLEU", "Speed", "By CPU"]


class Race:
    """Dial2MSA's train and dev sets make the models and choose settings; its test set reports."""

    def __init__(self, arguments: argparse.Namespace, moses: Moses) -> None:
        self.arguments, self.moses, self.folder = arguments, moses, moses.folder
        self.cores, corpus = arguments.cores, arguments.data / "dial2msa"
        self.corpora = {split: corpus / split for split in ("train", "dev")}
        for split, count in (("train", arguments.pairs), ("dev", arguments.pairs // 10)):
            pairs = read_corpus(corpus / split).pairs
            if arguments.pairs:
                pairs, self.corpora[split] = sample(pairs, count), self.folder / f"{split}.tsv"
                write_pairs(self.corpora[split], pairs)
            write_lines(self.folder / f"{split}.da", (pair.source for pair in pairs))
            write_lines(self.folder / f"{split}.msa", (pair.target for pair in pairs))
        self.tests, self.test_lines = read_test_sets(corpus / "test"), arguments.pairs // 20 or None
        self.give("test.da", [x for test in self.tests for x in test.sources[: self.test_lines]])

    def give(self, name: str, lines: list[str]) -> None:
        write_lines(self.folder / name, lines)
        self.moses.tokenize(name)

    def best(self, command: Command, stdin: str, cores: int) -> Cost:
        """The fastest of some runs, each of which must answer every line."""
        runs = range(self.arguments.repeats)
        cost = min(measure(command, self.folder, stdin, "output", cores) for _ in runs)
        counts = [(self.folder / name).read_bytes().count(b"\n") for name in (stdin, "output")]
        if counts[0] != counts[1]:
            raise SystemExit(f"{command[0]} wrote {counts[1]:,} lines for {counts[0]:,}")
        return cost

    def output(self, command: Command, stdin: str) -> list[str]:
        measure(command, self.folder, stdin, "output")
        return list(read_lines(self.folder / "output"))

    def dev_bleu(self, command: Command) -> float:
        references = list(read_lines(self.folder / "dev.msa"))
        return evaluate(self.output(command, "tok.dev.da"), [references], ter=False).bleu

    def test_bleu(self, command: Command, stdin: str) -> float:
        """The mean over the dialects. No system is told which one a line is in."""
        lines = iter(self.output(command, stdin))
        golds = ([each[: self.test_lines] for each in test.references] for test in self.tests)
        return mean(evaluate(list(islice(lines, len(g[0]))), g, ter=False).bleu for g in golds)

    def ours(self, threads: int) -> Command:
        return [*DIAL2MSA, "translate", "-m", "model", "--jobs", threads]

    def train_ours(self) -> Cost:
        command = [*DIAL2MSA, "train", self.corpora["train"], "--dev", self.corpora["dev"]]
        return measure([*command, "-o", "model"], self.folder, cores=self.cores)

    @cached_property
    def our_bleu(self) -> float:
        """Asking for it makes the model, and compiles every kernel."""
        self.train_ours()
        return self.test_bleu(self.ours(self.cores), "test.da")

    @cached_property
    def search(self) -> Search:
        """The fastest setting of moses2 that loses under 0.2 BLEU on the dev set."""
        if not (self.folder / TUNED).exists():
            self.moses.train(self.cores, self.arguments.rounds)
        self.moses.binarize()
        scores = {search: self.dev_bleu(self.moses.fast(search, self.cores)) for search in SEARCHES}
        tuned = self.dev_bleu(self.moses.as_tuned(self.cores))
        # Any loss from giving up reordering is not held against the peer.
        floor = min(tuned, scores[SEARCHES[0]]) - ALLOWED_LOSS
        good = [search for search, bleu in scores.items() if bleu > floor]
        least = [a for a in good if not any(b != a and b[0] <= a[0] and b[1] <= a[1] for b in good)]
        count = self.arguments.lines // 10 + 1
        self.give("trial", dialect_sentences(self.arguments.data, count, SHORT))
        costs = {each: self.best(self.moses.fast(each, 1), "tok.trial", 1).cpu for each in least}
        print(f"Moses's dev BLEU is {tuned:.2f} as tuned. Without reordering:")
        rows = [[*search, bleu, costs.get(search)] for search, bleu in scores.items()]
        print_table(["Stack", "Table limit", "Dev BLEU", "CPU s on a tenth"], rows)
        return min(costs, key=costs.__getitem__)

    @cached_property
    def their_bleu(self) -> float:
        return self.test_bleu(self.moses.fast(self.search, self.cores), "tok.test.da")

    def train(self) -> list[list[object]]:
        our_bleu, stages = self.our_bleu, self.moses.train(self.cores, self.arguments.rounds)
        print("Moses:", ", ".join(f"{name} {cost.wall:.1f} s" for name, cost in stages.items()))
        theirs, ours = in_turn(stages.values()), self.train_ours()
        their_bleu = self.test_bleu(self.moses.as_tuned(self.cores), "tok.test.da")
        return compared("train, with tuning", "Moses", theirs, their_bleu, ours, our_bleu)

    def _decode(self, work: str, name: str, threads: int) -> list[list[object]]:
        our_bleu, (stack, limit) = self.our_bleu, self.search
        theirs = self.best(self.moses.fast(self.search, threads), f"tok.{name}", threads)
        ours, peer = self.best(self.ours(threads), name, threads), f"moses2 {stack}/{limit}"
        return compared(work, peer, theirs, self.their_bleu, ours, our_bleu)

    def translate(self) -> list[list[object]]:
        data, count = self.arguments.data, self.arguments.lines
        texts = {
            "short lines": dialect_sentences(data, count, SHORT),
            "long lines": dialect_sentences(data, count // 5, LONG),
            "reviews and comments": reviews_and_comments(data)[:count],
        }
        rows = []
        for name, lines in texts.items():
            print(f"{len(lines):,} {name} hold {sum(len(x.split()) for x in lines):,} words.")
            self.give("large", lines)
            for threads in self.arguments.threads:
                rows += self._decode(f"translate {name}, threads: {threads}", "large", threads)
        return rows

    def start(self) -> list[list[object]]:
        self.give("one", ["مش عارف اعمل ايه"])
        return self._decode("one sentence, new process", "one", 1)


def compared(
    work: str, peer: str, theirs: Cost, their_bleu: float, ours: Cost, our_bleu: float
) -> list[list[object]]:
    ratios = theirs.wall / ours.wall, theirs.cpu / ours.cpu
    return [[work, peer, *theirs, their_bleu, 1, 1], [work, "dial2msa", *ours, our_bleu, *ratios]]


def run_script(name: str, *arguments: object) -> None:
    print(f"\n{name}", flush=True)
    command = [sys.executable, Path(__file__).with_name(name), *map(str, arguments)]
    subprocess.run(command, check=True)


def parse_arguments() -> argparse.Namespace:
    def path(text: str) -> Path:
        return Path(text).absolute()

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=path)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--moses", type=path, help="a built Moses, with bin and scripts")
    parser.add_argument("--giza", type=path, help="holds GIZA++, mkcls and snt2cooc.out")
    parser.add_argument("--lmplz", type=path, help="default: in Moses's bin, or beside GIZA++")
    parser.add_argument("--fast-align", type=path, help="holds fast_align and atools")
    parser.add_argument("--peers-venv", type=path, help="has eflomal and sil-machine[thot]")
    parser.add_argument("--work", type=path, help="keep Moses's model here, for later parts")
    parser.add_argument(
        "--pairs", type=int, default=0, help="a trial: this many pairs, less of all"
    )
    parser.add_argument("--lines", type=int, help="short ones; default: 100,000, or --pairs")
    parser.add_argument("--threads", type=int, nargs="+", default=[2], help="for translating")
    parser.add_argument("--rounds", type=int, default=8, help="of Moses's tuning")
    parser.add_argument("--cores", type=int, default=2, help="for training")
    parser.add_argument("--repeats", type=int, default=2, help="of all but training")
    arguments = parser.parse_args()
    arguments.lines = arguments.lines or arguments.pairs or 100_000
    places = [arguments.moses and arguments.moses / "bin", arguments.giza]
    found = (place / "lmplz" for place in places if place and (place / "lmplz").exists())
    arguments.lmplz = arguments.lmplz or next(found, None)
    needs = {"align": ["fast_align"], "lm": ["lmplz"]}
    for part in arguments.parts:
        for name in needs.get(part, ["moses", "giza", "lmplz"]):
            if not getattr(arguments, name):
                parser.error(f"the part {part} needs --{name.replace('_', '-')}")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    sys.stdout.reconfigure(line_buffering=True)
    logging.disable(logging.WARNING)  # Each score of Moses would remark on its spaced punctuation.
    if parts := [part for part in PARTS[:3] if part in arguments.parts]:
        with nullcontext(arguments.work) if arguments.work else TemporaryDirectory() as folder:
            place = Path(folder, f"{arguments.pairs or 'all'}-pairs-{arguments.rounds}-rounds")
            moses = Moses(arguments.moses, arguments.giza, arguments.lmplz, place)
            if missing := moses.missing():
                raise SystemExit(f"these programs are missing: {', '.join(map(str, missing))}")
            race = Race(arguments, moses)
            for part in parts:
                print(f"\n{part}")
                print_table(HEADER, getattr(race, part)())
    if "align" in arguments.parts:
        peers = ["--fast-align", arguments.fast_align, "--repeats", arguments.repeats]
        peers += ["--peers-venv", arguments.peers_venv] if arguments.peers_venv else []
        run_script("time_align.py", arguments.data / "dial2msa", *peers)
    if "lm" in arguments.parts:
        peers = ["--lmplz", arguments.lmplz, "--runs", arguments.repeats]
        steps = ["--steps", 10 if arguments.pairs else 1]
        run_script("time_lm.py", arguments.data / "msa/wikipedia.txt.xz", *peers, *steps)


if __name__ == "__main__":
    main()
