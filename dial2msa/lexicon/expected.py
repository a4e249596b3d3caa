"""A second opinion on each word: what the analyser and the shipped lexicon would make of it."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import Vocabulary, from_letters, to_letters
from dial2msa.io.cache import cached_arrays
from dial2msa.morphology.derive import derive
from dial2msa.morphology.inflect import inflect
from dial2msa.morphology.lemmas import shipped_lemmas
from dial2msa.morphology.propose import propose
from dial2msa.morphology.tables import Morphology, compile_morphology
from dial2msa.text.frequency import zipf
from dial2msa.text.letters import WAW
from dial2msa.text.normalize import fold

# For a normalised word or expression, its possible normalised MSA, likeliest first, with costs.
Expected = dict[str, dict[str, float]]

_MAX_COST = 2.5


class _Shipped(NamedTuple):
    morphology: Morphology
    dialect: Ragged  # The letters of each expression,
    msa: Ragged  # and of one of its senses.


def _compile() -> _Shipped:
    forms = inflect([*(lemmas := shipped_lemmas()), *derive(lemmas)])
    spaced = [form for form in forms if " " in form.dialect]
    sides = [form.dialect for form in spaced], [fold(form.msa) for form in spaced]
    return _Shipped(compile_morphology(forms), *map(to_letters, sides))


@cache
def _shipped() -> tuple[Morphology, Expected]:
    morphology, *sides = cached_arrays("expected", _Shipped, _compile)
    expressions = Expected()
    for dialect, msa in zip(*map(from_letters, sides), strict=True):
        expressions.setdefault(dialect, {})[msa] = 0.0
    return morphology, expressions


def expected_senses(words: Sequence[str], msa_words: Sequence[str]) -> Expected:
    """The renderings of `words` that are made of `msa_words`, and the shipped expressions."""
    morphology, expressions = _shipped()
    known = list(dict.fromkeys([*msa_words, WAW]))
    values = np.array([zipf(word) for word in known], np.float32)
    by_word = propose(morphology, Vocabulary.from_words(known), values, to_letters(words)).proposals
    found: Any = by_word.values
    expected = dict(expressions)
    rows = zip(by_word.owners().tolist(), found.targets.to_rows(), found.cost.tolist(), strict=True)
    for word, ids, cost in rows:
        if ids and cost <= _MAX_COST:
            parts = [known[each] for each in ids]
            text = WAW + " ".join(parts[1:]) if parts[0] == WAW else " ".join(parts)
            expected.setdefault(words[word], {}).setdefault(text, cost)
    return expected
