"""Time the morphology's steps, and `dial2msa analyze` on a text and on ten times as much.

Example: python scripts/time_analyze.py egyptian-wikipedia/wikipedia.txt.xz --words 10000
"""

import argparse
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from time_lm import measure

from dial2msa.arrays.vocabulary import Vocabulary, to_letters
from dial2msa.cli.options import print_table
from dial2msa.io.files import read_lines, write_text
from dial2msa.morphology.derive import derive
from dial2msa.morphology.inflect import inflect
from dial2msa.morphology.lemmas import shipped_lemmas
from dial2msa.morphology.propose import propose
from dial2msa.morphology.tables import compile_morphology
from dial2msa.text.normalize import fold
from dial2msa.text.tokenize import normalized_words
from dial2msa.text.wordlist import word_list

MODES = {"--segment": ["--segment"], "--wordlist": ["--wordlist"], "--top 1": ["--top", "1"]}


def first_lines(path: str, size: int) -> list[str]:
    lines, count = [], 0
    for line in read_lines(path):
        lines.append(line)
        count += len(line.split())
        if count >= size:
            return lines
    sys.exit(f"{path} has only {count:,} words, not {size:,}")


def time_steps(lines: list[str]) -> None:
    words, zipf = word_list()
    rows = {fold(words[row]): row for row in reversed(range(len(words)))}
    known = Vocabulary.from_words(list(rows)), zipf[list(rows.values())]
    types = list(dict.fromkeys(word for line in lines for word in normalized_words(line)))
    lemmas, letters = shipped_lemmas(), to_letters(types)
    propose(compile_morphology([]), *known, to_letters(types[:1]))  # Loads the kernels.
    start = time.process_time()
    morphology = compile_morphology(inflect([*lemmas, *derive(lemmas)]))
    compiled = time.process_time()
    propose(morphology, *known, letters)
    microseconds = (time.process_time() - compiled) / len(types) * 1e6
    print(f"inflect and compile {len(lemmas):,} lemmas: {compiled - start:.2f} CPU s")
    print(f"propose for {len(types):,} distinct words: {microseconds:.1f} CPU µs each")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text")
    parser.add_argument("--words", type=int, default=10_000, help="the usual size")
    arguments = parser.parse_args()
    time_steps(first_lines(arguments.text, arguments.words))
    rows = []
    with TemporaryDirectory() as folder:
        text, result = str(Path(folder, "text.txt")), str(Path(folder, "result.txt"))
        command = [sys.executable, "-m", "dial2msa", "analyze", "-o", result]
        measure([*command, "كتاب"])  # Compiles, if need be.
        rows.append(("start-up", 1, *measure([*command, "كتاب"]), 0))
        for size in (arguments.words, 10 * arguments.words):
            with write_text(text) as file:
                file.writelines(f"{line}\n" for line in first_lines(arguments.text, size))
            for mode, flags in MODES.items():
                cost = measure([*command, "-i", text, *flags])
                rows.append((mode, size, *cost, round(size / cost.cpu)))
    print_table(("mode", "words", "wall s", "CPU s", "MiB", "words per CPU s"), rows, 1)


if __name__ == "__main__":
    main()
