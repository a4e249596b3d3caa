"""Sparse features. A template pairs two attributes, and each pair of values has a hashed slot.

To add one, name it in a list below; `attributes.py` defines what the names mean.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from dial2msa.arrays.hashing import combine
from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.ragged import take
from dial2msa.arrays.vocabulary import hash_words
from dial2msa.decode.features.attributes import Attributes, Context, OptionAttributes, as_table

SLOT_BITS = 20  # As in format 1, whose weights carry over.

_OF_OPTIONS = """
    target:target target:group pair:pair pair:group head:head start:group tail:tail tail:group
    start:tail rule:rule rule:group classes:classes first_class:last_class
    meaning:meaning meaning:group target:domain pair:domain
"""
_IN_CONTEXT = """
    target:word_before target:word_after target:class_before target:class_after
    pair:class_before pair:class_after pair:marks_before pair:marks_after pair:place
    pair:classes_before pair:classes_after pair:spelling
    start:word_before start:marks_before start:marks_after tail:word_before tail:class_after
    rule:marks_before rule:marks_after rule:class_before meaning:class_after
    first_class:class_before first_class:word_before last_class:class_after last_class:class_before
    pair:pos_before pair:pos_after pair:pos_around first_class:pos_before last_class:pos_after
    rule:pos_before rule:pos_after rule:person start:person
"""
_OF_FITS = "before:earlier before:after"
_OF_MOVES = """
    distance:distance distance:habit distance:moved distance:place distance:marks distance:landing
    moved:passed moved:place moved:landing
"""
TEMPLATES = (_OF_OPTIONS + _IN_CONTEXT + _OF_FITS + _OF_MOVES).split()


class _Fit(NamedTuple):
    """How well each neighbour meets what morphology asks of it."""

    before: np.ndarray
    earlier: np.ndarray
    after: np.ndarray


class _Move(NamedTuple):
    distance: np.ndarray
    habit: np.ndarray
    moved: np.ndarray  # the source and the target
    passed: np.ndarray  # the class of the word before it in the source
    marks: np.ndarray  # of that word
    landing: np.ndarray  # the class of the word that it then follows
    place: np.ndarray


def seeds_of(templates: list[str]) -> np.ndarray:
    """Three odd numbers for each template, to hash its two values by."""
    return (combine(hash_words(templates)[:, None], np.arange(3)) | 1).astype(np.uint32)


@cache
def _columns(templates: str, left: Any, right: Any) -> np.ndarray:
    """A row for each template: the columns of its two attributes, and its own number."""
    pairs = ((name, *name.split(":")) for name in templates.split())
    rows = [
        (left._fields.index(a), right._fields.index(b), TEMPLATES.index(n)) for n, a, b in pairs
    ]
    return np.array(rows, np.uint32)


def _compile(seeds: np.ndarray, templates: str, left: Any, right: Any) -> np.ndarray:
    columns = _columns(templates, left, right)
    return np.hstack([columns[:, :2], seeds[columns[:, 2]]])


@tight_kernel
def _fill_slots(
    left: np.ndarray, right: np.ndarray, rows: tuple, templates: np.ndarray, slots: np.ndarray
) -> None:
    """Multiply-shift hashing. `rows` are those of `left`, `right` and `slots`, and its column."""
    lefts, rights, places, column = rows
    for at in range(len(places)):
        one, other, out = left[lefts[at]], right[rights[at]], slots[places[at], column:]
        for k in range(len(templates)):
            key = one[templates[k, 0]] * templates[k, 2] + other[templates[k, 1]] * templates[k, 3]
            out[k] = np.uint32(key + templates[k, 4]) >> (32 - SLOT_BITS)


def option_slots(seeds: np.ndarray, options: Attributes) -> np.ndarray:
    """(options, templates) int32."""
    templates = _compile(seeds, _OF_OPTIONS, OptionAttributes, OptionAttributes)
    table, rows = options.table, np.arange(len(options.table))
    slots = np.empty((len(table), len(templates)), np.int32)
    _fill_slots(table, table, (rows, rows, rows, 0), templates, slots)
    return slots


def _fits(wanted: np.ndarray, found: np.ndarray) -> _Fit:
    wanted = wanted[:, [0, 0, 1]]
    return _Fit(*((wanted != 0) * (1 + (wanted & found != 0))).T)


def _moves(
    pairs: np.ndarray, context: np.ndarray, spans: np.ndarray, moves: np.ndarray, habits: np.ndarray
) -> _Move:
    mover, landing = (Context(*take(context, each).T) for each in (spans, spans - moves))
    place = mover.place + 8 * (landing.place & 1)
    return _Move(
        moves, habits, pairs, mover.class_before, mover.marks_before, landing.class_before, place
    )


def edge_slots(
    seeds: np.ndarray, of_options: Attributes, context: Attributes, edges: tuple[np.ndarray, ...]
) -> np.ndarray:
    """(edges, templates) int32, given each edge's option, span, move and habit of moving.

    A template that does not apply has slot 0.
    """
    options, spans, moves, habits = edges
    in_context = _compile(seeds, _IN_CONTEXT, OptionAttributes, Context)
    of_fits, of_moves = (
        _compile(seeds, _OF_FITS, _Fit, _Fit),
        _compile(seeds, _OF_MOVES, _Move, _Move),
    )
    slots = np.zeros((len(options), len(in_context) + len(of_fits) + len(of_moves)), np.int32)
    rows = options, spans, np.arange(len(options)), 0
    _fill_slots(of_options.table, context.table, rows, in_context, slots)

    def fill(at: np.ndarray, values: tuple, templates: np.ndarray, column: int) -> None:
        table, rows = as_table(values), np.arange(len(at))
        _fill_slots(table, table, (rows, rows, at, column), templates, slots)

    wants = of_options.marks
    if len(at := np.flatnonzero((wants[:, 0] | wants[:, 1] != 0)[options])):
        fits = _fits(take(wants, options[at]), take(context.marks, spans[at]))
        fill(at, fits, of_fits, len(in_context))
    if not len(at := np.flatnonzero(moves != 0)):
        return slots
    pairs = of_options.table[options[at], OptionAttributes._fields.index("pair")]
    fill(
        at, _moves(pairs, context.table, spans[at], moves[at], habits[at]), of_moves, -len(of_moves)
    )
    return slots
