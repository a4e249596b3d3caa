"""Word alignment of a corpus with IBM 1, IBM 2 or the HMM."""

import numpy as np

from dial2msa.align import em
from dial2msa.align.em import HMM, IBM1, IBM2, Posteriors, Settings
from dial2msa.align.grid import Grid, build_grid
from dial2msa.align.similarity import similarities, spell
from dial2msa.align.symmetrize import (
    BACKWARD,
    CHOSEN,
    FORWARD,
    SYMMETRIZATIONS,
    Heuristic,
    symmetrize,
)
from dial2msa.core.errors import InputError
from dial2msa.core.kernels import tight_kernel
from dial2msa.core.parallel import map_in_order, spans
from dial2msa.core.progress import track
from dial2msa.core.ragged import Ragged
from dial2msa.core.vocabulary import EncodedText

# The model of each round of EM. The last one draws the links.
SCHEDULES = {"ibm1": [IBM1] * 5, "ibm2": [IBM2] * 5, "hmm": [IBM2, IBM2, HMM, HMM, HMM]}
SETTINGS = Settings()
LEAST_SIMILARITY = 0.45
SPELLING_COUNT = 2.0
_CHUNK_ENTRIES = 1 << 17


def spelling_prior(
    grid: Grid, source: EncodedText, target: EncodedText, jobs: int | None
) -> np.ndarray:
    """A pseudo-count for each entry, which grows with the similarity of its two words."""
    left, right = map_in_order(spell, [source.words, target.words], jobs)
    prior = np.empty(len(grid.entry_sources), np.float32)

    def fill(span: tuple[int, int]) -> None:
        part = slice(*span)
        sources, targets = grid.entry_sources[part], grid.entry_targets[part]
        alike = similarities(left, sources, right, targets, LEAST_SIMILARITY)
        excess = np.maximum(alike - LEAST_SIMILARITY, 0) / (1 - LEAST_SIMILARITY)
        prior[part] = SETTINGS.smoothing + SPELLING_COUNT * excess**2

    list(map_in_order(fill, spans(len(prior), _CHUNK_ENTRIES), jobs))
    return prior


@tight_kernel
def _propose(cells: np.ndarray, n: int, m: int, marks: np.ndarray) -> None:
    """Mark each word's likeliest link, unless it more likely has none."""
    for i in range(n):
        for j in range(m):
            marks[i, j] = 0
    for j in range(m):
        best, rest = 0, 1.0
        for i in range(n):
            rest -= cells[i * m + j, 0]
            best = i if cells[i * m + j, 0] > cells[best * m + j, 0] else best
        if n and cells[best * m + j, 0] > rest:
            marks[best, j] |= FORWARD
    for i in range(n):
        best, rest = 0, 1.0
        for j in range(m):
            rest -= cells[i * m + j, 1]
            best = j if cells[i * m + j, 1] > cells[i * m + best, 1] else best
        if m and cells[i * m + best, 1] > rest:
            marks[i, best] |= BACKWARD


@tight_kernel
def _fill_links(
    grid: Grid,
    posteriors: Posteriors,
    heuristic: Heuristic,
    marks: np.ndarray,
    free: np.ndarray,
    links: Ragged,
) -> None:
    count = 0
    for pair in range(posteriors.first, posteriors.last):
        n = grid.source.offsets[pair + 1] - grid.source.offsets[pair]
        m = grid.target.offsets[pair + 1] - grid.target.offsets[pair]
        start = grid.cells.offsets[pair] - grid.cells.offsets[posteriors.first]
        _propose(posteriors.cells[start:], n, m, marks)
        symmetrize(marks, n, m, heuristic, free)
        for i in range(n):
            for j in range(m):
                if marks[i, j] == CHOSEN:
                    links.values[count, 0], links.values[count, 1] = i, j
                    count += 1
        links.offsets[pair + 1 - posteriors.first] = count


def draw_links(grid: Grid, posteriors: Posteriors, heuristic: Heuristic) -> Ragged:
    part = slice(posteriors.first, posteriors.last + 1)
    sources, targets = (np.diff(side.offsets[part]) for side in grid[:2])
    marks = np.empty((sources.max(), targets.max()), np.uint8)
    free = np.empty((2, max(marks.shape)), np.uint8)
    values = np.empty((sources.sum() + targets.sum(), 2), np.int32)
    offsets = np.zeros(len(sources) + 1, np.int64)
    _fill_links(grid, posteriors, heuristic, marks, free, Ragged(values, offsets))
    return Ragged(values[: offsets[-1]], offsets)


def align(
    source: EncodedText,
    target: EncodedText,
    method: str = "hmm",
    symmetrization: str = "grow-diag-final-and",
    jobs: int | None = None,
) -> Ragged:
    """For each pair of normalised sentences, sorted int32 (source position, target position)."""
    for name, choices in ((method, SCHEDULES), (symmetrization, SYMMETRIZATIONS)):
        if name not in choices:
            raise InputError(f"cannot align by {name!r}; use one of {', '.join(choices)}")
    counts = source.sentences.row_count(), target.sentences.row_count()
    if counts[0] != counts[1]:
        raise InputError(f"cannot align {counts[0]} sentences with {counts[1]}; give them in pairs")
    grid = build_grid(source, target)
    if not len(grid.cells.values):
        return Ragged.from_lengths(np.empty((0, 2), np.int32), [0] * counts[0])
    prior = spelling_prior(grid, source, target, jobs)
    parameters = em.uniform_parameters(grid, prior)
    *rounds, last = SCHEDULES[method]
    for model in track(rounds, "Aligning words"):
        parameters = em.improve(grid, parameters, prior, model, SETTINGS, jobs)

    def link(chunk: tuple[int, int]) -> Ragged:
        posteriors = em.infer(grid, parameters, last, SETTINGS, chunk)
        return draw_links(grid, posteriors, SYMMETRIZATIONS[symmetrization])

    return Ragged.concatenate(map_in_order(link, em.chunks(grid), jobs))
