"""Fitting the weights to search graphs by gradient descent.

With p(path) proportional to exp(score), the objective is log E[exp(gain)]: near expected BLEU
for small gains, and near the likelihood of the best reachable path for large ones. Its gradient
at an arc is the arc's posterior with the gains added to the scores, less its posterior without.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.loglinear import correct_ranker, first_squares
from dial2msa.arrays.network import Adam, Scales, random_network
from dial2msa.arrays.parallel import spans
from dial2msa.arrays.ragged import Ragged
from dial2msa.decode.features.sparse import SLOT_BITS, TEMPLATES, seeds_of
from dial2msa.decode.weights import Weights, find_leaders, sum_sparse
from dial2msa.search.beam import NO_EDGE, Graph
from dial2msa.search.paths import arc_posteriors

UNITS = 24
BATCH_SENTENCES = 32
RATE = 0.006
SPARSE_DAMPING = 0.3
_LEAST_GRADIENT = 3e-4  # A higher floor biases the steps, and costs BLEU.


class TrainingLattices(NamedTuple):
    """Graphs of sentences whose references are known, with all that scores their edges."""

    # Its `scores` are those that no weight changes, and its `lm_scores` all the linear features:
    # each language model's score less its unigram scores, then the features of changed words.
    graph: Graph
    gains: np.ndarray  # (arcs,)
    options: Ragged  # of each sentence's edges
    competitors: np.ndarray  # as in `Edges`
    features: np.ndarray  # (options, features)
    slots: np.ndarray  # (edges, templates), those of its option included


def first_weights(scales: Scales, random: np.random.Generator) -> Weights:
    sparse, linear = np.zeros(1 << SLOT_BITS, np.float32), np.zeros(0, np.float32)
    network = random_network(scales, UNITS, random)
    return Weights(*network, sparse, seeds_of(TEMPLATES), linear, linear)


def _slopes(
    weights: Weights, lattices: TrainingLattices, batch: tuple[int, int]
) -> tuple[list[np.ndarray], np.ndarray, np.ndarray]:
    """The gradient for the dense weights, and the slots and slope of the edges that matter."""
    first, last = batch
    edges = slice(*lattices.options.offsets[[first, last]])
    offsets = lattices.graph.offsets[first : last + 1]
    arcs, options = slice(offsets[0], offsets[-1]), lattices.options.values[edges]
    graph = Graph(*(column[arcs] for column in lattices.graph[:-1]), offsets - offsets[0])  # type: ignore[call-arg]
    features = lattices.features.take(options, axis=0)
    slots = lattices.slots[edges]
    units = weights.network().units(features)
    edge_scores = np.append(weights.output @ units + sum_sparse(weights, slots), np.float32(0))
    leaders = find_leaders(lattices.competitors[edges] - edges.start, edge_scores)
    edge_scores -= edge_scores[leaders]
    rows = np.where(graph.edges == NO_EDGE, len(options), graph.edges - edges.start)
    scores = (
        graph.scores + edge_scores[rows] + graph.lm_scores @ np.append(weights.lm, weights.changes)
    )
    arc_slopes = arc_posteriors(graph._replace(scores=scores + lattices.gains[arcs]))
    arc_slopes -= arc_posteriors(graph._replace(scores=scores))

    slopes = np.bincount(rows, arc_slopes, len(edge_scores))
    slopes = (slopes - np.bincount(leaders, slopes))[:-1].astype(np.float32)
    at = np.flatnonzero(np.abs(slopes) > _LEAST_GRADIENT)
    dense = weights.network().gradients(
        features.take(at, axis=0), units.take(at, axis=1), slopes[at]
    )
    dense += np.split(arc_slopes @ graph.lm_scores, [len(weights.lm)])
    return dense, slots.take(at, axis=0), slopes[at]


def count_batches(sizes: Iterable[int]) -> int:
    """In one pass over lattices with these numbers of sentences."""
    return sum(len(spans(size, BATCH_SENTENCES)) for size in sizes)


class Descent:
    """AdaGrad for the sparse weights, and Adam for the rest, whose rate falls to 0 in `steps`."""

    def __init__(
        self,
        weights: Weights,
        scales: Scales,
        steps: int,
        sparse_rate: float,
        random: np.random.Generator,
    ) -> None:
        self.weights = weights = Weights(*(array.copy() for array in weights))
        self._adam = Adam([*weights.network(), weights.lm, weights.changes], scales, RATE, steps)
        self._squares = first_squares(len(weights.sparse), SPARSE_DAMPING)
        self._sparse_rate, self._random = sparse_rate, random

    def learn(self, *all_lattices: TrainingLattices) -> None:
        """One pass, with a step for each batch of sentences, in random order."""
        batches = [
            (lattices, batch)
            for lattices in all_lattices
            for batch in spans(lattices.options.row_count(), BATCH_SENTENCES)
        ]
        for number in self._random.permutation(len(batches)):
            gradients, slots, slopes = _slopes(self.weights, *batches[number])
            correct_ranker(self.weights.sparse, self._squares, slots, slopes, self._sparse_rate)
            self._adam.climb(gradients)
