"""Coarse parts of speech, as small numbers. 0 is for a word that the MSA tagger cannot read."""

import numpy as np

from dial2msa.grammar import tags as t
from dial2msa.grammar.tagger import NO_READING, Tags

# Each word takes the first of a row that fits its likeliest reading.
_KINDS = (
    *(t.RELATIVE, t.DEMONSTRATIVE, t.PRONOUN, t.NEGATOR, t.QUESTION, t.PREPOSITION, t.INNA),
    *(t.NUMERAL, t.QUANTIFIER, t.COORDINATOR | t.CONJUNCTION, t.ADVERB | t.INTENSIFIER),
    *(t.VERB, t.NAME, t.ADJECTIVE, t.NOUN),
)
_FORMS = t.GOVERNED, t.ARTICLE, t.PERFECT, t.SA, t.IMPERFECT, t.SUFFIXED
_CLOSE_COST = 2.0


def _first_fit(bits: np.ndarray, masks: tuple[int, ...]) -> np.ndarray:
    return np.select([bits & mask > 0 for mask in masks], range(1, len(masks) + 1))


def parts_of_speech(tags: Tags) -> np.ndarray:
    """uint8, of known words whatever their spelling. One that is a noun or a verb has its own."""
    costs = np.where(tags.readings["cost"] < NO_READING, tags.folded_costs(), NO_READING)
    best = tags.readings[np.arange(len(costs)), costs.argmin(axis=1)]
    is_close = costs < costs.min(axis=1, keepdims=True) + _CLOSE_COST
    kinds = np.bitwise_or.reduce(tags.readings["kind"] * is_close, axis=1)
    is_either = (kinds & t.VERB > 0) & (kinds & (t.NOUN | t.ADJECTIVE) > 0)
    digits = _first_fit(best["kind"], _KINDS), _first_fit(best["form"], _FORMS), is_either
    return 1 + np.ravel_multi_index(digits, (len(_KINDS) + 1, len(_FORMS) + 1, 2)).astype(np.uint8)
