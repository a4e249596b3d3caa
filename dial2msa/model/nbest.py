"""The best distinct translations of each line."""

import heapq
from itertools import islice
from typing import NamedTuple

from dial2msa.core.ragged import Ragged
from dial2msa.decode.paths import ranked_paths
from dial2msa.model.decoding import Decoding

_PATHS_PER_VERSION = 30  # Many paths cut the same words into different phrases.
_MAX_VARIED_SEGMENTS = 20  # In a longer line, the rest keep their best path.


class Version(NamedTuple):
    msa: str
    score: float  # The model's, less that of the best; so 0 or under.


def _segment_paths(decoding: Decoding, segment: int, count: int) -> list[tuple[float, list[int]]]:
    """The loss and edges of the best paths that write different words."""
    lattice, best = decoding.edges.lattice, None
    found: dict[tuple[int, ...], tuple[float, list[int]]] = {}
    for score, edges in islice(ranked_paths(decoding.graph, segment), _PATHS_PER_VERSION * count):
        best = score if best is None else best
        words = tuple(
            word for edge in edges for word in lattice.targets.row(lattice.options[edge]).tolist()
        )
        found.setdefault(words, (best - score, edges))
        if len(found) == count:
            break
    return list(found.values())


def _line_paths(decoding: Decoding, row: int, count: int) -> list[tuple[float, list[int]]]:
    paths: list[tuple[float, list[int]]] = [(0.0, [])]
    for number, segment in enumerate(range(*decoding.line_segments[row : row + 2])):
        more = _segment_paths(decoding, segment, count if number < _MAX_VARIED_SEGMENTS else 1)
        if len(more) == 1:
            for _, edges in paths:
                edges += more[0][1]
            continue
        sums = ((loss + extra, head, tail) for loss, head in paths for extra, tail in more)
        paths = [
            (loss, head + tail)
            for loss, head, tail in heapq.nsmallest(count, sums, key=lambda each: each[0])
        ]
    return paths


def best_versions(decoding: Decoding, best: list[str], count: int) -> list[list[Version]]:
    """Up to `count` for each line, starting with its `best` translation."""
    versions = [{text: 0.0} for text in best]
    rows = [row for row, is_msa in enumerate(decoding.is_msa) if count > 1 and not is_msa]
    if found := [(row, *path) for row in rows for path in _line_paths(decoding, row, count)]:
        pieces = decoding.pieces(Ragged.from_rows([edges for _, _, edges in found]))[0]
        for (row, loss, _), text in zip(
            found, decoding.write(pieces).rows(pieces.offsets), strict=True
        ):
            versions[row].setdefault(text + decoding.source.line_ends[row], round(-loss, 3))
    return [list(map(Version._make, islice(each.items(), count))) for each in versions]
