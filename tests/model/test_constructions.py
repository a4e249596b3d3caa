"""The starter model on the constructions of the dialects.

The sentences are model-labelled, and none is a training sentence. Each `msa` is a pattern of the
good translations, whether or not the model finds one today; `pytest -s` lists those it misses.
"""

import csv
import re
from pathlib import Path

import pytest

from dial2msa.corpus.read import read_corpus
from dial2msa.lexicon.sources import SHIPPED_SENTENCES
from dial2msa.text.tokenize import sentence_key

with (Path(__file__).parent / "data" / "constructions.tsv").open(encoding="utf-8") as file:
    ROWS = list(csv.DictReader(file, delimiter="\t"))
NEGATION = re.compile(r"\b(لا|لم|لن|ليس|لست|غير)(\b|ت\b|\()")


@pytest.fixture(scope="module")
def results(translator):
    return [(row, translator.translate(row["dialect"], row["variety"])) for row in ROWS]


def misses(results):
    return [
        f"{row['construction']}: {row['dialect']} -> {msa}"
        for row, msa in results
        if not re.fullmatch(row["msa"], msa)
    ]


def test_no_sentence_was_trained_on():
    seen = {sentence_key(pair.source) for pair in read_corpus(SHIPPED_SENTENCES).pairs}
    assert [row["dialect"] for row in ROWS if sentence_key(row["dialect"]) in seen] == []


@pytest.mark.parametrize("construction", dict.fromkeys(row["construction"] for row in ROWS))
def test_half_of_each_construction_is_right(results, construction):
    own = [each for each in results if each[0]["construction"] == construction]
    assert len(misses(own)) <= len(own) / 2, "\n".join(misses(own))


def test_four_in_five_sentences_are_right(results):
    print("", *misses(results), sep="\n")
    assert len(misses(results)) <= len(results) / 5


def test_no_negation_is_lost_or_invented(results):
    assert [
        msa
        for row, msa in results
        if bool(NEGATION.search(row["msa"])) != bool(NEGATION.search(msa))
    ] == []
