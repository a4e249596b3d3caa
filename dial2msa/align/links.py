"""From the probability of each link to the links of each pair.

Marks are a byte for each cell of a run of pairs, laid out like the grid's cells.
"""

import numpy as np

from dial2msa.align.attach import Forms, attach
from dial2msa.align.em import Posteriors
from dial2msa.align.grid import MAX_WORDS, Grid, pair_matrix, pair_words
from dial2msa.align.similarity import new_scratch
from dial2msa.align.symmetrize import BACKWARD, CHOSEN, FORWARD, Heuristic, symmetrize
from dial2msa.arrays.kernels import kernel, tight_kernel
from dial2msa.arrays.ragged import Ragged


@tight_kernel
def _propose(
    beliefs: np.ndarray, others: np.ndarray, least: float, direction: int, marks: np.ndarray
) -> None:
    """Mark each row's likeliest link, unless none is likelier or the `others` rule it out."""
    for i in range(beliefs.shape[0]):
        best, most, rest = 0, np.float32(-1), 1.0
        for j in range(beliefs.shape[1]):
            rest -= beliefs[i, j]
            if beliefs[i, j] > most:
                best, most = j, beliefs[i, j]
        if most > rest and most + others[i, best] >= least:
            marks[i, best] |= direction


@kernel
def _fill_marks(
    grid: Grid,
    posteriors: Posteriors,
    heuristic: Heuristic,
    forms: tuple[Forms, Forms],
    scratch: tuple[np.ndarray, np.ndarray],
    all_marks: np.ndarray,
) -> None:
    for pair in range(posteriors.first, posteriors.last):
        marks = pair_matrix(grid, pair, posteriors.first, all_marks)
        forward = pair_matrix(grid, pair, posteriors.first, posteriors.cells[0])
        backward = pair_matrix(grid, pair, posteriors.first, posteriors.cells[1])
        _propose(forward.T, backward.T, heuristic.least, FORWARD, marks.T)
        _propose(backward, forward, heuristic.least, BACKWARD, marks)
        symmetrize(marks, heuristic, scratch[0])
        if heuristic.attach:
            attach(marks, *pair_words(grid, pair), forms, scratch[1])


def chosen_links(grid: Grid, chunk: tuple[int, int], marks: np.ndarray) -> Ragged:
    """The (source position, target position) of each CHOSEN cell, pair by pair."""
    part = slice(chunk[0], chunk[1] + 1)
    starts = grid.cells.offsets[part] - grid.cells.offsets[chunk[0]]
    cells = np.flatnonzero(marks == CHOSEN)
    chosen = Ragged(cells, np.searchsorted(cells, starts))
    pairs = chosen.owners()
    positions = np.divmod(cells - starts[pairs], np.diff(grid.target.offsets[part])[pairs])
    return chosen._replace(values=np.column_stack(positions).astype(np.int32))


def draw_links(
    grid: Grid, posteriors: Posteriors, heuristic: Heuristic, forms: tuple[Forms, Forms]
) -> Ragged:
    marks = np.zeros(posteriors.cells.shape[1], np.uint8)
    scratch = np.empty((2, MAX_WORDS), np.uint8), new_scratch()
    _fill_marks(grid, posteriors, heuristic, forms, scratch, marks)
    return chosen_links(grid, (posteriors.first, posteriors.last), marks)
