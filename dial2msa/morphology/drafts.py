"""Guessed MSA text, hashed word by word as it is written and then sought in the word list.

Most of the cost of a guess is the wait for memory. So callers finish all drafts for a word before
they look up any, and the waits overlap.
"""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import EMPTY_HASH, MISSING, expect, extend_hash, find
from dial2msa.arrays.intrinsics import prefetch
from dial2msa.arrays.kernels import int64, tight_kernel
from dial2msa.arrays.ragged import Ragged

Pen = tuple[int, int, int]  # The number of words ended, the next word's hash, the last letter.

_SPACE = ord(" ")


class WordList(NamedTuple):
    lookup: np.ndarray  # Vocabulary.lookup
    zipf: np.ndarray


@tight_kernel
def zipf_of(words: WordList, key: int) -> float:
    word = find(words.lookup, key)
    return 0.0 if word == MISSING else words.zipf[word]


@tight_kernel
def new_pen() -> Pen:
    return int64(0), int64(EMPTY_HASH), int64(_SPACE)


@tight_kernel
def write_letter(draft: np.ndarray, pen: Pen, letter: int) -> Pen:
    """A draft has room for the hash of each of its words."""
    count, key, _ = pen
    if letter != _SPACE:
        return count, extend_hash(key, letter), letter
    draft[min(count, len(draft) - 1)] = key
    return count + 1, int64(EMPTY_HASH), letter


@tight_kernel
def write(draft: np.ndarray, pen: Pen, letters: np.ndarray, start: int, stop: int) -> Pen:
    for at in range(start, stop):
        pen = write_letter(draft, pen, int64(letters[at]))
    return pen


@tight_kernel
def write_row(draft: np.ndarray, pen: Pen, rows: Ragged, row: int) -> Pen:
    return write(draft, pen, rows.values, rows.offsets[row], rows.offsets[row + 1])


@tight_kernel
def finish(draft: np.ndarray, pen: Pen, words: WordList) -> int:
    """The number of words, or MISSING if the draft has no room for them."""
    count, key, last = pen
    if last != _SPACE:
        draft[min(count, len(draft) - 1)] = key
        expect(words.lookup, key)
        count += 1
    return count if count <= len(draft) else MISSING


@tight_kernel
def look_up(draft: np.ndarray, length: int, words: WordList) -> bool:
    """Turn a finished draft's hashes into ids. Returns whether the word list has them all."""
    for at in range(length - 1, -1, -1):  # The last word is the likeliest to be unknown.
        draft[at] = find(words.lookup, draft[at])
        if draft[at] == MISSING:
            return False
        prefetch(words.zipf, draft[at])
    return length != MISSING
