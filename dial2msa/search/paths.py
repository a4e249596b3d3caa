"""Paths through a search graph: the best few, and the probability of each arc."""

import math
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import EMPTY_HASH, extend_hash_over
from dial2msa.arrays.kernels import int64, tight_kernel
from dial2msa.arrays.ragged import Ragged, offsets_of, owners_of
from dial2msa.search.beam import NO_EDGE, Graph, Lattice

# A way to reach a node: by an arc, from the way of some rank to its tail. The key hashes its words.
_WAY = np.dtype([("score", np.float64), ("key", np.int64), ("arc", np.int64), ("rank", np.int64)])


class Paths(NamedTuple):
    edges: Ragged  # of the lattice
    scores: np.ndarray
    offsets: np.ndarray  # (sentences + 1,) the paths of each, best first


@tight_kernel
def _make_room(ways: np.ndarray, score: float, key: int) -> int:
    """Free a rank for a new way, at the cost of its twin or the worst. -1 if its twin is better."""
    rank = 0
    while rank < len(ways) - 1 and ways[rank].key != key and ways[rank].score > -np.inf:
        rank += 1
    if ways[rank].score >= score:
        return -1
    while rank and ways[rank - 1].score < score:
        ways[rank] = ways[rank - 1]
        rank -= 1
    return rank


@tight_kernel
def _follow_arc(graph: Graph, lattice: Lattice, ways: np.ndarray, arc: int) -> None:
    before, after, edge = ways[graph.tails[arc]], ways[graph.heads[arc]], graph.edges[arc]
    for rank in range(len(before)):
        score, key = before[rank].score + graph.scores[arc], before[rank].key
        if score <= after[-1].score:
            break
        if edge != NO_EDGE and len(before) > 1:
            targets, option = lattice.targets, lattice.options[edge]
            start, stop = targets.offsets[option], targets.offsets[option + 1]
            key = extend_hash_over(key, targets.values, start, stop)
        place = _make_room(after, score, key)
        if place >= 0:
            way = after[place]
            way.score, way.key, way.arc, way.rank = score, key, arc, rank


@tight_kernel
def _trace_back(graph: Graph, ways: np.ndarray, node: int, rank: int, edges: np.ndarray) -> int:
    """Write the edges of a way in their order, and return their number."""
    count = 0
    while node:
        arc, rank = ways[node, rank].arc, ways[node, rank].rank
        edges[count], node = graph.edges[arc], graph.tails[arc]
        count += graph.edges[arc] != NO_EDGE
    for at in range(count // 2):
        edges[at], edges[count - 1 - at] = edges[count - 1 - at], edges[at]
    return count


@tight_kernel
def _fill_paths(graph: Graph, lattice: Lattice, ways: np.ndarray, paths: Paths) -> None:
    edges, bounds, path = paths.edges.values, paths.edges.offsets, 0
    for sentence in range(len(graph.offsets) - 1):
        first, stop = graph.offsets[sentence], graph.offsets[sentence + 1]
        final = int64(graph.heads[stop - 1] if first < stop else 0)
        for node in range(final + 1):
            for rank in range(ways.shape[1]):
                ways[node, rank].score = -np.inf if node or rank else 0.0
        ways[0, 0].key = EMPTY_HASH
        for arc in range(first, stop):
            _follow_arc(graph, lattice, ways, arc)
        for rank in range(ways.shape[1]):
            if ways[final, rank].score > -np.inf:
                count = _trace_back(graph, ways, final, rank, edges[bounds[path] :])
                paths.scores[path], bounds[path + 1] = ways[final, rank].score, bounds[path] + count
                path += 1
        paths.offsets[sentence + 1] = path


def best_paths(graph: Graph, lattice: Lattice, count: int = 1) -> Paths:
    """Up to `count` for each sentence. Of paths that write the same words, only the best counts."""
    ways, rows = np.empty((graph.heads.max(initial=0) + 1, count), _WAY), len(graph.offsets)
    edges, bounds = np.empty(len(graph.edges) * count, np.int32), np.zeros(rows * count, np.int64)
    scores, offsets = np.empty(rows * count), np.zeros(rows, np.int64)
    _fill_paths(graph, lattice, ways, Paths(Ragged(edges, bounds), scores, offsets))
    found = offsets[-1]
    return Paths(Ragged(edges[: bounds[found]], bounds[: found + 1]), scores[:found], offsets)


def join_sentences(graph: Graph, bounds: np.ndarray) -> Graph:
    """The graph in which the sentences between each two bounds follow each other as one."""
    passed = offsets_of(graph.heads[graph.offsets[1:] - 1])
    firsts = passed[:-1] - passed[bounds[owners_of(bounds)]]
    shifts = firsts.astype(np.int32)[owners_of(graph.offsets)]
    return graph._replace(
        tails=graph.tails + shifts, heads=graph.heads + shifts, offsets=graph.offsets[bounds]
    )


@tight_kernel
def _fill_posteriors(graph: Graph, mass: np.ndarray, shares: np.ndarray) -> None:
    """Forward-backward. The forward mass is a logarithm: a long line has over 1e308 close paths."""
    for sentence in range(len(graph.offsets) - 1):
        first, stop = graph.offsets[sentence], graph.offsets[sentence + 1]
        final = graph.heads[stop - 1] if first < stop else 0
        for node in range(final + 1):
            mass[node] = -np.inf if node else 0.0
        for arc in range(first, stop):
            head, shares[arc] = graph.heads[arc], mass[graph.tails[arc]] + graph.scores[arc]
            is_first = mass[head] == -np.inf
            mass[head] = shares[arc] if is_first else np.logaddexp(mass[head], shares[arc])
        for arc in range(first, stop):
            shares[arc] = math.exp(shares[arc] - mass[graph.heads[arc]])
        through = mass  # The forward mass is needed no more.
        for node in range(final + 1):
            through[node] = node == final
        for arc in range(stop - 1, first - 1, -1):
            shares[arc] *= through[graph.heads[arc]]
            through[graph.tails[arc]] += shares[arc]


def arc_posteriors(graph: Graph) -> np.ndarray:
    """The probability that a path takes each arc, where paths are weighed by exp(score)."""
    shares = np.empty(len(graph.edges))
    _fill_posteriors(graph, np.empty(graph.heads.max(initial=0) + 1), shares)
    return shares
