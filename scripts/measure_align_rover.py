"""ROVER on corrupted copies of a text: its word error rate, and its agreement with NIST's rover.

Usage: python scripts/measure_align_rover.py TEXT [--rover "sctk rover"]
"""

import argparse
import random
import subprocess
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from rapidfuzz.distance import Levenshtein

from dial2msa.align.rover import Version, build_networks, vote
from dial2msa.io.files import read_lines
from dial2msa.text.tokenize import normalized_words

COPIES = 5


def corrupt(words: list[str], pool: list[str], rate: float, chance: random.Random) -> list[str]:
    """Substitute, delete and insert equally often, with words drawn by their frequency."""
    copy = []
    for word in words:
        other = chance.choice(pool)
        copy += chance.choice([[other], [], [word, other]]) if chance.random() < rate else [word]
    return copy


def error_rate(lines: list[list[str]], originals: list[list[str]]) -> float:
    return 100 * sum(map(Levenshtein.distance, lines, originals)) / sum(map(len, originals))


def nist_rover(command: list[str], copies: list[list[str]], folder: Path) -> list[str]:
    """Its vote by count alone. Words go in as numbers, since it reads ASCII best."""
    names = sorted({word for copy in copies for word in copy})
    options = ["-m", "meth1", "-a", "1", "-c", "0", "-o", str(folder / "out.ctm")]
    for number, copy in enumerate(copies):
        rows = (f"s A {at / 100} 0.01 w{names.index(word)} 1\n" for at, word in enumerate(copy))
        (path := folder / f"{number}.ctm").write_text("".join(rows))
        options += ["-h", str(path), "ctm"]
    subprocess.run([*command, *options], check=True, capture_output=True)
    return [names[int(row.split()[4][1:])] for row in read_lines(folder / "out.ctm")]


def compare(command: list[str], groups: list, networks: list, originals: list[list[str]]) -> None:
    """A line has a tie if two arcs share first place, or if their answer depends on the order."""
    theirs, untied, agreed = [], 0, 0
    with TemporaryDirectory() as folder:
        for copies, network in zip(groups, networks, strict=True):
            orders = (copies[at:] + copies[:at] for at in range(COPIES))
            first, *others = (nist_rover(command, order, Path(folder)) for order in orders)
            theirs.append(first)
            is_even = any(len(arcs) > 1 and arcs[0].share == arcs[1].share for arcs in network)
            if not is_even and all(other == first for other in others):
                untied += 1
                agreed += first == vote(network).split()
    print(f"  NIST's rover: WER {error_rate(theirs, originals):.1f}%;", end=" ")
    print(f"the same output on {agreed} of {untied} lines without ties")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("--rover", type=str.split, help="The command that runs NIST's rover.")
    parser.add_argument("--lines", type=int, default=300)
    arguments = parser.parse_args()
    lines = map(normalized_words, read_lines(arguments.text))
    originals = list(islice((words for words in lines if 6 <= len(words) <= 40), arguments.lines))
    pool, chance = [word for words in originals for word in words], random.Random(0)
    for rate in (0.1, 0.2, 0.3):
        groups = [
            [corrupt(words, pool, rate, chance) for _ in range(COPIES)] for words in originals
        ]
        networks = list(build_networks([Version(" ".join(c)) for c in group] for group in groups))
        before = sum(error_rate(copy, originals) for copy in zip(*groups, strict=True)) / COPIES
        after = error_rate([vote(network).split() for network in networks], originals)
        print(f"{len(originals)} lines: WER of a copy {before:.1f}%, combined {after:.1f}%")
        if arguments.rover:
            compare(arguments.rover, groups, networks, originals)


if __name__ == "__main__":
    main()
