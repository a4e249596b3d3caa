"""Every pair's grid of source by target words, numbered once so that EM needs no hashing.

An entry is a source word and a target word that meet in some pair. A cell is one such meeting.
"""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.kernels import kernel, tight_kernel
from dial2msa.arrays.ragged import Ragged, gather
from dial2msa.arrays.vocabulary import EncodedText

MAX_WORDS = 200


class Grid(NamedTuple):
    source: Ragged  # int32 words of each pair
    target: Ragged
    cells: Ragged  # int32 entry of each cell; a pair's row is (source length, target length), flat
    entry_sources: np.ndarray  # (entries,) int32, ascending
    entry_targets: np.ndarray  # (entries,) int32


@kernel
def pair_words(grid: Grid, pair: int) -> tuple[np.ndarray, np.ndarray]:
    source, target = grid.source, grid.target
    return (
        source.values[source.offsets[pair] : source.offsets[pair + 1]],
        target.values[target.offsets[pair] : target.offsets[pair + 1]],
    )


@kernel
def pair_matrix(grid: Grid, pair: int, first: int, cells: np.ndarray) -> np.ndarray:
    """A pair's part of `cells`, which begin with pair `first`, as source by target words."""
    sources, targets = pair_words(grid, pair)
    start = grid.cells.offsets[pair] - grid.cells.offsets[first]
    return cells[start : start + len(sources) * len(targets)].reshape(len(sources), len(targets))


@tight_kernel
def _number_cells(grid: Grid, tokens: np.ndarray, pairs: np.ndarray, latest: np.ndarray) -> int:
    """Visit source tokens word by word, so that `latest`, by target word, can stand for a hash."""
    source, target = grid.source, grid.target
    count = 0
    for token in tokens:
        word, pair = source.values[token], pairs[token]
        start, stop = target.offsets[pair], target.offsets[pair + 1]
        cell = grid.cells.offsets[pair] + (token - source.offsets[pair]) * (stop - start)
        for at in range(start, stop):
            other = target.values[at]
            if latest[other] < 0 or grid.entry_sources[latest[other]] != word:
                grid.entry_sources[count], grid.entry_targets[count] = word, other
                latest[other] = count
                count += 1
            grid.cells.values[cell + at - start] = latest[other]
    return count


def build_grid(source: EncodedText, target: EncodedText) -> Grid:
    """The grid of a corpus. A pair with an empty or overlong side is kept as an empty one."""
    lengths = np.array([source.sentences.lengths(), target.sentences.lengths()])
    lengths *= (lengths.min(axis=0) > 0) & (lengths.max(axis=0) <= MAX_WORDS)
    sources, targets = (
        gather(text.sentences.values.astype(np.int32), text.sentences.offsets[:-1], kept)
        for text, kept in zip((source, target), lengths, strict=True)
    )
    sizes = sources.lengths() * targets.lengths()
    # Room for an entry in every cell costs nothing: pages that stay untouched are never mapped.
    cells, entry_sources, entry_targets = (np.empty(sizes.sum(), np.int32) for _ in range(3))
    grid = Grid(sources, targets, Ragged.from_lengths(cells, sizes), entry_sources, entry_targets)
    tokens = np.argsort(sources.values, kind="stable")
    count = _number_cells(grid, tokens, sources.owners(), np.full(len(target.words), -1, np.int32))
    return grid._replace(entry_sources=entry_sources[:count], entry_targets=entry_targets[:count])
