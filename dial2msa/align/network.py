"""Several versions of a sentence, aligned one by one into a row of slots (Fiscus's network).

A table has a row for each slot and a column for each version. It holds the position of the
token that the version puts in the slot, or NULL.
"""

import numpy as np

from dial2msa.align.similarity import Spellings, similarity
from dial2msa.arrays.kernels import kernel, tight_kernel

NULL = -1
# The costs of NIST's rover, here added up over the versions that are already in a slot.
_SUBSTITUTION, _GAP = 4.0, 3.0
# Too small to outweigh an edit: among equal alignments, it pairs the words that look alike.
_LIKENESS = 0.05
_BOTH, _SLOT_ONLY, _TOKEN_ONLY = range(3)


@tight_kernel
def _pairing_cost(
    slot: np.ndarray, word: int, words: np.ndarray, spellings: Spellings, scratch: np.ndarray
) -> float:
    cost, last, alike = 0.0, NULL, 0.0
    for token in slot:
        if token == NULL:
            cost += _GAP
        elif words[token] != word:
            if words[token] != last:  # Versions often agree.
                last = words[token]
                alike = similarity(spellings, words[token], spellings, word, 0.3, scratch)
            cost += _SUBSTITUTION - _LIKENESS * alike
    return cost


@kernel
def _add_version(
    table: np.ndarray,
    first: int,
    count: int,
    words: np.ndarray,
    spellings: Spellings,
    scratch: np.ndarray,
) -> np.ndarray:
    """The table with one more column, for the `count` tokens that start at `first`."""
    slots, versions = table.shape
    insertion = _GAP * versions
    moves = np.full((slots + 1, count + 1), _TOKEN_ONLY, np.uint8)
    costs = np.empty((2, count + 1))
    for j in range(count + 1):
        costs[0, j] = j * insertion
    for i in range(1, slots + 1):
        gap = 0.0
        for token in table[i - 1]:
            gap += _GAP * (token != NULL)
        above, row = costs[1 - i % 2], costs[i % 2]
        row[0], moves[i, 0] = above[0] + gap, _SLOT_ONLY
        for j in range(1, count + 1):
            pairing = _pairing_cost(table[i - 1], words[first + j - 1], words, spellings, scratch)
            row[j], moves[i, j] = above[j - 1] + pairing, _BOTH
            if above[j] + gap < row[j]:
                row[j], moves[i, j] = above[j] + gap, _SLOT_ONLY
            if row[j - 1] + insertion < row[j]:
                row[j], moves[i, j] = row[j - 1] + insertion, _TOKEN_ONLY
    merged = np.full((slots + count, versions + 1), NULL, np.int64)
    i, j, at = slots, count, slots + count
    while i or j:
        move, at = moves[i, j], at - 1
        if move != _TOKEN_ONLY:
            i -= 1
            for version in range(versions):
                merged[at, version] = table[i, version]
        if move != _SLOT_ONLY:
            j -= 1
            merged[at, versions] = first + j
    return merged[at:]


@kernel
def _without_first(table: np.ndarray) -> np.ndarray:
    """The table without its first version, and without the slots that only it filled."""
    rest, count = np.empty((len(table), table.shape[1] - 1), np.int64), 0
    for slot in range(len(table)):
        is_filled = False
        for version in range(rest.shape[1]):
            rest[count, version] = table[slot, version + 1]
            is_filled |= rest[count, version] != NULL
        count += is_filled
    return rest[:count]


@kernel
def build_table(
    spans: np.ndarray, words: np.ndarray, spellings: Spellings, scratch: np.ndarray
) -> np.ndarray:
    """Align, in the given order, the versions that are these (start, stop) spans of `words`."""
    table, count = np.empty((0, 0), np.int64), len(spans)
    # The first ones are placed with little to go by: so take each out in turn, and put it back.
    for turn in range(2 * count if count > 2 else count):
        if turn >= count:
            table = _without_first(table)
        start, stop = spans[turn % count, 0], spans[turn % count, 1]
        table = _add_version(table, start, stop - start, words, spellings, scratch)
    return table
