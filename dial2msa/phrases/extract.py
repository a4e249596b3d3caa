"""Phrase extraction: every pair of spans that no alignment link leaves (Koehn et al. 2003)."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.parallel import map_in_order, spans
from dial2msa.arrays.ragged import Ragged

_CHUNK_PAIRS = 4000


class Phrases(NamedTuple):
    """Occurrences of phrase pairs. A start is a position in the `values` of its side."""

    sentences: np.ndarray  # int32, like the rest
    source_starts: np.ndarray
    source_lengths: np.ndarray
    target_starts: np.ndarray
    target_lengths: np.ndarray
    unlinked_sources: np.ndarray  # words of the span that have no link
    unlinked_targets: np.ndarray

    def take(self, rows: np.ndarray) -> "Phrases":
        return Phrases(*(column[rows] for column in self))


class _Reach(NamedTuple):
    """The first and last position that each word is linked to; last is -1 if it has no link."""

    first: np.ndarray
    last: np.ndarray
    offsets: np.ndarray


def _reach(side: Ragged, other: Ragged, links: Ragged, column: int) -> _Reach:
    owners = links.owners()
    here = side.offsets[owners] + links.values[:, column]
    there = other.offsets[owners] + links.values[:, 1 - column]
    first, last = np.full(len(side.values), len(other.values)), np.full(len(side.values), -1)
    np.minimum.at(first, here, there)
    np.maximum.at(last, here, there)
    return _Reach(first, last, side.offsets)


@tight_kernel
def _count_unlinked(side: _Reach, start: int, stop: int) -> int:
    count = 0
    for at in range(start, stop):
        count += side.last[at] < 0
    return count


@tight_kernel
def _stays_inside(side: _Reach, start: int, stop: int, low: int, high: int) -> bool:
    for at in range(start, stop):  # noqa: SIM110
        if side.first[at] < low or side.last[at] >= high:
            return False
    return True


@tight_kernel
def _extract(
    source: _Reach, target: _Reach, chunk: tuple[int, int], limits: tuple[int, int], out: np.ndarray
) -> int:
    """Write as many phrases as `out` has columns for, and return how many there are."""
    count = 0
    for pair in range(chunk[0], chunk[1]):
        for start in range(source.offsets[pair], source.offsets[pair + 1]):
            low, high = len(target.first), 0
            for stop in range(start + 1, min(start + limits[0], source.offsets[pair + 1]) + 1):
                low, high = min(low, source.first[stop - 1]), max(high, source.last[stop - 1] + 1)
                if not 0 < high - low <= limits[1]:
                    continue
                if not _stays_inside(target, low, high, start, stop):
                    continue
                for left in range(low, max(target.offsets[pair], high - limits[1]) - 1, -1):
                    if left < low and target.last[left] >= 0:
                        break
                    for right in range(high, min(target.offsets[pair + 1], left + limits[1]) + 1):
                        if right > high and target.last[right - 1] >= 0:
                            break
                        if count < out.shape[1]:
                            out[0, count], out[1, count], out[2, count] = pair, start, stop - start
                            out[3, count], out[4, count] = left, right - left
                            out[5, count] = _count_unlinked(source, start, stop)
                            out[6, count] = _count_unlinked(target, left, right)
                        count += 1
    return count


def extract_phrases(
    source: Ragged,
    target: Ragged,
    links: Ragged,
    max_source_words: int = 4,
    max_target_words: int = 4,
    jobs: int | None = None,
) -> Phrases:
    """The phrase pairs of aligned sentences, those with unlinked words at their edges included."""
    sides = _reach(source, target, links, 0), _reach(target, source, links, 1)
    limits, nothing = (max_source_words, max_target_words), np.empty((7, 0), np.int32)

    def extract(chunk: tuple[int, int]) -> np.ndarray:
        found = np.empty((len(nothing), _extract(*sides, chunk, limits, nothing)), np.int32)
        _extract(*sides, chunk, limits, found)
        return found

    parts = map_in_order(extract, spans(source.row_count(), _CHUNK_PAIRS), jobs)
    return Phrases(*np.concatenate([nothing, *parts], axis=1))
