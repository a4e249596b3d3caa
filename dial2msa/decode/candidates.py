"""The translations that each origin offers for some phrases, with its own evidence."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import find_all
from dial2msa.arrays.ragged import Ragged, row_ranges
from dial2msa.decode.knowledge import FIRST_GROUP, MAIN, SHIPPED
from dial2msa.decode.spans import Units
from dial2msa.phrases.table import TOTAL, PhraseTable

_LEAST_COUNT_TO_DROP = 8.0
_LEAST_SHARE_TO_DROP = 0.15


class Candidates(NamedTuple):
    units: np.ndarray
    targets: Ragged
    rows: np.ndarray  # in the origin's own arrays
    features: list[np.ndarray]


def from_copying(units: Units) -> Candidates:
    at = np.flatnonzero(units.words.lengths() == 1)
    return Candidates(at, units.ids().take(at), at, [])


def from_phrases(table: PhraseTable, units: Units) -> Candidates:
    sources = find_all(table.lookup, units.keys)
    found = row_ranges(table.offsets, sources)
    at, rows = found.owners(), found.values
    counts, totals = table.counts[rows, TOTAL], table.source_counts[sources[at], TOTAL]
    # Only a common word that translators often leave out may be dropped.
    is_often = counts >= np.maximum(_LEAST_COUNT_TO_DROP, _LEAST_SHARE_TO_DROP * totals)
    kept = is_often | (table.targets.offsets[rows] < table.targets.offsets[rows + 1])
    at, rows, counts, totals = at[kept], rows[kept], counts[kept], totals[kept]
    share, sources = counts / (totals + 0.5), sources[at]
    features = [
        np.log(share),
        np.log(counts / (table.target_counts[rows] + 0.5)),
        np.log1p(totals),
        *table.unlinked.take(rows, axis=0).T,
    ]
    for column in (TOTAL, MAIN, SHIPPED, FIRST_GROUP + units.groups[at]):
        count, total = table.counts[rows, column], table.source_counts[sources, column]
        features += [np.log1p(count), (count + 0.5 * share) / (total + 1)]
    return Candidates(at, table.targets.take(rows), rows, features)


def from_expressions(table: PhraseTable, units: Units) -> Candidates:
    found = row_ranges(table.offsets, find_all(table.lookup, units.keys))
    at, rows = found.owners(), found.values
    in_group = table.counts[rows, FIRST_GROUP + units.groups[at]]
    features = [np.minimum(table.counts[rows, TOTAL], 1), in_group > 0]
    return Candidates(at, table.targets.take(rows), rows, features)


def from_morphology(proposals: Ragged, units: Units) -> Candidates:
    at, found = proposals.owners(), proposals.values
    sureness, in_group = np.exp(-found.cost), found.groups >> units.groups[at] & 1
    features = [
        sureness,
        found.cost - found.cost[proposals.offsets[at]],
        in_group,
        in_group * sureness,
        found.from_lexicon,
        found.is_bare,
        found.wants_before != 0,
        units.words.lengths()[at] > 1,
    ]
    return Candidates(at, found.targets, np.arange(len(at)), features)


def from_rewrites(rewritten: Ragged) -> Candidates:
    at, found = rewritten.owners(), rewritten.values
    return Candidates(at, found.targets, np.arange(len(at)), [found.score])
