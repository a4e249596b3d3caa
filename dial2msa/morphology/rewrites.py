"""Regular changes of letters, learned from aligned words: بيـ to يـ, ـو to ـوا, ت to ث.

Two words are compared around their longest common stretch. What lies before and after it gives
a prefix rule and a suffix rule, and a small difference between common ends gives an inner rule.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, build_index, combine, find_all, hash_rows, number_keys
from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.ragged import Ragged, gather, ranges
from dial2msa.arrays.ranking import group_by, top_in_rows
from dial2msa.io.storage import freeze

PREFIX, SUFFIX, INNER = range(3)
MAX_OLD_LETTERS = 5
LEAST_STEM = 2
_MAX_NEW_LETTERS = 7
_MAX_INNER_LETTERS = 2
_LEAST_WORDS = 3  # Different word pairs that must show a rule.
_LEAST_SHARE = 0.002
MAX_RIVALS = 6


class Rewrites(NamedTuple):
    lookup: np.ndarray  # index from the hash of the old letters, then the place, to a row
    offsets: np.ndarray  # each row's rules
    old: Ragged  # uint16 letters of each rule
    new: Ragged
    places: np.ndarray  # int8
    scores: np.ndarray  # float32, the log share of the words with those letters that change so
    names: np.ndarray  # a number that stays the same whichever pairs are counted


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


def _edits(old: Ragged, new: Ragged) -> list[tuple[int, np.ndarray, Ragged, Ragged]]:
    """The place, pairs, old letters and new letters of every rule that the pairs show.

    Each rule comes with and without a letter of context.
    """
    found = np.zeros((old.row_count(), 5), np.int64)
    _compare(old, new, found)
    i, j, size, head, tail = found.T
    n, m, zero = old.lengths(), new.lengths(), np.zeros_like(i)
    is_related = (size > LEAST_STEM) | ((size == LEAST_STEM) & (n <= 2 * size))
    tail = np.minimum(tail, np.minimum(n, m) - head)
    is_inner = (head > 0) & (tail > 0) & (np.maximum(n, m) - head - tail <= _MAX_INNER_LETTERS)
    has_prefix = is_related & ~is_inner & (i + j > 0)
    has_suffix = is_related & ~is_inner & (i + j + 2 * size < n + m)

    def cut(place: int, chosen: np.ndarray, *spans: np.ndarray) -> tuple:
        a, a_end, b, b_end = spans
        fits = (a_end - a <= MAX_OLD_LETTERS) & (b_end - b <= _MAX_NEW_LETTERS)
        at = np.flatnonzero(chosen & fits & ((a < a_end) | (place != INNER)))
        before = gather(old.values, (old.offsets[:-1] + a)[at], (a_end - a)[at])
        return place, at, before, gather(new.values, (new.offsets[:-1] + b)[at], (b_end - b)[at])

    return [
        edit
        for more in (0, 1)
        for edit in (
            cut(PREFIX, has_prefix, zero, i + more, zero, j + more),
            cut(SUFFIX, has_suffix, i + size - more, n, j + size - more, m),
            cut(INNER, is_inner, head - more, n - tail, head - more, m - tail),
        )
    ]


def _patterns(words: Ragged) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The word and key of every stretch to which a rule could apply."""
    for size in range(MAX_OLD_LETTERS + 1):
        fits = np.flatnonzero(words.lengths() >= size)
        starts, lasts = words.offsets[fits], words.offsets[fits + 1] - size
        inside = ranges(starts, lasts if 0 < size <= _MAX_INNER_LETTERS + 1 else starts)
        places = (fits, starts), (fits, lasts), (fits[inside.owners()], inside.values)
        for place, (owners, at) in enumerate(places):
            stretches = gather(words.values, at, np.full(len(at), size))
            yield owners, combine(hash_rows(*stretches), place)


class Examples(NamedTuple):
    """The rules that some word pairs show, from which any share of the pairs is quickly counted."""

    rules: Rewrites  # all of them, unscored, and not in the order of `offsets`
    rows: np.ndarray  # of each rule in `rules.lookup`
    shown: tuple[np.ndarray, np.ndarray]  # a pair and a rule that it shows
    open_to: tuple[np.ndarray, np.ndarray]  # a pair and a row whose letters it has


def find_examples(old: Ragged, new: Ragged) -> Examples:
    """From distinct pairs of a word and its translation, which may hold spaces."""
    edit_places, pairs, before, after = zip(*_edits(old, new), strict=True)
    places = np.repeat(edit_places, list(map(len, pairs))).astype(np.int8)
    olds, news = Ragged.concatenate(before), Ragged.concatenate(after)
    patterns = combine(hash_rows(*olds), places)
    numbers, firsts = number_keys(combine(patterns, hash_rows(*news)))
    rows, row_firsts = number_keys(patterns[firsts])
    lookup, none = build_index(patterns[firsts[row_firsts]]), np.empty(0)
    rules = Rewrites(lookup, none, olds.take(firsts), news.take(firsts), places[firsts], none, none)
    owners, keys = map(np.concatenate, zip(*_patterns(old), strict=True))
    found = find_all(lookup, keys)
    open_to = owners[found != MISSING], found[found != MISSING]
    return Examples(rules, rows, (np.concatenate(pairs), numbers), open_to)


def count_rewrites(examples: Examples, is_used: np.ndarray) -> Rewrites:
    """The usual rules among the pairs that are marked."""
    rules, rows, *tallies = examples
    counts, chances = (np.bincount(each, is_used[pairs], len(rows)) for pairs, each in tallies)
    shares = counts / (chances[rows] + _LEAST_WORDS)
    likely = np.flatnonzero((counts >= _LEAST_WORDS) & (shares >= _LEAST_SHARE))
    groups = group_by(rows[likely], rows.max(initial=0) + 1)
    top = top_in_rows(Ragged(shares[likely[groups.values]], groups.offsets), MAX_RIVALS)
    kept = likely[groups.values[top.values]]
    return freeze(
        Rewrites(
            rules.lookup,
            top.offsets,
            rules.old.take(kept),
            rules.new.take(kept),
            rules.places[kept],
            np.log(shares[kept]).astype(np.float32),
            kept,
        )
    )
