"""Sparse features. A cue pairs two hashed facts, and its weight lies in a slot of one table."""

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


def _columns(cues: str, right: tuple[str, ...]) -> np.ndarray:
    pairs = (cue.split(":") for cue in cues.split())
    return np.array([(Traits._fields.index(one), right.index(other)) for one, other in pairs])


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
        traits, traits, [np.arange(len(traits))] * 2, _columns(OPTION_CUES, Traits._fields), 1
    )


def edge_slots(
    traits: np.ndarray,
    context: np.ndarray,
    options: np.ndarray,
    spans: np.ndarray,
    is_moved: np.ndarray,
) -> np.ndarray:
    """(edges, cues) int32, for edges of these options and spans, some written a word early."""
    own, around = Traits(*traits.T), Context(*context.T)

    def fit(wanted: np.ndarray, found: np.ndarray) -> np.ndarray:
        return (wanted != 0) * (1 + (wanted & found != 0))

    wanted = own.wants_before[options]
    before, earlier = (
        fit(wanted, around.marks_before[spans]),
        fit(wanted, around.marks_earlier[spans]),
    )
    after = fit(own.wants_after[options], around.marks_after[spans])
    moves = (
        own.pair[options],
        around.marks_before[spans] + 1,
        around.class_before[spans] + 2,
        around.place[spans] + 1,
    )
    facts = as_table((before, earlier, after, *(is_moved * fact for fact in moves)))
    # How well morphology's wishes are met; and what moves, past what, and where in its clause.
    special = np.array([(0, 1), (0, 2), (3, 3), (4, 4), (3, 5), (3, 6)])
    return np.hstack(
        [
            _slots(traits, context, [options, spans], _columns(CONTEXT_CUES, Context._fields), 2),
            _slots(facts, facts, [np.arange(len(facts))] * 2, special, 3),
        ]
    )
