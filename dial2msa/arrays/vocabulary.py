"""Words as integers: numbering tokens for training, and a stored word list that kernels search."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import build_index, find_all, hash_rows
from dial2msa.arrays.ragged import Ragged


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


def _split_letters(text: str) -> Ragged:
    units = np.frombuffer(text.encode("utf-16-le", "surrogatepass"), np.uint16)
    is_end = units == ord("\n")
    return Ragged.from_lengths(units[~is_end], np.diff(np.flatnonzero(is_end), prepend=-1) - 1)


def _join_letters(letters: Ragged) -> str:
    units = np.insert(letters.values, letters.offsets[1:], ord("\n"))
    return units.tobytes().decode("utf-16-le", "surrogatepass")


def from_letters(letters: Ragged) -> list[str]:
    return _join_letters(letters).split("\n")[:-1]


def change_each(change: Callable[[str], str], letters: Ragged) -> Ragged:
    """Change all the words in one call, on a text that has a line for each."""
    return _split_letters(change(_join_letters(letters)))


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
