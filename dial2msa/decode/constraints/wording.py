"""A text as whole words, in which constraints are found; and what a constraint is."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.decode.typed import Typed
from dial2msa.text.passage import Passage

FREE, TERM, QUANTITY, NAME = range(4)
# Proclitics that become tokens of their own. The search translates ع as على, إلى or عن.
SPLIT_CLITICS = "وع"


def split_flags(clitics: Iterable[str]) -> np.ndarray:
    flags = [letter in each for each in clitics for letter in SPLIT_CLITICS]
    return np.array(flags, bool).reshape(-1, len(SPLIT_CLITICS))


class Constraints(NamedTuple):
    """Each makes some words one token, whose only option is its `msa`."""

    starts: np.ndarray
    stops: np.ndarray
    kinds: np.ndarray
    msa: np.ndarray  # strings
    clitics: np.ndarray  # which of SPLIT_CLITICS start the first word, and are left to the search

    @classmethod
    def from_rows(cls, rows: Iterable[tuple[int, int, int, str, str]]) -> "Constraints":
        starts, stops, kinds, msa, clitics = np.array(list(rows), object).reshape(-1, 5).T
        return cls(
            starts.astype(int), stops.astype(int), kinds.astype(int), msa, split_flags(clitics)
        )


class Wording(NamedTuple):
    passage: Passage
    rows: np.ndarray  # of each word, in `typed`
    typed: Typed  # the distinct words
    is_joined: np.ndarray  # whether only blanks part each word from the one before

    def spellings(self) -> Ragged:
        """The letters of the distinct words, with any conjunction."""
        return self.typed.whole

    def beside(self, values: np.ndarray, at: np.ndarray, step: int) -> np.ndarray:
        """The value of the word before (-1) or after (1) each of some words; 0 past a pause."""
        is_open = np.append(self.is_joined, False)[at + (step > 0)]
        return values.take(at + step, mode="clip") * is_open

    def follows_number(self, at: np.ndarray) -> np.ndarray:
        codes, starts = self.passage.codes, self.passage.starts[at]
        before = starts - 1 - (codes[starts - 1] == ord(" "))
        return np.char.isdigit(codes.take(before, mode="wrap").view("U1"))
