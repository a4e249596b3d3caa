"""Which words of a line are Arabizi: a hidden Markov model over Arabizi, English and French."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arabizi.foreign import ARABIZI, FIRST_OTHER, IN_ENGLISH, IN_FRENCH
from dial2msa.arabizi.tables import particles, units
from dial2msa.arabizi.words import MAX_LETTERS, Word, is_laughter, lower

_SWITCH, _SWITCH_AT_PAUSE = 1.0, 0.5  # -log10 of the chance that the language changes
_BORROWED = 1.5  # The same for an English word in a line of another language.
_MOST_VOTE = 4.0  # No one word says more than this for Arabizi.
_COMMON_CODE = -6.6  # log10 of the share of English words, as mp3 and h2o have.
_LONGEST_ACRONYM = 5
_JUNK_LETTER, _JUNK_WORD = -1.56, -2.5  # log10 P of any of 36 characters, and of a word of junk.
_PLAINLY_ARABIZI = 2.0  # At such odds a word is read whatever its capitals.
_LONE_LEAN, _RARE_WORD = 1.5, -6.0  # What a lone word gains, and log10 of the least share it gets.
_AMID_ARABIZI = 1.0  # What each word gains in a line that is all Arabizi.

_DIGIT_LETTER = re.compile("[2-9]")
_NUMBER = re.compile(r"[01]|\d{4}|^\D?\d{3}|^\D\d\d$|^\$\d+$|^\d+\$$")
_MEASURE = re.compile(r"\d+([a-z]+)")
_INNER_CAPITAL = re.compile(r"[a-z]\d?[A-Z]")
_TYPED = re.compile("[a-z0-9$'àâçéèêëîïôùû]+")  # What an English or French keyboard has.


class Facts(NamedTuple):
    """Of a word as it is typed."""

    scores: np.ndarray  # log10 of its probability in each language
    is_listed: bool  # in pairs of spellings
    is_name: bool = False  # in Arabic


class Verdict(NamedTuple):
    is_arabizi: list[bool]
    odds: float  # log10, against the line's being wholly in other languages, or junk
    share: float  # of Arabizi among the words that tell


def _as_junk(word: Word) -> float:
    return _JUNK_LETTER * len(word.key) + _JUNK_WORD


def _is_plain(word: Word, facts: Facts) -> bool:
    rival = max(_as_junk(word), *facts.scores[IN_ENGLISH:FIRST_OTHER])
    return not facts.is_name and facts.scores[ARABIZI] - rival > _PLAINLY_ARABIZI


def _is_code(word: Word, facts: Facts, is_shouted: bool) -> bool:
    if not 0 < len(word.key) <= MAX_LETTERS or _NUMBER.search(word.key):
        return True
    if facts.scores[ARABIZI] == -np.inf or not _TYPED.fullmatch(lower(word.text)):
        return True
    is_plain = _is_plain(word, facts)
    if word.text.isupper() and len(word.text) > 1 and not is_shouted:
        return not (facts.is_listed or is_plain) or len(word.key) < 4
    if facts.is_listed:
        return False
    if (measure := _MEASURE.fullmatch(word.key)) and measure[1] in units():
        return True
    is_common = facts.scores[IN_ENGLISH] > max(_COMMON_CODE, facts.scores[ARABIZI] - 1)
    is_brand = _INNER_CAPITAL.search(word.text) and not is_plain
    return bool(is_brand or (is_common and _DIGIT_LETTER.search(word.key)))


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
        is_word = own.is_listed or _is_plain(word, own)
        is_named = is_titled[at] and len(words) > 1 and (is_name or (may_be_name and not is_word))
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


def judge(words: Sequence[Word], facts: Sequence[Facts], is_lone: bool = False) -> Verdict:
    """A word of a list `is_lone`. It is Arabizi unless it is well known in English or French."""
    stays, is_mute = _roles(words, facts)
    scores = np.array([each.scores for each in facts])
    foreign = scores[:, IN_ENGLISH:FIRST_OTHER].max(axis=1)
    if is_lone:
        odds = max(scores[0, ARABIZI] + _LONE_LEAN, _RARE_WORD) - foreign[0]
        return Verdict([not stays[0]], odds, 1.0)
    junk = list(map(_as_junk, words)) + np.minimum(0, foreign + _MOST_VOTE - scores[:, ARABIZI])
    scores[:, ARABIZI] = np.minimum(scores[:, ARABIZI], foreign + _MOST_VOTE)
    scores[stays | [is_laughter(word.key) for word in words]] = 0
    prices = [_SWITCH if word.is_joined else _SWITCH_AT_PAUSE for word in words]

    def label(lean: float) -> np.ndarray:
        leaning = scores[:, :FIRST_OTHER] + lean * (np.arange(FIRST_OTHER) == ARABIZI)
        return (np.array(best_path(leaning.tolist(), prices)[1]) == ARABIZI) & ~stays

    first = label(0)
    share = float((first[~is_mute] if not is_mute.all() else first).mean())
    is_arabizi = label(_AMID_ARABIZI * share) if share else first

    scores[is_mute] = junk[is_mute] = 0
    mixed = best_path(scores[:, :FIRST_OTHER].tolist(), prices)[0]
    without = best_path(scores[:, [IN_ENGLISH, IN_FRENCH]].tolist(), prices)[0]
    others = np.maximum(scores[:, FIRST_OTHER:], scores[:, [IN_ENGLISH]] - _BORROWED)
    odds = mixed - max(without, others.sum(axis=0).max() - _SWITCH, junk.sum())
    return Verdict(is_arabizi.tolist(), float(odds), share)
