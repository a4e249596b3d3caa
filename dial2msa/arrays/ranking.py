"""Choosing the best values in each row of a ragged array. Of equals, the earlier wins."""

import numpy as np

from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.ragged import Ragged


@tight_kernel
def keep_best(scores: np.ndarray, start: int, stop: int, margin: float, best: np.ndarray) -> int:
    """Fill `best` with the positions of the top scores within the margin. Returns how many."""
    count = 0
    for at in range(start, stop):
        place = count
        while place > 0 and scores[best[place - 1]] < scores[at]:
            if place < len(best):
                best[place] = best[place - 1]
            place -= 1
        if place < len(best):
            best[place] = at
            count = min(count + 1, len(best))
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
    order = np.argsort(owners, kind="stable")
    return Ragged.from_lengths(order, np.bincount(owners, minlength=row_count))


def reduce_rows(operation: np.ufunc, rows: Ragged, empty: float = 0) -> np.ndarray:
    """The sum, least or greatest value of each row, by np.add, np.minimum or np.maximum."""
    values, filled = rows.values, rows.lengths().nonzero()[0]
    reduced = operation.reduceat(values, rows.offsets.take(filled), dtype=values.dtype)
    if len(filled) == rows.row_count():
        return reduced
    result = np.full((rows.row_count(), *values.shape[1:]), empty, values.dtype)
    result[filled] = reduced
    return result
