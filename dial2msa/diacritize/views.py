"""Ways to see a vowelled word, from its case ending alone to the whole word.

Each gives a hash for each form. Particles govern case, so short words are always themselves.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import combine, hash_rows
from dial2msa.arrays.ragged import Ragged, ranges
from dial2msa.diacritize.affixes import find_affixes
from dial2msa.diacritize.evidence import SHAPE
from dial2msa.diacritize.text import keys_of, labels_of, letters_of
from dial2msa.diacritize.units import LABELS, VOWEL_BITS

_LONGEST_PARTICLE = 3


class View(NamedTuple):
    keys: Callable[[Ragged], np.ndarray]
    order: int  # Of its language models.


def _unless_short(forms: Ragged, keys: np.ndarray, longest: int | np.ndarray) -> np.ndarray:
    return np.where(forms.lengths() > longest, keys, keys_of(forms))


def _endings(forms: Ragged) -> np.ndarray:
    """The clitics, and the last vowel of the stem."""
    letters, labels = letters_of(forms), labels_of(forms)
    prefix, suffix, start, stop = find_affixes(letters)
    is_bare = labels[stop - 1] == 0
    vowel = labels[np.maximum(stop - 1 - is_bare, start)] & VOWEL_BITS
    keys = combine(prefix, suffix > 0, vowel, is_bare * SHAPE[letters.values[stop - 1]])
    ends_long = (labels[forms.offsets[1:] - 1] == 0).astype(np.int64)
    return _unless_short(forms, keys, _LONGEST_PARTICLE - 1 + ends_long)


def _patterns(forms: Ragged) -> np.ndarray:
    """The word without its root: كَاتِبٌ and ضَارِبٌ are one."""
    letters, labels = letters_of(forms), labels_of(forms)
    prefix, suffix, start, stop = find_affixes(letters)
    stems = ranges(start, stop)
    shapes = SHAPE[letters.values].astype(np.uint16) * LABELS + labels
    keys = combine(prefix, suffix > 0, hash_rows(shapes[stems.values], stems.offsets))
    return _unless_short(forms, keys, _LONGEST_PARTICLE)


VIEWS = {"endings": View(_endings, 4), "patterns": View(_patterns, 3), "words": View(keys_of, 3)}
