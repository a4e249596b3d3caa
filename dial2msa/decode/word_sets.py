"""Named sets of normalised words, from data/word_sets.tsv."""

from functools import cache

import numpy as np

from dial2msa.arrays.vocabulary import hash_words
from dial2msa.io.build import DATA
from dial2msa.morphology.rows import read_rows
from dial2msa.text.negation import NEGATORS


@cache
def _sets() -> dict[str, str]:
    rows = read_rows(DATA / "word_sets.tsv")
    return {row.text("name"): row.text("words") for row in rows} | {"negator": NEGATORS}


def word_set(*names: str) -> list[str]:
    return [word for name in names for word in _sets()[name].split()]


@cache
def word_set_keys(*names: str) -> np.ndarray:
    return hash_words(word_set(*names))
