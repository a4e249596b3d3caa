"""Named sets of normalised words, from data/word_sets.tsv."""

from functools import cache

import numpy as np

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
def set_words() -> list[str]:
    """Those of any set, after one that stands for all other words."""
    return ["", *dict.fromkeys(word_set(*_sets()))]


@cache
def members(*names: str) -> np.ndarray:
    """Whether each of `set_words` is in one of the named sets."""
    return np.isin(set_words(), word_set(*names))
