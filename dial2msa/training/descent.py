"""Fitting the scorer to search graphs by gradient descent.

With p(path) proportional to exp(score), the objective is log E[exp(gain)]: near expected BLEU
for small gains, and near the likelihood of the best reachable path for large ones. Its gradient
at an arc is the arc's posterior with the gains added to the scores, less its posterior without.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.parallel import spans
from dial2msa.decode.cues import SLOT_BITS
from dial2msa.decode.lattice import Edges
from dial2msa.decode.scorer import Scorer, find_leaders, sum_cues
from dial2msa.search.beam import NO_EDGE, Graph
from dial2msa.search.paths import arc_posteriors

UNITS = 24
BATCH_SENTENCES = 32
RATE = 0.004
CUE_DAMPING = 0.3
_LEAST_DEVIATION = 0.2
_MOMENTUM, _MEMORY = 0.9, 0.99  # Adam's
_LEAST_GRADIENT = 3e-4  # A higher floor biases the steps, and costs BLEU.


class Lessons(NamedTuple):
    """Graphs of sentences whose references are known, with all that scores their edges."""

    graph: Graph  # its `lm_scores` less the unigram scores
    gains: np.ndarray  # (arcs,)
    edges: Edges
    features: np.ndarray  # (options, features)
    option_slots: np.ndarray


class Scales(NamedTuple):
    """Steps are taken as if each feature had mean 0 and deviation 1."""

    means: np.ndarray  # (features,) float32
    factors: np.ndarray  # (features, 1) float32


def measure_scales(features: np.ndarray) -> Scales:
    deviations = np.maximum(features.std(axis=0, dtype=np.float64), _LEAST_DEVIATION)
    means = features.mean(axis=0, dtype=np.float64)
    return Scales(means.astype(np.float32), 1 / deviations[:, None].astype(np.float32))


def first_scorer(scales: Scales, random: np.random.Generator) -> Scorer:
    count = len(scales.means)
    hidden = scales.factors * random.normal(0, count**-0.5, (count, UNITS))
    output = random.normal(0, 0.3 * UNITS**-0.5, UNITS)
    arrays = hidden, -scales.means @ hidden, output, np.zeros(1 << SLOT_BITS), np.zeros(0)
    return Scorer(*(array.astype(np.float32) for array in arrays))


@tight_kernel
def _adagrad(
    cues: np.ndarray, squares: np.ndarray, slots: np.ndarray, slopes: np.ndarray, rate: float
) -> None:
    """The cues that a sentence's edges share cancel out, so slopes are summed before a step."""
    for row in range(len(slopes)):
        for slot in slots[row]:
            squares[slot, 1] += slopes[row]
    for row in range(len(slopes)):
        for slot in slots[row]:
            slope, squares[slot, 1] = squares[slot, 1], 0
            squares[slot, 0] += slope * slope
            cues[slot] += rate * slope / np.sqrt(squares[slot, 0])


def _slopes(
    scorer: Scorer, lessons: Lessons, batch: tuple[int, int]
) -> tuple[list[np.ndarray], np.ndarray, np.ndarray]:
    """The gradient for the dense weights, and the slots and slope of the edges that matter."""
    first, last = batch
    edges, offsets = (
        slice(*lessons.edges.lattice.offsets[[first, last]]),
        lessons.graph.offsets[first : last + 1],
    )
    arcs, options = slice(offsets[0], offsets[-1]), lessons.edges.lattice.options[edges]
    graph = Graph(*(column[arcs] for column in lessons.graph[:-1]), offsets - offsets[0])  # type: ignore[call-arg]
    features = lessons.features[options]
    slots = np.hstack([lessons.option_slots[options], lessons.edges.slots[edges]])
    units = np.maximum(features @ scorer.hidden + scorer.biases, 0)
    edge_scores = np.append(units @ scorer.output + sum_cues(scorer, slots), np.float32(0))
    leaders = find_leaders(lessons.edges.rivals[edges] - edges.start, edge_scores)
    edge_scores -= edge_scores[leaders]
    rows = np.where(graph.edges == NO_EDGE, len(options), graph.edges - edges.start)
    scores = edge_scores[rows] + graph.lm_scores @ scorer.lm_weights
    arc_slopes = arc_posteriors(graph._replace(scores=scores + lessons.gains[arcs]))
    arc_slopes -= arc_posteriors(graph._replace(scores=scores))

    slopes = np.bincount(rows, arc_slopes, len(edge_scores))
    slopes = (slopes - np.bincount(leaders, slopes))[:-1].astype(np.float32)
    at = np.flatnonzero(np.abs(slopes) > _LEAST_GRADIENT)
    slopes, units = slopes[at], units[at]
    back = np.outer(slopes, scorer.output) * (units > 0)
    dense = [features[at].T @ back, back.sum(axis=0), slopes @ units, arc_slopes @ graph.lm_scores]
    return dense, slots[at], slopes


def descend(
    scorer: Scorer,
    scales: Scales,
    all_lessons: Sequence[Lessons],
    epochs: int,
    cue_rate: float,
    random: np.random.Generator,
) -> Scorer:
    """Adam for the network and the language models, AdaGrad for the cues; both rates fall to 0."""
    scorer = Scorer(*(array.copy() for array in scorer))
    dense = scorer.hidden, scorer.biases, scorer.output, scorer.lm_weights
    means, squares = ([np.zeros(array.shape) for array in dense] for _ in range(2))
    cue_squares = np.tile(np.array([CUE_DAMPING, 0], np.float32), (len(scorer.cues), 1))
    batches = [
        (lessons, batch)
        for lessons in all_lessons
        for batch in spans(len(lessons.edges.lattice.offsets) - 1, BATCH_SENTENCES)
    ]
    order = np.concatenate([random.permutation(len(batches)) for _ in range(epochs)])
    for step, number in enumerate(order, 1):
        gradients, slots, slopes = _slopes(scorer, *batches[number])
        left = 1 - (step - 1) / len(order)
        _adagrad(scorer.cues, cue_squares, slots, slopes, cue_rate)
        rate = RATE * left * np.sqrt(1 - _MEMORY**step) / (1 - _MOMENTUM**step)
        gradients[0] -= np.outer(scales.means, gradients[1])
        steps = []
        for mean, square, gradient in zip(means, squares, gradients, strict=True):
            mean += (1 - _MOMENTUM) * (gradient - mean)
            square += (1 - _MEMORY) * (gradient**2 - square)
            steps.append(rate * mean / (np.sqrt(square) + 1e-6))
        steps[0] *= scales.factors
        steps[1] -= scales.means @ steps[0]
        for weights, change in zip(dense, steps, strict=True):
            weights += change
    return scorer
