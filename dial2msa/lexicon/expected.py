"""A second opinion on each word: what the analyser and the shipped lexicon would make of it."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from dial2msa.core.vocabulary import Vocabulary, to_letters
from dial2msa.lexicon.frequency import zipf
from dial2msa.morphology.inflect import inflect
from dial2msa.morphology.lemmas import shipped_lemmas
from dial2msa.morphology.propose import propose
from dial2msa.morphology.tables import Morphology, compile_morphology
from dial2msa.text.letters import WAW
from dial2msa.text.normalize import fold

# For a normalised word or expression, its possible normalised MSA, likeliest first, with costs.
Expected = dict[str, dict[str, float]]

_MAX_COST = 2.5


@cache
def _shipped() -> tuple[Morphology, Expected]:
    forms, expressions = inflect(shipped_lemmas()), Expected()
    for form in forms:
        if " " in form.dialect:
            expressions.setdefault(form.dialect, {})[fold(form.msa)] = 0.0
    return compile_morphology(forms), expressions


def expected_senses(words: Sequence[str], msa_words: Sequence[str]) -> Expected:
    """The renderings of `words` that are made of `msa_words`, and the shipped expressions."""
    morphology, expressions = _shipped()
    known = list(dict.fromkeys([*msa_words, WAW]))
    values = np.array([zipf(word) for word in known], np.float32)
    found = propose(morphology, Vocabulary.from_words(known), values, to_letters(words))
    expected = dict(expressions)
    rows = zip(found.word.tolist(), found.targets.to_rows(), found.cost.tolist(), strict=True)
    for word, ids, cost in rows:
        if ids and cost <= _MAX_COST:
            parts = [known[each] for each in ids]
            text = WAW + " ".join(parts[1:]) if parts[0] == WAW else " ".join(parts)
            expected.setdefault(words[word], {}).setdefault(text, cost)
    return expected
