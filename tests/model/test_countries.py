"""The starter model on Sudanese, Yemeni and Libyan, which share a group with larger dialects.

The sentences are model-labelled. Each `msa` is a pattern of the good translations, whether or not
the model finds one today.
"""

import csv
import re
from pathlib import Path

import pytest

from dial2msa.corpus.read import read_corpus
from dial2msa.lexicon.sources import SHIPPED_SENTENCES
from dial2msa.text.tokenize import sentence_key

with (Path(__file__).parent / "data" / "countries.tsv").open(encoding="utf-8") as file:
    ROWS = list(csv.DictReader(file, delimiter="\t"))


def test_no_sentence_was_trained_on():
    seen = {sentence_key(pair.source) for pair in read_corpus(SHIPPED_SENTENCES).pairs}
    assert [row["dialect"] for row in ROWS if sentence_key(row["dialect"]) in seen] == []


@pytest.mark.parametrize("is_told", [True, False])
@pytest.mark.parametrize("country", ["Sudan", "Yemen", "Libya"])
def test_half_of_a_countrys_sentences_are_right(translator, country, is_told):
    rows = [row for row in ROWS if row["country"] == country]
    found = translator.translate([row["dialect"] for row in rows], country if is_told else "auto")
    misses = [
        msa for row, msa in zip(rows, found, strict=True) if not re.fullmatch(row["msa"], msa)
    ]
    print(country, len(misses), misses)
    assert len(misses) <= len(rows) / 2, "\n".join(misses)
