"""Sparse features. A cue pairs two hashed facts, and its weight lies in a slot of one table."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from dial2msa.core.hashing import extend_hash
from dial2msa.core.kernels import tight_kernel
from dial2msa.decode.traits import Context, Traits

SLOT_BITS = 20

OPTION_CUES = """
    target:target target:group pair:pair pair:group head:head start:group tail:tail tail:group
    start:tail rule:rule rule:group first_rewrite:first_rewrite second_rewrite:second_rewrite
    classes:classes first_class:last_class meaning:meaning meaning:group
"""
CONTEXT_CUES = """
    target:word_before target:word_after target:class_before target:class_after
    pair:class_before pair:class_after pair:marks_before pair:marks_after pair:place
    pair:classes_before pair:classes_after
    start:word_before start:marks_before start:marks_after tail:word_before tail:class_after
    rule:marks_before rule:marks_after rule:class_before meaning:class_after
    first_class:class_before first_class:word_before last_class:class_after last_class:class_before
"""
EDGE_CUES = """
    fit_before:fit_earlier fit_before:fit_after distance:distance distance:habit distance:pair
    distance:place distance:marks distance:landing pair:passed pair:place pair:landing
"""


class _EdgeFacts(NamedTuple):
    """How well morphology's wishes are met; and for an edge that moves, all about its move."""

    fit_before: np.ndarray
    fit_earlier: np.ndarray
    fit_after: np.ndarray
    distance: np.ndarray
    habit: np.ndarray
    pair: np.ndarray
    passed: np.ndarray  # the class of the word before it in the source
    marks: np.ndarray  # of that word
    landing: np.ndarray  # the class of the word that it then follows
    place: np.ndarray


@cache
def _columns(cues: str, left: Any, right: Any) -> np.ndarray:
    pairs = (cue.split(":") for cue in cues.split())
    return np.array([(left._fields.index(one), right._fields.index(other)) for one, other in pairs])


@tight_kernel
def _fill_slots(
    left: np.ndarray,
    right: np.ndarray,
    rows: np.ndarray,
    cues: np.ndarray,
    salt: int,
    slots: np.ndarray,
) -> None:
    for row in range(len(slots)):
        for cue in range(len(cues)):
            key = extend_hash(left[rows[0, row], cues[cue, 0]], salt + cue)
            key = extend_hash(key, right[rows[1, row], cues[cue, 1]])
            slots[row, cue] = key & (1 << SLOT_BITS) - 1


def _slots(
    left: np.ndarray, right: np.ndarray, rows: list[np.ndarray], cues: np.ndarray, salt: int
) -> np.ndarray:
    slots = np.empty((len(rows[0]), len(cues)), np.int32)
    _fill_slots(left, right, np.array(rows, np.int64), cues, salt << 40, slots)
    return slots


def as_table(facts: tuple[np.ndarray, ...]) -> np.ndarray:
    return np.stack(facts, axis=1, dtype=np.int64)


def option_slots(traits: np.ndarray) -> np.ndarray:
    """(options, cues) int32, for a table of `Traits`."""
    return _slots(
        traits, traits, [np.arange(len(traits))] * 2, _columns(OPTION_CUES, Traits, Traits), 1
    )


def _fit(wanted: np.ndarray, found: np.ndarray) -> np.ndarray:
    return (wanted != 0) * (1 + (wanted & found != 0))


def edge_slots(
    traits: np.ndarray,
    context: np.ndarray,
    options: np.ndarray,
    spans: np.ndarray,
    moves: np.ndarray,
    habits: np.ndarray,
) -> np.ndarray:
    """(edges, cues) int32, for edges of these options and spans, some written `moves` early."""
    own, around = Traits(*traits.T), Context(*context.T)
    wanted, at = own.wants_before[options], np.flatnonzero(moves)
    facts = np.zeros((len(options), len(_EdgeFacts._fields)), np.int64)
    edge = _EdgeFacts(*facts.T)
    edge.fit_before[:] = _fit(wanted, around.marks_before[spans])
    edge.fit_earlier[:] = _fit(wanted, around.marks_earlier[spans])
    edge.fit_after[:] = _fit(own.wants_after[options], around.marks_after[spans])
    mover, landing = spans[at], spans[at] - moves[at]
    edge.distance[at], edge.habit[at], edge.pair[at] = (
        moves[at],
        habits[at] + 1,
        own.pair[options[at]],
    )
    edge.passed[at], edge.marks[at] = around.class_before[mover] + 2, around.marks_before[mover] + 1
    edge.landing[at] = around.class_before[landing] + 2
    edge.place[at] = 1 + around.place[mover] + 8 * (around.place[landing] & 1)
    return np.hstack(
        [
            _slots(traits, context, [options, spans], _columns(CONTEXT_CUES, Traits, Context), 2),
            _slots(
                facts,
                facts,
                [np.arange(len(facts))] * 2,
                _columns(EDGE_CUES, _EdgeFacts, _EdgeFacts),
                3,
            ),
        ]
    )
