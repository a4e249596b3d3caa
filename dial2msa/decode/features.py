"""What is measured of an option, whatever its origin: its words, and how faithful it is."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import reduce_rows
from dial2msa.decode.analyses import negation_chances
from dial2msa.decode.knowledge import Knowledge
from dial2msa.decode.options import COPY, EXPRESSION, MORPHOLOGY, Options
from dial2msa.decode.spans import Units
from dial2msa.decode.words import IN_DIALECT, IN_MSA, MAY_NEGATE, NEGATES
from dial2msa.phrases.links import Links, lexical_weights
from dial2msa.text.varieties import GROUPS

_UNEXPLAINED = -3.5  # The log chance that a word is linked to any on the other side.
_TOP_ZIPF = 8.0


class Faults(NamedTuple):
    """How likely each option is to do what no translation should, from 0 to 1."""

    lost_negation: np.ndarray
    added_negation: np.ndarray
    dialect: np.ndarray
    dropped_words: np.ndarray


def dialect_shares(links: Links, rows: np.ndarray) -> np.ndarray:
    """Near 1 for a word that sources use and translators avoid."""
    in_source = links.source_counts[rows]
    return in_source / (in_source + 3 * links.target_counts[rows] + 1)


def _over(operation: np.ufunc, values: np.ndarray, rows: Ragged, empty: float = 0) -> np.ndarray:
    return reduce_rows(operation, Ragged(values, rows.offsets), empty)


def _negations(
    knowledge: Knowledge, units: Units, options: Options
) -> tuple[np.ndarray, np.ndarray]:
    """The chance that each option loses a negation, and that it adds one."""
    negative = _over(np.maximum, units.words.values.negation, units.words)
    joined = np.flatnonzero((units.words.lengths() > 1) & (units.analysed.lengths() > 0))
    together = negation_chances(knowledge, units.keys[joined], options.proposals.take(joined))
    negative[joined] = np.maximum(negative[joined], together)
    negative, flags = negative[options.units], knowledge.words.flags_of(options.targets)
    lost, added = negative, 1 - np.minimum(2 * negative, 1)
    return lost * (flags & MAY_NEGATE == 0), added * (flags & NEGATES > 0)


def _likeness(units: Units, options: Options) -> list[np.ndarray]:
    """How much of each side's letters the other has, and how long they are."""
    old, new, targets = units.words.values.outlines, options.outlines, options.targets
    old_set = _over(np.bitwise_or, old.pairs, units.words)[options.units]
    old_size = _over(np.add, old.sizes, units.words)[options.units]
    new_set, new_size = _over(np.bitwise_or, new.pairs, targets), _over(np.add, new.sizes, targets)
    shared = np.bitwise_count(old_set & new_set).astype(np.float32)
    return [
        shared / np.maximum(np.bitwise_count(old_set), 1),
        shared / np.maximum(np.bitwise_count(new_set), 1),
        np.minimum(old_size, 16),
        np.clip(new_size - old_size, -8, 8),
    ]


def measure(
    knowledge: Knowledge, units: Units, options: Options, evidence: np.ndarray
) -> tuple[np.ndarray, Faults]:
    """All the features of the options, as (features, options) float32, and their faults."""
    words, links, targets, unit = knowledge.words, knowledge.links, options.targets, options.units
    phrases, new, lengths = units.ids(), targets.values, targets.lengths()
    old, sources = phrases.values, phrases.take(unit)
    lexical = lexical_weights(links, sources, targets).T
    zipf, flags = words.zipf[new], words.flags[new]
    is_phrase_only = (options.rows[EXPRESSION] == MISSING) & (options.rows[MORPHOLOGY] == MISSING)
    faults = Faults(
        *_negations(knowledge, units, options),
        _over(np.maximum, dialect_shares(links, new), targets),
        (lexical[3] < _UNEXPLAINED) & (lengths < sources.lengths()) & is_phrase_only,
    )
    reading = _over(np.maximum, units.words.values.reading, phrases)
    of_units = [
        phrases.lengths(),
        phrases.lengths() == 1,
        _over(np.minimum, words.zipf[old], phrases),
        _over(np.minimum, np.log1p(links.source_counts[old]), phrases),
        _over(np.maximum, dialect_shares(links, old), phrases),
        reading,
        words.flags_of(phrases) & IN_DIALECT,
        units.registers,
        *(units.groups == group for group in range(len(GROUPS))),
    ]
    columns = [
        *evidence,
        *lexical,
        *faults,
        *np.array(of_units, np.float32).take(unit, axis=1),
        lengths,
        lengths == 0,
        _over(np.add, _TOP_ZIPF - zipf, targets),
        _over(np.minimum, zipf, targets, _TOP_ZIPF),
        _over(np.minimum, np.log1p(links.target_counts[new]), targets),
        _over(np.maximum, flags & (IN_DIALECT | IN_MSA) == IN_DIALECT, targets),
        _over(np.minimum, flags & IN_MSA > 0, targets),
        *_likeness(units, options),
        (options.rows[COPY] != MISSING) * reading[unit],
    ]
    return np.array(columns, np.float32), faults
