"""The tuned weights: a small network over the dense features, and linear ones for the rest."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.network import Network, outputs


class Weights(NamedTuple):
    """All float32, but for the seeds."""

    hidden: np.ndarray  # (features, units), in the order of `dense.FEATURES`
    biases: np.ndarray  # (units,)
    output: np.ndarray  # (units,)
    sparse: np.ndarray  # (slots,)
    seeds: np.ndarray  # (templates, 3) uint32, which hash each of `sparse.TEMPLATES` to its slots
    lm: np.ndarray  # (models,)
    changes: np.ndarray  # in the order of `changes.CHANGE_FEATURES`

    def network(self) -> Network:
        return Network(self.hidden, self.biases, self.output)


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
    return sum_sparse(weights, slots) + outputs(weights.network(), features)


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
