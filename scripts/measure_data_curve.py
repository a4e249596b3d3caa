"""The starter's quality against the size of the package's data, on two dev sets.

DATA holds dial2msa/dev and padic/dev.tsv. Either the sentences or the lexicon's entries are thinned
at random, and the other is whole.
"""

import argparse
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch
from zlib import crc32

from measure_ablation import scores

from dial2msa import Translator, train
from dial2msa.cli.options import print_table
from dial2msa.corpus.read import read_corpus
from dial2msa.corpus.testsets import read_test_sets
from dial2msa.lexicon.sources import SHIPPED_SENTENCES
from dial2msa.morphology.lemmas import shipped_lemmas

SHARES = 1 / 8, 1 / 4, 1 / 2


def starter_of(sentence_share: float, lexicon_share: float) -> Translator:
    def is_kept(text: str, share: float) -> bool:
        return crc32(text.encode()) < share * 2**32

    corpus = read_corpus(SHIPPED_SENTENCES)
    pairs = [pair for pair in corpus.pairs if is_kept(pair.source, sentence_share)]
    lemmas = [lemma for lemma in shipped_lemmas() if is_kept(lemma.dialect, lexicon_share)]
    with (
        patch("dial2msa.training.inputs.read_corpus", lambda _: replace(corpus, pairs=pairs)),
        patch("dial2msa.training.lexicons.shipped_lemmas", lambda: lemmas),
        patch("dial2msa.training.lexicons.cached_arrays", lambda _, __, compile: compile()),
    ):
        return train()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    tests = [read_test_sets(data / name, "dev") for name in ("dial2msa/dev", "padic/dev.tsv")]
    rows = []
    for shares in [*((each, 1) for each in SHARES), *((1, each) for each in SHARES), (1, 1)]:
        translator = starter_of(*shares)
        found = (score for each in tests for score in scores(translator, each))
        rows.append([*(100.0 * share for share in shares), *found])
    titles = "sentences %", "lexicon %", "tweets BLEU", "chrF++", "PADIC BLEU", "chrF++"
    print_table(titles, rows, 1)


if __name__ == "__main__":
    main()
