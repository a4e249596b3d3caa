"""Making one set of links from the two directions, by Moses's heuristics."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.kernels import tight_kernel

FORWARD, BACKWARD, CHOSEN = 1, 2, 4
BOTH = FORWARD | BACKWARD
_NEIGHBOURS = np.array([(-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)])


class Heuristic(NamedTuple):
    start: int  # a link is chosen at once if these directions all propose it
    neighbours: int  # how many of _NEIGHBOURS a chosen link grows to
    final: int  # a link left over is then chosen if at least this many of its words are free
    least: float = 0.0  # a link is proposed only if its two posteriors add up to this
    attach: bool = False  # whether clitics and pieces of split words join their neighbours


SYMMETRIZATIONS = {
    "grow-attach": Heuristic(BOTH, 8, 2, 0.9, True),
    "grow-diag-final-and": Heuristic(BOTH, 8, 2),
    "grow-diag-final": Heuristic(BOTH, 8, 1),
    "grow-diag": Heuristic(BOTH, 8, 3),
    "grow": Heuristic(BOTH, 4, 3),
    "intersection": Heuristic(BOTH, 0, 3),
    "union": Heuristic(BOTH, 0, 0),
    "forward": Heuristic(FORWARD, 0, 3),
    "reverse": Heuristic(BACKWARD, 0, 3),
}


@tight_kernel
def _choose(marks: np.ndarray, free: np.ndarray, i: int, j: int) -> None:
    marks[i, j] = CHOSEN
    free[0, i] = free[1, j] = 0


@tight_kernel
def symmetrize(marks: np.ndarray, heuristic: Heuristic, free: np.ndarray) -> None:
    """Set to CHOSEN the links to keep, among those that a direction proposes."""
    n, m = marks.shape
    for at in range(max(n, m)):
        free[0, at] = free[1, at] = 1
    for i in range(n):
        for j in range(m):
            if marks[i, j] & heuristic.start == heuristic.start:
                _choose(marks, free, i, j)
    growing = True
    while growing:
        growing = False
        for i in range(n):
            for j in range(m):
                for neighbour in range(heuristic.neighbours if marks[i, j] == CHOSEN else 0):
                    k, h = i + _NEIGHBOURS[neighbour, 0], j + _NEIGHBOURS[neighbour, 1]
                    inside = 0 <= k < n and 0 <= h < m
                    if inside and marks[k, h] & BOTH and free[0, k] + free[1, h]:
                        _choose(marks, free, k, h)
                        growing = True
    for direction in range(FORWARD, BACKWARD + 1):
        for i in range(n):
            for j in range(m):
                if marks[i, j] & direction and free[0, i] + free[1, j] >= heuristic.final:
                    _choose(marks, free, i, j)
