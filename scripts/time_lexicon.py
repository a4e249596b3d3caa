"""Time `lexicon build` beside `train`, as whole processes, and lookups in a loaded lexicon.

Usage: python scripts/time_lexicon.py DATA/dial2msa [--repeats N]

The best of the repeats is shown, after a run that compiles. Every dev word is looked up once.
"""

import argparse
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from timing import DIAL2MSA, measure

from dial2msa.cli.options import print_table
from dial2msa.corpus.read import read_corpus
from dial2msa.lexicon.lookup import Lexicon
from dial2msa.text.tokenize import split_words


def lookups(paths: list[Path], words: list[str]) -> list[float]:
    start = time.process_time()
    lexicon = Lexicon.load(*paths)
    loading, times = time.process_time() - start, []
    for word in words:
        start = time.process_time()
        lexicon.lookup(word)
        times.append(1000 * (time.process_time() - start))
    return [len(lexicon.entries), loading, np.mean(times), *np.percentile(times, (50, 99))]


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    pairs = read_corpus(arguments.data / "dev", "dev").pairs
    words = list(dict.fromkeys(word for pair in pairs for word in split_words(pair.source)[0]))
    with TemporaryDirectory() as folder:
        lexicon, rows = Path(folder, "lexicon.tsv"), []
        for command, output in (("lexicon build", lexicon), ("train", Path(folder, "model"))):
            line = *DIAL2MSA, *command.split(), arguments.data / "train", "-o", output
            runs = [measure(line, Path())[:2] for _ in range(1 + arguments.repeats)][1:]
            rows.append([command, *np.min(runs, axis=0)])
        print_table(["command", "wall s", "CPU s"], rows, 1)
        rows = [["shipped", *lookups([], words)], ["built", *lookups([lexicon], words)]]
    print(f"\n{len(words):,} words, CPU time")
    print_table(["lexicon", "senses", "load s", "mean ms", "median ms", "99th ms"], rows)


if __name__ == "__main__":
    main()
