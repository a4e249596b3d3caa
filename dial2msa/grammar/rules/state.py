"""What the parser remembers of a clause as it reads from left to right."""

from typing import Any

import numpy as np

from dial2msa.arrays.kernels import subroutine
from dial2msa.grammar.words import NOWHERE

Clause = Any  # A record of CLAUSE.
CLAUSE = np.dtype(
    [
        (name, np.int64)
        for name in (
            "next",  # What the next phrase would be.
            "is_sure",  # Whether the subject is known to start a clause.
            "subject",  # This and the rest are places of words, or NOWHERE.
            "verb",
            "modal",  # A verb that the next one may depend on.
            "object",
            "outer",  # A subject that awaits its predicate past a relative clause.
            "predicate",  # The last adjective that was one.
        )
    ]
)
# LOST: unknown. ARGUMENT: the subject of the verb just read, or its object.
LOST, TOPIC, INNA_TOPIC, PREDICATE, ARGUMENT, OBJECT, KANA_PREDICATE = range(7)
# What comes after a place: the subject of لدي موعد, the object of اشتريت من السوق قميصا.
LATE_SUBJECT, LATE_OBJECT = range(7, 9)


@subroutine
def begin(clause: Clause, expected: int) -> None:
    clause.next, clause.is_sure = expected, True
    clause.subject = clause.verb = clause.modal = clause.object = NOWHERE
    clause.outer = clause.predicate = NOWHERE
