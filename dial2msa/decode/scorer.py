"""The learned scores: a small network over an option's features, plus a weight for each cue."""

from typing import NamedTuple

import numpy as np

from dial2msa.core.kernels import tight_kernel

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
    _add_network(scorer, features, np.empty(_BLOCK_OPTIONS, np.float32), sums)
    return sums


@tight_kernel
def _fill_leaders(words: np.ndarray, scores: np.ndarray, leaders: np.ndarray) -> None:
    start = 0
    for stop in range(1, len(words) + 1):
        if stop == len(words) or words[stop] != words[start]:
            best = start
            for edge in range(start, stop):
                best = edge if scores[edge] > scores[best] else best
            for edge in range(start, stop):
                leaders[edge] = best if words[start] >= 0 else len(words)
            start = stop


def find_leaders(words: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """For each score, the one that it is measured from: the best for its word, or the last, 0.

    Neighbouring edges for one word share a number in `words`, and longer spans have -1. With
    each word's best option at 0, a phrase's score is its advantage over going word by word.
    """
    leaders = np.full(len(scores), len(words))
    _fill_leaders(words, scores, leaders)
    return leaders
