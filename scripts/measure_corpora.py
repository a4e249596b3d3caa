"""The overlap coefficient beside Mubarak's, Harrat's method on PADIC, and the shifted-pair check.

    python scripts/measure_corpora.py DATA

DATA holds dial2msa/train, and padic/train.tsv and padic/test.tsv.
"""

import argparse
import random
from pathlib import Path
from statistics import fmean

from dial2msa.cli.options import print_table
from dial2msa.corpus.check import find_shifted_runs
from dial2msa.corpus.enrich import Effort, dialect_vocabulary, effort_by_threshold
from dial2msa.corpus.read import read_corpus
from dial2msa.corpus.stats import overlap_coefficient
from dial2msa.text.tokenize import normalized_words

PUBLISHED_OVERLAP = {"egy": 0.33, "mgr": 0.38}
TRIALS = 40


def overlaps(pairs):
    for dialect, published in PUBLISHED_OVERLAP.items():
        own = [pair for pair in pairs if pair.dialect == dialect]
        means = [
            fmean(overlap_coefficient(words(pair.source), words(pair.target)) for pair in own)
            for words in (normalized_words, str.split)
        ]
        yield dialect, len(own), *means, published


def shifts_noticed(pairs):
    draw = random.Random(0)
    for length in (10, 20, 30, 50):
        noticed = 0
        for _ in range(TRIALS):
            start, slipped = draw.randrange(1, len(pairs) - length), list(pairs)
            for at in range(start, start + length):
                slipped[at] = pairs[at]._replace(target=pairs[at - 1].target)
            noticed += bool(find_shifted_runs(slipped))
        yield length, noticed / TRIALS


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    tweets = read_corpus(data / "dial2msa/train").pairs
    print_table(["dialect", "pairs", "normalised", "as typed", "published"], overlaps(tweets))
    train, test = (
        [pair for pair in read_corpus(data / "padic" / name).pairs if pair.dialect == "alg"]
        for name in ("train.tsv", "test.tsv")
    )
    vocabulary = dialect_vocabulary(pair.source for pair in train)
    print_table(Effort._fields, effort_by_threshold(test, vocabulary))
    print_table(["pairs shifted by one", "share noticed"], shifts_noticed(train))


if __name__ == "__main__":
    main()
