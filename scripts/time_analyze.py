"""Time the morphology's steps, and `dial2msa analyze` on a text and on ten times as much.

Example: python scripts/time_analyze.py egyptian-wikipedia/wikipedia.txt.xz --words 10000
"""

import argparse
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from samples import write_lines
from time_diacritize import HEADER, first_words, timed

from dial2msa.arrays.vocabulary import Vocabulary, to_letters
from dial2msa.cli.options import print_table
from dial2msa.io.files import read_lines
from dial2msa.morphology.derive import derive
from dial2msa.morphology.inflect import inflect
from dial2msa.morphology.lemmas import shipped_lemmas
from dial2msa.morphology.propose import propose
from dial2msa.morphology.tables import compile_morphology
from dial2msa.text.normalize import fold
from dial2msa.text.tokenize import normalized_words
from dial2msa.text.wordlist import word_list

MODES = [["--segment"], ["--wordlist"], ["--top=1"], ["--format=table"]]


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
    time_steps(list(first_words(read_lines(arguments.text), arguments.words)))
    rows = []
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        timed(["analyze", "كتاب"], 1, folder)  # Compiles, if need be.
        for size in (1, arguments.words, 10 * arguments.words):
            write_lines(folder / "text.txt", first_words(read_lines(arguments.text), size))
            rows += [timed(["analyze", *mode, "-i", "text.txt"], size, folder) for mode in MODES]
    print_table(HEADER, rows, digits=1)


if __name__ == "__main__":
    main()
