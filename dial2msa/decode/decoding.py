"""A finished search through some lines, and the text of its paths."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dial2msa.arrays.ragged import Ragged, owners_of
from dial2msa.decode.labels import Labels
from dial2msa.decode.lattice import ScoredLattice
from dial2msa.decode.layout import Layout
from dial2msa.decode.model import Model
from dial2msa.decode.options import Options
from dial2msa.decode.orthography.spellings import KnownSpellings
from dial2msa.decode.output import Pieces, Written, spell_slots, write
from dial2msa.decode.revision import revise_slots, unrevised
from dial2msa.decode.source import Source
from dial2msa.dialects.identify import CLASSES
from dial2msa.search.beam import NO_EDGE, Graph
from dial2msa.search.paths import best_paths
from dial2msa.text.varieties import OTHER


@dataclass
class Decoding:
    model: Model
    spelling: KnownSpellings
    lines: Sequence[str]
    source: Source
    labels: Labels
    chances: np.ndarray  # (lines, CLASSES)
    layout: Layout
    options: Options
    lattice: ScoredLattice
    graph: Graph
    marks: np.ndarray | None  # of the source's types, for the grammar pass; None to do without it

    def dialects(self) -> list[str]:
        best = self.chances.argmax(axis=1)
        return [(*CLASSES, OTHER)[each] for each in np.where(self.source.is_other, -1, best)]

    def line_segments(self) -> np.ndarray:
        """The bounds of each line's segments."""
        return np.searchsorted(self.layout.segments, self.layout.source.lines.offsets)

    @cached_property
    def best(self) -> tuple[Pieces, np.ndarray, Written]:
        """The pieces of each line's best path, the edge of each, and their words."""
        paths = best_paths(self.graph, self.lattice.edges.lattice).edges
        by_line = Ragged(paths.values, paths.offsets[self.line_segments()])
        pieces, edges = self.pieces(by_line, np.arange(len(self.lines)))
        written = self.write(pieces)
        (starts, lengths, targets, offsets), at = pieces, written.order
        return Pieces(starts[at], lengths[at], targets.take(at), offsets), edges[at], written

    def are_whole(self, edges: np.ndarray) -> np.ndarray:
        """Whether each translates all of its tokens. One for a part of a rival may not."""
        return np.ones(len(edges), bool)

    def edge_pieces(self, paths: Ragged) -> Pieces:
        edges, (at, offsets) = self.lattice.edges, paths
        targets = edges.lattice.targets.take(edges.lattice.options[at])
        return Pieces(self.layout.searched[edges.starts[at]], edges.lengths[at], targets, offsets)

    def pieces(self, paths: Ragged, lines: np.ndarray) -> tuple[Pieces, np.ndarray]:
        """The pieces of paths through these lines, and the edge of each.

        The words that were not searched are copied, and have NO_EDGE.
        """
        tokens, found = self.source.lines, self.edge_pieces(paths)
        left = np.delete(np.arange(len(tokens.values)), self.layout.searched)
        left, left_offsets = Ragged(left, np.searchsorted(left, tokens.offsets)).take(lines)
        copies = Ragged(self.source.ids[tokens.values[left]], np.arange(len(left) + 1))
        homes = self.layout.searched[self.lattice.edges.starts[paths.values]]  # Not a rival's own.
        places = np.sort(paths.owners() * len(tokens.values) + homes, kind="stable")
        places = np.append(places, owners_of(left_offsets) * len(tokens.values) + left)
        order = np.argsort(places, kind="stable")
        starts, edges = (
            np.append(found.starts, left)[order],
            np.append(paths.values, np.full(len(left), NO_EDGE))[order],
        )
        lengths = np.append(found.lengths, np.ones_like(left))[order]
        targets, offsets = Ragged.concatenate([found.targets, copies]), paths.offsets + left_offsets
        return Pieces(starts, lengths, targets.take(order), offsets), edges

    def write(self, pieces: Pieces, are_lines: bool = True) -> Written:
        """Only whole lines go through the grammar pass."""
        source, labels, model = self.source, self.labels, self.model
        slots = spell_slots(source, labels, pieces, model.tables.words, self.spelling, self.marks)
        if self.marks is None or not are_lines:
            return write(source, labels, slots, unrevised(slots))
        return write(source, labels, slots, revise_slots(source, labels, self.marks, slots))

    def texts(self) -> list[str]:
        """The best translation of each line."""
        pieces, _, written = self.best
        return list(map(str.__add__, written.rows(pieces.offsets), self.source.line_ends))
