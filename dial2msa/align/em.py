"""Training both directions at once by EM, with a prior for similar spelling.

A link counts only as far as both directions believe in it (Liang, Taskar and Klein's alignment
by agreement), which stops rare words from collecting all that is left over in their sentences.
Direction 0 explains target words by source words, and direction 1 the reverse.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dial2msa.align.grid import Grid
from dial2msa.align.posteriors import (
    FIRST_JUMPS,
    Trellis,
    diagonal_posteriors,
    hmm_posteriors,
    new_trellis,
)
from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.parallel import map_in_order

IBM1, IBM2, HMM = range(3)
_CHUNK_CELLS = 1 << 17
_TINY = 1e-12
_FIRST_TRUST = 100  # how much the prior weighs before there are counts


class Settings(NamedTuple):
    null: float = 0.1  # p(a word has no origin), except in IBM 1
    tension: float = 4.0  # IBM 2's pull to the diagonal
    reserve: float = 1.0  # pseudo-count of each word's unseen translations
    agreement: bool = True


class Parameters(NamedTuple):
    """p(target | source) is weights[entry, 0] * scales[0][source word], and so in reverse."""

    weights: np.ndarray  # (entries, 2) float32
    scales: tuple[np.ndarray, np.ndarray]  # by source word, by target word
    nulls: tuple[np.ndarray, np.ndarray]  # p(target word | null), p(source word | null)
    jumps: np.ndarray  # (2, LEAP + 1)


class Posteriors(NamedTuple):
    """What the model believes about a run of pairs."""

    first: int
    last: int  # exclusive
    cells: np.ndarray  # (2, cells) float32
    nulls: tuple[np.ndarray, np.ndarray]  # by target token, by source token
    jumps: np.ndarray  # (2, LEAP + 1) expected counts


@tight_kernel
def _fill_posteriors(
    grid: Grid,
    parameters: Parameters,
    model: int,
    settings: Settings,
    links: np.ndarray,
    trellis: Trellis,
    result: Posteriors,
) -> None:
    sides, first_cell = (grid.source, grid.target), grid.cells.offsets[result.first]
    for pair in range(result.first, result.last):
        for direction in range(2):
            origins, observed = sides[direction], sides[1 - direction]
            origin, token = origins.offsets[pair], observed.offsets[pair]
            n, m = origins.offsets[pair + 1] - origin, observed.offsets[pair + 1] - token
            if n == 0 or m == 0:
                continue
            start = grid.cells.offsets[pair]
            i_stride, j_stride = (1, n) if direction else (m, 1)
            for i in range(n):
                scale = parameters.scales[direction][origins.values[origin + i]]
                for j in range(m):
                    entry = grid.cells.values[np.uint64(start + i * i_stride + j * j_stride)]
                    links[j, i] = parameters.weights[np.uint32(entry), direction] * scale + _TINY
            for j in range(m):
                links[j, n] = parameters.nulls[direction][observed.values[token + j]]
            if model == HMM:
                jumps, counts = parameters.jumps[direction], result.jumps[direction]
                hmm_posteriors(links, m, n, settings.null, jumps, counts, trellis)
            elif model == IBM2:
                diagonal_posteriors(links, m, n, settings.null, settings.tension)
            else:
                diagonal_posteriors(links, m, n, 1 / (n + 1), 0.0)
            for j in range(m):
                result.nulls[direction][token - observed.offsets[result.first] + j] = links[j, n]
                for i in range(n):
                    cell = np.uint64(start - first_cell + i * i_stride + j * j_stride)
                    result.cells[direction, cell] = links[j, i]


def chunks(grid: Grid) -> list[tuple[int, int]]:
    """Runs of pairs with about the same number of cells."""
    offsets = grid.cells.offsets
    starts = np.flatnonzero(np.diff(offsets[:-1] // _CHUNK_CELLS, prepend=-1)).tolist()
    return list(zip(starts, [*starts[1:], len(offsets) - 1], strict=False))


def infer(
    grid: Grid, parameters: Parameters, model: int, settings: Settings, chunk: tuple[int, int]
) -> Posteriors:
    first, last = chunk
    sources, targets = (np.diff(side.offsets[first : last + 1]) for side in grid[:2])
    longest = int(max(sources.max(), targets.max()))
    cells = np.empty((2, sources @ targets), np.float32)
    nulls = np.zeros(targets.sum()), np.zeros(sources.sum())
    result = Posteriors(first, last, cells, nulls, np.zeros_like(parameters.jumps))
    links = np.empty((longest, longest + 1))
    _fill_posteriors(grid, parameters, model, settings, links, new_trellis(longest), result)
    return result


@tight_kernel
def _add_counts(entries: np.ndarray, cells: np.ndarray, agree: bool, counts: np.ndarray) -> None:
    for cell in range(len(entries)):
        forward, backward = cells[0, cell], cells[1, cell]
        if agree:
            forward = backward = forward * backward
        counts[np.uint32(entries[cell]), 0] += forward
        counts[np.uint32(entries[cell]), 1] += backward


@tight_kernel
def _add_totals(grid: Grid, weights: np.ndarray, totals: tuple[np.ndarray, np.ndarray]) -> None:
    for entry in range(len(weights)):
        totals[0][np.uint32(grid.entry_sources[entry])] += weights[entry, 0]
        totals[1][np.uint32(grid.entry_targets[entry])] += weights[entry, 1]


def _normalize(
    grid: Grid, weights: np.ndarray, nulls: list[np.ndarray], jumps: np.ndarray, reserve: float
) -> Parameters:
    totals = np.full(len(nulls[1]), reserve + _TINY), np.full(len(nulls[0]), reserve + _TINY)
    _add_totals(grid, weights, totals)
    forward, backward = ((counts + _TINY) / (counts + _TINY).sum() for counts in nulls)
    jumps = jumps / jumps.sum(axis=1, keepdims=True)
    return Parameters(weights, (1 / totals[0], 1 / totals[1]), (forward, backward), jumps)


def _reestimate(
    grid: Grid, old: Parameters, prior: np.ndarray, settings: Settings, seen: Iterator[Posteriors]
) -> Parameters:
    weights = np.column_stack([prior, prior])
    nulls = [np.zeros_like(probabilities) for probabilities in old.nulls]
    jumps = np.array([FIRST_JUMPS] * 2)
    for first, last, cells, null_tokens, jump_counts in seen:
        entries = grid.cells.values[grid.cells.offsets[first] : grid.cells.offsets[last]]
        _add_counts(entries, cells, settings.agreement, weights)
        for counts, side, tokens in zip(nulls, grid[1::-1], null_tokens, strict=True):
            np.add.at(counts, side.values[side.offsets[first] : side.offsets[last]], tokens)
        jumps += jump_counts
    return _normalize(grid, weights, nulls, jumps, settings.reserve)


def first_parameters(grid: Grid, prior: np.ndarray) -> Parameters:
    """Where EM starts: all translations alike, but for the prior."""
    sources, targets = (np.ones(side.values.max(initial=0) + 1) for side in grid[:2])
    return Parameters(
        np.column_stack([(prior > 0) + prior * _FIRST_TRUST] * 2),
        (sources / len(targets), targets / len(sources)),
        (targets / len(targets), sources / len(sources)),
        np.array([FIRST_JUMPS] * 2),
    )


def improve(
    grid: Grid,
    parameters: Parameters,
    prior: np.ndarray,
    model: int,
    settings: Settings,
    jobs: int | None = None,
) -> Parameters:
    """One round of EM. `prior` holds a float32 pseudo-count for each entry."""
    seen = map_in_order(
        lambda chunk: infer(grid, parameters, model, settings, chunk), chunks(grid), jobs
    )
    return _reestimate(grid, parameters, prior, settings, seen)
