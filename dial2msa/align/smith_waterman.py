"""Smith-Waterman alignment of words, which needs no training.

The best local alignment is taken, then the best among the words left, and so on, which finds
blocks that changed places. Their alike words are anchors. The words between anchors follow.
"""

import numpy as np

from dial2msa.align.attach import Forms, attach, is_free
from dial2msa.align.grid import Grid, pair_matrix, pair_words
from dial2msa.align.links import chosen_links
from dial2msa.align.similarity import new_scratch
from dial2msa.align.symmetrize import CHOSEN
from dial2msa.arrays.kernels import kernel, tight_kernel
from dial2msa.arrays.ragged import Ragged

# Likeness runs from 0 to 1. A pair of words scores its likeness less _NEUTRAL.
_NEUTRAL = 0.3
_GAP = 0.15
_ANCHOR = 0.5  # the least likeness of an anchor
_BLOCK = 0.5  # the least score of a block
_MARGIN = 0.3
_MOST_WORDS = 2  # that a lone word between anchors may stand for


@tight_kernel
def fill_scores(scores: np.ndarray, gap: float, table: np.ndarray) -> tuple[int, int]:
    """Score the best local alignment that ends before each i and j, and return the peak."""
    peak_i = peak_j = 0
    for i in range(1, scores.shape[0] + 1):
        for j in range(1, scores.shape[1] + 1):
            paired = table[i - 1, j - 1] + scores[i - 1, j - 1]
            table[i, j] = max(0.0, paired, table[i - 1, j] - gap, table[i, j - 1] - gap)
            if table[i, j] > table[peak_i, peak_j]:
                peak_i, peak_j = i, j
    return peak_i, peak_j


@tight_kernel
def _claim(scores: np.ndarray, i: int, j: int, marks: np.ndarray) -> None:
    """Make an anchor and withdraw its words, unless one of them has a far better partner."""
    rival = 0.0
    for score in scores[i]:
        rival = max(rival, score)
    for score in scores[:, j]:
        rival = max(rival, score)
    if rival > scores[i, j] + _MARGIN:
        scores[i, j] = 0
    else:
        marks[i, j] = CHOSEN
        scores[i, :] = scores[:, j] = -_NEUTRAL


@kernel
def _mark_anchors(likeness: np.ndarray, marks: np.ndarray) -> None:
    n, m = likeness.shape
    scores, table = np.empty((n, m)), np.zeros((n + 1, m + 1))
    for i in range(n):
        for j in range(m):
            scores[i, j] = likeness[i, j] - _NEUTRAL
    growing = True
    while growing:
        i, j = fill_scores(scores, _GAP, table)
        growing, is_block = False, table[i, j] >= _BLOCK
        while is_block and table[i, j] > 0:
            if table[i, j] == table[i - 1, j - 1] + scores[i - 1, j - 1]:
                i, j = i - 1, j - 1
                if scores[i, j] >= _ANCHOR - _NEUTRAL:
                    _claim(scores, i, j, marks)
                    growing = True
            elif table[i, j] == table[i - 1, j] - _GAP:
                i -= 1
            else:
                j -= 1


@tight_kernel
def _free_run(marks: np.ndarray, start: int) -> int:
    stop = start
    while stop < len(marks) and is_free(marks, stop):
        stop += 1
    return stop - start


@tight_kernel
def _fill_gap(likeness: np.ndarray, marks: np.ndarray) -> None:
    """Link words that lie between the same two anchors, where their places leave little doubt."""
    n, m = marks.shape
    if n == m or (min(n, m) == 1 and max(n, m) <= _MOST_WORDS):
        for step in range(max(n, m)):
            i, j = min(step, n - 1), min(step, m - 1)
            marks[i, j] = CHOSEN if likeness[i, j] >= 0 else 0


@tight_kernel
def _fill_gaps(likeness: np.ndarray, marks: np.ndarray) -> None:
    n, m = marks.shape
    for i in range(n):
        for j in range(m):
            if (i == 0 and j == 0) or (i > 0 and j > 0 and marks[i - 1, j - 1] == CHOSEN):
                k, h = i + _free_run(marks, i), j + _free_run(marks.T, j)
                is_closed = (k == n and h == m) or (k < n and h < m and marks[k, h] == CHOSEN)
                if is_closed or k - i == h - j:
                    _fill_gap(likeness[i:k, j:h], marks[i:k, j:h])


@kernel
def _fill_marks(
    grid: Grid,
    chunk: tuple[int, int],
    all_likeness: np.ndarray,
    forms: tuple[Forms, Forms],
    scratch: np.ndarray,
    all_marks: np.ndarray,
) -> None:
    for pair in range(*chunk):
        marks = pair_matrix(grid, pair, chunk[0], all_marks)
        likeness = pair_matrix(grid, pair, chunk[0], all_likeness)
        _mark_anchors(likeness, marks)
        attach(marks, *pair_words(grid, pair), forms, scratch)
        _fill_gaps(likeness, marks)


def local_links(
    grid: Grid, chunk: tuple[int, int], likeness: np.ndarray, forms: tuple[Forms, Forms]
) -> Ragged:
    """The links of a run of pairs. `likeness` is by entry, and negative where none may be."""
    entries = grid.cells.values[grid.cells.offsets[chunk[0]] : grid.cells.offsets[chunk[1]]]
    marks = np.zeros(len(entries), np.uint8)
    _fill_marks(grid, chunk, likeness[entries], forms, new_scratch(), marks)
    return chosen_links(grid, chunk, marks)
