"""What is known of a word whatever its sentence: its readings, shape and negation."""

from functools import partial
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import combine, find_all
from dial2msa.arrays.memo import Memo
from dial2msa.arrays.ragged import Ragged, row_ranges
from dial2msa.decode.known import KnownReadings, with_known
from dial2msa.decode.markers import source_markers
from dial2msa.decode.repairs import with_repairs
from dial2msa.decode.shapes import Shapes, shapes_of_letters
from dial2msa.decode.tables import Tables
from dial2msa.decode.vetting import (
    BestReadings,
    Reader,
    best_readings,
    dialect_chances,
    read_vetted,
)
from dial2msa.decode.words import MAY_NEGATE, NEGATES, TAGGED, TAGGED_COMMON, Words
from dial2msa.morphology.propose import Readings
from dial2msa.morphology.tables import Morphology
from dial2msa.phrases.table import TOTAL

_SURE_READING_COST = 1.0
_MEMO_MEGABYTES = 32


class Analysis(NamedTuple):
    shapes: Shapes
    marks: np.ndarray
    reading: np.ndarray  # how sure morphology is of its best proposal, from 0 to 1
    negation: np.ndarray  # the chance that the word negates
    markers: np.ndarray
    dialect: np.ndarray  # the chance that it is a rare word which must not be left
    pos: np.ndarray  # (words, 2) of the first and the last word that it likeliest stands for


def word_reader(morphology: Morphology, words: Words, known: KnownReadings | None = None) -> Reader:
    """A function from normalised words to their readings, which remembers them."""
    read = partial(with_repairs, words, partial(read_vetted, morphology, words))
    read = partial(with_known, known, words, read) if known else read
    return partial(Memo[Readings](_MEMO_MEGABYTES).of_words, work=read)


def negation_chances(tables: Tables, keys: np.ndarray, proposals: Ragged) -> np.ndarray:
    """The share of each phrase's translations and proposals that negate, given its hash."""
    table = tables.phrases

    def tally(owners: np.ndarray, targets: Ragged, weights: np.ndarray) -> list[np.ndarray]:
        negates = tables.words.flags_of(targets) & NEGATES > 0
        return [np.bincount(owners, each, len(keys)) for each in (weights, weights * negates)]

    rows = row_ranges(table.offsets, find_all(table.lookup, keys))
    seen, negated = tally(
        rows.owners(), table.targets.take(rows.values), table.counts[rows.values, TOTAL]
    )
    targets, costs = proposals.values.targets, proposals.values.cost
    weights = np.exp(_SURE_READING_COST - 2 * costs) * tables.is_attested(targets)
    read, read_negated = tally(proposals.owners(), targets, weights)
    return (negated + 2 * read_negated / (read + 0.2)) / (seen + 2)


def _read_pos(words: Words, readings: BestReadings) -> np.ndarray:
    """A common word of MSA is itself, and any other is its best reading."""
    pos = np.repeat(words.pos[readings.ids, None], 2, axis=1)
    at = np.flatnonzero(words.flags[readings.ids] & TAGGED_COMMON == 0)
    best, offsets = readings.targets.take(at)
    is_written = offsets[:-1] < offsets[1:]
    ends = np.stack([offsets[:-1], offsets[1:] - 1], axis=1)[is_written]
    pos[at[is_written]] = words.pos[best[ends]]
    return pos


class WordAnalyzer:
    """Analyses normalised words, and remembers them. Analyzers of one lexicon may share `read`."""

    def __init__(self, tables: Tables, read: Reader | None = None) -> None:
        self.tables = tables
        self.read = read or word_reader(tables.morphology, tables.words)
        self._analyses: Memo[Analysis] = Memo(_MEMO_MEGABYTES)

    def analyze(self, letters: Ragged) -> Analysis:
        return self._analyses.of_words(letters, self._analyze)

    def _analyze(self, letters: Ragged) -> Analysis:
        words, (proposals, marks) = self.tables.words, self.read(letters)
        best = best_readings(words, letters, proposals)
        shapes, reading = shapes_of_letters(words, letters, best.ids), np.exp(-best.cost)
        flags = words.flags[shapes.ids]
        chances = negation_chances(self.tables, combine(shapes.ids), proposals)
        chances = np.maximum(chances, np.where(flags & NEGATES, 1, 0.3 * (flags & MAY_NEGATE > 0)))
        markers = source_markers(
            words.markers[shapes.ids], flags & TAGGED > 0, proposals, words.markers
        )
        dialect = dialect_chances(words, letters, best)
        return Analysis(
            shapes,
            marks,
            reading,
            chances.astype(np.float32),
            markers,
            dialect,
            _read_pos(words, best),
        )
