"""Fully vowelled text, which is quoted or composed with care: scripture, verse, a schoolbook."""

import re

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import from_letters
from dial2msa.text.letters import MARKS, QURANIC_MARKS
from dial2msa.text.passage import Passage

# How a word is vowelled. A NEUTRAL one needs hardly a mark, or has too few to tell.
_BARE, _NEUTRAL, _FULL, _CLASSICAL = range(4)
_LEAST_WORDS = 2
_LEAST_SHARE = 0.6  # Of the consonants, those with a mark.
_FATHATAN = 0x064B

_MARKED_LETTER = re.compile(f"[^{MARKS}][{MARKS}]")
_SILENT = re.compile(f"[\u0627\u0622\u0648\u0649\u064a\u0640](?![{MARKS}])|(?<=\u0627)\u0644(?=.)")
_MARK = re.compile(f"[{MARKS}]")
_SHORT_VOWEL = re.compile("[\u064c-\u0650\u0652\u06e1]")
# Nunation inside a word, or two vowels on one letter: marks as ornament.
_ORNAMENT = re.compile(
    f"[\u064b-\u064d][{MARKS}]*[^{MARKS}\u0627\u0648\u0649]|[\u064e-\u0650][\u064b-\u0650]"
)
# No dialect has case endings. A kasra after these two letters is a feminine "you".
_CLASSICAL_SIGN = re.compile(
    f"[{QURANIC_MARKS}]|(?:[\u064c\u064d\u064f]|(?<![\u062a\u0643\u0651])\u0650|[\u0629\u0646]\u064e)"
    "\u0651?$"
)


def _vowelling(word: str) -> int:
    if _ORNAMENT.search(word):
        return _BARE
    consonants = len(_MARK.sub("", _SILENT.sub("", word)))
    is_dense = len(_MARKED_LETTER.findall(word)) >= _LEAST_SHARE * consonants
    if not is_dense or not _SHORT_VOWEL.search(word):
        return _NEUTRAL
    return _CLASSICAL if consonants > 2 and _CLASSICAL_SIGN.search(word) else _FULL


def is_vowelled(passage: Passage, numbers: np.ndarray, letters: Ragged) -> np.ndarray:
    """Stretches of vowelled words, and any one with a case ending. `numbers` index `letters`."""
    marked = np.flatnonzero(np.bincount(letters.owners()[letters.values >= _FATHATAN]))
    if not len(marked):
        return np.zeros(len(numbers), bool)
    kinds = np.where(letters.lengths() <= 2, _NEUTRAL, _BARE)
    words = from_letters(letters.take(marked))
    kinds[marked] = [_vowelling(word) if _MARK.search(word) else _BARE for word in words]
    kinds = kinds[numbers]
    full = np.flatnonzero(kinds >= _FULL)
    if not len(full):
        return np.zeros(len(kinds), bool)
    # A stretch ends at a bare word or with its line. It holds the marked words at its edges.
    runs = np.cumsum(kinds == _BARE) + np.searchsorted(passage.lines, passage.starts, "right")
    weights = np.bincount(runs[full], kinds[full] - _NEUTRAL, runs[-1] + 1)
    at = np.flatnonzero(np.isin(numbers, marked) & (kinds != _BARE))
    at = at[weights[runs[at]] >= _LEAST_WORDS]
    firsts, lasts = (at[np.diff(runs[at], **{edge: -1}) != 0] for edge in ("prepend", "append"))
    return passage.within(np.stack([passage.starts[firsts], passage.stops[lasts]], axis=1))
