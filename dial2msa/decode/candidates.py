"""Every translation that some origin has for a phrase, merged where they write the same words."""

from typing import Any, NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, combine, find_all, hash_rows, number_keys
from dial2msa.arrays.ragged import Ragged, row_ranges
from dial2msa.arrays.ranking import group_by
from dial2msa.decode.analyses import WordAnalyzer
from dial2msa.decode.shapes import Shapes, shapes_of_ids
from dial2msa.decode.spans import SourcePhrases
from dial2msa.decode.tables import Tables
from dial2msa.phrases.table import TOTAL, PhraseTable

ORIGINS = COPY, PHRASE, EXPRESSION, MORPHOLOGY = range(4)
_LEAST_COUNT_TO_DROP = 8.0
_LEAST_SHARE_TO_DROP = 0.15


class Candidates(NamedTuple):
    """The features measure these, and the best become a phrase's options."""

    tables: Tables
    phrases: SourcePhrases
    proposals: Ragged  # morphology's, for each phrase
    offsets: np.ndarray  # (phrases + 1,) the candidates of each
    owners: np.ndarray  # the phrase of each candidate
    targets: Ragged  # word ids
    shapes: Shapes  # of the targets' words
    rows: np.ndarray  # (origins, candidates): its row in each origin that has it, else MISSING


# What one origin has: the phrase of each translation, its words, and its row in the origin.
_Found = tuple[np.ndarray, Ragged, np.ndarray]


def _copies(phrases: SourcePhrases) -> _Found:
    at = np.flatnonzero(phrases.words.lengths() == 1)
    return at, phrases.ids().take(at), at


def _listed(table: PhraseTable, phrases: SourcePhrases, may_be_rare: bool) -> _Found:
    sources = find_all(table.lookup, phrases.keys)
    found = row_ranges(table.offsets, sources)
    owners, rows = found.owners(), found.values
    counts, totals = table.counts[rows, TOTAL], table.source_counts[sources[owners], TOTAL]
    # Only a common word that translators often leave out may be dropped.
    is_often = counts >= np.maximum(_LEAST_COUNT_TO_DROP, _LEAST_SHARE_TO_DROP * totals)
    kept = is_often | (table.targets.offsets[rows] < table.targets.offsets[rows + 1])
    # A lone letter is mostly a stray prefix, which one pair links to any word.
    kept &= (counts > 1) | (phrases.analysed.lengths()[owners] != 1) | may_be_rare
    return owners[kept], table.targets.take(rows[kept]), rows[kept]


def _generated(tables: Tables, proposals: Ragged) -> _Found:
    targets = proposals.values.targets
    rows = np.flatnonzero(tables.is_attested(targets))
    return proposals.owners()[rows], targets.take(rows), rows


def _shapes(tables: Tables, phrases: SourcePhrases, owners: np.ndarray, targets: Ragged) -> Shapes:
    """An unknown word can only be the copy of its phrase."""
    shapes = shapes_of_ids(tables.words, targets.values)
    at = np.flatnonzero(targets.values == tables.words.unknown())
    copied = phrases.words.offsets[owners[targets.owners()[at]]]
    for column, own in zip(shapes, phrases.words.values.shapes, strict=True):
        column[at] = own[copied]
    return shapes


def find_candidates(analyzer: WordAnalyzer, phrases: SourcePhrases) -> Candidates:
    tables, proposals = analyzer.tables, analyzer.read(phrases.analysed).proposals
    by_origin: tuple[Any, ...] = (
        _copies(phrases),
        _listed(tables.phrases, phrases, may_be_rare=False),
        _listed(tables.expressions, phrases, may_be_rare=True),
        _generated(tables, proposals),
    )
    all_owners, all_targets, all_rows = map(list, zip(*by_origin, strict=True))
    owners, targets = np.concatenate(all_owners), Ragged.concatenate(all_targets)
    numbers, firsts = number_keys(combine(hash_rows(*targets), owners))
    order, offsets = group_by(owners[firsts], len(phrases.keys))
    places = np.empty_like(order)
    places[order] = np.arange(len(order))
    rows = np.full((len(ORIGINS), len(order)), MISSING, np.int32)
    rows[np.repeat(list(ORIGINS), list(map(len, all_rows))), places[numbers]] = np.concatenate(
        all_rows
    )
    owners, targets = owners[firsts[order]], targets.take(firsts[order])
    shapes = _shapes(tables, phrases, owners, targets)
    return Candidates(tables, phrases, proposals, offsets, owners, targets, shapes, rows)
