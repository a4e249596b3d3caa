"""What each part of the translator is worth, on held-out training tweets and two dev sets.

DATA holds dial2msa/{train,dev}, padic/{train,dev}.tsv, emirati and msa. No test file is read.
"""

import argparse
import random
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any

from dial2msa import Translator, evaluate, train
from dial2msa.cli.options import print_table
from dial2msa.corpus.read import read_corpus
from dial2msa.corpus.testsets import TestSet, read_test_sets
from dial2msa.io.tables import write_table

HELD_OUT_TWEETS = 2400


def split(data: Path, folder: Path) -> None:
    pairs = read_corpus(data / "dial2msa/train").pairs
    tweets = list(dict.fromkeys(pair.source for pair in pairs))
    held_out = set(random.Random(0).sample(tweets, HELD_OUT_TWEETS))
    for name, is_held_out in (("kept", False), ("held", True)):
        rows = [pair for pair in pairs if (pair.source in held_out) == is_held_out]
        write_table(folder / f"{name}.jsonl", ["source", "target", "dialect", "confidence"], rows)


def scores(translator: Translator, tests: list[TestSet]) -> list[float]:
    found = [evaluate(translator.translate(t.sources), t.references, ter=False) for t in tests]
    return [mean(each.bleu for each in found), mean(each.chrf for each in found)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    texts = [data / "msa/conversational.txt", data / "msa/wikipedia.txt.xz"]
    variants: dict[str, dict[str, Any]] = {
        "Default": {},
        "Another seed": {"seed": 1},
        "No shipped lexicon": {"shipped_lexicon": False},
        "No shipped sentences": {"shipped_sentences": False},
        "Word model of order 1": {"order": 1},
        "IBM 1 alignment": {"alignment": "ibm1"},
        "With PADIC": {"more": [data / "padic/train.tsv"]},
        "With Emi-NADI": {"more": [data / "emirati"]},
        "With subtitles and Wikipedia": {"mono": texts},
    }
    with TemporaryDirectory() as scratch:
        split(data, Path(scratch))
        tests = (
            read_test_sets(Path(scratch, "held.jsonl")),
            read_test_sets(data / "padic/dev.tsv", "dev"),
        )
        rows = []
        for name, changes in variants.items():
            corpora = [Path(scratch, "kept.jsonl"), *changes.pop("more", ())]
            translator = train(corpora, dev=data / "dial2msa/dev", **changes)
            rows.append([name, *(score for each in tests for score in scores(translator, each))])
    print_table(["", "tweets BLEU", "chrF++", "PADIC BLEU", "chrF++"], rows, 1)


if __name__ == "__main__":
    main()
