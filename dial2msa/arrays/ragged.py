"""Rows of different lengths in two flat arrays, the form in which kernels take text."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeVar

import numpy as np

from dial2msa.arrays.kernels import tight_kernel

Table = TypeVar("Table")  # An array, a Ragged, or a NamedTuple of Tables with equally many rows.

_LANES = 8


class Ragged(NamedTuple):
    """[[7, 8], [], [9]] is values [7, 8, 9] with offsets [0, 2, 2, 3]."""

    values: Any  # an array (total, ...), or any other Table
    offsets: np.ndarray  # (rows + 1,) int64

    @classmethod
    def from_lengths(cls, values: Any, lengths: Sequence[int] | np.ndarray) -> "Ragged":
        return cls(values, offsets_of(lengths))

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[int]], dtype: Any = np.int32) -> "Ragged":
        values = np.fromiter(chain.from_iterable(rows), dtype)
        return cls.from_lengths(values, list(map(len, rows)))

    @classmethod
    def concatenate(cls, parts: Iterable["Ragged"]) -> "Ragged":
        parts = list(parts)
        lengths = np.concatenate([part.lengths() for part in parts])
        return cls.from_lengths(stacked([part.values for part in parts]), lengths)

    @classmethod
    def of_table(cls, table: np.ndarray) -> "Ragged":
        """The rows of a two-dimensional array."""
        return cls(table.ravel(), np.arange(len(table) + 1) * table.shape[1])

    def row_count(self) -> int:
        return len(self.offsets) - 1

    def lengths(self) -> np.ndarray:
        return self.offsets[1:] - self.offsets[:-1]

    def owners(self) -> np.ndarray:
        """The row of each value."""
        return owners_of(self.offsets)

    def row(self, index: int) -> np.ndarray:
        return self.values[self.offsets[index] : self.offsets[index + 1]]

    def to_rows(self) -> list[list[Any]]:
        values, offsets = self.values.tolist(), self.offsets.tolist()
        return [values[offsets[row] : offsets[row + 1]] for row in range(len(offsets) - 1)]

    def take(self, rows: np.ndarray) -> "Ragged":
        """The given rows, in the given order."""
        positions, offsets = row_ranges(self.offsets, rows)
        return Ragged(take(self.values, positions), offsets)


def take(table: Table, rows: np.ndarray) -> Table:
    if isinstance(table, np.ndarray):
        return table.take(rows, axis=0)  # type: ignore[return-value]
    if isinstance(table, Ragged):
        return table.take(rows)  # type: ignore[return-value]
    return type(table)(*[take(column, rows) for column in table])  # type: ignore[attr-defined]


def stacked(tables: Sequence[Table]) -> Table:
    """The rows of one table after those of another."""
    first: Any = tables[0]
    if isinstance(first, np.ndarray):
        return np.concatenate(tables)  # type: ignore[return-value,arg-type]
    if isinstance(first, Ragged):
        return Ragged.concatenate(tables)  # type: ignore[return-value,arg-type]
    return first._make(map(stacked, zip(*tables, strict=True)))


@tight_kernel
def _fill_counting(starts: np.ndarray, offsets: np.ndarray, step: int, out: np.ndarray) -> None:
    """Most rows are short. Writing past their ends spares the processor a guess at each."""
    for row in range(len(starts)):
        at, value = offsets[row], starts[row]
        while True:
            for lane in range(_LANES):
                out[np.uint64(at + lane)] = value + step * lane
            at, value = at + _LANES, value + step * _LANES
            if at >= offsets[row + 1]:
                break


def _count_from(starts: np.ndarray, offsets: np.ndarray, step: int) -> np.ndarray:
    out = np.empty(offsets.item(-1) + _LANES, np.int64)
    _fill_counting(starts, offsets, step, out)
    return out[:-_LANES]


def offsets_of(lengths: Sequence[int] | np.ndarray) -> np.ndarray:
    offsets = np.zeros(len(lengths) + 1, np.int64)
    offsets[1:] = lengths
    np.add.accumulate(offsets, out=offsets)
    return offsets


def owners_of(offsets: np.ndarray) -> np.ndarray:
    """The row of each position: [0, 2, 2, 3] gives [0, 0, 2]."""
    return _count_from(np.arange(len(offsets) - 1), offsets.astype(np.int64), 0)


def _spread(starts: np.ndarray, lengths: np.ndarray) -> Ragged:
    offsets = offsets_of(np.maximum(lengths, 0))
    return Ragged(_count_from(starts.astype(np.int64), offsets, 1), offsets)


def ranges(starts: np.ndarray, stops: np.ndarray) -> Ragged:
    """The rows range(start, stop)."""
    return _spread(starts, stops - starts)


@tight_kernel
def _measure_rows(
    offsets: np.ndarray, rows: np.ndarray, starts: np.ndarray, new: np.ndarray
) -> None:
    new[0] = 0
    for at in range(len(rows)):
        starts[at] = offsets[rows[at]]
        new[at + 1] = new[at] + max(offsets[rows[at] + 1] - starts[at], 0)


def row_ranges(offsets: np.ndarray, rows: np.ndarray) -> Ragged:
    """The positions of the values of some rows. Row -1, which a failed lookup gives, is empty."""
    starts, new = np.empty(len(rows), np.int64), np.empty(len(rows) + 1, np.int64)
    _measure_rows(offsets, rows.astype(np.int64), starts, new)
    return Ragged(_count_from(starts, new, 1), new)


def gather(values: Any, starts: np.ndarray, lengths: np.ndarray) -> Ragged:
    """The rows values[start : start + length]."""
    positions, offsets = _spread(starts, lengths)
    return Ragged(take(values, positions), offsets)
