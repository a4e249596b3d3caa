"""Sparse features. A cue pairs two hashed facts, and its weight lies in a slot of one table."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from dial2msa.core.hashing import combine
from dial2msa.core.kernels import tight_kernel
from dial2msa.core.vocabulary import hash_words
from dial2msa.decode.traits import Context, Traits

SLOT_BITS = 20

OPTION_CUES = """
    target:target target:group pair:pair pair:group head:head start:group tail:tail tail:group
    start:tail rule:rule rule:group first_rewrite:first_rewrite second_rewrite:second_rewrite
    classes:classes first_class:last_class meaning:meaning meaning:group
    target:register pair:register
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


def _compile(cues: str, left: Any, right: Any, first_column: int = 0) -> np.ndarray:
    """A row for each cue: its two facts, three odd numbers to hash them by, and its column."""
    names = cues.split()
    facts = [
        (left._fields.index(a), right._fields.index(b))
        for a, b in (name.split(":") for name in names)
    ]
    factors = combine(hash_words(names)[:, None], np.arange(3)) | 1
    return np.column_stack([facts, factors, first_column + np.arange(len(names))])


@cache
def _tables() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    context = _compile(CONTEXT_CUES, Traits, Context)
    edge = _compile(EDGE_CUES, _EdgeFacts, _EdgeFacts, len(context))
    return _compile(OPTION_CUES, Traits, Traits), context, edge


@tight_kernel
def _fill_slots(
    left: np.ndarray, right: np.ndarray, rows: np.ndarray, cues: np.ndarray, slots: np.ndarray
) -> None:
    """Multiply-shift hashing, with numbers of its own for each cue."""
    for row in range(len(slots)):
        one, other = left[rows[0, row]], right[rows[1, row]]
        for cue in range(len(cues)):
            key = (
                one[np.uint8(cues[cue, 0])] * cues[cue, 2]
                + other[np.uint8(cues[cue, 1])] * cues[cue, 3]
            )
            slots[row, np.uint8(cues[cue, 5])] = np.uint64(key + cues[cue, 4]) >> np.uint64(
                64 - SLOT_BITS
            )


def as_table(facts: tuple[np.ndarray, ...]) -> np.ndarray:
    return np.stack(facts, axis=1, dtype=np.int64)


def option_slots(traits: np.ndarray) -> np.ndarray:
    """(options, cues) int32, for a table of `Traits`."""
    cues = _tables()[0]
    slots = np.empty((len(traits), len(cues)), np.int32)
    _fill_slots(traits, traits, np.tile(np.arange(len(traits)), (2, 1)), cues, slots)
    return slots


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
    _, of_context, of_edges = _tables()
    slots = np.empty((len(options), len(of_context) + len(of_edges)), np.int32)
    _fill_slots(traits, context, np.array([options, spans], np.int64), of_context, slots)
    _fill_slots(facts, facts, np.tile(np.arange(len(facts)), (2, 1)), of_edges, slots)
    return slots
