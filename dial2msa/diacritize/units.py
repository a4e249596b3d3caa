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
CLOSED = -(1 << 30)  # The place of a unit that takes no new marks.
_SHADDA_MARK = "\N{ARABIC SHADDA}"
_VOWELS = ("", *letters.DIACRITICS.replace(_SHADDA_MARK, ""))
MARKS = [shadda + vowel for shadda in ("", _SHADDA_MARK) for vowel in _VOWELS]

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


def read_word(word: str) -> tuple[str, list[int]]:
    """Its units, and where in it the new marks of each would go."""
    found, places, at = clusters(word), list[int](), 0
    for own, head, tail in found:
        # A typed vowel settles a letter, and longer ligatures are whole words.
        is_open = not label_of(own[0]) & VOWEL_BITS and len(own) <= 2
        places += at + len(head) if is_open else CLOSED, *[CLOSED] * (len(own) - 1)
        at += len(head) + len(tail)
    return "".join([cluster.units for cluster in found]), places


def gap_unit(gap: str) -> str:
    """The first sign between two words stands for all; spaces alone give nothing."""
    sign = gap.strip()[:1]
    return sign and _unit(_SIGN_NUMBERS.get(sign, OTHER_LETTER + 1))
