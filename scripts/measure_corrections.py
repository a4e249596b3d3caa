"""What `train --from` gains on PADIC from a few of its pairs, and costs on tweets.

DATA holds padic/{train,test}.tsv and dial2msa/test. MODEL has seen no PADIC.
"""

import argparse
import random
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from dial2msa import Translator, evaluate, train
from dial2msa.corpus.read import read_corpus
from dial2msa.corpus.testsets import TestSet, read_test_sets
from dial2msa.io.tables import write_table


def bleu(translator: Translator, tests: list[TestSet]) -> float:
    lines = (translator.translate(test.sources, test.dialect) for test in tests)
    return mean(
        evaluate(x, t.references, ter=False).bleu for x, t in zip(lines, tests, strict=True)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("model")
    parser.add_argument("--sizes", type=int, nargs="+", default=[50, 500, 5000])
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    args = parser.parse_args()
    places = (f"padic/{args.split}.tsv", f"dial2msa/{args.split}")
    tests = [read_test_sets(args.data / place, args.split) for place in places]
    pairs = read_corpus(args.data / "padic/train.tsv").pairs
    random.Random(0).shuffle(pairs)
    print("pairs", "PADIC", "tweets", "reproduced", "edits", sep="\t")
    print(0, *(f"{bleu(Translator.load(args.model), each):.2f}" for each in tests), sep="\t")
    for size in args.sizes:
        with TemporaryDirectory() as scratch:
            path, added = Path(scratch, "pairs.jsonl"), pairs[:size]
            write_table(path, ["source", "target", "dialect", "confidence"], added)
            model = train(path, base=args.model)
        written = model.translate([pair.source for pair in added])
        same = mean(
            x.split() == pair.target.split() for x, pair in zip(written, added, strict=True)
        )
        scores = (f"{bleu(model, each):.2f}" for each in tests)
        print(size, *scores, f"{same:.1%}", len(model.corrections.edits), sep="\t", flush=True)


if __name__ == "__main__":
    main()
