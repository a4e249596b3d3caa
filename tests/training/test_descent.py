"""The tuning gradient against finite differences of the objective, summed over listed paths."""

from itertools import pairwise

import numpy as np
import pytest
from scipy.special import logsumexp

from dial2msa.arrays.ragged import Ragged
from dial2msa.decode.lattice import Edges
from dial2msa.decode.scorer import Scorer
from dial2msa.search.beam import NO_EDGE, Graph, Lattice
from dial2msa.training.descent import Lessons, _slopes, descend, measure_scales

# Three words with two options each, and two phrases: the start, end and word of each edge.
SHAPE = [(0, 1, 0)] * 2 + [(1, 2, 1)] * 2 + [(0, 2, -1)] + [(2, 3, 2)] * 2 + [(1, 3, -1)]
SENTENCES, OPTIONS, FEATURES, UNITS, SLOTS = 3, 15, 4, 3, 10


@pytest.fixture(scope="module")
def lessons():
    random, count = np.random.default_rng(0), SENTENCES * len(SHAPE)
    starts, ends, words = np.array(SHAPE * SENTENCES, np.int32).T.copy()
    words = np.where(words < 0, -1, words + np.arange(count) // len(SHAPE) * 3)
    options = random.integers(OPTIONS, size=count, dtype=np.int32)
    offsets = np.arange(SENTENCES + 1) * len(SHAPE)
    lattice = Lattice(starts, ends, options, offsets, Ragged.from_rows([[]] * OPTIONS))
    columns = (starts, 3), (ends, 4), (np.arange(count, dtype=np.int32), NO_EDGE)
    arcs = [np.insert(column, offsets[1:], last) for column, last in columns]
    lm_scores = random.normal(size=(len(arcs[0]), 2)).astype(np.float32)
    graph = Graph(*arcs, np.zeros(len(lm_scores)), lm_scores, offsets + np.arange(SENTENCES + 1))
    slots = [random.integers(SLOTS, size=(size, 2), dtype=np.int32) for size in (count, OPTIONS)]
    features = random.normal(size=(OPTIONS, FEATURES)).astype(np.float32)
    rivals = np.array([np.flatnonzero(words == word)[[0, -1]] for word in words]) + np.arange(2)
    rivals[words < 0] = 0
    edges = Edges(lattice, starts, ends - starts, np.zeros_like(starts), rivals, slots[0])
    return Lessons(graph, random.normal(size=len(lm_scores)), edges, features, slots[1])


@pytest.fixture(scope="module")
def scorer():
    random, shapes = np.random.default_rng(1), [(FEATURES, UNITS), UNITS, UNITS, SLOTS, 2]
    return Scorer(*(random.normal(0, 0.5, shape).astype(np.float32) for shape in shapes))


def paths_from(node, graph, arcs):
    onward = [arc for arc in arcs if graph.tails[arc] == node]
    found = [[arc, *rest] for arc in onward for rest in paths_from(graph.heads[arc], graph, arcs)]
    return found or [[]]


def objective(scorer, lessons, first=0):
    """The sum of log E[exp(gain)] over the sentences from `first` on."""
    graph, gains, edges, features, option_slots = lessons
    of_options = np.maximum(features @ scorer.hidden + scorer.biases, 0) @ scorer.output
    of_options += scorer.cues[option_slots].sum(axis=1)
    raw = of_options[edges.lattice.options] + scorer.cues[edges.slots].sum(axis=1)
    bests = [max(raw[start:stop], default=0) for start, stop in edges.rivals]
    scores = np.append(raw - bests, 0)[graph.edges] + graph.lm_scores @ scorer.lm_weights
    total = 0
    for start, stop in pairwise(graph.offsets[first:]):
        paths = paths_from(0, graph, range(start, stop))
        total += logsumexp([(scores + gains)[path].sum() for path in paths])
        total -= logsumexp([scores[path].sum() for path in paths])
    return total


@pytest.mark.parametrize("first", [0, 1])
def test_the_gradient_agrees_with_finite_differences(scorer, lessons, first):
    dense, slots, slopes = _slopes(scorer, lessons, (first, SENTENCES))
    cues = np.bincount(slots.ravel(), np.repeat(slopes, slots.shape[1]), SLOTS)
    exact, step = Scorer(*(array.astype(np.float64) for array in scorer)), 1e-6
    here = objective(exact, lessons, first)
    for weights, gradient in zip(exact, Scorer(*dense[:3], cues, dense[3]), strict=True):
        assert np.abs(gradient).max() > 0.03
        for at in np.ndindex(weights.shape):
            weights[at] += step
            slope = (objective(exact, lessons, first) - here) / step
            weights[at] -= step
            assert gradient[at] == pytest.approx(slope, abs=3e-3)


def test_descent_raises_the_objective(scorer, lessons):
    scales, random = measure_scales(lessons.features), np.random.default_rng(0)
    before = objective(scorer, lessons)
    for cue_rate, least in ((0.0, 0.05), (0.3, 0.5)):
        tuned = descend(scorer, scales, [lessons], 40, cue_rate, random)
        assert objective(tuned, lessons) > before + least
    assert objective(scorer, lessons) == before
