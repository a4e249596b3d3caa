"""From each phrase's options to the scored lattice that the search walks.

Token i of a segment starts at stop STRIDE * i. The stops just after it lie on a detour which has
written token i early, and has three, two or one of the tokens before it left to write.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.ragged import Ragged, offsets_of, owners_of, row_ranges, take
from dial2msa.decode.features.changes import measure_changes
from dial2msa.decode.features.sparse import edge_slots
from dial2msa.decode.layout import Layout
from dial2msa.decode.moves import MAX_MOVE, Moves
from dial2msa.decode.options import Options
from dial2msa.decode.sequences import with_ending
from dial2msa.decode.settings import Settings
from dial2msa.decode.spans import Spans
from dial2msa.decode.tables import MAX_SOURCE_WORDS
from dial2msa.decode.weights import Weights, find_leaders, sum_sparse
from dial2msa.morphology.features import MARKS
from dial2msa.search.beam import Graph, LanguageModels, Lattice, search

STRIDE = MAX_MOVE + 1
_PARTICLES = MARKS["ma"] | MARKS["negation"] | MARKS["future_particle"]
_STRANDED_PRICE = np.float32(4)


class Edges(NamedTuple):
    lattice: Lattice
    spans: np.ndarray
    starts: np.ndarray  # the first token of each edge
    lengths: np.ndarray
    moves: np.ndarray  # how many tokens early it is written
    habits: np.ndarray  # as in `Moves`
    competitors: np.ndarray  # (edges, 2) as `find_leaders` takes them

    def sum_changed(self, options: Options, by_token: np.ndarray) -> np.ndarray:
        """The sum of a value, or of a row of values, over the words that each edge changes."""
        masks = options.changes[self.lattice.options] | (self.moves > 0)
        sums = np.zeros((len(masks), *by_token.shape[1:]), by_token.dtype)
        for step in range(MAX_SOURCE_WORDS):
            at = np.flatnonzero(masks & (1 << step) != 0)
            sums[at] += by_token.take(self.starts[at] + step, axis=0)
        return sums


class ScoredLattice(NamedTuple):
    edges: Edges
    slots: np.ndarray  # of each edge's sparse features
    scores: np.ndarray  # of each edge; -inf if it is closed
    search: Callable[[float], Graph]  # within a margin of the best


class _Steps(NamedTuple):
    """The ways from stop to stop. Span i is token i."""

    origins: np.ndarray
    ends: np.ndarray  # ascending
    spans: np.ndarray
    moves: np.ndarray
    habits: np.ndarray


def _steps(spans: Spans, moves: Moves) -> _Steps:
    (starts, lengths, _), (movers, distances, habits) = spans, moves
    detours, passed = STRIDE * (movers + 1) - distances, movers - distances
    still, unmoved = np.zeros_like(starts), np.zeros_like(movers)
    kinds = (
        (STRIDE * starts, STRIDE * (starts + lengths), np.arange(len(starts)), still, still),
        (STRIDE * passed, detours, movers, distances, habits),
        (detours, detours + 1, passed, unmoved, unmoved),
    )
    steps = _Steps(*map(np.concatenate, zip(*kinds, strict=True)))
    return take(steps, np.argsort(steps.ends, kind="stable"))


def lay_edges(layout: Layout, offsets: np.ndarray, targets: Ragged) -> Edges:
    """An edge for each target of each span. `offsets` say which targets each phrase has."""
    (starts, lengths, phrases), steps = layout.spans, _steps(layout.spans, layout.moves)
    offered = row_ranges(offsets, phrases[steps.spans])
    owners, may_drop = offered.owners(), layout.may_drop
    is_kept = (targets.lengths() > 0)[offered.values] | may_drop[starts[steps.spans]][owners]
    owners, options = owners[is_kept], offered.values[is_kept]
    firsts = offsets_of(np.bincount(owners, minlength=len(steps.ends)))

    bounds = np.searchsorted(steps.ends, STRIDE * layout.segments, "right")
    bases = STRIDE * layout.segments[owners_of(bounds)]
    origins, ends = ((each - bases).astype(np.int32)[owners] for each in steps[:2])
    lattice = Lattice(origins, ends, options.astype(np.int32), firsts[bounds], targets)
    in_place = np.flatnonzero((steps.ends - steps.origins == STRIDE) & (steps.moves == 0))
    competitors = np.zeros((len(starts), 2), np.int32)
    competitors[: len(may_drop)] = firsts[in_place[:, None] + np.arange(2)]
    spans, moves, habits = (column[owners] for column in steps[2:])
    return Edges(
        lattice, spans, starts[spans], lengths[spans], moves, habits, take(competitors, spans)
    )


def _behind_leaders(edges: Edges, scores: np.ndarray) -> np.ndarray:
    scores = np.append(scores, np.float32(0))
    return (scores - scores[find_leaders(edges.competitors, scores)])[:-1]


def _is_stranded(options: Options, layout: Layout, edges: Edges) -> np.ndarray:
    """The readings that lack their particle: جربو is يجربوا only in ما جربو."""
    wanted = options.attributes.marks[:, 0]
    wanted = (wanted * (wanted & ~_PARTICLES == 0))[edges.lattice.options]
    found = layout.context.marks[:, 0] | layout.context.marks[:, 1]
    return (wanted != 0) & (wanted & found[edges.spans] == 0)


def build_lattice(
    layout: Layout,
    of_phrases: Ragged,
    weights: Weights,
    models: LanguageModels,
    settings: Settings,
    margin: float,
    join: Callable[[Layout, Ragged, Edges, np.ndarray], tuple[Edges, np.ndarray]] | None = None,
) -> ScoredLattice:
    """Translating and tuning both search this. `of_phrases` has `Options` for each phrase.

    `join` lays the scored edges anew, as for rivals.
    """
    options: Options = of_phrases.values
    edges = lay_edges(layout, of_phrases.offsets, options.targets())
    rows, labels = edges.lattice.options, layout.labels
    described = rows, edges.spans, edges.moves, edges.habits
    slots = edge_slots(weights.seeds, options.attributes, layout.context, described)
    scores = options.scores[rows] + sum_sparse(weights, slots)
    scores = _behind_leaders(edges, scores - _STRANDED_PRICE * _is_stranded(options, layout, edges))
    prices = (measure_changes(labels) * weights.changes).sum(axis=1)
    scores += edges.sum_changed(options, np.where(labels.is_settled, -np.inf, prices))
    scores[_behind_leaders(edges, scores) < -margin] = -np.inf
    scores -= np.vecdot(options.unigrams, weights.lm)[rows]
    edges, scores = join(layout, of_phrases, edges, scores) if join else (edges, scores)
    models = models._replace(weights=weights.lm).reading(options.words.values.classes)
    if not settings.reverse:
        models = models._replace(sequence_rules=with_ending(options.sequence_rules))
    return ScoredLattice(
        edges, slots, scores, partial(search, edges.lattice, scores, models, settings.beam)
    )
