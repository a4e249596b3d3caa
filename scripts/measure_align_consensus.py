"""Whether ROVER's consensus of a tweet's rows trains a better model than the rows themselves.

Usage: python scripts/measure_align_consensus.py DATA/dial2msa/train

Every sixth source is held out, and scored against all its rows.
"""

import argparse
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from dial2msa.align.rover import consensus
from dial2msa.corpus.read import read_corpus
from dial2msa.corpus.testsets import read_test_sets
from dial2msa.evaluate.metrics import evaluate
from dial2msa.io.tables import write_table
from dial2msa.translate.train import train

HEADER = ("dialect", "msa", "variety", "confidence")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    pairs = read_corpus(parser.parse_args().corpus).pairs
    held_out = set(list(dict.fromkeys(pair.source for pair in pairs))[::6])
    rows = [pair for pair in pairs if pair.source not in held_out]
    with TemporaryDirectory() as folder:
        path = Path(folder, "pairs.tsv")
        write_table(path, HEADER, (pair for pair in pairs if pair.source in held_out))
        tests, voted = read_test_sets(path), consensus(rows)
        print(f"{len(held_out):,} sources held out")
        for name, corpus in {"rows": rows, "consensus": voted, "both": rows + voted}.items():
            write_table(path, HEADER, corpus)
            translate = train(path).translate
            scores = [evaluate(translate(t.sources, t.dialect), t.references, False) for t in tests]
            bleu, chrf = mean(s.bleu for s in scores), mean(s.chrf for s in scores)
            print(
                f"{name:10}{len(corpus):7,} pairs: BLEU {bleu:.1f}, chrF++ {chrf:.1f}", flush=True
            )


if __name__ == "__main__":
    main()
