"""Choosing the best values in each row of a ragged array. Of equals, the earlier wins."""

import numpy as np

from dial2msa.arrays.intrinsics import prefetch
from dial2msa.arrays.kernels import int64, tight_kernel
from dial2msa.arrays.ragged import Ragged

_LEAST, _GREATEST, _ADD, _OR = range(4)
_OPERATIONS = {"minimum": _LEAST, "maximum": _GREATEST, "add": _ADD, "bitwise_or": _OR}
_AHEAD = 16


@tight_kernel
def admit(scores: np.ndarray, at: int, count: int, best: np.ndarray) -> int:
    """Sort a position into the `count` of `best`, if it earns a place. Returns their number."""
    place = count
    while place > 0 and scores[best[place - 1]] < scores[at]:
        if place < len(best):
            best[place] = best[place - 1]
        place -= 1
    if place < len(best):
        best[place] = at
    return min(count + 1, len(best))


@tight_kernel
def keep_best(scores: np.ndarray, start: int, stop: int, margin: float, best: np.ndarray) -> int:
    """Fill `best` with the positions of the top scores within the margin. Returns how many."""
    count = int64(0)
    for at in range(start, stop):
        count = admit(scores, at, count, best)
    while count > 1 and scores[best[count - 1]] < scores[best[0]] - margin:
        count -= 1
    return count


@tight_kernel
def _top(scores: Ragged, margin: float, best: np.ndarray, top: Ragged) -> None:
    for row in range(len(scores.offsets) - 1):
        count = keep_best(scores.values, scores.offsets[row], scores.offsets[row + 1], margin, best)
        top.offsets[row + 1] = top.offsets[row] + count
        for rank in range(count):
            top.values[top.offsets[row] + rank] = best[rank]


def top_in_rows(scores: Ragged, count: int, margin: float = np.inf) -> Ragged:
    """The positions in `scores.values` of each row's best few, best first."""
    top = Ragged(np.empty(len(scores.values), np.int64), np.zeros(len(scores.offsets), np.int64))
    rows = Ragged(scores.values.astype(np.float64), scores.offsets.copy())
    _top(rows, float(margin), np.empty(count, np.int64), top)
    return Ragged(top.values[: top.offsets[-1]], top.offsets)


def among(values: np.ndarray, listed: np.ndarray) -> np.ndarray:
    """`np.isin` for a short list, without its cost on each call."""
    return (values == listed[:, None]).any(axis=0)


def group_by(owners: np.ndarray, row_count: int) -> Ragged:
    """The positions of each owner's items: [1, 0, 1] gives [[1], [0, 2]]."""
    order = np.sort(owners.astype(np.int64) << 32 | np.arange(len(owners)))  # Faster than argsort.
    order &= 0xFFFFFFFF
    return Ragged.from_lengths(order, np.bincount(owners, minlength=row_count))


@tight_kernel
def _reduce(operation: int, rows: Ragged, empty: np.ndarray, out: np.ndarray) -> None:
    for column in range(out.shape[1]):
        for row in range(len(out)):
            start, stop = np.uint64(rows.offsets[row]), np.uint64(rows.offsets[row + 1])
            result = rows.values[start, column] if start < stop else empty[0]
            for at in range(start + np.uint64(1), stop):
                value = rows.values[at, column]
                if operation < _ADD:
                    result = min(result, value) if operation == _LEAST else max(result, value)
                else:
                    result = result + value if operation == _ADD else int64(result) | int64(value)
            out[row, column] = result


def reduce_rows(operation: np.ufunc, rows: Ragged, empty: float = 0) -> np.ndarray:
    """Each row's values made one, by np.add, np.minimum, np.maximum or np.bitwise_or."""
    values, offsets = rows
    wide = np.float64 if values.dtype.kind == "f" else np.int64  # So it is compiled only twice.
    table = (values if values.ndim > 1 else values[:, None]).astype(wide, "C")
    out = np.empty((len(offsets) - 1, table.shape[1]), wide)
    _reduce(
        _OPERATIONS[operation.__name__],
        Ragged(table, offsets.astype(np.int64)),
        np.array([empty], wide),
        out,
    )
    return (out if values.ndim > 1 else out[:, 0]).astype(values.dtype, copy=False)


@tight_kernel
def _add_rows(table: np.ndarray, rows: np.ndarray, offsets: np.ndarray, sums: np.ndarray) -> None:
    for row in range(len(sums)):
        for at in range(offsets[row], offsets[row + 1]):
            prefetch(table, rows[min(at + _AHEAD, len(rows) - 1)])
            for column in range(table.shape[1]):
                sums[row, column] += table[np.uint64(rows[at]), column]


def sum_rows(table: np.ndarray, rows: Ragged) -> np.ndarray:
    """The sum of the rows of a float32 table that each of `rows` names."""
    sums, table = np.zeros((rows.row_count(), table.shape[1]), np.float32), table.view()
    table.flags.writeable = False
    _add_rows(table, rows.values.astype(np.int32), rows.offsets.astype(np.int64), sums)
    return sums
