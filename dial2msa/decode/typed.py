"""From a word as it was typed to the form in which a model knows it."""

import re
from functools import partial
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.ragged import Ragged, gather
from dial2msa.arrays.vocabulary import change_each
from dial2msa.decode.words import IN_DIALECT, Words
from dial2msa.text.letters import ALIF, HA, WAW, YA
from dial2msa.text.normalize import fold, normalize, plain

_DOUBLED = re.compile(f"([{ALIF}{WAW}{YA}])(?<=..)(?=\\1)|([^\\n{HA}])(?<=...)(?=\\2\\n)")
_COMMON_ZIPF, _STRETCH_GAP = 3.0, 1.7
_LEAST_UNKNOWN_REST = 4


class Typed(NamedTuple):
    """The letters leave out a leading conjunction."""

    spelling: Ragged
    normalized: Ragged
    has_conjunction: np.ndarray


def _without_first(letters: Ragged, is_cut: np.ndarray | bool) -> Ragged:
    return gather(letters.values, letters.offsets[:-1] + is_cut, letters.lengths() - is_cut)


def _has_conjunction(words: Words, normalized: Ragged) -> np.ndarray:
    """A leading و is "and" if the rest is the commoner word, or both are unknown."""
    found = np.zeros(normalized.row_count(), bool)
    at = np.flatnonzero(normalized.lengths() > 2)
    at = at[normalized.values[normalized.offsets[at]] == ord(WAW)]
    wholes = normalized.take(at)
    whole, rest = words.ids(wholes), words.ids(_without_first(wholes, True))
    is_long = wholes.lengths() > _LEAST_UNKNOWN_REST
    is_word = is_long | (words.zipf[rest] > 0) | (words.flags[rest] > 0)
    is_listed = words.flags[whole] & IN_DIALECT > 0
    found[at] = is_word & (words.zipf[rest] >= words.zipf[whole]) & ~is_listed
    return found


def _unstretched(words: Words, spellings: Ragged) -> Ragged:
    """A vowel or last letter typed twice counts once, if that gives a far commoner word."""
    letters, rows = spellings.values, np.arange(spellings.row_count())
    at = np.flatnonzero(np.bincount(spellings.owners()[1:][letters[1:] == letters[:-1]]))
    doubled = spellings.take(at)
    singled = change_each(partial(_DOUBLED.sub, ""), doubled)
    old, new = (words.zipf[words.ids(change_each(fold, side))] for side in (doubled, singled))
    stretched = np.flatnonzero((old < _COMMON_ZIPF) & (new >= old + _STRETCH_GAP))
    rows[at[stretched]] = len(rows) + stretched
    return Ragged.concatenate([spellings, singled]).take(rows)


def read_typed(words: Words, letters: Ragged) -> Typed:
    spellings = _unstretched(words, change_each(plain, letters))
    normalized = change_each(normalize, spellings)
    is_split = _has_conjunction(words, normalized)
    return Typed(*(_without_first(each, is_split) for each in (spellings, normalized)), is_split)  # type: ignore[call-arg,arg-type]
