"""Undoing a fault of PADIC's SourceForge release: repeats that push the columns apart.

In each block of rows, nine there, every column repeats one value, each at a place of its own.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median_low

Column = Sequence[str | None]

_LEAST_SHARE = 0.8  # Of the blocks, that must have a repeat.
_SHORTEST_BLOCK, _LONGEST_BLOCK, _USUAL_BLOCK = 3, 20, 9


def _repeats(column: Column) -> list[int]:
    return [at for at in range(1, len(column)) if column[at] == column[at - 1]]


def _one_in_each_block(repeats: list[int], size: int, shared: set[int]) -> set[int]:
    """A speaker may also say a thing twice, but then at any place, and often in every column."""
    place, count = Counter(at % size for at in repeats).most_common(1)[0]
    blocks = {at // size: at for at in sorted(repeats, key=lambda at: at not in shared)}
    if count >= max(_LEAST_SHARE * len(blocks), 2):
        return {at for at in repeats if at % size == place}
    return set(blocks.values())


def without_repeats(columns: Sequence[Column]) -> Sequence[Column]:
    """The columns as they are, unless every one of them has this fault."""
    repeats = list(map(_repeats, columns))
    filled = [
        [at for at in own if column[at]] for column, own in zip(columns, repeats, strict=True)
    ]
    if len(columns) < 2 or not all(filled) or all(own == filled[0] for own in filled):
        return columns
    gaps = [later - at for own in filled for at, later in pairwise(own)]
    shared = set(repeats[0]).intersection(*repeats)
    for size in (_USUAL_BLOCK, median_low(gaps or [0])):
        if not _SHORTEST_BLOCK <= size <= min(_LONGEST_BLOCK, len(columns[0])):
            continue
        blocks = len(columns[0]) / size
        # Far more repeats than blocks mean that the blocks are smaller.
        if all(
            _LEAST_SHARE * int(blocks) <= len(own) <= blocks / _LEAST_SHARE + 2 for own in filled
        ):
            faults = (_one_in_each_block(own, size, shared) for own in repeats)
            return [
                [text for at, text in enumerate(column) if at not in own]
                for column, own in zip(columns, faults, strict=True)
            ]
    return columns
