"""Word classes by shape, which stand in for the part of speech of a word that is not MSA.

The word list tells nouns from verbs: a noun is also found with ال, an imperfect with يـ and تـ.
"""

import numpy as np

from dial2msa.arrays.hashing import EMPTY_HASH, MISSING, extend_hash, extend_hash_over, find
from dial2msa.arrays.kernels import int64, tight_kernel
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import to_letters
from dial2msa.io.storage import read_only

OWN_CLASSES = 200

_ARTICLE, _HE, _SHE = map(int64, range(3))
_PROBES = to_letters(["ال", "ي", "ت"])
# The first that fits is taken, and the empty one fits all.
_ARTICLES, _PERSONS = 5, 15
_PREFIXES = to_letters(
    [
        *[
            "ال",
            "بال",
            "لل",
            "فال",
            "كال",
            "سا",
            "سي",
            "ست",
            "سن",
            "في",
            "فت",
            "ا",
            "ي",
            "ت",
            "ن",
            "ب",
            "ل",
        ],
        "",
    ]
)
_SUFFIXES = to_letters(
    [
        *["ات", "ون", "ين", "وا", "نا", "ني", "كم", "ها", "هم", "يه", "ه", "ا", "ي", "ت", "ك", "و"],
        "",
    ]
)
_KINDS = 3  # Doubtful, noun, or neither.
_PREFIX_COUNT, _SUFFIX_COUNT = _PREFIXES.row_count(), _SUFFIXES.row_count()
_USUAL_GAP = 1.3  # In Zipf points, between a word and its relative.


@tight_kernel
def _has(affixes: Ragged, row: int, letters: np.ndarray, at: int) -> bool:
    same = True
    for step in range(affixes.offsets[row + 1] - affixes.offsets[row]):
        same &= letters[at + step] == affixes.values[affixes.offsets[row] + step]
    return same


@tight_kernel
def _zipf(
    lookup: np.ndarray, zipf: np.ndarray, probe: int, letters: np.ndarray, start: int, stop: int
) -> float:
    key = int64(EMPTY_HASH)
    for at in range(_PROBES.offsets[probe], _PROBES.offsets[probe + 1]):
        key = extend_hash(key, _PROBES.values[at])
    word = find(lookup, extend_hash_over(key, letters, start, stop))
    return 0.0 if word == MISSING else zipf[word]


@tight_kernel
def _fill_shapes(
    lookup: np.ndarray, zipf: np.ndarray, words: Ragged, own: np.ndarray, shapes: np.ndarray
) -> None:
    letters = words.values
    for word in range(len(shapes)):
        start, stop = words.offsets[word], words.offsets[word + 1]
        least, prefix, suffix, size = max(own[word] - _USUAL_GAP, 0.5), 0, 0, 0
        is_noun = _zipf(lookup, zipf, _ARTICLE, letters, start, stop) > least
        for prefix in range(_PREFIX_COUNT):
            size = _PREFIXES.offsets[prefix + 1] - _PREFIXES.offsets[prefix]
            if size + 2 > stop - start or not _has(_PREFIXES, prefix, letters, start):
                continue
            if _ARTICLES <= prefix < _PERSONS:
                he = _zipf(lookup, zipf, _HE, letters, start + size, stop)
                if min(he, _zipf(lookup, zipf, _SHE, letters, start + size, stop)) > least - 0.5:
                    break
            elif prefix < _ARTICLES or not is_noun:
                break
        for suffix in range(_SUFFIX_COUNT):
            size = _SUFFIXES.offsets[suffix + 1] - _SUFFIXES.offsets[suffix]
            if size + 2 <= stop - start and _has(_SUFFIXES, suffix, letters, stop - size):
                break
        is_stem_noun = (
            size > 0 and _zipf(lookup, zipf, _ARTICLE, letters, start, stop - size) > least
        )
        kind = 0 if prefix < _ARTICLES else 1 if is_noun else 2 * is_stem_noun
        shapes[word] = OWN_CLASSES + (prefix * _SUFFIX_COUNT + suffix) * _KINDS + kind


def shape_classes(
    lookup: np.ndarray, zipf: np.ndarray, words: Ragged, own_zipf: np.ndarray
) -> np.ndarray:
    """The class of each word by its letters, under CLASS_COUNT."""
    shapes = np.empty(words.row_count(), np.int16)
    _fill_shapes(lookup, zipf, read_only(words), read_only(own_zipf), shapes)
    return shapes


CLASS_COUNT = OWN_CLASSES + _PREFIX_COUNT * _SUFFIX_COUNT * _KINDS
