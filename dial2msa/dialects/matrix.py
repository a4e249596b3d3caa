"""Distances between varieties, as every metric returns them."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from dial2msa.io.errors import InputError


@dataclass(frozen=True)
class Distances:
    metric: str
    method: str  # One sentence that says how the figures were made.
    names: list[str]
    runs: np.ndarray  # (seeds, varieties, varieties); one run if the metric takes no seed.
    has_similarity: bool = False  # The distance is 1 minus a similarity that papers print.
    points: int | None = None  # The words that a correlation is taken over.

    @property
    def matrix(self) -> np.ndarray:
        """The mean over seeds: symmetric, with zeros on the diagonal."""
        return self.runs.mean(axis=0)

    @property
    def spread(self) -> np.ndarray | None:
        """The sample standard deviation over seeds, if there are several."""
        return self.runs.std(axis=0, ddof=1) if len(self.runs) > 1 else None

    @property
    def similarity(self) -> np.ndarray:
        if not self.has_similarity:
            raise InputError(f"{self.metric} has no similarity form; leave out --similarity")
        return (1 - self.matrix).round(12)

    def describe(self, similarity: bool = False) -> str:
        method = self.method.removeprefix("1 minus ") if similarity else self.method
        return method[0].upper() + method[1:]

    def to_json(self) -> dict[str, Any]:
        value = {"metric": self.metric, "method": self.method, "names": self.names}
        optional = {
            "matrix": self.matrix,
            "similarity": self.similarity if self.has_similarity else None,
            "spread": self.spread,
        }
        return value | {key: array.tolist() for key, array in optional.items() if array is not None}


def pairwise(count: int, distance: Callable[[int, int], float]) -> np.ndarray:
    matrix = np.zeros((count, count))
    for a, b in combinations(range(count), 2):
        # Rounding keeps 1 - cosine of equal texts from being -2e-16.
        matrix[a, b] = matrix[b, a] = max(0.0, round(float(distance(a, b)), 12))
    return matrix
