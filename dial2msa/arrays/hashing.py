"""Hashes of sequences, and an open-addressed index from 64-bit keys to row numbers.

An index is one (slots, 2) int64 array of key and row, so it can be stored and memory-mapped.
A hash stands for its sequence unchecked: at 64 bits, a million keys collide once in 10^7 tables.
"""

from collections.abc import Mapping
from functools import cache
from itertools import zip_longest

import numpy as np

from dial2msa.arrays.intrinsics import prefetch
from dial2msa.arrays.kernels import tight_kernel

MISSING = -1
EMPTY_HASH = 0x2545F4914F6CDD1D
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)
_AHEAD = 16
_FIRST_CAPACITY = 1 << 17


@tight_kernel
def extend_hash(state: int, value: int) -> int:
    """The hash of a sequence with one more value at its end. Start from EMPTY_HASH."""
    mixed = (np.uint64(state) ^ np.uint64(value)) * _MULTIPLIER
    return np.int64(mixed ^ (mixed >> _HALF))  # type: ignore[return-value]


@tight_kernel
def extend_hash_over(state: int, values: np.ndarray, start: int, stop: int) -> int:
    for position in range(start, stop):
        state = extend_hash(state, values[position])
    return state


@tight_kernel
def _hash_spans(
    seed: int, values: np.ndarray, starts: np.ndarray, stops: np.ndarray, hashes: np.ndarray
) -> None:
    for row in range(len(hashes)):
        hashes[row] = extend_hash_over(seed, values, starts[row], stops[row])


def hash_spans(
    values: np.ndarray, starts: np.ndarray, stops: np.ndarray, seed: int = EMPTY_HASH
) -> np.ndarray:
    """The hash of each values[start:stop]."""
    hashes = np.empty(len(starts), np.int64)
    _hash_spans(seed, values, starts, stops, hashes)
    return hashes


def hash_rows(values: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    return hash_spans(values, offsets[:-1], offsets[1:])


@tight_kernel
def _home(index: np.ndarray, key: int) -> int:
    mixed = np.int64((np.uint64(key) * _MULTIPLIER) >> _HALF)
    return mixed & (len(index) - 1)  # type: ignore[return-value]


@tight_kernel
def expect(index: np.ndarray, key: int) -> None:
    """Announce a `find`. In a large index each one waits for memory, but announced ones overlap."""
    slot = _home(index, key)
    prefetch(index, slot)
    prefetch(index, slot + 3)  # A search often runs into the next cache line.


@tight_kernel
def find_slot(index: np.ndarray, key: int) -> int:
    """The slot that holds the key, or the free slot where it belongs."""
    slot, mask = _home(index, key), len(index) - 1
    while index[slot, 1] != MISSING and index[slot, 0] != key:
        slot = (slot + 1) & mask
    return slot


@tight_kernel
def find(index: np.ndarray, key: int) -> int:
    return index[find_slot(index, key), 1]


@tight_kernel
def _find_each(index: np.ndarray, keys: np.ndarray, rows: np.ndarray) -> None:
    for position in range(len(keys)):
        expect(index, keys[min(position + _AHEAD, len(keys) - 1)])
        rows[position] = find(index, keys[position])


def find_all(index: np.ndarray, keys: np.ndarray) -> np.ndarray:
    rows = np.empty(len(keys), np.int32)
    _find_each(index, keys, rows)
    return rows


@tight_kernel
def _number_each(
    index: np.ndarray,
    keys: np.ndarray,
    rows: np.ndarray,
    firsts: np.ndarray,
    start: int,
    count: int,
) -> int:
    for position in range(start, len(keys)):
        expect(index, keys[min(position + _AHEAD, len(keys) - 1)])
        slot = find_slot(index, keys[position])
        if index[slot, 1] == MISSING:
            index[slot, 0], index[slot, 1] = keys[position], count
            firsts[count] = position
            count += 1
        rows[position] = index[slot, 1]
    return count


def empty_index(capacity: int) -> np.ndarray:
    """An index that stays at most two thirds full with this many keys."""
    return np.full((2 << (capacity * 3 // 4).bit_length(), 2), MISSING, np.int64)


def _index_of(distinct_keys: np.ndarray, capacity: int) -> np.ndarray:
    index, size = empty_index(capacity), len(distinct_keys)
    _number_each(index, distinct_keys, np.empty(size, np.int32), np.empty(size, np.int64), 0, 0)
    return index


def number_keys(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Number keys as they first appear: [9, 9, 4] gives [0, 0, 1], first seen at [0, 2]."""
    rows, firsts = np.empty(len(keys), np.int32), np.empty(len(keys), np.int64)
    index, start, count = empty_index(min(len(keys), _FIRST_CAPACITY)), 0, 0
    while True:  # The index grows with the distinct keys, which may be far fewer.
        stop = start + 2 * len(index) // 3 - count
        start, count = stop, _number_each(index, keys[:stop], rows, firsts, start, count)
        if start >= len(keys):
            return rows, firsts[:count]
        if 2 * count > len(index):
            index = _index_of(keys[firsts[:count]], min(4 * count, count + len(keys) - start))


def build_index(distinct_keys: np.ndarray) -> np.ndarray:
    """The read-only index in which `find` gives each key's position."""
    index = _index_of(distinct_keys, len(distinct_keys))
    index.flags.writeable = False
    return index


@tight_kernel
def _hash_columns(columns: np.ndarray, hashes: np.ndarray) -> None:
    for column in range(len(columns)):
        for row in range(len(hashes)):
            hashes[row] = extend_hash(hashes[row] if column else EMPTY_HASH, columns[column, row])


def combine(*columns: np.ndarray | int) -> np.ndarray:
    """The hash of each row of some integer columns; a single number stands for a whole column."""
    hashes = np.empty(np.broadcast(*columns).shape or 1, np.int64)
    table = np.empty((len(columns), *hashes.shape), np.int64)
    for at, column in enumerate(columns):
        table[at] = column
    _hash_columns(table.reshape(len(columns), hashes.size), hashes.ravel())
    return hashes


@tight_kernel
def _hash_templates(table: np.ndarray, templates: np.ndarray, hashes: np.ndarray) -> None:
    for number in range(len(templates)):
        for row in range(table.shape[1]):
            hashes[number, row] = extend_hash(EMPTY_HASH, number)
        for column in templates[number]:
            for row in range(table.shape[1] if column != MISSING else 0):
                hashes[number, row] = extend_hash(hashes[number, row], table[column, row])


@cache
def _numbered(names: tuple[str, ...], templates: tuple[str, ...]) -> np.ndarray:
    rows = [list(map(names.index, each.split())) for each in templates]
    return np.array(list(zip_longest(*rows, fillvalue=MISSING))).T.copy()


def combine_each(columns: Mapping[str, np.ndarray], templates: tuple[str, ...]) -> np.ndarray:
    """(rows, templates): `combine` of each template's number and the columns that it names."""
    table = np.array(list(columns.values()), np.int64)
    hashes = np.empty((len(templates), table.shape[1]), np.int64)
    _hash_templates(table, _numbered(tuple(columns), templates), hashes)
    return hashes.T
