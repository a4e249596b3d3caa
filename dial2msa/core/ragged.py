"""Rows of different lengths in two flat arrays, the form in which kernels take text."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np


class Ragged(NamedTuple):
    """[[7, 8], [], [9]] is values [7, 8, 9] with offsets [0, 2, 2, 3]."""

    values: np.ndarray  # (total, ...)
    offsets: np.ndarray  # (rows + 1,) int64

    @classmethod
    def from_lengths(cls, values: np.ndarray, lengths: Sequence[int] | np.ndarray) -> "Ragged":
        offsets = np.zeros(len(lengths) + 1, np.int64)
        np.cumsum(lengths, out=offsets[1:])
        return cls(values, offsets)

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[int]], dtype: Any = np.int32) -> "Ragged":
        values = np.fromiter(chain.from_iterable(rows), dtype)
        return cls.from_lengths(values, list(map(len, rows)))

    @classmethod
    def concatenate(cls, parts: Iterable["Ragged"]) -> "Ragged":
        parts = list(parts)
        values = np.concatenate([part.values for part in parts])
        return cls.from_lengths(values, np.concatenate([part.lengths() for part in parts]))

    def row_count(self) -> int:
        return len(self.offsets) - 1

    def lengths(self) -> np.ndarray:
        return self.offsets[1:] - self.offsets[:-1]

    def owners(self) -> np.ndarray:
        """The row of each value."""
        return np.repeat(np.arange(self.row_count()), self.lengths())

    def row(self, index: int) -> np.ndarray:
        return self.values[self.offsets[index] : self.offsets[index + 1]]

    def to_rows(self) -> list[list[Any]]:
        values, offsets = self.values.tolist(), self.offsets.tolist()
        return [values[offsets[row] : offsets[row + 1]] for row in range(len(offsets) - 1)]

    def take(self, rows: np.ndarray) -> "Ragged":
        """The given rows, in the given order."""
        starts = self.offsets[rows]
        return gather(self.values, starts, self.offsets[rows + 1] - starts)


def ranges(starts: np.ndarray, stops: np.ndarray) -> Ragged:
    """The rows range(start, stop)."""
    lengths = stops - starts
    offsets = Ragged.from_lengths(lengths, lengths).offsets
    return Ragged(np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1]), offsets)


def gather(values: np.ndarray, starts: np.ndarray, lengths: np.ndarray) -> Ragged:
    """The rows values[start : start + length]."""
    positions, offsets = ranges(starts, starts + lengths)
    return Ragged(values[positions], offsets)
