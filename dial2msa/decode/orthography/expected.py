"""What syntax and the source word demand of a spelling, where neighbours alone mislead."""

import numpy as np

from dial2msa.decode.words import Words
from dial2msa.morphology.features import MARKS

_PRESENT = MARKS["imperfect"] | MARKS["present"] | MARKS["future"] | MARKS["participle"]
_SAYING_REACH = 4
_INNA_WEIGHT, _ANNA_WEIGHT = 2.0, 3.0
_PRESENT_WEIGHT = 1.2


def leanings(words: Words, ids: np.ndarray, opens: np.ndarray, marks: np.ndarray) -> np.ndarray:
    """(tokens, 2): a bonus for each trait. `marks` are of the word that each token translates."""
    at = np.arange(len(ids))
    saying = np.maximum.accumulate(np.where(words.among(ids, "saying"), at, -_SAYING_REACH - 1))
    is_inna = opens | (at - saying <= _SAYING_REACH) | np.roll(words.among(ids, "before_inna"), 1)
    is_inna |= np.append(words.among(ids[1:], "after_if"), False)[: len(ids)]
    is_governed = np.roll(words.among(ids, "an", "verbal_particle", "purpose"), 1) & ~opens
    tenses = is_governed | (marks & _PRESENT > 0), marks & MARKS["nominal"] > 0
    present = np.select(tenses, (_PRESENT_WEIGHT, -_PRESENT_WEIGHT))
    return np.stack([np.where(is_inna, _INNA_WEIGHT, -_ANNA_WEIGHT), present], axis=1)
