"""Cutting words, against trying every prefix, stem and suffix."""

import re
from itertools import product

import numpy as np
import pytest

from dial2msa.arrays.vocabulary import to_letters
from dial2msa.morphology.readings import (
    MAX_READINGS,
    PREFIX,
    STEM,
    SUFFIX,
    plain_grammar,
    read_words,
)

PREFIXES = ["", "ب", "وب"] * 3 + ["و"] * 130  # More of one spelling than two masks hold.
STEMS = ["كتب", "بكت", "كتب", "*", "ي*وا", "ات*ت"]
SUFFIXES = ["", "ه", "ها", "ب", ""]


@pytest.mark.parametrize("word", ["كتب", "وبكتب", "ويكتبواها", "باتكتبته", "يكوا", "و", ""])
def test_every_fitting_choice_is_found_once(word):
    random = np.random.default_rng(0)
    tables = [(each, np.arange(len(each))) for each in (PREFIXES, STEMS, SUFFIXES)]
    sizes = [len(spellings) for spellings, _ in tables]
    ab, bc, ac = (random.random((sizes[a], sizes[b])) < 0.7 for a, b in ((0, 1), (1, 2), (0, 2)))
    _, rows = read_words(plain_grammar(*tables, (ab, bc, ac)), to_letters([word]), MAX_READINGS)
    expected = [
        [a, b, c]
        for a, b, c in product(*map(range, sizes))
        if ab[a, b] and bc[b, c] and ac[a, c]
        if re.fullmatch(PREFIXES[a] + STEMS[b].replace("*", "..+") + SUFFIXES[c], word)
    ]
    assert sorted(rows[:, [PREFIX, STEM, SUFFIX]].tolist()) == expected
