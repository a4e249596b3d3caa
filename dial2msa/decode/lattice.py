"""From a menu of options to the scored lattice that the search walks.

Token i of a segment starts at stop STRIDE * i. The stops just after it lie on a detour which has
written token i early, and has three, two or one of the tokens before it left to write.
"""

from typing import NamedTuple

import numpy as np

from dial2msa.core.ragged import Ragged
from dial2msa.core.ranking import reduce_rows
from dial2msa.decode.cues import edge_slots
from dial2msa.decode.layout import Layout
from dial2msa.decode.moves import MAX_MOVE, Moves
from dial2msa.decode.scorer import Scorer, find_leaders, sum_cues
from dial2msa.decode.search import LanguageModels, Lattice, word_scores
from dial2msa.decode.spans import Spans

STRIDE = MAX_MOVE + 1


class Edges(NamedTuple):
    lattice: Lattice
    starts: np.ndarray  # the first token of each edge
    lengths: np.ndarray
    moves: np.ndarray  # how many tokens early it is written
    rivals: np.ndarray  # (edges, 2) as `find_leaders` takes them
    slots: np.ndarray  # of its context


def _steps(spans: Spans, moves: Moves) -> np.ndarray:
    """Columns of from-stop, to-stop, span, distance moved and habit of moving, by to-stop."""
    (starts, lengths, _), (movers, distances, habits) = spans, moves
    detours = STRIDE * (movers + 1) - distances
    still, passed = np.zeros_like(starts), np.zeros_like(movers)
    steps = np.hstack(
        [
            [STRIDE * starts, STRIDE * (starts + lengths), np.arange(len(starts)), still, still],
            [
                STRIDE * (movers - distances),
                detours,
                movers,
                distances,
                habits,
            ],  # Span i is token i.
            [detours, detours + 1, movers - distances, passed, passed],
        ]
    )
    return steps[:, np.argsort(steps[1], kind="stable")]


def lay_edges(layout: Layout, chosen: Ragged, targets: Ragged, traits: np.ndarray | None) -> Edges:
    """The lattice of the chosen options of each unit. Without traits it has no moves or cues."""
    segments, may_drop, (starts, lengths, units), _, context = layout
    still = Moves(*np.zeros((len(Moves._fields), 0), np.int64))
    steps = _steps(layout.spans, still if traits is None else layout.moves)
    offered = chosen.take(units[steps[2]])
    owners = offered.owners()
    is_kept = (targets.lengths()[offered.values] > 0) | may_drop[starts[steps[2]]][owners]
    owners, options = owners[is_kept], offered.values[is_kept]
    from_stops, to_stops, spans, moves, habits = steps[:, owners]

    offsets = np.searchsorted(to_stops, STRIDE * segments, "right")
    bases = np.repeat(STRIDE * segments[:-1], np.diff(offsets))
    stops = np.array([from_stops - bases, to_stops - bases, options], np.int32)
    lattice = Lattice(stops[0], stops[1], stops[2], offsets, targets)
    in_place = np.flatnonzero((steps[1] - steps[0] == STRIDE) & (steps[3] == 0))
    rivals = np.zeros((len(starts), 2), np.int64)
    rivals[: len(may_drop)] = np.searchsorted(owners, in_place[:, None] + [0, 1])
    slots = np.empty((len(options), 0), np.int32)
    if traits is not None:
        slots = edge_slots(traits, context, options, spans, moves, habits)
    return Edges(lattice, starts[spans], lengths[spans], moves, rivals[spans], slots)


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
