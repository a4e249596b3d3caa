"""What is measured of an option, whatever its origin: its words, and how faithful it is."""

from typing import NamedTuple

import numpy as np

from dial2msa.core.hashing import MISSING
from dial2msa.core.ragged import Ragged
from dial2msa.core.ranking import reduce_rows
from dial2msa.core.varieties import GROUPS
from dial2msa.core.vocabulary import Vocabulary
from dial2msa.decode.analyses import Analyses
from dial2msa.decode.candidates import Units
from dial2msa.decode.knowledge import Knowledge
from dial2msa.decode.options import COPY, EXPRESSION, MORPHOLOGY, PHRASE, Options
from dial2msa.decode.source import Source
from dial2msa.decode.words import IN_DIALECT, IN_MSA, MAY_NEGATE, NEGATES
from dial2msa.phrases.links import Links, lexical_weights
from dial2msa.phrases.table import TOTAL

_UNEXPLAINED = -3.5  # The log chance that a word is linked to any on the other side.
_TOP_ZIPF = 8.0
_SURE_READING_COST = 1.0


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


def target_letters(vocabulary: Vocabulary, source: Source, ids: np.ndarray) -> Ragged:
    """The letters of words, of which those past the vocabulary are the source's."""
    is_known = ids < vocabulary.word_count()
    known = vocabulary.letters.take(ids[is_known])
    rows = np.where(
        is_known, np.cumsum(is_known) - 1, ids - vocabulary.word_count() + known.row_count()
    )
    return Ragged.concatenate([known, source.letters]).take(rows)


def letter_pairs(words: Ragged) -> np.ndarray:
    """For each word, a hashed bit for each two neighbouring letters, its two edges included."""
    codes = np.append(words.values, 0).astype(np.int64)
    before = np.roll(codes, 1)
    before[words.offsets] = 0

    def bits(first: np.ndarray, second: np.ndarray | int) -> np.ndarray:
        return np.int64(1) << (first * 37 + second * 101) % 61

    return _over(np.bitwise_or, bits(before, codes)[:-1], words) | bits(
        codes[words.offsets[1:] - 1], 0
    )


def _letter_sets(letters: Ragged, phrases: Ragged) -> tuple[np.ndarray, np.ndarray]:
    """For phrases of rows of `letters`: their `letter_pairs`, and how many letters they have."""
    sets = _over(np.bitwise_or, letter_pairs(letters)[phrases.values], phrases)
    return sets, _over(np.add, letters.lengths()[phrases.values], phrases)


def _negations(
    knowledge: Knowledge, source: Source, units: Units, analyses: Analyses, options: Options
) -> tuple[np.ndarray, np.ndarray]:
    """The chance that each option loses a negation, and that it adds one."""
    words, table = knowledge.words, knowledge.phrases
    flags = _over(np.bitwise_or, words.flags[words.rows(options.targets.values)], options.targets)
    negates, may_negate = flags & NEGATES > 0, flags & MAY_NEGATE > 0

    def tally(origin: int, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each unit, the weight of all that an origin offers, and of what negates."""
        at = np.flatnonzero(options.rows[:, origin] != MISSING)
        given, owners, count = weights[options.rows[at, origin]], options.units[at], len(units.keys)
        return np.bincount(owners, given, count), np.bincount(owners, given * negates[at], count)

    seen, negated = tally(PHRASE, table.counts[:, TOTAL])
    read, read_negated = tally(MORPHOLOGY, np.exp(_SURE_READING_COST - 2 * analyses.proposals.cost))
    by_unit = (negated + 2 * read_negated / (read + 0.2)) / (seen + 2)
    own = words.flags[words.rows(source.ids)][units.types.values]
    by_word = np.maximum(by_unit[units.parts], 0.3 * (own & MAY_NEGATE > 0))
    negative = _over(np.maximum, np.where(own & NEGATES, 1, by_word), units.types)
    negative = np.where(units.analysed == MISSING, negative, np.maximum(negative, by_unit))[
        options.units
    ]
    return negative * ~may_negate, (1 - np.minimum(2 * negative, 1)) * negates


def measure(
    knowledge: Knowledge,
    source: Source,
    units: Units,
    analyses: Analyses,
    options: Options,
    letters: Ragged,
) -> tuple[np.ndarray, Faults]:
    """All the features of the options, as (features, options) float32, and their faults.

    `letters` are those of the target words.
    """
    words, links, targets, unit = knowledge.words, knowledge.links, options.targets, options.units
    old, new = words.rows(source.ids)[units.types.values], words.rows(targets.values)
    sources = Ragged(source.ids[units.types.values], units.types.offsets).take(unit)
    lexical = lexical_weights(links, sources, targets).T

    old_set, old_size = (each[unit] for each in _letter_sets(source.letters, units.types))
    new_set, new_size = _letter_sets(letters, Ragged(np.arange(len(new)), targets.offsets))
    shared = np.bitwise_count(old_set & new_set)

    proposals = analyses.proposals
    reading = np.zeros(len(proposals.marks), np.float32)
    np.maximum.at(reading, proposals.word, np.exp(-proposals.cost))
    is_dialect_only = words.flags[new] & (IN_DIALECT | IN_MSA) == IN_DIALECT
    is_phrase_only = (options.rows[:, [EXPRESSION, MORPHOLOGY]] == MISSING).all(axis=1)
    faults = Faults(
        *_negations(knowledge, source, units, analyses, options),
        _over(np.maximum, dialect_shares(links, new), targets),
        (lexical[3] < _UNEXPLAINED) & (targets.lengths() < sources.lengths()) & is_phrase_only,
    )
    of_units = [
        units.types.lengths(),
        units.types.lengths() == 1,
        _over(np.minimum, words.zipf[old], units.types),
        _over(np.minimum, np.log1p(links.source_counts[old]), units.types),
        _over(np.maximum, dialect_shares(links, old), units.types),
        _over(np.maximum, reading[units.types.values], units.types),
        _over(np.maximum, words.flags[old] & IN_DIALECT, units.types),
        units.registers,
        *(units.groups == group for group in range(len(GROUPS))),
    ]
    columns = [
        *options.evidence,
        *lexical,
        *faults,
        *(column[unit] for column in of_units),
        targets.lengths(),
        targets.lengths() == 0,
        _over(np.add, _TOP_ZIPF - words.zipf[new], targets),
        _over(np.minimum, words.zipf[new], targets, _TOP_ZIPF),
        _over(np.minimum, np.log1p(links.target_counts[new]), targets),
        _over(np.maximum, is_dialect_only, targets),
        _over(np.minimum, words.flags[new] & IN_MSA > 0, targets),
        shared / np.maximum(np.bitwise_count(old_set), 1),
        shared / np.maximum(np.bitwise_count(new_set), 1),
        np.minimum(old_size, 16),
        np.clip(new_size - old_size, -8, 8),
        (options.rows[:, COPY] != MISSING) * reading[units.words()[unit]],
    ]
    return np.array(columns, np.float32), faults
