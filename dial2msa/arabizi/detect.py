"""Which words of a line are Arabizi: a hidden Markov model over Arabizi, English and French."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arabizi.foreign import ARABIZI, FIRST_OTHER, IN_ENGLISH, IN_FRENCH
from dial2msa.arabizi.tables import particles, units
from dial2msa.arabizi.words import MAX_LETTERS, Word, is_laughter

_SWITCH, _SWITCH_AT_PAUSE = 1.3, 0.7  # -log10 of the chance that the language changes
_BORROWED = 1.5  # The same for an English word in a line of another language.
_MOST_VOTE = 4.0  # No one word says more than this for Arabizi.
_COMMON_CODE = -6.6  # log10 of the share of English words, as mp3 and h2o have.
_LONGEST_ACRONYM = 5

_DIGIT_LETTER = re.compile("[2-9]")
_NUMBER = re.compile(r"[01]|\d{4}|^\D?\d{3}|^\D\d\d$|^\$\d+$|^\d+\$$")
_MEASURE = re.compile(r"\d+([a-z]+)")
_INNER_CAPITAL = re.compile(r"[a-z]\d?[A-Z]")


class Facts(NamedTuple):
    """Of a word as it is typed."""

    scores: np.ndarray  # log10 of its probability in each language
    is_listed: bool  # in pairs of spellings
    is_name: bool = False  # in Arabic


class Verdict(NamedTuple):
    is_arabizi: list[bool]
    odds: float  # log10, against the line's being wholly in other languages
    share: float  # of Arabizi among the words that tell


def _is_code(word: Word, facts: Facts, is_shouted: bool) -> bool:
    if not 0 < len(word.key) <= MAX_LETTERS or _NUMBER.search(word.key):
        return True
    if word.text.isupper() and len(word.text) > 1 and not is_shouted:
        return not facts.is_listed or len(word.key) < 4
    if facts.scores[ARABIZI] == -np.inf:
        return True
    if facts.is_listed:
        return False
    if (measure := _MEASURE.fullmatch(word.key)) and measure[1] in units():
        return True
    is_common = facts.scores[IN_ENGLISH] > max(_COMMON_CODE, facts.scores[ARABIZI] - 1)
    return bool(_INNER_CAPITAL.search(word.text) or (is_common and _DIGIT_LETTER.search(word.key)))


def _is_titled(word: Word) -> bool:
    return word.text[0].isupper() and not _DIGIT_LETTER.search(word.key)


def _roles(words: Sequence[Word], facts: Sequence[Facts]) -> tuple[np.ndarray, np.ndarray]:
    """Which words stay as typed whatever is around them, and which say nothing of the language."""
    has_small = any(word.text != word.text.upper() for word in words)
    is_shouted = not has_small and sum(len(word.key) for word in words) > _LONGEST_ACRONYM
    is_titled = [has_small and _is_titled(word) for word in words]
    stays, is_mute = np.zeros((2, len(words)), bool)
    for at, (word, own) in enumerate(zip(words, facts, strict=True)):
        is_name = own.is_name and not _DIGIT_LETTER.search(word.key)
        opens_name = any(is_titled[at + 1 : at + 2]) and words[at + 1].is_joined
        may_be_name = is_titled[at] and (not word.is_first or opens_name)
        is_named = (
            is_titled[at] and len(words) > 1 and (is_name or (may_be_name and not own.is_listed))
        )
        stays[at] = is_named or _is_code(word, own, is_shouted)
        # The al of al-Masri, and the bin of Omar bin Ali.
        follows_name = at > 0 and is_titled[at - 1] and word.is_joined and word.key.isalpha()
        is_in_name = opens_name and (word.key in particles() or follows_name)
        is_mute[at] = stays[at] or is_name or may_be_name or is_in_name or is_laughter(word.key)
    return stays, is_mute


def best_path(scores: list[list[float]], prices: list[float]) -> tuple[float, list[int]]:
    """Viterbi, where any change of state before a word has that word's price."""
    totals, states, origins = [0.0] * len(scores[0]), range(len(scores[0])), []
    for row, price in zip(scores, prices, strict=True):
        top = max(totals)
        leader, switched = totals.index(top), top - price
        origins.append([state if totals[state] >= switched else leader for state in states])
        totals = [max(total, switched) + score for total, score in zip(totals, row, strict=True)]
    path = [totals.index(max(totals))]
    for origin in origins[:0:-1]:
        path.append(origin[path[-1]])
    return max(totals), path[::-1]


def judge(words: Sequence[Word], facts: Sequence[Facts], lean: float = 0.0) -> Verdict:
    """`lean` is added to the score of each word as Arabizi."""
    stays, is_mute = _roles(words, facts)
    scores = np.array([each.scores for each in facts])
    foreign = scores[:, IN_ENGLISH:FIRST_OTHER].max(axis=1)
    scores[:, ARABIZI] = np.minimum(scores[:, ARABIZI], foreign + _MOST_VOTE) + lean
    scores[stays | [is_laughter(word.key) for word in words]] = 0
    prices = [_SWITCH if word.is_joined else _SWITCH_AT_PAUSE for word in words]
    path = best_path(scores[:, :FIRST_OTHER].tolist(), prices)[1]
    is_arabizi = (np.array(path) == ARABIZI) & ~stays

    scores[is_mute] = 0
    mixed = best_path(scores[:, :FIRST_OTHER].tolist(), prices)[0]
    without = best_path(scores[:, [IN_ENGLISH, IN_FRENCH]].tolist(), prices)[0]
    others = np.maximum(scores[:, FIRST_OTHER:], scores[:, [IN_ENGLISH]] - _BORROWED)
    odds = mixed - max(without, others.sum(axis=0).max() - _SWITCH)
    telling = is_arabizi[~is_mute] if not is_mute.all() else is_arabizi
    return Verdict(is_arabizi.tolist(), float(odds), float(telling.mean()))
