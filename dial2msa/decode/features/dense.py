"""The dense features of a candidate translation, by name. To add one, add a line to a table."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from dial2msa.arrays.hashing import MISSING
from dial2msa.decode.candidates import COPY, EXPRESSION, MORPHOLOGY, PHRASE, Candidates
from dial2msa.decode.features.measures import Measures
from dial2msa.decode.markers import NEGATION, missing
from dial2msa.decode.tables import MAIN, SHIPPED
from dial2msa.decode.words import IN_DIALECT, IN_MSA, MAY_NEGATE, NEGATES, TAGGED, TAGGED_COMMON
from dial2msa.phrases.table import TOTAL
from dial2msa.text.varieties import GROUPS

Feature = Callable[[Measures], np.ndarray | float]

_UNEXPLAINED = -3.5  # The log chance that a word is linked to any on the other side.
_TOP_ZIPF = 8.0


def _best_reading(m: Measures) -> np.ndarray:
    return m.over_source(np.maximum, m.phrases.words.values.reading)


def _in_group(m: Measures) -> np.ndarray:
    return m.proposals.groups >> m.groups(MORPHOLOGY) & 1


def _cost_behind_best(m: Measures) -> np.ndarray:
    every, firsts = m.candidates.proposals
    return m.proposals.cost - every.cost[firsts[m.owners[m.found[MORPHOLOGY]]]]


def _is_phrase_only(m: Measures) -> np.ndarray:
    return np.all(m.candidates.rows[[COPY, EXPRESSION, MORPHOLOGY]] == MISSING, axis=0)


def _flipped_negation(m: Measures) -> np.ndarray:
    """Only the training pairs say that the one side negates where the other does not."""
    old, new = m.markers
    is_lost = missing(old, new, NEGATION) & (m.negation > 0.5)  # Not every ش negates.
    return (is_lost | missing(new, old, NEGATION)) & _is_phrase_only(m)


def _dropped_word(m: Measures) -> np.ndarray:
    return (m.lexical[3] < _UNEXPLAINED) & (m.lengths < m.source_lengths) & _is_phrase_only(m)


def _target_has(m: Measures, flag: int) -> np.ndarray:
    return m.over_target(np.maximum, m.target_flags & flag > 0)


def _all_source_words_are(flag: int, m: Measures) -> np.ndarray:
    return m.over_source(np.minimum, m.tables.words.flags[m.source.ids] & flag > 0)


def _letters_added(m: Measures) -> np.ndarray:
    return m.over_target(np.add, m.target.sizes) - m.over_source(np.add, m.source.sizes)


def _is_in_group(group: int, m: Measures) -> np.ndarray:
    return (m.phrases.groups == group)[m.owners]


# These are measured on the candidates that the origin has, and are 0 for the others.
_OF_ORIGINS: Mapping[int, dict[str, Feature]] = {
    COPY: {
        "is_copy": lambda m: 1,
        "copy_despite_reading": lambda m: _best_reading(m)[m.found[COPY]],
    },
    PHRASE: {
        "is_phrase": lambda m: 1,
        "log_direct_probability": lambda m: np.log(m.share),
        "log_inverse_probability": lambda m: np.log(
            m.pair_counts(TOTAL) / (m.tables.phrases.target_counts[m.rows[PHRASE]] + 0.5)
        ),
        "log_phrase_count": lambda m: np.log1p(m.source_counts(TOTAL)),
        "unlinked_source_words": lambda m: m.tables.phrases.unlinked[m.rows[PHRASE], 0],
        "unlinked_target_words": lambda m: m.tables.phrases.unlinked[m.rows[PHRASE], 1],
        "log_pair_count": lambda m: np.log1p(m.pair_counts(TOTAL)),
        "share": lambda m: m.share_in(TOTAL),
        "log_main_count": lambda m: np.log1p(m.pair_counts(MAIN)),
        "main_share": lambda m: m.share_in(MAIN),
        "log_shipped_count": lambda m: np.log1p(m.pair_counts(SHIPPED)),
        "shipped_share": lambda m: m.share_in(SHIPPED),
        "log_group_count": lambda m: np.log1p(m.pair_counts(m.group_column(PHRASE))),
        "group_share": lambda m: m.share_in(m.group_column(PHRASE)),
    },
    EXPRESSION: {
        "is_expression": lambda m: 1,
        "expression_weight": lambda m: np.minimum(
            m.tables.expressions.counts[m.rows[EXPRESSION], TOTAL], 1
        ),
        "expression_in_group": lambda m: (
            m.tables.expressions.counts[m.rows[EXPRESSION], m.group_column(EXPRESSION)] > 0
        ),
    },
    MORPHOLOGY: {
        "is_reading": lambda m: 1,
        "reading_chance": lambda m: np.exp(-m.proposals.cost),
        "reading_behind_best": _cost_behind_best,
        "reading_in_group": _in_group,
        "reading_chance_in_group": lambda m: _in_group(m) * np.exp(-m.proposals.cost),
        "reading_from_lexicon": lambda m: m.proposals.from_lexicon,
        "reading_without_clitics": lambda m: m.proposals.is_bare,
        "reading_needs_context": lambda m: m.proposals.wants_before != 0,
        "reading_joins_ma": lambda m: m.source_lengths[m.found[MORPHOLOGY]] > 1,
    },
}

_OF_SOURCE: dict[str, Feature] = {
    "source_words": lambda m: m.source_lengths,
    "source_is_one_word": lambda m: m.source_lengths == 1,
    "source_least_zipf": lambda m: m.over_source(np.minimum, m.tables.words.zipf[m.source.ids]),
    "source_least_count": lambda m: m.over_source(
        np.minimum, np.log1p(m.tables.links.source_counts[m.source.ids])
    ),
    "source_dialect_share": lambda m: m.over_source(
        np.maximum, m.tables.dialect_shares(m.source.ids)
    ),
    "source_best_reading": _best_reading,
    "source_in_lexicon": lambda m: m.over_source(
        np.maximum, m.tables.words.flags[m.source.ids] & IN_DIALECT
    ),
    "source_is_tagged": partial(_all_source_words_are, TAGGED),
    "source_is_common_msa": partial(_all_source_words_are, TAGGED_COMMON),
    "is_other_domain": lambda m: m.phrases.domains[m.owners],
    **{f"is_{code}": partial(_is_in_group, group) for group, code in enumerate(GROUPS)},
}

_OF_TARGET: dict[str, Feature] = {
    "target_words": lambda m: m.lengths,
    "target_is_empty": lambda m: m.lengths == 0,
    "target_rarity": lambda m: m.over_target(np.add, _TOP_ZIPF - m.target_zipf),
    "target_least_zipf": lambda m: m.over_target(np.minimum, m.target_zipf, _TOP_ZIPF),
    "target_least_count": lambda m: m.over_target(
        np.minimum, np.log1p(m.tables.links.target_counts[m.target.ids])
    ),
    "target_listed_as_dialect": lambda m: m.over_target(
        np.maximum, m.target_flags & (IN_DIALECT | IN_MSA) == IN_DIALECT
    ),
    "target_listed_as_msa": lambda m: m.over_target(np.minimum, m.target_flags & IN_MSA > 0),
    "target_is_tagged": lambda m: m.over_target(np.minimum, m.target_flags & TAGGED > 0, 1),
    "leftover_dialect": lambda m: m.over_target(np.maximum, m.tables.dialect_shares(m.target.ids)),
}

_OF_BOTH: dict[str, Feature] = {
    "direct_lexical_weight": lambda m: m.lexical[0],
    "least_explained_target_word": lambda m: m.lexical[1],
    "inverse_lexical_weight": lambda m: m.lexical[2],
    "least_explained_source_word": lambda m: m.lexical[3],
    "lost_negation": lambda m: m.negation * ~_target_has(m, MAY_NEGATE),
    "added_negation": lambda m: (1 - np.minimum(2 * m.negation, 1)) * _target_has(m, NEGATES),
    "lost_marker": lambda m: missing(*m.markers) & _is_phrase_only(m),
    "added_marker": lambda m: missing(*m.markers[::-1]) & _is_phrase_only(m),
    "flipped_negation": _flipped_negation,
    "dropped_word": _dropped_word,
    "source_letters_kept": lambda m: m.letter_pairs[0] / m.letter_pairs[1],
    "target_letters_copied": lambda m: m.letter_pairs[0] / m.letter_pairs[2],
    "source_letters": lambda m: np.minimum(m.over_source(np.add, m.source.sizes), 16),
    "letters_added": lambda m: np.clip(_letters_added(m), -8, 8),
}

_TABLES = [*_OF_ORIGINS.items(), (None, _OF_SOURCE | _OF_TARGET | _OF_BOTH)]
FEATURES = [name for _, table in _TABLES for name in table]
VETO = FEATURES.index("flipped_negation")  # No weight can make up for it.


def measure(candidates: Candidates) -> np.ndarray:
    """(features, candidates) float32, in the order of FEATURES."""
    measures = Measures(candidates)
    values = np.zeros((len(FEATURES), len(candidates.owners)), np.float32)
    rows = iter(values)
    for origin, table in _TABLES:
        for feature in table.values():
            next(rows)[slice(None) if origin is None else measures.found[origin]] = feature(
                measures
            )
    return values
