"""Regular changes of letters, learned from aligned words: بيـ to يـ, ـو to ـوا, ت to ث.

Two words are compared around their longest common stretch. What lies before and after it gives
a prefix rule and a suffix rule, and a small difference between common ends gives an inner rule.
"""

from typing import NamedTuple

import numpy as np

from dial2msa.core.hashing import build_index, combine, find_all, hash_rows, number_keys
from dial2msa.core.kernels import tight_kernel
from dial2msa.core.ragged import Ragged, gather
from dial2msa.core.ranking import group_by, ranges, top_in_rows
from dial2msa.core.storage import freeze

PREFIX, SUFFIX, INNER = range(3)
MAX_OLD_LETTERS = 5
LEAST_STEM = 2
_MAX_NEW_LETTERS = 7
_MAX_INNER_LETTERS = 2
_LEAST_WORDS = 3  # Different word pairs that must show a rule.
_LEAST_SHARE = 0.002
_MAX_RIVALS = 6


class Rewrites(NamedTuple):
    lookup: np.ndarray  # index from the hash of the old letters, then the place, to a row
    offsets: np.ndarray  # each row's rules
    old: Ragged  # uint16 letters of each rule
    new: Ragged
    places: np.ndarray  # int8
    scores: np.ndarray  # float32, the log share of the words with those letters that change so


@tight_kernel
def _compare(left: Ragged, right: Ragged, out: np.ndarray) -> None:
    """For each pair: where the longest common stretch starts in each, its length, and the
    lengths of their common beginning and end."""
    for row in range(len(out)):
        a, b = left.offsets[row], right.offsets[row]
        a_end, b_end = left.offsets[row + 1], right.offsets[row + 1]
        for i in range(a, a_end):
            for j in range(b, b_end):
                size = 0
                while i + size < a_end and j + size < b_end:
                    if left.values[i + size] != right.values[j + size]:
                        break
                    size += 1
                if size > out[row, 2]:
                    out[row, 0], out[row, 1], out[row, 2] = i - a, j - b, size
                if i == a and j == b:
                    out[row, 3] = size
                if i + size == a_end and j + size == b_end:
                    out[row, 4] = max(out[row, 4], size)


def _edits(old: Ragged, new: Ragged) -> list[tuple[int, Ragged, Ragged]]:
    """Every rule that the pairs show, by place. Each comes with and without a letter of context."""
    found = np.zeros((old.row_count(), 5), np.int64)
    _compare(old, new, found)
    i, j, size, head, tail = found.T
    n, m, zero = old.lengths(), new.lengths(), np.zeros_like(i)
    is_related = (size > LEAST_STEM) | ((size == LEAST_STEM) & (n <= 2 * size))
    tail = np.minimum(tail, np.minimum(n, m) - head)
    is_inner = (head > 0) & (tail > 0) & (np.maximum(n, m) - head - tail <= _MAX_INNER_LETTERS)
    is_outer = is_related & ~is_inner

    def cut(place: int, chosen: np.ndarray, *spans: np.ndarray) -> tuple[int, Ragged, Ragged]:
        a, a_end, b, b_end = spans
        at = chosen & (a_end - a <= MAX_OLD_LETTERS) & (b_end - b <= _MAX_NEW_LETTERS)
        before = gather(old.values, (old.offsets[:-1] + a)[at], (a_end - a)[at])
        return place, before, gather(new.values, (new.offsets[:-1] + b)[at], (b_end - b)[at])

    return [
        edit
        for more in (0, 1)
        for edit in (
            cut(PREFIX, is_outer & (i + j > 0), zero, i + more, zero, j + more),
            cut(
                SUFFIX,
                is_outer & (i + j + 2 * size < n + m),
                i + size - more,
                n,
                j + size - more,
                m,
            ),
            cut(
                INNER,
                is_inner & (n - tail > head - more),
                head - more,
                n - tail,
                head - more,
                m - tail,
            ),
        )
    ]


def _pattern_keys(words: Ragged) -> np.ndarray:
    """The key of every stretch of the words to which a rule could apply."""
    starts, lengths, keys = words.offsets[:-1], words.lengths(), []
    for size in range(MAX_OLD_LETTERS + 1):
        fits = lengths >= size
        inside = ranges(starts[fits], np.maximum(starts, starts + lengths - size)[fits]).values
        places = starts[fits], (starts + lengths - size)[fits], inside[: len(inside) * (size <= 3)]
        for place, at in enumerate(places):
            keys.append(
                combine(hash_rows(*gather(words.values, at, np.full(len(at), size))), place)
            )
    return np.concatenate(keys)


def learn_rewrites(old: Ragged, new: Ragged) -> Rewrites:
    """From distinct pairs of a word and its translation, which may hold spaces."""
    edits = _edits(old, new)
    places = np.concatenate([np.full(before.row_count(), place) for place, before, _ in edits])
    before, after = (Ragged.concatenate(edit[side] for edit in edits) for side in (1, 2))
    patterns = combine(hash_rows(*before), places)
    numbers, firsts = number_keys(combine(patterns, hash_rows(*after)))
    counts = np.bincount(numbers)
    firsts, counts = firsts[counts >= _LEAST_WORDS], counts[counts >= _LEAST_WORDS]
    rows, row_firsts = number_keys(patterns[firsts])
    lookup = build_index(patterns[firsts[row_firsts]])
    chances = np.bincount(find_all(lookup, _pattern_keys(old)) + 1, minlength=len(row_firsts) + 1)
    shares = counts / (chances[rows + 1] + _LEAST_WORDS)
    likely = np.flatnonzero(shares >= _LEAST_SHARE)
    groups = group_by(rows[likely], len(row_firsts))
    top = top_in_rows(Ragged(shares[likely[groups.values]], groups.offsets), _MAX_RIVALS)
    kept = likely[groups.values[top.values]]
    rules = (
        before.take(firsts[kept]),
        after.take(firsts[kept]),
        places[firsts[kept]].astype(np.int8),
    )
    return freeze(Rewrites(lookup, top.offsets, *rules, np.log(shares[kept]).astype(np.float32)))
