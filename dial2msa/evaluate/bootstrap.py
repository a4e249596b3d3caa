"""Confidence intervals and paired tests by resampling sentences (Koehn 2004).

Any score will do that is a function of summed sentence statistics: BLEU, chrF, perplexity.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

RESAMPLES = 1000
SIGNIFICANCE = 0.05


class Estimate(NamedTuple):
    value: float
    resampled: np.ndarray  # (resamples,) the score on each

    def interval(self) -> tuple[float, float]:
        """The 95% percentile interval: the 25th of 1,000 resamples from either end."""
        ordered, rank = np.sort(self.resampled), math.ceil(len(self.resampled) * SIGNIFICANCE / 2)
        return float(ordered[rank - 1]), float(ordered[-rank])


class Difference(NamedTuple):
    value: float
    low: float
    high: float
    p: float  # Two-sided.


def bootstrap(
    statistics: np.ndarray,
    score: Callable[[np.ndarray], float],
    seed: int = 0,
    resamples: int = RESAMPLES,
) -> Estimate:
    """`statistics` has a row for each sentence, and `score` takes a sum of such rows.

    The same seed and number of sentences give the same draws, which is what pairs two systems.
    """
    rows, generator = np.asarray(statistics, np.float64), np.random.default_rng(seed)
    draws = (generator.integers(len(rows), size=len(rows)) for _ in range(resamples))
    scores = [score(np.bincount(draw, minlength=len(rows)) @ rows) for draw in draws]
    return Estimate(float(score(rows.sum(axis=0))), np.array(scores))


def mean_estimate(estimates: Sequence[Estimate]) -> Estimate:
    """The plain mean over test sets. Resample each with a seed of its own."""
    values, resampled = zip(*estimates, strict=True)
    return Estimate(float(np.mean(values)), np.mean(resampled, axis=0))


def paired_difference(one: Estimate, other: Estimate) -> Difference:
    """One minus the other, where both were resampled with the same seed.

    p is twice the share of the resampled gaps on the rarer side of zero, so that it is under
    SIGNIFICANCE exactly when the interval leaves zero out.
    """
    gap = Estimate(one.value - other.value, one.resampled - other.resampled)
    rarer = int(min((gap.resampled <= 0).sum(), (gap.resampled >= 0).sum()))
    p = min(max(2 * rarer, 1) / len(gap.resampled), 1.0)
    return Difference(gap.value, *gap.interval(), p)
