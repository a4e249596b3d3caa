"""Alignment error rate of each method and peer, on 200 model-labelled Dial2MSA dev pairs.

Usage: python scripts/measure_align.py DATA/dial2msa [--fast-align BUILD] [--peers-venv VENV]

BUILD holds fast_align and atools. VENV has eflomal and sil-machine[thot]; it needs BUILD too.
alignment_labels.tsv names each pair by its row, from 1, and links the tokens between spaces:
i-j is sure, and i?j possible. Settings were chosen on its `tune` half.
"""

import argparse
import os
import re
import subprocess
import time
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from dial2msa.corpus.pairs import Pair
from dial2msa.corpus.read import read_corpus
from dial2msa.io.files import read_lines, write_text
from dial2msa.io.tables import read_table

Links = set[tuple[int, int]]
# Each step is a command, and the file that takes its output. Steps run in a scratch folder.
Steps = list[tuple[list[str | Path], str]]

SIL_MACHINE = """
from machine.corpora import ParallelTextCorpus, ParallelTextRow
from machine.translation import word_align_corpus
sides = (line.split(" ||| ") for line in open("keys.txt", encoding="utf-8"))
rows = [ParallelTextRow("all", [n], [n], a.split(), b.split()) for n, (a, b) in enumerate(sides)]
for row in word_align_corpus(ParallelTextCorpus.from_parallel_rows(rows), "hmm"):
    print(*(f"{link.source_index}-{link.target_index}" for link in row.aligned_word_pairs or ()))
"""


class Label(NamedTuple):
    pair: Pair
    half: str
    sure: Links
    possible: Links  # The sure ones included.


class Usage(NamedTuple):
    wall: float
    cpu: float
    mebibytes: float


def parse_links(text: str, signs: str = "-") -> Links:
    return {(int(i), int(j)) for i, j in re.findall(rf"(\d+)[{signs}](\d+)", text)}


def read_labels(data: Path) -> list[Label]:
    rows = [row.cells for row in read_table(Path(__file__).with_name("alignment_labels.tsv")).rows]
    files = {name: read_corpus(data / "dev" / name).pairs for name in {row[0] for row in rows}}
    return [
        Label(files[name][int(row) - 1], half, parse_links(links), parse_links(links, "?-"))
        for name, row, _, half, links in rows
    ]


def score(labels: list[Label], lines: Iterable[str], half: str | None = None) -> list[float]:
    """Och and Ney's error rate, precision and recall, in percent, of the first Pharaoh lines."""
    found = sure = found_sure = found_possible = 0
    for label, links in zip(labels, map(parse_links, lines), strict=False):
        if half in (None, label.half):
            found, sure = found + len(links), sure + len(label.sure)
            found_sure += len(links & label.sure)
            found_possible += len(links & label.possible)
    error = 1 - (found_sure + found_possible) / (found + sure)
    return [100 * error, 100 * found_possible / found, 100 * found_sure / sure]


def write_keys(pairs: list[Pair], folder: Path) -> None:
    """Peers get the same normalised tokens as our aligner."""
    from dial2msa.align.tokens import token_keys

    with write_text(folder / "keys.txt") as file:
        for pair in pairs:
            print(
                *token_keys(pair.source.split()), "|||", *token_keys(pair.target.split()), file=file
            )


def symmetrize_step(build: Path, heuristic: str = "grow-diag-final-and") -> Steps:
    return [([build / "atools", "-i", "forward", "-j", "reverse", "-c", heuristic], "links")]


def peer_steps(build: Path | None, venv: Path | None) -> dict[str, Steps]:
    """How each peer gets from keys.txt to links, with its usual settings."""
    peers: dict[str, Steps] = {}
    if build:
        command = [build / "fast_align", "-i", "keys.txt", "-d", "-o", "-v"]
        both: Steps = [(command, "forward"), ([*command, "-r"], "reverse")]
        peers["fast_align"] = both + symmetrize_step(build)
    if build and venv:
        command = [venv / "bin/eflomal-align", "--overwrite", "-i", "keys.txt"]
        both = [([*command, "-f", "forward", "-r", "reverse"], "log")]
        peers["eflomal"] = both + symmetrize_step(build)
        peers["sil-machine hmm"] = [([venv / "bin/python", "-c", SIL_MACHINE], "links")]
    return peers


def run_steps(steps: Steps, folder: Path) -> Usage:
    start, cpu, peak = time.perf_counter(), 0.0, 0
    for command, output in steps:
        with (folder / output).open("w") as stdout, (folder / "errors").open("w") as stderr:
            process = subprocess.Popen(command, stdout=stdout, stderr=stderr, cwd=folder)
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"{command[0]} failed:\n{(folder / 'errors').read_text()}")
        cpu, peak = cpu + usage.ru_utime + usage.ru_stime, max(peak, usage.ru_maxrss)
    return Usage(time.perf_counter() - start, cpu, peak / 1024)


def make_parser(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path)
    for name in ("--fast-align", "--peers-venv"):
        parser.add_argument(name, type=lambda path: Path(path).absolute())
    return parser


def main() -> None:
    from dial2msa.align.aligner import SCHEDULES, SMITH_WATERMAN
    from dial2msa.align.formats import pharaoh_lines
    from dial2msa.align.pairs import align_pairs

    arguments = make_parser(__doc__).parse_args()
    labels, train = read_labels(arguments.data), read_corpus(arguments.data / "train").pairs
    pairs = [label.pair for label in labels]

    def report(name: str, lines: Iterable[str]) -> None:
        lines = list(lines)
        figures = [*score(labels, lines), *(score(labels, lines, h)[0] for h in ("tune", "report"))]
        print(f"{name:40}", *(f"{figure:9.1f}" for figure in figures), flush=True)

    print(" " * 40, *(f"{name:>9}" for name in ("AER", "precision", "recall", "tune", "report")))
    for method in SCHEDULES:
        report(method, pharaoh_lines(align_pairs(pairs, method, more=train)))
    for name in ("grow-diag-final-and", "intersection"):
        report(f"hmm, {name}", pharaoh_lines(align_pairs(pairs, "hmm", name, more=train)))
    for method in ("hmm", SMITH_WATERMAN):
        alone = (next(pharaoh_lines(align_pairs([pair], method))) for pair in pairs)
        report(f"{method}, each pair alone", alone)
    with TemporaryDirectory() as name:
        write_keys(pairs + train, folder := Path(name))
        for peer, steps in peer_steps(arguments.fast_align, arguments.peers_venv).items():
            run_steps(steps, folder)
            report(f"{peer}, grow-diag-final-and", read_lines(folder / "links"))
            if len(steps) > 1:
                run_steps(symmetrize_step(arguments.fast_align, "intersect"), folder)
                report(f"{peer}, intersection", read_lines(folder / "links"))
                report(f"{peer}, forward", read_lines(folder / "forward"))


if __name__ == "__main__":
    main()
