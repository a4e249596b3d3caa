"""Beam search through a lattice, under any number of language models.

The lattice says what may be written between two stops. The search splits each stop into nodes,
one for each distinct history, and returns all the arcs between the nodes that it kept.
"""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import EMPTY_HASH, extend_hash
from dial2msa.arrays.intrinsics import prefetch
from dial2msa.arrays.kernels import int64, tight_kernel
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import keep_best
from dial2msa.io.storage import freeze
from dial2msa.lm.automaton import END, Automaton, advance

NO_EDGE = -1  # Of the arcs that end a sentence.
BROKEN_RULE_PRICE = 4.0
_REACH = 0.7  # Of the margin. An arc that is expected farther behind is not scored.


class Lattice(NamedTuple):
    """Edges in order of their ends. A sentence runs from stop 0 to the end of its last edge."""

    starts: np.ndarray  # (edges,) int32
    ends: np.ndarray  # (edges,) int32
    options: np.ndarray  # (edges,) int32 rows of `targets`
    offsets: np.ndarray  # (sentences + 1,) int64, the edges of each
    targets: Ragged  # int32 words, as the automaton numbers them


class LanguageModels(NamedTuple):
    automaton: Automaton
    starts: np.ndarray  # (models,) int32, the start state of each one in use
    weights: np.ndarray  # (models,) float32
    # If given, the class of each word of the lattice's targets. The first model reads those.
    classes: np.ndarray = freeze(np.empty(0, np.int16))
    # If given, three masks for each target, and then for the end of a sentence: what it demands of
    # the next target, which demands it breaks, and which it passes on.
    # No demand is broken if both of the first two have the sign bit.
    sequence_rules: np.ndarray = freeze(np.empty((0, 3), np.int32))

    def reading(self, classes: np.ndarray) -> "LanguageModels":
        return self._replace(classes=freeze(classes))


class Graph(NamedTuple):
    """Arcs, those into a node before those out of it. Each sentence counts nodes from 0."""

    tails: np.ndarray  # (arcs,) int32
    heads: np.ndarray  # (arcs,) int32; a sentence's last arc leads to its final node
    edges: np.ndarray  # (arcs,) int32
    scores: np.ndarray  # (arcs,) float64, of the edge and the weighted language models
    lm_scores: np.ndarray  # (arcs, models) float32, log10
    offsets: np.ndarray  # (sentences + 1,) int64


class _Nodes(NamedTuple):
    scores: np.ndarray
    states: np.ndarray  # (nodes, models + 2): each model's state, the last word, its demands
    keys: np.ndarray  # the hash of `states`, and then the number of a node that is kept


class _Work(NamedTuple):
    kept: _Nodes
    hypotheses: _Nodes  # at the current stop
    stops: np.ndarray  # (stops, 2) the first and past-the-last node of each
    best: np.ndarray  # (beam,)


class _Tally(NamedTuple):
    arcs: int
    hypotheses: int  # at the current stop
    top: float  # their best score


@tight_kernel
def _symbol(words: np.ndarray, classes: np.ndarray, model: int, at: int) -> int:
    return int64(words[at] if model or not len(classes) else classes[at])


@tight_kernel
def _extend(
    lattice: Lattice, models: LanguageModels, work: _Work, graph: Graph, arc: int, hypothesis: int
) -> tuple[float, float]:
    """The models' score for the arc, and the price of any broken rule. Sets the new history."""
    edge, tail, states = graph.edges[arc], graph.tails[arc], work.hypotheses.states
    start, stop, last = 0, 0, len(models.starts)
    if edge != NO_EDGE:
        start = lattice.targets.offsets[lattice.options[edge]]
        stop = lattice.targets.offsets[lattice.options[edge] + 1]
    total, price, key = 0.0, 0.0, int64(EMPTY_HASH)
    for model in range(last):
        state, score = work.kept.states[tail, model], 0.0
        for at in range(start, stop + (edge == NO_EDGE)):
            word = _symbol(lattice.targets.values, models.classes, model, at) if at < stop else END
            step, state = advance(models.automaton, state, word)
            score += step
        prefetch(models.automaton.table, state)  # The next word will ask for it.
        graph.lm_scores[arc, model], states[hypothesis, model] = score, state
        total += models.weights[model] * score
        key = extend_hash(key, state)
    word, demands = work.kept.states[tail, last], work.kept.states[tail, last + 1]
    if stop > start:
        word = lattice.targets.values[stop - 1]
    if len(models.sequence_rules):
        row = -1 if edge == NO_EDGE else lattice.options[edge]
        price = BROKEN_RULE_PRICE * (demands & models.sequence_rules[row, 1] > 0)
        demands = demands & models.sequence_rules[row, 2] | models.sequence_rules[row, 0]
    states[hypothesis, last], states[hypothesis, last + 1] = word, demands
    work.hypotheses.keys[hypothesis] = (
        0 if edge == NO_EDGE else extend_hash(extend_hash(key, word), demands)
    )
    return total, price


@tight_kernel
def _recombine(hypotheses: _Nodes, count: int, score: float) -> int:
    """The hypothesis with the same history as the newest one, which is number `count`."""
    same = 0
    while hypotheses.keys[same] != hypotheses.keys[count]:
        same += 1
    hypotheses.scores[same] = score if same == count else max(score, hypotheses.scores[same])
    return same


@tight_kernel
def _prune(work: _Work, hypotheses: int, nodes: int, margin: float) -> int:
    """Turn the best hypotheses into nodes. Returns the new number of nodes."""
    count = keep_best(work.hypotheses.scores, int64(0), hypotheses, margin, work.best)
    for hypothesis in range(hypotheses):
        work.hypotheses.keys[hypothesis] = -1
    for rank in range(count):
        hypothesis, node = work.best[rank], nodes + rank
        work.hypotheses.keys[hypothesis], work.kept.scores[node] = (
            node,
            work.hypotheses.scores[hypothesis],
        )
        for column in range(work.kept.states.shape[1]):
            work.kept.states[node, column] = work.hypotheses.states[hypothesis, column]
    return nodes + count


@tight_kernel
def _keep_arcs(work: _Work, graph: Graph, first: int, stop: int, margin: float) -> int:
    """Drop the arcs of pruned hypotheses, and those far behind the best. Returns the end."""
    end, scores = first, work.kept.scores
    for arc in range(first, stop):
        head = work.hypotheses.keys[graph.heads[arc]]
        if head >= 0 and scores[graph.tails[arc]] + graph.scores[arc] >= scores[head] - margin:
            graph.tails[end], graph.heads[end] = graph.tails[arc], head
            graph.edges[end], graph.scores[end] = graph.edges[arc], graph.scores[arc]
            for model in range(graph.lm_scores.shape[1]):
                graph.lm_scores[end, model] = graph.lm_scores[arc, model]
            end += 1
    return end


@tight_kernel
def _add_arcs(
    lattice: Lattice,
    models: LanguageModels,
    work: _Work,
    graph: Graph,
    step: tuple[int, int, float],
    tally: _Tally,
    reach: float,
) -> _Tally:
    """Follow an edge from the nodes of its stop, best first, while one may end within `reach`.

    `step` is the edge, that stop and the edge's score.
    """
    (edge, start, own), (arc, hypotheses, top), hope = step, tally, -np.inf
    for tail in range(work.stops[start, 0], work.stops[start, 1]):
        if -np.inf < work.kept.scores[tail] + hope < top - reach:
            break
        graph.tails[arc], graph.edges[arc] = tail, edge
        fit, price = _extend(lattice, models, work, graph, arc, hypotheses)
        graph.scores[arc], hope = own + fit - price, max(hope, own + fit)
        score = work.kept.scores[tail] + graph.scores[arc]
        graph.heads[arc], top = _recombine(work.hypotheses, hypotheses, score), max(top, score)
        arc, hypotheses = arc + 1, hypotheses + (graph.heads[arc] == hypotheses)
    return _Tally(arc, hypotheses, top)


@tight_kernel
def _search(
    lattice: Lattice,
    scores: np.ndarray,
    models: LanguageModels,
    margin: float,
    work: _Work,
    graph: Graph,
) -> None:
    tally = _Tally(int64(0), int64(0), -np.inf)
    for sentence in range(len(lattice.offsets) - 1):
        work.stops[0, 0], work.stops[0, 1], work.kept.scores[0] = 0, 1, 0.0
        nodes, first_arc, stop, last = int64(1), tally.arcs, int64(0), lattice.offsets[sentence + 1]
        for edge in range(lattice.offsets[sentence], last + 1):
            step = int64(NO_EDGE), stop, 0.0
            if edge < last:
                step = edge, int64(lattice.starts[edge]), np.float64(scores[edge])
            if step[2] > -np.inf:
                tally = _add_arcs(lattice, models, work, graph, step, tally, _REACH * margin)
            if edge + 1 >= last or lattice.ends[edge + 1] != lattice.ends[edge]:
                stop = lattice.ends[edge] if edge < last else stop + 1
                work.stops[stop, 0] = nodes
                work.stops[stop, 1] = nodes = _prune(work, tally.hypotheses, nodes, margin)
                first_arc = _keep_arcs(work, graph, first_arc, tally.arcs, margin)
                tally = _Tally(first_arc, int64(0), -np.inf)
        graph.offsets[sentence + 1] = tally.arcs


def search(
    lattice: Lattice, scores: np.ndarray, models: LanguageModels, beam: int, margin: float
) -> Graph:
    """Keep at each stop the `beam` best histories within `margin` of the best.

    `scores` has a float32 for each edge, and -inf closes it.
    Each edge must start at stop 0 or at the end of another.
    """
    count, sizes = len(models.starts), np.diff(lattice.offsets)
    stops = int(lattice.ends.max(initial=0)) + 2

    def nodes(size: int) -> _Nodes:
        return _Nodes(
            np.empty(size), np.empty((size, count + 2), np.int32), np.empty(size, np.int64)
        )

    work = _Work(
        nodes(stops * beam),
        nodes((int(sizes.max(initial=0)) + 1) * beam + 1),
        np.empty((stops, 2), np.int64),
        np.empty(beam, np.int64),
    )
    work.kept.states[0] = *models.starts, END, 0
    room = (len(scores) + len(sizes)) * beam  # Pages that are never written cost nothing.
    graph = Graph(
        *np.empty((3, room), np.int32),
        np.empty(room),
        np.empty((room, count), np.float32),
        np.zeros(len(lattice.offsets), np.int64),
    )  # type: ignore[call-arg]
    _search(lattice, scores, models, float(margin), work, graph)
    return Graph(*(column[: graph.offsets[-1]] for column in graph[:-1]), graph.offsets)  # type: ignore[call-arg]


@tight_kernel
def _score_words(
    models: LanguageModels, roots: np.ndarray, words: np.ndarray, out: np.ndarray
) -> None:
    for at in range(len(words)):
        for model in range(len(roots)):
            word = _symbol(words, models.classes, model, at)
            out[at, model] = advance(models.automaton, roots[model], word)[0]


def word_scores(models: LanguageModels, words: np.ndarray) -> np.ndarray:
    """The log10 probability of each word with no history, as (words, models)."""
    roots = models.automaton.roots
    scores = np.empty((len(words), len(models.starts)), np.float32)
    own_roots = roots[np.searchsorted(roots, models.starts, "right") - 1]
    _score_words(models, own_roots, words, scores)
    return scores
