"""The phrase table: how often each source phrase became each target phrase.

Counts are kept in columns, such as one for each dialect. Probabilities are ratios of them.
"""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import build_index, hash_rows, number_keys
from dial2msa.arrays.parallel import spans
from dial2msa.arrays.ragged import Ragged, gather, row_ranges
from dial2msa.arrays.ranking import group_by, reduce_rows, sum_rows, top_in_rows
from dial2msa.io.storage import freeze
from dial2msa.phrases.extract import Phrases

TOTAL = 0  # The column that counts every sentence.
MAX_TARGETS = 12
_CHUNK_PHRASES = 1 << 20
_LOOSENESS_COST = 0.3  # Between equal counts, the pair with fewer unlinked words is kept.


class PhraseTable(NamedTuple):
    lookup: np.ndarray  # index from the hash of a source phrase's ids to its row
    sources: Ragged  # int32 words
    source_counts: np.ndarray  # (sources, columns) float32
    offsets: np.ndarray  # (sources + 1,) the pairs of each, commonest first
    targets: Ragged  # int32 words of each pair
    counts: np.ndarray  # (pairs, columns) float32
    target_counts: np.ndarray  # (pairs,) float32, of the target with any source
    unlinked: np.ndarray  # (pairs, 2) float32, mean words without a link on each side


class PhrasePairs(NamedTuple):
    """Distinct pairs with the sentences that hold them, from which any table is quickly counted."""

    sources: Ragged  # distinct
    source_rows: np.ndarray  # (pairs,)
    targets: Ragged  # distinct
    target_rows: np.ndarray  # (pairs,)
    occurrences: Ragged  # the sentence of each occurrence of each pair
    unlinked: np.ndarray  # (occurrences, 2) uint8, its words without a link on each side


def _distinct(side: Ragged, starts: np.ndarray, lengths: np.ndarray) -> tuple[Ragged, np.ndarray]:
    keys = np.empty(len(starts), np.int64)
    for chunk in (slice(*span) for span in spans(len(starts), _CHUNK_PHRASES)):
        keys[chunk] = hash_rows(*gather(side.values, starts[chunk], lengths[chunk]))
    rows, firsts = number_keys(keys)
    return gather(side.values, starts[firsts], lengths[firsts]), rows


def collect_pairs(source: Ragged, target: Ragged, phrases: Phrases) -> PhrasePairs:
    sources, source_rows = _distinct(source, phrases.source_starts, phrases.source_lengths)
    targets, target_rows = _distinct(target, phrases.target_starts, phrases.target_lengths)
    pairs, firsts = number_keys(source_rows.astype(np.int64) << 32 | target_rows)
    order, offsets = group_by(pairs, len(firsts))
    sides = phrases.unlinked_sources, phrases.unlinked_targets
    unlinked = np.stack(sides, axis=1, dtype=np.uint8, casting="unsafe").take(order, axis=0)
    occurrences = Ragged(phrases.sentences[order], offsets)
    return PhrasePairs(
        sources, source_rows[firsts], targets, target_rows[firsts], occurrences, unlinked
    )


def count_phrases(
    pairs: PhrasePairs, weights: np.ndarray, wanted: np.ndarray | None = None
) -> PhraseTable:
    """The table in which each sentence counts by its row of float32 `weights`.

    `wanted` marks the source phrases to include; by default, all.
    """
    totals = sum_rows(weights[:, [TOTAL]].copy(), pairs.occurrences)[:, 0]
    target_counts = np.bincount(pairs.target_rows, totals).astype(np.float32)
    seen = np.flatnonzero((totals > 0) & (wanted is None or wanted[pairs.source_rows]))
    groups = group_by(pairs.source_rows[seen], pairs.sources.row_count())
    rows = np.flatnonzero(groups.lengths())
    seen, offsets = seen[groups.values], np.append(groups.offsets[rows], len(seen))
    at, bounds = row_ranges(pairs.occurrences.offsets, seen)
    sentences = pairs.occurrences.values[at]
    counts = sum_rows(weights, Ragged(sentences, bounds))
    unlinked = pairs.unlinked.take(at, axis=0) * weights[sentences, TOTAL, None]
    unlinked = reduce_rows(np.add, Ragged(unlinked, bounds))
    unlinked /= totals[seen, None]
    merits = totals[seen] / (1 + _LOOSENESS_COST * unlinked.sum(axis=1))
    top, sources = top_in_rows(Ragged(merits, offsets), MAX_TARGETS), pairs.sources.take(rows)
    target_rows = pairs.target_rows[seen[top.values]]
    return freeze(
        PhraseTable(
            build_index(hash_rows(*sources)),
            sources,
            np.add.reduceat(counts, offsets[:-1]),
            top.offsets,
            pairs.targets.take(target_rows),
            counts[top.values],
            target_counts[target_rows],
            unlinked[top.values],
        )
    )
