"""Results that are kept from batch to batch, as rows of arrays, and shared by threads."""

import os
import threading
from collections.abc import Callable
from typing import Any, Generic

import numpy as np

from dial2msa.arrays.hashing import (
    MISSING,
    empty_index,
    find_all,
    find_slot,
    hash_spans,
    number_keys,
)
from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.ragged import Ragged, Table, take

# Keys stand for texts unchecked. With a known seed, one user could forge the key of another's word.
_SEED = int.from_bytes(os.urandom(8), signed=True)


def span_keys(codes: np.ndarray, starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
    """A key for each codes[start:stop], which holds in this process only."""
    return hash_spans(codes, starts, stops, _SEED)


def text_keys(letters: Ragged) -> np.ndarray:
    return span_keys(letters.values, letters.offsets[:-1], letters.offsets[1:])


@tight_kernel
def _insert(index: np.ndarray, keys: np.ndarray, first: int) -> None:
    for row in range(first, len(keys)):
        slot = find_slot(index, keys[row])
        index[slot, 0], index[slot, 1] = keys[row], row


class _Store:
    """Rows are only ever added past the end, so a reader may go on with the arrays that it has."""

    def __init__(self) -> None:
        self.index, self.keys = empty_index(0), np.empty(0, np.int64)
        self.table: Any = None
        self.reused = np.empty(0, bool)
        self.count = self.size = 0

    def add(self, keys: np.ndarray, rows: Any) -> None:
        start = self.count
        self.table = self._extended(self.table, start, rows)
        self.reused = self._extended(self.reused, start, np.zeros(len(keys), bool))
        self.keys, self.count = self._extended(self.keys, start, keys), start + len(keys)
        if 3 * self.count > 2 * len(self.index):
            self.index, start = empty_index(self.count), 0
        _insert(self.index, self.keys[: self.count], start)

    def pruned(self) -> "_Store":
        """A store of the rows that were asked for again. They start over as not reused."""
        store, kept = _Store(), np.flatnonzero(self.reused[: self.count])
        store.add(self.keys[kept], take(self.table, kept))
        return store

    def _extended(self, table: Any, count: int, more: Any) -> Any:
        """The first `count` rows of a table, which may be None, and then `more`."""
        if isinstance(more, np.ndarray):
            end, self.size = count + len(more), self.size + more.nbytes
            if table is None or end > len(table):
                old, table = table, np.empty((2 * end, *more.shape[1:]), more.dtype)
                if count:
                    table[:count] = old[:count]
            table[count:end] = more
            return table
        if isinstance(more, Ragged):
            values, offsets = table or (None, np.zeros(1, np.int64))
            used = offsets[count]
            offsets = self._extended(offsets, count + 1, more.offsets[1:] + used)
            return Ragged(self._extended(values, used, more.values), offsets)
        columns = zip(table or [None] * len(more), more, strict=True)
        return type(more)(*[self._extended(old, count, new) for old, new in columns])


class Memo(Generic[Table]):
    """A table with a row for each key. Past its limit it forgets those that were used only once."""

    def __init__(self, megabytes: float) -> None:
        self._limit, self._store, self._lock = megabytes * 2**20, _Store(), threading.Lock()

    def recall(self, keys: np.ndarray, work: Callable[[np.ndarray], Table]) -> Table:
        """The row of each key. `work` makes those that are lacking, given positions in `keys`."""
        with self._lock:
            if self._store.size > self._limit:
                self._store = self._store.pruned()
            store = self._store
            rows, table = find_all(store.index, keys), store.table
            store.reused[rows[rows != MISSING]] = True
        lacking = np.flatnonzero(rows == MISSING)
        if len(lacking) or table is None:
            numbers, firsts = number_keys(keys[lacking])
            made = work(lacking[firsts])
            with self._lock:
                rows[lacking] = store.count + numbers
                store.add(keys[lacking[firsts]], made)
                table = store.table
        return take(table, rows)

    def of_words(self, letters: Ragged, work: Callable[[Ragged], Table]) -> Table:
        """`recall`, for work that needs only a word's letters."""
        return self.recall(text_keys(letters), lambda new: work(letters.take(new)))
