"""From a menu of options to the scored lattice that the search walks.

Token i of a segment starts at stop STRIDE * i. The stops just after it lie on a detour which has
written token i early, and has three, two or one of the tokens before it left to write.
"""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.ragged import Ragged, offsets_of, owners_of, take
from dial2msa.arrays.ranking import reduce_rows
from dial2msa.decode.cues import edge_slots
from dial2msa.decode.layout import Layout
from dial2msa.decode.moves import MAX_MOVE, Moves
from dial2msa.decode.scorer import Scorer, find_leaders, sum_cues
from dial2msa.decode.spans import Spans
from dial2msa.decode.traits import Described
from dial2msa.search.beam import LanguageModels, Lattice, word_scores

STRIDE = MAX_MOVE + 1


class Edges(NamedTuple):
    lattice: Lattice
    starts: np.ndarray  # the first token of each edge
    lengths: np.ndarray
    moves: np.ndarray  # how many tokens early it is written
    rivals: np.ndarray  # (edges, 2) as `find_leaders` takes them
    slots: np.ndarray  # of its context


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


def lay_edges(layout: Layout, chosen: Ragged, targets: Ragged, traits: Described | None) -> Edges:
    """The lattice of the chosen options of each unit. Without traits it has no moves or cues."""
    segments, may_drop, (starts, lengths, units), _, context = layout
    still = Moves(*np.zeros((len(Moves._fields), 0), np.int64))
    steps = _steps(layout.spans, still if traits is None else layout.moves)
    offered = chosen.take(units[steps.spans])
    owners = offered.owners()
    is_kept = (targets.lengths() > 0)[offered.values] | may_drop[starts[steps.spans]][owners]
    owners, options = owners[is_kept], offered.values[is_kept]
    firsts = offsets_of(np.bincount(owners, minlength=len(steps.ends)))

    bounds = np.searchsorted(steps.ends, STRIDE * segments, "right")
    bases = STRIDE * segments[owners_of(bounds)]
    origins, ends = ((each - bases).astype(np.int32)[owners] for each in steps[:2])
    lattice = Lattice(origins, ends, options.astype(np.int32), firsts[bounds], targets)
    in_place = np.flatnonzero((steps.ends - steps.origins == STRIDE) & (steps.moves == 0))
    rivals = np.zeros((len(starts), 2), np.int32)
    rivals[: len(may_drop)] = firsts[in_place[:, None] + np.arange(2)]
    spans, moves = steps.spans[owners], steps.moves[owners]
    slots = np.empty((len(options), 0), np.int32)
    if traits is not None:
        slots = edge_slots(traits, context, options, spans, moves, steps.habits[owners])
    return Edges(lattice, starts[spans], lengths[spans], moves, take(rivals, spans), slots)


def unigram_scores(models: LanguageModels, targets: Ragged) -> np.ndarray:
    """What each model gives each target with no history, as (targets, models).

    The scorer already knows how common words are. So these are taken off the edges, and the
    language models only say how well the words fit together.
    """
    scores = word_scores(models, targets.values)
    return reduce_rows(np.add, Ragged(scores, targets.offsets))


def score_edges(edges: Edges, scorer: Scorer, of_options: np.ndarray, margin: float) -> np.ndarray:
    """The float32 score of each edge in its context; -inf if it is far behind its rivals."""
    scores = of_options[edges.lattice.options] + sum_cues(scorer, edges.slots)
    scores = np.append(scores, np.float32(0))
    scores -= scores[find_leaders(edges.rivals, scores)]
    scores[scores < -margin] = -np.inf
    return scores[:-1]
