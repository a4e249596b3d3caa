"""How often the naturalness score prefers a translation to a spoiled form of it.

Example: python scripts/measure_naturalness.py dial2msa/train dial2msa/dev
"""

import argparse
import random

from sklearn.metrics import roc_auc_score

from dial2msa.arrays.vocabulary import encode
from dial2msa.cli.options import print_table
from dial2msa.corpus.read import read_corpus
from dial2msa.lm.estimate import estimate
from dial2msa.lm.naturalness import Naturalness
from dial2msa.text.tokenize import normalized_words


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", help="a corpus whose MSA side trains the model")
    parser.add_argument("dev", help="a corpus whose pairs are judged")
    arguments = parser.parse_args()
    targets = (pair.target for pair in read_corpus(arguments.train).pairs)
    judge = Naturalness.from_model(estimate(encode(map(normalized_words, targets))))
    pairs, sample = read_corpus(arguments.dev, "dev").pairs, random.Random(0).sample
    words = [pair.target.split() for pair in pairs]
    spoiled = {
        "The dialect source": [pair.source for pair in pairs],
        "Its words shuffled": [" ".join(sample(line, len(line))) for line in words],
    }
    good, rows = judge.scores(pair.target for pair in pairs), []
    for name, lines in spoiled.items():
        bad = judge.scores(lines)
        area = roc_auc_score([1] * len(good) + [0] * len(bad), [*good, *bad])
        rows.append([name, len(bad), good.mean(), bad.mean(), (good > bad).mean(), area])
    print_table(["Against", "Pairs", "MSA mean", "Its mean", "MSA preferred", "ROC area"], rows)


if __name__ == "__main__":
    main()
