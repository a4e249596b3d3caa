"""Edit detection: the odds that a word in its context is not right MSA, and so must change.

A network sees the word, its two neighbours, the running mean of the words on each side, and what
a two-state HMM of MSA and dialect infers from each side. So it can tell a comment, which slips
into dialect for a word, from a news report, which has a rare name there.
"""

import math
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.kernels import tight_kernel
from dial2msa.decode.source import PAUSE
from dial2msa.decode.switching import WordFeatures

NEW_TEXT = 4  # A break beyond STOP, across which nothing is known.
# By kind of break: the chance that the variety changes, and how much of a running mean lasts.
SWITCH_CHANCES = np.array([0.001, 0.004, 0.02, 0.1, 0.5])
_LASTING = np.array([0.9, 0.85, 0.8, 0.6, 0.0])
_WIDTH = len(WordFeatures._fields)
_SIDE = 2 * _WIDTH + 2  # The HMM's log odds, the weight of the mean, the neighbour and the mean.


class Surroundings(NamedTuple):
    features: np.ndarray  # (features, tokens) float32: the word's own, then those of each side

    def msa_odds(self) -> np.ndarray:
        """The HMM's log odds that each token stands in MSA."""
        return self.features[0] + self.features[_WIDTH] + self.features[_WIDTH + _SIDE]


@tight_kernel
def _sweep(
    own: np.ndarray, breaks: np.ndarray, step: int, sums: np.ndarray, side: np.ndarray
) -> None:
    """Fill in what each token is told by those before it, or with a step of -1, after it."""
    odds, weight = 1.0, 0.0
    for done in range(own.shape[1]):
        at = done if step > 0 else own.shape[1] - 1 - done
        gap = breaks[max(at, at - step)] if done else NEW_TEXT
        switch, lasting = SWITCH_CHANCES[gap], _LASTING[gap]
        odds = ((1 - switch) * odds + switch) / (switch * odds + 1 - switch)
        odds, weight = 1.0 if gap == NEW_TEXT else odds, weight * lasting
        side[0, at], side[1, at] = math.log(odds), weight
        for row in range(_WIDTH):
            side[2 + row, at] = own[row, at - step] if gap < PAUSE else 0
            side[2 + _WIDTH + row, at] = sums[row] * lasting / (weight + 1)
            sums[row] = sums[row] * lasting + own[row, at]
        odds, weight = odds * math.exp(own[0, at]), weight + 1


def surround(words: np.ndarray, breaks: np.ndarray) -> Surroundings:
    """`words` are the (tokens, WordFeatures) of some texts, and `breaks` come before each."""
    features = np.empty((_WIDTH + 2 * _SIDE, len(words)), np.float32)
    own, before, after = features[:_WIDTH], features[_WIDTH:-_SIDE], features[-_SIDE:]
    own[:] = words.T
    for step, side in ((1, before), (-1, after)):
        _sweep(own, breaks.astype(np.uint8), step, np.zeros(_WIDTH), side)
    return Surroundings(features)
