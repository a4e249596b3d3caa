"""What a search graph says of its best paths' pieces: how sure each is, and what else fits."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import combine, number_keys
from dial2msa.arrays.ragged import Ragged, ranges, row_ranges, take
from dial2msa.arrays.ranking import group_by, reduce_rows, top_in_rows
from dial2msa.decode.decoding import Decoding
from dial2msa.decode.tables import MAX_SOURCE_WORDS
from dial2msa.search.paths import arc_posteriors
from dial2msa.text.passage import slices

MAX_ALTERNATIVES = 4
_LEAST_CHANCE, _LEAST_ALTERNATIVE_CHANCE = 1e-4, 0.005


class Alternative(NamedTuple):
    msa: str
    probability: float


class _Choices(NamedTuple):
    """Options for spans, wherever they are written."""

    starts: np.ndarray
    lengths: np.ndarray
    options: np.ndarray


class Posteriors:
    def __init__(self, decoding: Decoding, chosen: np.ndarray) -> None:
        """`chosen` are edges of the decoding."""
        edges, graph = decoding.lattice.edges, decoding.graph
        chances = np.bincount(graph.edges + 1, arc_posteriors(graph), len(edges.starts) + 1)[1:]
        every = _Choices(
            decoding.layout.searched[edges.starts], edges.lengths, edges.lattice.options
        )
        live = np.flatnonzero(chances > _LEAST_CHANCE)
        live = live[np.argsort(edges.starts[live], kind="stable")]
        numbers, firsts = number_keys(combine(*take(every, live)))
        choices, own = take(every, live[firsts]), take(every, chosen)

        window = [own.starts - MAX_SOURCE_WORDS + 1, own.starts + own.lengths]
        near = ranges(*np.searchsorted(choices.starts, window))
        overlaps = (choices.starts + choices.lengths)[near.values] > own.starts[near.owners()]
        # A row for each piece and each choice that shares a source word with it.
        self._pieces, rows = near.owners()[overlaps], near.values[overlaps]
        self._choices, self._chances = (
            take(choices, rows),
            np.bincount(numbers, chances[live])[rows],
        )
        self._decoding, self._own, self._edges = decoding, own, live[firsts][rows]
        self._compare = decoding.are_whole(self._edges) & decoding.are_whole(chosen)[self._pieces]

    def confidences(self) -> list[float]:
        """The chance that a piece's least sure word is written for its span, however cut."""
        targets, count = self._decoding.lattice.edges.lattice.targets, len(self._own.starts)
        words = targets.take(self._own.options)
        wanted = row_ranges(words.offsets, self._pieces)
        rows = wanted.owners()
        written = targets.take(self._choices.options[rows])
        is_same = written.values == words.values[wanted.values][written.owners()]
        has_word = reduce_rows(np.maximum, written._replace(values=is_same))
        sums = np.bincount(wanted.values, self._chances[rows] * has_word, len(words.values))
        is_own = self._same_span() & (self._choices.options == self._own.options[self._pieces])
        of_own = np.bincount(self._pieces, self._chances * is_own, count)
        least = np.where(
            words.lengths(), reduce_rows(np.minimum, words._replace(values=sums)), of_own
        )
        return np.minimum(least, 1).round(3).tolist()

    def _same_span(self) -> np.ndarray:
        own = take(self._own, self._pieces)
        return (self._choices.starts == own.starts) & (self._choices.lengths == own.lengths)

    def alternatives(self) -> list[list[Alternative]]:
        is_other = self._same_span() & (self._choices.options != self._own.options[self._pieces])
        at = np.flatnonzero(is_other & self._compare & (self._chances >= _LEAST_ALTERNATIVE_CHANCE))
        offsets = group_by(self._pieces[at], len(self._own.starts)).offsets
        top, offsets = top_in_rows(Ragged(self._chances[at], offsets), MAX_ALTERNATIVES)
        pieces = self._decoding.edge_pieces(Ragged(self._edges[at[top]], np.arange(len(top) + 1)))
        written = self._decoding.write(pieces, are_lines=False)
        texts = slices(written.text, written.starts, written.bounds[1:])
        found = list(map(Alternative, texts, self._chances[at[top]].round(3).tolist()))
        return slices(found, offsets[:-1], offsets[1:])
