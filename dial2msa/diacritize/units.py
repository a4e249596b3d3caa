"""Letters with their marks as single characters, so that a vowelled word is a short string.

A unit is FIRST_UNIT + 16 * letter + label. A label is a vowel's number, plus 8 for shadda.
"""

import re
from functools import cache
from typing import NamedTuple

from dial2msa.text import letters
from dial2msa.text.normalize import plain

LABELS = 16
SHADDA, VOWEL_BITS = 8, 7
FIRST_UNIT = 0x100  # Clear of the line break, which word lists cannot hold.
_SHADDA_MARK = "\N{ARABIC SHADDA}"
_VOWELS = ("", *letters.DIACRITICS.replace(_SHADDA_MARK, ""))
_MARKS = [shadda + vowel for shadda in ("", _SHADDA_MARK) for vowel in _VOWELS]

# What lies between words takes part as letters too. 0 is the edge of a line.
_SIGNS = (".!", ",،", ":", ";؛", "?؟", "([{«", ")]}»", '"', "-", "0123456789٠١٢٣٤٥٦٧٨٩")
_NUMBERS = {letter: number for number, letter in enumerate(letters.STANDARD_LETTERS, 1)}
OTHER_LETTER = len(_NUMBERS) + 1
_SIGN_NUMBERS = {sign: at for at, signs in enumerate(_SIGNS, OTHER_LETTER + 2) for sign in signs}
LETTER_COUNT = OTHER_LETTER + 2 + len(_SIGNS)

_CLUSTER = re.compile(f"[{letters.LETTERS}][^{letters.LETTERS}]*")


class Cluster(NamedTuple):
    """A typed letter, and the marks, stretching and invisible characters after it."""

    units: str  # Several for a ligature.
    head: str  # New marks go between the head and the tail.
    tail: str


def letter_numbers(text: str) -> list[int]:
    return [_NUMBERS[letter] for letter in text]


def _unit(letter: int, label: int = 0) -> str:
    return chr(FIRST_UNIT + LABELS * letter + label)


# Most words are standard letters alone, and each of their letters is one unit.
_is_bare = frozenset(_NUMBERS).issuperset
_BARE_UNITS = {ord(letter): _unit(number) for letter, number in _NUMBERS.items()}
_WRITTEN_UNITS = {
    ord(_unit(number, label)): letter + marks
    for letter, number in _NUMBERS.items()
    for label, marks in enumerate(_MARKS)
}


def label_of(unit: str) -> int:
    return ord(unit) % LABELS


@cache
def read_cluster(typed: str) -> Cluster:
    vowel = next((_VOWELS.index(mark) for mark in typed if mark in _VOWELS), 0)
    label = vowel + SHADDA * (_SHADDA_MARK in typed)
    first, *rest = (_NUMBERS.get(letter, OTHER_LETTER) for letter in plain(typed) or typed[0])
    head = max(len(typed.rstrip(letters.TATWEEL + letters.INVISIBLES)), 1)
    head = head if label or typed[head - 1] != "\N{ARABIC LETTER SUPERSCRIPT ALEF}" else 1
    return Cluster(_unit(first, label) + "".join(map(_unit, rest)), typed[:head], typed[head:])


def clusters(text: str) -> list[Cluster]:
    return list(map(read_cluster, _CLUSTER.findall(text)))


def word_units(word: str) -> str:
    if _is_bare(word):
        return word.translate(_BARE_UNITS)
    return "".join([cluster.units for cluster in clusters(word)])


def gap_unit(gap: str) -> str:
    """The first sign between two words stands for all; spaces alone give nothing."""
    sign = gap.strip()[:1]
    return sign and _unit(_SIGN_NUMBERS.get(sign, OTHER_LETTER + 1))


def write_marks(word: str, units: str) -> str:
    """The word as typed, with the marks of these units on the letters that have no vowel."""
    if _is_bare(word):
        return units.translate(_WRITTEN_UNITS)
    pieces: list[str] = []
    at = 0
    for own, head, tail in clusters(word):
        typed, label = label_of(own[0]), label_of(units[at])
        is_open = not typed & VOWEL_BITS and len(own) <= 2  # Longer ligatures are whole words.
        pieces += head, _MARKS[label & ~typed] if is_open else "", tail
        at += len(own)
    return "".join(pieces)
