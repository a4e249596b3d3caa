"""The tuning gradient against finite differences of the objective, summed over listed paths."""

from itertools import pairwise

import numpy as np
import pytest
from scipy.special import logsumexp

from dial2msa.arrays.network import measure_scales
from dial2msa.arrays.ragged import Ragged
from dial2msa.decode.weights import Weights
from dial2msa.search.beam import NO_EDGE, Graph
from dial2msa.training.descent import Descent, TrainingLattices, _slopes

# Three words with two options each, and two phrases: the start, end and word of each edge.
SHAPE = [(0, 1, 0)] * 2 + [(1, 2, 1)] * 2 + [(0, 2, -1)] + [(2, 3, 2)] * 2 + [(1, 3, -1)]
SENTENCES, OPTIONS, FEATURES, UNITS, SLOTS = 3, 15, 4, 3, 10


@pytest.fixture(scope="module")
def lattices():
    random, count = np.random.default_rng(0), SENTENCES * len(SHAPE)
    starts, ends, words = np.array(SHAPE * SENTENCES, np.int32).T.copy()
    words = np.where(words < 0, -1, words + np.arange(count) // len(SHAPE) * 3)
    options = random.integers(OPTIONS, size=count, dtype=np.int32)
    offsets = np.arange(SENTENCES + 1) * len(SHAPE)
    columns = (starts, 3), (ends, 4), (np.arange(count, dtype=np.int32), NO_EDGE)
    arcs = [np.insert(column, offsets[1:], last) for column, last in columns]
    lm_scores = random.normal(size=(len(arcs[0]), 2)).astype(np.float32)
    graph = Graph(
        *arcs, random.normal(size=len(lm_scores)), lm_scores, offsets + np.arange(SENTENCES + 1)
    )
    slots = [random.integers(SLOTS, size=(size, 2), dtype=np.int32) for size in (count, OPTIONS)]
    features = random.normal(size=(OPTIONS, FEATURES)).astype(np.float32)
    competitors = np.array([np.flatnonzero(words == word)[[0, -1]] for word in words]) + np.arange(
        2
    )
    competitors[words < 0] = 0
    gains = random.normal(size=len(lm_scores))
    return TrainingLattices(
        graph,
        gains,
        Ragged(options, offsets),
        competitors,
        features,
        np.hstack([slots[1][options], slots[0]]),
    )


@pytest.fixture(scope="module")
def weights():
    random, shapes = np.random.default_rng(1), [(FEATURES, UNITS), UNITS, UNITS, SLOTS, 0, 1, 1]
    return Weights(*(random.normal(0, 0.5, shape).astype(np.float32) for shape in shapes))


def paths_from(node, graph, arcs):
    onward = [arc for arc in arcs if graph.tails[arc] == node]
    found = [[arc, *rest] for arc in onward for rest in paths_from(graph.heads[arc], graph, arcs)]
    return found or [[]]


def objective(weights, lattices, first=0):
    """The sum of log E[exp(gain)] over the sentences from `first` on."""
    graph, gains, options, competitors, features, slots = lattices
    of_options = np.maximum(features @ weights.hidden + weights.biases, 0) @ weights.output
    raw = of_options[options.values] + weights.sparse[slots].sum(axis=1)
    bests = [max(raw[start:stop], default=0) for start, stop in competitors]
    scores = np.append(raw - bests, 0)[graph.edges] + graph.scores
    scores += graph.lm_scores @ np.append(weights.lm, weights.changes)
    total = 0
    for start, stop in pairwise(graph.offsets[first:]):
        paths = paths_from(0, graph, range(start, stop))
        total += logsumexp([(scores + gains)[path].sum() for path in paths])
        total -= logsumexp([scores[path].sum() for path in paths])
    return total


@pytest.mark.parametrize("first", [0, 1])
def test_the_gradient_agrees_with_finite_differences(weights, lattices, first):
    dense, slots, slopes = _slopes(weights, lattices, (first, SENTENCES))
    sparse = np.bincount(slots.ravel(), np.repeat(slopes, slots.shape[1]), SLOTS)
    exact, step = Weights(*(array.astype(np.float64) for array in weights)), 1e-6
    here = objective(exact, lattices, first)
    for array, gradient in zip(
        exact, Weights(*dense[:3], sparse, np.zeros(0), *dense[3:]), strict=True
    ):
        assert not array.size or np.abs(gradient).max() > 0.03
        for at in np.ndindex(array.shape):
            array[at] += step
            slope = (objective(exact, lattices, first) - here) / step
            array[at] -= step
            assert gradient[at] == pytest.approx(slope, abs=3e-3)


def test_descent_raises_the_objective(weights, lattices):
    scales, random = measure_scales(lattices.features), np.random.default_rng(0)
    before = objective(weights, lattices)
    for sparse_rate, least in ((0.0, 0.05), (0.3, 0.5)):
        descent = Descent(weights, scales, 80, sparse_rate, random)
        for _ in range(80):
            descent.learn(lattices)
        assert objective(descent.weights, lattices) > before + least
    assert objective(weights, lattices) == before
