"""Words as integers: numbering tokens for training, and a stored word list that kernels search."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import build_index, find_all, hash_rows
from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.ragged import Ragged

_LINE_BREAK = ord("\n")


class EncodedText(NamedTuple):
    sentences: Ragged  # int32 positions in `words`
    words: list[str]


def encode(sentences: Iterable[Sequence[str]]) -> EncodedText:
    """Number the tokens of each sentence in order of first appearance."""
    ids: dict[str, int] = defaultdict(count().__next__)
    values: list[int] = []
    offsets = [0]
    for sentence in sentences:
        values += map(ids.__getitem__, sentence)
        offsets.append(len(values))
    return EncodedText(Ragged(np.array(values, np.int32), np.array(offsets, np.int64)), list(ids))


def to_letters(words: Sequence[str]) -> Ragged:
    """The UTF-16 units of each word; an Arabic letter is one unit. No word holds a line break."""
    return _split_letters("\n".join([*words, ""]))


@tight_kernel
def _close_up(units: np.ndarray, offsets: np.ndarray) -> int:
    """Take out the line breaks, and note where each was. Returns their number."""
    rows = offsets[0] = 0
    for at in range(len(units)):
        units[at - rows] = unit = units[at]
        offsets[rows + 1] = at - rows
        rows += unit == _LINE_BREAK
    return rows


def _split_letters(text: str) -> Ragged:
    units = np.frombuffer(bytearray(text, "utf-16-le", "surrogatepass"), np.uint16)
    offsets = np.empty(text.count("\n") + 2, np.int64)
    rows = _close_up(units, offsets)
    return Ragged(units[: offsets[rows]], offsets[: rows + 1])


@tight_kernel
def _break_up(letters: Ragged, units: np.ndarray) -> None:
    for row in range(len(letters.offsets) - 1):
        for at in range(letters.offsets[row], letters.offsets[row + 1]):
            units[at + row] = letters.values[at]
        units[letters.offsets[row + 1] + row] = _LINE_BREAK


def join_letters(letters: Ragged) -> str:
    """A text with a line for each word."""
    units = np.empty(letters.offsets[-1] + letters.row_count(), np.uint16)
    _break_up(Ragged(letters.values.astype(np.uint16), letters.offsets.astype(np.int64)), units)
    return str(units.data, "utf-16-le", "surrogatepass")


def from_letters(letters: Ragged) -> list[str]:
    return join_letters(letters).split("\n")[:-1]


def change_each(change: Callable[[str], str], letters: Ragged) -> Ragged:
    """Change all the words in one call, on a text that has a line for each."""
    return _split_letters(change(join_letters(letters)))


def hash_words(words: Sequence[str]) -> np.ndarray:
    return hash_rows(*to_letters(words))


class Vocabulary(NamedTuple):
    """Distinct words. A kernel finds one by hashing its letters and calling `find` on the index."""

    letters: Ragged  # uint16
    lookup: np.ndarray  # index from the hash of a word's letters to its id

    @classmethod
    def from_words(cls, words: Sequence[str]) -> "Vocabulary":
        letters = to_letters(words)
        return cls(letters, build_index(hash_rows(*letters)))

    def ids(self, words: Sequence[str]) -> np.ndarray:
        """The id of each word, or MISSING."""
        return self.find(to_letters(words))

    def find(self, letters: Ragged) -> np.ndarray:
        return find_all(self.lookup, hash_rows(*letters))

    def words(self, ids: np.ndarray) -> list[str]:
        return from_letters(self.letters.take(ids))

    def word_count(self) -> int:
        return self.letters.row_count()
