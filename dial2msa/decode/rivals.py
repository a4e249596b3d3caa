"""Other readings of a line's words, such as the spellings of Arabizi, as edges of its lattice.

Each rival is read amid its neighbours, as one more line of the batch, and so gets its tokens,
phrases and features as any text does. Its edges are then laid over the words that it replaces.
The features of the other edges still see the words of the line beside them.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, combine
from dial2msa.arrays.ragged import Ragged, offsets_of, owners_of, ranges, take
from dial2msa.decode.constraints.wording import FREE
from dial2msa.decode.decoding import Decoding
from dial2msa.decode.labels import Labels
from dial2msa.decode.lattice import STRIDE, Edges
from dial2msa.decode.layout import Layout
from dial2msa.decode.options import Options
from dial2msa.decode.output import Pieces, Written
from dial2msa.decode.revision import MSA_ODDS
from dial2msa.decode.source import Source, Tokens
from dial2msa.decode.tables import MAX_SOURCE_WORDS
from dial2msa.search.beam import NO_EDGE

_WORD = re.compile("[\u0621-\u064a]+")
_NEIGHBOURS = MAX_SOURCE_WORDS + 1
# The weights of a rival's own odds, and of how much better its words translate out of context.
_ODDS, _TRANSLATION = 3.0, 0.45


class Rival(NamedTuple):
    """lines[row][start:stop], which are whole words, may be `text` instead."""

    row: int
    start: int
    stop: int
    text: str
    odds: float  # natural logarithm


def _find(places: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    at = np.searchsorted(places, wanted)
    return np.where(np.append(places, MISSING)[at] == wanted, at, MISSING)


def _translation_scores(layout: Layout, of_phrases: Ragged) -> np.ndarray:
    """Running sums, over the tokens, of the score of each one's best option."""
    options: Options = of_phrases.values
    best = np.maximum.reduceat(np.append(options.scores, -np.inf), of_phrases.offsets[:-1])
    return np.append(0, best[layout.spans.phrases[: len(layout.searched)]].cumsum(dtype=float))


class Excerpts:
    """The lines of a batch, and after them a line for each rival."""

    def __init__(self, lines: Sequence[str], rivals: Sequence[Rival]) -> None:
        self.rivals, self.count, self.lines = rivals, len(lines), list(lines)
        rows = {rival.row for rival in rivals}
        words = {row: [word.start() for word in _WORD.finditer(lines[row])] for row in rows}
        table = []
        for row, start, stop, text, _ in rivals:
            line, starts = lines[row], words[row]
            first = bisect_left(starts, start) - _NEIGHBOURS
            last = bisect_left(starts, stop) + _NEIGHBOURS
            low, high = (
                starts[first] if first > 0 else 0,
                starts[last] if last < len(starts) else None,
            )
            self.lines.append(line[low:start] + text + line[stop:high])
            table.append((row, start, stop, start - low, start - low + len(text)))
        self._table = np.array(table).T
        self.is_whole = np.zeros(0, bool)  # Of each edge, once they are joined.

    def _characters(self, source: Source) -> tuple[np.ndarray, np.ndarray]:
        """(2, rivals) starts and stops in the passage: of what each replaces, and of itself."""
        bases, table = source.passage.lines, self._table
        return bases[table[0]] + table[1:3], bases[self.count : -1] + table[3:]

    def _tokens(self, source: Source) -> list[np.ndarray]:
        """The same in tokens."""
        starts, stops = source.tokens.starts, source.tokens.stops
        return [
            np.array([np.searchsorted(stops, low, "right"), np.searchsorted(starts, high)])
            for low, high in self._characters(source)
        ]

    def _at_home(self, source: Source, places: np.ndarray) -> np.ndarray:
        """A place of each token, as one in its own line. Inside a rival there is none."""
        (old, new), rivals = self._characters(source), source.lines.owners() - self.count
        at = np.flatnonzero(rivals >= 0)
        old, new, own, homes = old[:, rivals[at]], new[:, rivals[at]], places[at], places.copy()
        homes[at] = np.select([own <= new[0], own >= new[1]], list(own + old - new), -2)
        return homes

    def relabel(self, source: Source, labels: Labels) -> Labels:
        """A rival has the dialect of its line. Neither it nor what it replaces is settled."""
        rows = np.append(np.arange(self.count), self._table[0])[source.lines.owners()]
        firsts = source.lines.offsets[rows].clip(max=len(rows) - 1)
        is_settled = labels.is_settled.copy()
        is_settled[ranges(*np.hstack(self._tokens(source))).values] = False
        groups, domains = labels.groups[firsts], labels.domains[firsts]
        return labels._replace(groups=groups, domains=domains, is_settled=is_settled)

    def in_place(self, source: Source) -> tuple[Tokens, np.ndarray]:
        """The tokens with their places in their own lines, and the place by which each sorts."""
        tokens, rivals = source.tokens, (source.lines.owners() - self.count).clip(min=0)
        gap_starts, starts, stops = (
            self._at_home(source, each) for each in (tokens.gap_starts, tokens.starts, tokens.stops)
        )
        is_inside = starts < 0
        order = np.where(is_inside, self._characters(source)[0][0, rivals], starts)
        gap_starts[is_inside], starts[is_inside] = (
            tokens.gap_starts[is_inside],
            tokens.starts[is_inside],
        )
        stops = np.where(stops < 0, starts, stops)
        return tokens._replace(gap_starts=gap_starts, starts=starts, stops=stops), order

    def join(
        self, layout: Layout, of_phrases: Ragged, edges: Edges, scores: np.ndarray
    ) -> tuple[Edges, np.ndarray]:
        """The lattice of the lines alone. An edge starts at a line's token; its span may not."""
        source, tokens, lattice = layout.source, layout.source.tokens, edges.lattice
        size, (old, new) = source.lines.offsets[self.count], self._tokens(source)
        segments = np.append(owners_of(layout.segments), MISSING)
        # The line's token that starts where each one does, and the one that stops there.
        firsts, lasts = (
            np.append(_find(places[:size], self._at_home(source, places)), MISSING)
            for places in (tokens.gap_starts, tokens.stops)
        )
        # A term, name or quantity has one translation, and takes no part.
        fixed = offsets_of(tokens.kinds != FREE)
        fits = (firsts[new[0]] == old[0]) & (lasts[new[1] - 1] == old[1] - 1)
        for low, high in (old, new):
            fits &= (low < high) & (fixed[low] == fixed[high])
            fits &= segments[low] == segments[high - 1]

        starts, stops = edges.starts, edges.starts + edges.lengths
        is_own, rivals = starts < size, (source.lines.owners()[starts] - self.count).clip(min=0)
        (host, host_stop), (low, high) = old[:, rivals], new[:, rivals]
        opens, closes = is_own | (starts <= low), is_own | (stops >= high)
        homes = np.where(opens, firsts[starts], host)
        home_stops = np.where(closes, lasts[stops - 1] + 1, host_stop)
        shifts = STRIDE * layout.segments[segments[starts]]
        origins = lattice.starts + shifts + STRIDE * (homes - starts)
        ends = lattice.ends + shifts + STRIDE * (home_stops - stops)
        # A word moves, or is passed, only where the one that it replaces may.
        steps = combine(homes, home_stops, origins, ends)
        is_straight = (origins % STRIDE == 0) & (ends % STRIDE == 0)
        is_kept = is_straight | (opens & closes & np.isin(steps, steps[is_own]))
        is_kept &= fits[rivals] & (starts < high) & (stops > low) & (homes >= 0) & (home_stops > 0)
        is_kept &= segments[homes] == segments[home_stops - 1]

        # The stops inside a rival of several tokens come just after the one where it starts.
        room, at = len(segments) + 1, np.flatnonzero(is_own | is_kept)
        origins = np.where(opens, origins * room, STRIDE * host * room + starts)
        ends = np.where(closes, ends * room, STRIDE * host * room + stops)
        at = at[np.argsort(ends[at], kind="stable")]
        places, owners = np.union1d(0, ends[at]), segments[homes[at]]
        bases = np.searchsorted(places, STRIDE * room * layout.segments[owners])
        origins, ends = (np.searchsorted(places, x[at]) - bases for x in (origins, ends))
        offsets = offsets_of(np.bincount(owners))
        origins, ends = origins.astype(np.int32), ends.astype(np.int32)
        lattice = lattice._replace(
            starts=origins, ends=ends, options=lattice.options[at], offsets=offsets
        )

        sums = _translation_scores(layout, of_phrases)
        gains = (sums[new[1]] - sums[new[0]]) - (sums[old[1]] - sums[old[0]])
        prices = _ODDS * np.array([rival.odds for rival in self.rivals]) + _TRANSLATION * gains
        scores = scores + (prices[rivals] * (opens & ~is_own)).astype(np.float32)
        # Where a rival has as many tokens as it replaces, each stands for its own.
        is_even = ~is_own & (high - low == host_stop - host)
        homes = np.where(is_even & ~opens, host + starts - low, homes)
        home_stops = np.where(is_even & ~closes, host + stops - low, home_stops)
        self.is_whole = (is_even | (opens & closes))[at]
        edges = edges._replace(starts=homes, lengths=home_stops - homes)
        return Edges(lattice, *(column[at] for column in edges[1:])), scores[at]


@dataclass
class RivalDecoding(Decoding):
    excerpts: Excerpts

    def line_segments(self) -> np.ndarray:
        return super().line_segments()[: len(self.lines) + 1]

    def are_whole(self, edges: np.ndarray) -> np.ndarray:
        return self.excerpts.is_whole[edges]

    def edge_pieces(self, paths: Ragged) -> Pieces:
        """With the tokens that were translated, which may be a rival's."""
        spans = take(self.layout.spans, self.lattice.edges.spans[paths.values])
        starts = self.layout.searched[spans.starts]
        return super().edge_pieces(paths)._replace(starts=starts, lengths=spans.lengths)

    def write(self, pieces: Pieces, are_lines: bool = True) -> Written:
        """Each row is written as if its line had held the rivals that it takes."""
        placed, places = self.excerpts.in_place(self.source)
        order = np.lexsort((pieces.starts, places[pieces.starts], owners_of(pieces.offsets)))
        tokens, bounds = ranges(pieces.starts[order], (pieces.starts + pieces.lengths)[order])
        lines = Ragged(self.source.lines.values[tokens], bounds[pieces.offsets])
        source = self.source._replace(lines=lines, tokens=take(placed, tokens))
        labels = take(self.labels, tokens)
        # A word of formal prose is copied from its place, where a rival does not stand.
        is_rival = tokens >= self.source.lines.offsets[len(self.lines)]
        labels.msa_odds[is_rival] = np.minimum(labels.msa_odds[is_rival], MSA_ODDS)
        view = replace(self, source=source, labels=labels)
        return Decoding.write(view, pieces._replace(starts=bounds[np.argsort(order)]), are_lines)

    @cached_property
    def best(self) -> tuple[Pieces, np.ndarray, Written]:
        """The pieces name the tokens of the lines."""
        pieces, edges, written = super().best
        is_searched = edges != NO_EDGE
        homes = super().edge_pieces(Ragged(edges[is_searched], pieces.offsets))
        pieces.starts[is_searched], pieces.lengths[is_searched] = homes.starts, homes.lengths
        return pieces, edges, written

    def taken(self) -> list[Rival]:
        """The rivals on the best paths."""
        edges = self.best[1]
        tokens = self.edge_pieces(Ragged(edges[edges != NO_EDGE], np.zeros(1))).starts
        rows = np.unique(self.source.lines.owners()[tokens]) - len(self.lines)
        return [self.excerpts.rivals[row] for row in rows[rows >= 0].tolist()]
