"""The learned scores: a small network over an option's features, plus a weight for each cue."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.kernels import tight_kernel

_BLOCK_OPTIONS = 512


class Scorer(NamedTuple):
    """All float32."""

    hidden: np.ndarray  # (features, units)
    biases: np.ndarray  # (units,)
    output: np.ndarray  # (units,)
    cues: np.ndarray  # (slots,)
    lm_weights: np.ndarray  # (models,)


@tight_kernel
def _add_network(scorer: Scorer, features: np.ndarray, units: np.ndarray, sums: np.ndarray) -> None:
    """BLAS would round a row differently from batch to batch, and so change a translation."""
    for start in range(0, len(sums), len(units)):
        size = min(len(units), len(sums) - start)
        for unit in range(len(scorer.output)):
            for at in range(size):
                units[at] = scorer.biases[unit]
            for feature in range(len(features)):
                weight, values = scorer.hidden[feature, unit], features[feature, start:]
                for at in range(size):
                    units[at] += weight * values[at]
            for at in range(size):
                sums[start + at] += scorer.output[unit] * max(units[at], np.float32(0))


@tight_kernel
def _add_cues(cues: np.ndarray, slots: np.ndarray, sums: np.ndarray) -> None:
    for row in range(len(slots)):
        for cue in range(slots.shape[1]):
            sums[row] += cues[np.uint32(slots[row, cue])]


def sum_cues(scorer: Scorer, slots: np.ndarray) -> np.ndarray:
    sums = np.zeros(len(slots), np.float32)
    _add_cues(scorer.cues, slots, sums)
    return sums


def score_options(scorer: Scorer, features: np.ndarray, slots: np.ndarray) -> np.ndarray:
    """The score of each option out of context, for (features, options) float32."""
    sums = sum_cues(scorer, slots)
    _add_network(scorer, np.ascontiguousarray(features), np.empty(_BLOCK_OPTIONS, np.float32), sums)
    return sums


@tight_kernel
def _fill_leaders(rivals: np.ndarray, scores: np.ndarray, leaders: np.ndarray) -> None:
    for edge in range(len(rivals)):
        start, stop = rivals[edge, 0], rivals[edge, 1]
        if edge and rivals[edge - 1, 0] == start and rivals[edge - 1, 1] == stop:
            leaders[edge] = leaders[edge - 1]
            continue
        for rival in range(start, stop):
            if rival == start or scores[rival] > scores[leaders[edge]]:
                leaders[edge] = rival


def find_leaders(rivals: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """For each score, the one that it is measured from: the best of its rivals, or the last, 0.

    An edge for one word has as rivals the range of edges that translate the word in its place.
    With the best of those at 0, a phrase or a move scores its advantage over going word by word.
    """
    leaders = np.full(len(scores), len(rivals))
    _fill_leaders(rivals, scores, leaders)
    return leaders
