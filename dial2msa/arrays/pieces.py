"""Long texts that are put together from a stock of pieces, which recur."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.ragged import Ragged, offsets_of

Column = tuple[Sequence[str], np.ndarray]  # Some texts, and which of them each row has.


@tight_kernel
def _copy(pieces: Ragged, rows: np.ndarray, out: np.ndarray) -> int:
    """Returns the length. If `out` is empty, that is all."""
    end = 0
    for row in rows:
        start, size = pieces.offsets[row], pieces.offsets[row + 1] - pieces.offsets[row]
        for at in range(size if len(out) else 0):
            out[np.uint64(end + at)] = pieces.values[np.uint64(start + at)]
        end += size
    return end


def joined(pieces: Ragged, rows: np.ndarray) -> np.ndarray:
    """`pieces.take(rows).values`, without an index for each value."""
    out = np.empty(_copy(pieces, rows, pieces.values[:0]), pieces.values.dtype)
    _copy(pieces, rows, out)
    return out


class PiecedText:
    """Each row is a piece of each column, one after the other."""

    def __init__(self, *columns: Column) -> None:
        texts, self._rows = zip(*columns, strict=True)
        encoded = list(map(str.encode, chain.from_iterable(texts)))
        values = np.frombuffer(bytearray().join(encoded), np.uint8)
        self._pieces = Ragged.from_lengths(values, np.fromiter(map(len, encoded), np.int64))
        self._firsts = offsets_of(list(map(len, texts)))[:-1]

    def utf8(self, start: int, stop: int) -> memoryview:
        rows = np.column_stack([each[start:stop] for each in self._rows]) + self._firsts
        return joined(self._pieces, rows.ravel()).data
