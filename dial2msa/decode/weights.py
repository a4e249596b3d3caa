"""The tuned weights: a small network over the dense features, and linear ones for the rest."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.kernels import tight_kernel

_BLOCK_OPTIONS = 512


class Weights(NamedTuple):
    """All float32, but for the seeds."""

    hidden: np.ndarray  # (features, units), in the order of `dense.FEATURES`
    biases: np.ndarray  # (units,)
    output: np.ndarray  # (units,)
    sparse: np.ndarray  # (slots,)
    seeds: np.ndarray  # (templates, 3) uint32, which hash each of `sparse.TEMPLATES` to its slots
    lm: np.ndarray  # (models,)
    changes: np.ndarray  # in the order of `changes.CHANGE_FEATURES`


@tight_kernel
def _add_network(
    weights: Weights, features: np.ndarray, units: np.ndarray, sums: np.ndarray
) -> None:
    """BLAS would round a row differently from batch to batch, and so change a translation."""
    for start in range(0, len(sums), len(units)):
        size = min(len(units), len(sums) - start)
        for unit in range(len(weights.output)):
            for at in range(size):
                units[at] = weights.biases[unit]
            for feature in range(len(features)):
                weight, values = weights.hidden[feature, unit], features[feature, start:]
                for at in range(size):
                    units[at] += weight * values[at]
            for at in range(size):
                sums[start + at] += weights.output[unit] * max(units[at], np.float32(0))


@tight_kernel
def _add_sparse(sparse: np.ndarray, slots: np.ndarray, sums: np.ndarray) -> None:
    for row in range(len(slots)):
        for column in range(slots.shape[1]):
            sums[row] += sparse[np.uint32(slots[row, column])]


def sum_sparse(weights: Weights, slots: np.ndarray) -> np.ndarray:
    sums = np.zeros(len(slots), np.float32)
    _add_sparse(weights.sparse, slots, sums)
    return sums


def score_features(weights: Weights, features: np.ndarray, slots: np.ndarray) -> np.ndarray:
    """The score of each option out of context, for (features, options) float32."""
    sums = sum_sparse(weights, slots)
    _add_network(
        weights, np.ascontiguousarray(features), np.empty(_BLOCK_OPTIONS, np.float32), sums
    )
    return sums


@tight_kernel
def _fill_leaders(competitors: np.ndarray, scores: np.ndarray, leaders: np.ndarray) -> None:
    for edge in range(len(competitors)):
        start, stop = competitors[edge, 0], competitors[edge, 1]
        if edge and competitors[edge - 1, 0] == start and competitors[edge - 1, 1] == stop:
            leaders[edge] = leaders[edge - 1]
            continue
        for other in range(start, stop):
            if other == start or scores[other] > scores[leaders[edge]]:
                leaders[edge] = other


def find_leaders(competitors: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """For each score, the one it is measured from: its best competitor, or else the last, 0.

    An edge for one word has as competitors the range of edges that translate the word in its place.
    With the best of those at 0, a phrase or a move scores its advantage over going word by word.
    """
    leaders = np.full(len(scores), len(competitors))
    _fill_leaders(competitors, scores, leaders)
    return leaders
