"""A guess at each word's clitics, by its letters alone. Models learn how far to trust it."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.diacritize.units import letter_numbers
from dial2msa.text.clitics import ARTICLES, NOUN_PROCLITICS, PRONOUNS

_SHORTEST_STEM = 2
_PRONOUNS = PRONOUNS[:9]  # A stored model knows no others.


class Affixes(NamedTuple):
    """(tokens,) int64 each; kind 0 is no affix."""

    prefix: np.ndarray
    suffix: np.ndarray
    start: np.ndarray  # of the stem, within the token
    stop: np.ndarray


def _longest(
    letters: Ragged, affixes: tuple[str, ...], room: np.ndarray, at_end: bool
) -> tuple[np.ndarray, np.ndarray]:
    """The kind and size of each token's longest affix that fits in its room."""
    longest, packed = max(map(len, affixes)), np.zeros(len(room), np.int64)
    kinds, sizes = np.zeros((2, len(room)), np.int64)
    for size in range(1, longest + 1):
        places = letters.offsets[1:] - size if at_end else letters.offsets[:-1] + size - 1
        packed = packed << 8 | letters.values.take(places, mode="clip")
        for kind, affix in enumerate(affixes):
            if len(affix) == size:
                wanted = int.from_bytes(letter_numbers(affix), "little" if at_end else "big")
                # One letter is too weak a sign of a prefix on a word of three.
                fits = (packed == wanted) & (room >= size + (size == 1 and not at_end))
                kinds[fits], sizes[fits] = kind, size
    return kinds, sizes


def find_affixes(letters: Ragged) -> Affixes:
    room = letters.lengths() - _SHORTEST_STEM
    prefix, front = _longest(letters, NOUN_PROCLITICS, room, at_end=False)
    has_article = np.array([affix in ARTICLES for affix in NOUN_PROCLITICS])[prefix]
    suffix, back = _longest(letters, _PRONOUNS, (room - front) * ~has_article, at_end=True)
    return Affixes(prefix, suffix, front, letters.lengths() - back)
