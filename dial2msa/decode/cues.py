"""Sparse features. A cue pairs two hashed facts, and its weight lies in a slot of one table."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from dial2msa.arrays.hashing import combine
from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.vocabulary import hash_words
from dial2msa.decode.traits import CONTEXT_TRAITS, Context, Described, Traits, as_table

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
FIT_CUES = "before:earlier before:after"
MOVE_CUES = """
    distance:distance distance:habit distance:pair distance:place distance:marks distance:landing
    pair:passed pair:place pair:landing
"""


class _Fit(NamedTuple):
    """How well each neighbour meets what morphology asks of it."""

    before: np.ndarray
    earlier: np.ndarray
    after: np.ndarray


class _Move(NamedTuple):
    distance: np.ndarray
    habit: np.ndarray
    pair: np.ndarray
    passed: np.ndarray  # the class of the word before it in the source
    marks: np.ndarray  # of that word
    landing: np.ndarray  # the class of the word that it then follows
    place: np.ndarray


@cache
def _compile(cues: str, left: Any, right: Any) -> np.ndarray:
    """A row for each cue: its two facts, and three odd numbers to hash them by."""
    names = cues.split()
    facts = [
        (left._fields.index(a), right._fields.index(b))
        for a, b in (name.split(":") for name in names)
    ]
    factors = combine(hash_words(names)[:, None], np.arange(3)) | 1
    return np.column_stack([facts, factors]).astype(np.uint32)


@tight_kernel
def _fill_slots(
    left: np.ndarray, right: np.ndarray, rows: tuple, cues: np.ndarray, slots: np.ndarray
) -> None:
    """Multiply-shift hashing. `rows` are those of `left`, `right` and `slots`, and its column."""
    lefts, rights, places, column = rows
    for at in range(len(places)):
        one, other, out = left[lefts[at]], right[rights[at]], slots[places[at], column:]
        for cue in range(len(cues)):
            key = one[cues[cue, 0]] * cues[cue, 2] + other[cues[cue, 1]] * cues[cue, 3]
            out[cue] = np.uint32(key + cues[cue, 4]) >> (32 - SLOT_BITS)


def option_slots(traits: np.ndarray) -> np.ndarray:
    """(options, cues) int32, for a table of `Traits`."""
    cues, rows = _compile(OPTION_CUES, Traits, Traits), np.arange(len(traits))
    slots = np.empty((len(traits), len(cues)), np.int32)
    _fill_slots(traits, traits, (rows, rows, rows, 0), cues, slots)
    return slots


def for_context(traits: Described, rows: np.ndarray) -> Described:
    """Some rows, with only the traits that `edge_slots` reads."""
    return Described(traits.facts[rows, :CONTEXT_TRAITS], traits.marks.take(rows, axis=0))


def _fits(wanted: np.ndarray, found: np.ndarray) -> _Fit:
    wanted = wanted[:, [0, 0, 1]]
    return _Fit(*((wanted != 0) * (1 + (wanted & found != 0))).T)


def _moves(
    pairs: np.ndarray, context: np.ndarray, spans: np.ndarray, moves: np.ndarray, habits: np.ndarray
) -> _Move:
    mover, landing = Context(*context[spans].T), Context(*context[spans - moves].T)
    place = mover.place + 8 * (landing.place & 1)
    return _Move(
        moves, habits, pairs, mover.class_before, mover.marks_before, landing.class_before, place
    )


def edge_slots(
    traits: Described,
    context: Described,
    options: np.ndarray,
    spans: np.ndarray,
    moves: np.ndarray,
    habits: np.ndarray,
) -> np.ndarray:
    """(edges, cues) int32, for edges of these options and spans, some written `moves` early.

    A cue that does not apply has slot 0.
    """
    of_context = _compile(CONTEXT_CUES, Traits, Context)
    of_fits, of_moves = _compile(FIT_CUES, _Fit, _Fit), _compile(MOVE_CUES, _Move, _Move)
    slots = np.zeros((len(options), len(of_context) + len(of_fits) + len(of_moves)), np.int32)
    rows = options, spans, np.arange(len(options)), 0
    _fill_slots(traits.facts, context.facts, rows, of_context, slots)

    def fill(at: np.ndarray, facts: tuple[np.ndarray, ...], cues: np.ndarray, column: int) -> None:
        table, rows = as_table(facts), np.arange(len(at))
        _fill_slots(table, table, (rows, rows, at, column), cues, slots)

    at = np.flatnonzero((traits.marks[:, 0] | traits.marks[:, 1] != 0)[options])
    fill(at, _fits(traits.marks[options[at]], context.marks[spans[at]]), of_fits, len(of_context))
    at = np.flatnonzero(moves)
    pairs = traits.facts[options[at], Traits._fields.index("pair")]
    moved = _moves(pairs, context.facts, spans[at], moves[at], habits[at])
    fill(at, moved, of_moves, -len(of_moves))
    return slots
