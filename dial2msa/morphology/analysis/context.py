"""Weighing each word's cuts by the parts of speech of its neighbours."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from dial2msa.arrays.kernels import kernel
from dial2msa.arrays.ragged import Ragged
from dial2msa.morphology.analysis.cuts import TAG_NUMBERS, TAGS, Cut
from dial2msa.morphology.analysis.labelled import Labelled

NOT_A_WORD = Cut((), "X", ())
_SIDES = 2 * len(TAGS)
_SMOOTHING, _STRENGTH = 5.0, 0.7


@lru_cache(1 << 14)
def sides_of(cut: Cut) -> tuple[int, int]:
    """The classes that a cut shows to the word before and to the word after."""
    first = next((each.tag for each in cut.front if each.tag != "CONJ"), cut.tag)
    has_pronoun = cut.tag != "V" and any(each.tag == "PRON" for each in cut.back)
    is_joined = bool(cut.front) and cut.front[0].tag == "CONJ"
    return 2 * TAG_NUMBERS[first] + is_joined, 2 * TAG_NUMBERS[cut.tag] + has_pronoun


def learn_affinities(sentences: Iterable[Sequence[Labelled]]) -> np.ndarray:
    """How much more often than by chance each class follows each other, smoothed toward 1."""
    counts = np.zeros((_SIDES, _SIDES))
    for sentence in sentences:
        if len(sentence) > 1:
            cuts = [NOT_A_WORD, *(word.cut or NOT_A_WORD for word in sentence), NOT_A_WORD]
            for before, after in pairwise(map(sides_of, cuts)):
                counts[before[1], after[0]] += 1
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / max(counts.sum(), 1)
    return ((counts + _SMOOTHING) / (expected + _SMOOTHING)) ** _STRENGTH


@kernel
def _sweep(shares: Ragged, sides: np.ndarray, affinities: np.ndarray, step: int) -> np.ndarray:
    """What the tokens on one side say of each cut. `sides` holds the near class, then the far."""
    support, offsets = np.ones(len(shares.values)), shares.offsets
    count = len(offsets) - 1
    for token in range(1, count) if step > 0 else range(count - 2, -1, -1):
        total = 0.0
        for row in range(offsets[token], offsets[token + 1]):
            support[row] = 0.0
            for other in range(offsets[token - step], offsets[token - step + 1]):
                weight = support[other] * shares.values[other]
                support[row] += weight * affinities[sides[other, 1], sides[row, 0]]
            total += support[row] * shares.values[row]
        support[offsets[token] : offsets[token + 1]] /= total
    return support


def in_context(shares: Ragged, sides: np.ndarray, affinities: np.ndarray) -> np.ndarray:
    """Forward-backward over a run of tokens: the probability of each cut, given all of them."""
    forward = _sweep(shares, sides, affinities, 1)
    backward = _sweep(shares, sides[:, ::-1].copy(), affinities.T.copy(), -1)
    joint, owners = shares.values * forward * backward, shares.owners()
    return joint / np.bincount(owners, joint)[owners]


def among_tokens(shares: Ragged, sides: np.ndarray, affinities: np.ndarray) -> np.ndarray:
    """`in_context`, where a token that is no word has no cuts."""
    lengths = shares.lengths()
    at = shares.offsets[:-1][lengths == 0]
    filled = Ragged.from_lengths(np.insert(shares.values, at, 1.0), np.maximum(lengths, 1))
    every = in_context(filled, np.insert(sides, at, sides_of(NOT_A_WORD), axis=0), affinities)
    return np.delete(every, at + np.arange(len(at)))
