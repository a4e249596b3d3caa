"""Word shapes: all that the features see of a word's letters."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.intrinsics import prefetch
from dial2msa.arrays.kernels import int64, tight_kernel
from dial2msa.arrays.ragged import Ragged
from dial2msa.decode.classes import shape_classes
from dial2msa.decode.words import Words
from dial2msa.io.storage import read_only

_AHEAD = 8


class Shapes(NamedTuple):
    ids: np.ndarray  # int32
    classes: np.ndarray  # int16
    pairs: np.ndarray  # int64, a hashed bit for each two neighbouring letters, the edges included
    sizes: np.ndarray  # int32 letters
    ends: np.ndarray  # (words, 4) uint16: the first letter, the second, the last, the one before


@tight_kernel
def _trace(letters: Ragged, rows: np.ndarray, shapes: Shapes) -> None:
    codes, ends = letters.values, shapes.ends
    for word in range(len(rows)):
        prefetch(letters.offsets, rows[min(word + 2 * _AHEAD, len(rows) - 1)])
        prefetch(codes, letters.offsets[rows[min(word + _AHEAD, len(rows) - 1)]])
        first, last = letters.offsets[rows[word]], letters.offsets[rows[word] + 1] - 1
        bits, before = 0, int64(0)
        for at in range(first, last + 2):
            code = int64(codes[at] if at <= last else 0)
            bits |= 1 << int64(np.uint32(before * 37 + code * 101) % np.uint32(61))
            before = code
        shapes.pairs[word], shapes.sizes[word] = bits, last + 1 - first
        if first <= last:
            ends[word, 0], ends[word, 1] = codes[first], codes[min(first + 1, last)]
            ends[word, 2], ends[word, 3] = codes[last], codes[max(last - 1, first)]


def _shapes(words: Words, ids: np.ndarray, letters: Ragged, rows: np.ndarray) -> Shapes:
    count = len(ids)
    arrays = np.empty(count, np.int64), np.empty(count, np.int32), np.zeros((count, 4), np.uint16)
    shapes = Shapes(ids.astype(np.int32), words.classes[ids], *arrays)
    _trace(read_only(letters), rows.astype(np.int32), shapes)
    return shapes


def shapes_of_letters(words: Words, letters: Ragged, ids: np.ndarray) -> Shapes:
    shapes = _shapes(words, ids, letters, np.arange(len(ids)))
    unknown = np.flatnonzero(ids == words.unknown())
    shapes.classes[unknown] = shape_classes(
        words.vocabulary.lookup, words.zipf, letters.take(unknown), words.zipf[ids[unknown]]
    )
    return shapes


def shapes_of_ids(words: Words, ids: np.ndarray) -> Shapes:
    """The shape of an unknown word is left for the caller to fill in."""
    return _shapes(words, ids, words.vocabulary.letters, np.minimum(ids, words.unknown() - 1))
