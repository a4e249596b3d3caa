"""The best distinct translations of each line."""

from typing import NamedTuple

from dial2msa.arrays.ragged import owners_of
from dial2msa.decode.decoding import Decoding
from dial2msa.search.paths import best_paths, join_sentences

_MARGIN = 8.0  # The search for the best alone keeps too few hypotheses.
_PATHS_PER_VERSION = 4  # The grammar pass writes alike the paths that differ only in inflection.


class Version(NamedTuple):
    msa: str
    score: float  # The model's, less that of the best; so 0 or under.


def best_versions(decoding: Decoding, best: list[str], count: int) -> list[list[Version]]:
    """Up to `count` for each line, starting with its `best` translation."""
    versions = [{text: 0.0} for text in best]
    if count > 1:
        graph = join_sentences(decoding.lattice.search(_MARGIN), decoding.line_segments())
        edges, scores, offsets = best_paths(
            graph, decoding.lattice.edges.lattice, _PATHS_PER_VERSION * count
        )
        rows = owners_of(offsets)
        pieces = decoding.pieces(edges, rows)[0]
        losses = (scores - scores[offsets[rows]]).round(3).tolist()
        texts = decoding.write(pieces).rows(pieces.offsets)
        for row, text, loss in zip(rows.tolist(), texts, losses, strict=True):
            versions[row].setdefault(text + decoding.source.line_ends[row], loss)
    return [list(map(Version._make, each.items()))[:count] for each in versions]
