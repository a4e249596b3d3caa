"""The learned scores: a small network over an option's features, plus a weight for each cue."""

from typing import NamedTuple

import numpy as np

from dial2msa.core.kernels import tight_kernel


class Scorer(NamedTuple):
    """All float32."""

    means: np.ndarray  # (features,)
    scales: np.ndarray  # (features,)
    hidden: np.ndarray  # (features, units)
    biases: np.ndarray  # (units,)
    output: np.ndarray  # (units,)
    cues: np.ndarray  # (slots,)
    lm_weights: np.ndarray  # (models,)


@tight_kernel
def _add_products(features: np.ndarray, weights: np.ndarray, sums: np.ndarray) -> None:
    for row in range(len(features)):
        for feature in range(features.shape[1]):
            value = features[row, feature]
            for unit in range(weights.shape[1]):
                sums[row, unit] += value * weights[feature, unit]


def standardize(scorer: Scorer, features: np.ndarray) -> np.ndarray:
    return (features - scorer.means) * scorer.scales


def sum_cues(scorer: Scorer, slots: np.ndarray) -> np.ndarray:
    return scorer.cues[slots].sum(axis=1)


def score_options(scorer: Scorer, features: np.ndarray, slots: np.ndarray) -> np.ndarray:
    """The score of each option out of context.

    BLAS would round a row differently from batch to batch, and so change a translation.
    """
    units = np.tile(scorer.biases, (len(features), 1))
    _add_products(standardize(scorer, features), scorer.hidden, units)
    np.maximum(units, 0, out=units)
    units *= scorer.output
    return units.sum(axis=1) + sum_cues(scorer, slots)
