"""Paths through a search graph: the best, the next best, and the probability of each arc."""

import heapq
import math
from collections.abc import Iterator

import numpy as np

from dial2msa.core.kernels import tight_kernel
from dial2msa.core.ragged import Ragged
from dial2msa.decode.search import NO_EDGE, Graph


@tight_kernel
def _viterbi(graph: Graph, sentence: int, best: np.ndarray, entries: np.ndarray) -> int:
    """Fill in the best score of each node and its best arc. Returns the final node."""
    final = graph.heads[graph.offsets[sentence + 1] - 1]
    for node in range(final + 1):
        best[node] = -np.inf if node else 0.0
    for arc in range(graph.offsets[sentence], graph.offsets[sentence + 1]):
        score = best[graph.tails[arc]] + graph.scores[arc]
        if score > best[graph.heads[arc]]:
            best[graph.heads[arc]], entries[graph.heads[arc]] = score, arc
    return final


def _node_arrays(graph: Graph) -> tuple[np.ndarray, np.ndarray]:
    nodes = int(graph.heads.max(initial=0)) + 1
    return np.empty(nodes), np.zeros(nodes, np.int64)


@tight_kernel
def _mark_best(graph: Graph, best: np.ndarray, entries: np.ndarray, marks: np.ndarray) -> None:
    for sentence in range(len(graph.offsets) - 1):
        node = _viterbi(graph, sentence, best, entries)
        while node:
            marks[entries[node]] = graph.edges[entries[node]] != NO_EDGE
            node = graph.tails[entries[node]]


def best_paths(graph: Graph) -> Ragged:
    """The lattice edges of each sentence's best path."""
    marks = np.zeros(len(graph.edges), bool)
    _mark_best(graph, *_node_arrays(graph), marks)
    arcs = np.flatnonzero(marks)
    return Ragged(graph.edges[arcs], np.searchsorted(arcs, graph.offsets))


@tight_kernel
def _fill_posteriors(graph: Graph, mass: np.ndarray, shares: np.ndarray) -> None:
    """Forward-backward. The forward mass is a logarithm: a long line has over 1e308 close paths."""
    for sentence in range(len(graph.offsets) - 1):
        first, stop = graph.offsets[sentence], graph.offsets[sentence + 1]
        final = graph.heads[stop - 1]
        for node in range(final + 1):
            mass[node] = -np.inf if node else 0.0
        for arc in range(first, stop):
            head, shares[arc] = graph.heads[arc], mass[graph.tails[arc]] + graph.scores[arc]
            is_first = mass[head] == -np.inf
            mass[head] = shares[arc] if is_first else np.logaddexp(mass[head], shares[arc])
        for arc in range(first, stop):
            shares[arc] = math.exp(shares[arc] - mass[graph.heads[arc]])
        through = mass
        for node in range(final + 1):
            through[node] = node == final
        for arc in range(stop - 1, first - 1, -1):
            shares[arc] *= through[graph.heads[arc]]
            through[graph.tails[arc]] += shares[arc]


def arc_posteriors(graph: Graph) -> np.ndarray:
    """The probability that a path takes each arc, where paths are weighed by exp(score)."""
    shares = np.empty(len(graph.edges))
    _fill_posteriors(graph, _node_arrays(graph)[0], shares)
    return shares


def ranked_paths(graph: Graph, sentence: int) -> Iterator[tuple[float, list[int]]]:
    """The score and lattice edges of every path of a sentence, best first, by A* from its end."""
    arcs = slice(*graph.offsets[sentence : sentence + 2])
    tails, heads, edges, scores = (column[arcs].tolist() for column in graph[:4])
    best, entries = np.empty(heads[-1] + 1), np.empty(heads[-1] + 1, np.int64)
    _viterbi(graph, sentence, best, entries)
    ahead = best.tolist()
    into: list[list[tuple[int, int, float]]] = [[] for _ in ahead]
    for tail, head, edge, score in zip(tails, heads, edges, scores, strict=True):
        into[head].append((tail, edge, ahead[head] - (ahead[tail] + score)))
    queue: list[tuple[float, int, tuple[int, ...]]] = [(0.0, heads[-1], ())]
    while queue:
        loss, node, path = heapq.heappop(queue)
        if not node:
            yield ahead[-1] - loss, list(path[:-1])
        for tail, edge, detour in into[node]:
            heapq.heappush(queue, (loss + detour, tail, (edge, *path)))
