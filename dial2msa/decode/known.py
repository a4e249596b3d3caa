"""The readings of the words that training met. The model keeps them, so no run reads them again."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING
from dial2msa.arrays.ragged import Ragged, stacked, take
from dial2msa.decode.tables import Tables
from dial2msa.decode.vetting import Reader
from dial2msa.decode.words import Words
from dial2msa.io.storage import freeze
from dial2msa.morphology.propose import Proposals, Readings

_MOST_WORDS = 100_000


class KnownReadings(NamedTuple):
    rows: np.ndarray  # int32, of each word id: its row in the rest, or MISSING
    proposals: Proposals
    offsets: np.ndarray
    marks: np.ndarray


def read_known(tables: Tables, read: Reader) -> KnownReadings:
    uses = (tables.links.source_counts + tables.links.target_counts)[: tables.words.unknown()]
    met = np.flatnonzero(uses)
    ids = np.sort(met[np.argsort(-uses[met], kind="stable")[:_MOST_WORDS]])
    rows = np.full(len(uses) + 1, MISSING, np.int32)
    rows[ids] = np.arange(len(ids))
    (proposals, offsets), marks = read(tables.words.vocabulary.letters.take(ids))
    return freeze(KnownReadings(rows, proposals, offsets, marks))


def with_known(known: KnownReadings, words: Words, read: Reader, letters: Ragged) -> Readings:
    """What `read` gives, which is asked only for the words that are not known."""
    rows = known.rows[words.ids(letters)]
    old, new = np.flatnonzero(rows != MISSING), np.flatnonzero(rows == MISSING)
    found = take(Readings(Ragged(known.proposals, known.offsets), known.marks), rows[old])
    if not len(new):
        return found
    return take(stacked([found, read(letters.take(new))]), np.append(old, new).argsort())
