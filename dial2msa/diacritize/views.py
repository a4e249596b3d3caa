"""Ways to see a vowelled word, from its case ending alone to the whole word.

Each gives a hash for each form. Particles govern case, so short words are always themselves.
"""

import numpy as np

from dial2msa.arrays.hashing import EMPTY_HASH, extend_hash, extend_hash_over
from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.ragged import Ragged
from dial2msa.diacritize.affixes import Affixes
from dial2msa.diacritize.evidence import SHAPE
from dial2msa.diacritize.units import FIRST_UNIT, LABELS, VOWEL_BITS

VIEWS = {"endings": 4, "patterns": 3, "words": 3}  # With the order of their language models.
_LONGEST_PARTICLE = 3
# Each unit, with the letters of a root hidden.
_SHAPED = np.append([0] * FIRST_UNIT, SHAPE.astype(int)[:, None] * LABELS + np.arange(LABELS))


@tight_kernel
def _ending(units: np.ndarray, start: int, stop: int, clitics: int) -> int:
    """The clitics, and the last vowel of the stem."""
    is_bare = units[stop - 1] % LABELS == 0
    key = extend_hash(clitics, units[max(stop - 1 - is_bare, start)] & VOWEL_BITS)
    return extend_hash(key, is_bare * (_SHAPED[units[stop - 1]] // LABELS))


@tight_kernel
def _pattern(units: np.ndarray, start: int, stop: int, clitics: int) -> int:
    """The word without its root: كَاتِبٌ and ضَارِبٌ are one."""
    key = EMPTY_HASH
    for at in range(start, stop):
        key = extend_hash(key, _SHAPED[units[at]])
    return extend_hash(clitics, key)


@tight_kernel
def _fill_keys(forms: Ragged, words: np.ndarray, affixes: Affixes, keys: np.ndarray) -> None:
    units = forms.values
    for form, word in enumerate(words):
        first, end = forms.offsets[form], forms.offsets[form + 1]
        start, stop = first + affixes.start[word], first + affixes.stop[word]
        clitics = extend_hash(EMPTY_HASH, affixes.prefix[word])
        clitics = extend_hash(clitics, affixes.suffix[word] > 0)
        keys[0, form] = keys[1, form] = keys[2, form] = extend_hash_over(
            EMPTY_HASH, units, first, end
        )
        if end - first >= _LONGEST_PARTICLE + (units[end - 1] % LABELS == 0):
            keys[0, form] = _ending(units, start, stop, clitics)
        if end - first > _LONGEST_PARTICLE:
            keys[1, form] = _pattern(units, start, stop, clitics)


def view_keys(forms: Ragged, words: np.ndarray, affixes: Affixes) -> np.ndarray:
    """(VIEWS, forms) hashes. `words` has each form's row of `affixes`."""
    keys = np.empty((len(VIEWS), len(words)), np.int64)
    _fill_keys(forms, words, affixes, keys)
    return keys
