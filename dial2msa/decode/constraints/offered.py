"""The user's entries that have probabilities, which the search weighs against its own options."""

from collections.abc import Sequence

import numpy as np

from dial2msa.arrays.hashing import build_index, find_all, hash_rows, number_keys
from dial2msa.arrays.ragged import Ragged, row_ranges
from dial2msa.arrays.ranking import group_by, reduce_rows
from dial2msa.decode.glossary import Term
from dial2msa.decode.source import read_source
from dial2msa.decode.tables import COLUMNS, FIRST_GROUP, MAX_SOURCE_WORDS, Tables
from dial2msa.io.storage import freeze
from dial2msa.phrases.table import TOTAL, PhraseTable
from dial2msa.text.varieties import GROUPS

_LEAST_TO_FORCE = 0.5


def _extended(
    table: PhraseTable, sources: Ragged, targets: Ragged, counts: np.ndarray
) -> PhraseTable:
    """The table with more pairs, which come last among those of their source."""
    old = Ragged(table.counts, table.offsets).owners()
    sources = Ragged.concatenate([table.sources.take(old), sources])
    targets, counts = (
        Ragged.concatenate([table.targets, targets]),
        np.vstack([table.counts, counts]),
    )
    keys = hash_rows(*sources)
    numbers, firsts = number_keys(keys)
    order, offsets = group_by(numbers, len(firsts))
    added = len(order) - len(old)
    return freeze(
        PhraseTable(
            build_index(keys[firsts]),
            sources.take(firsts),
            np.add.reduceat(counts[order], offsets[:-1]),
            offsets,
            targets.take(order),
            counts[order],
            np.pad(table.target_counts, (0, added))[order],
            np.pad(table.unlinked, ((0, added), (0, 0)))[order],
        )
    )


def _is_counted(table: PhraseTable, sources: Ragged, targets: Ragged) -> np.ndarray:
    """Whether the table has each pair. Offering it again would count the same evidence twice."""
    rows = row_ranges(table.offsets, find_all(table.lookup, hash_rows(*sources)))
    is_same = hash_rows(*table.targets.take(rows.values)) == hash_rows(*targets)[rows.owners()]
    return reduce_rows(np.maximum, rows._replace(values=is_same))


def offer_terms(tables: Tables, terms: Sequence[Term]) -> tuple[Tables, list[Term]]:
    """The tables with the offered terms among their expressions, and the terms to force.

    The search has no id for a word that the model has never met, and would only copy it. So a
    sense of such a word is forced if it is likelier than not.
    """
    forced = [term for term in terms if term.probability is None]
    offered = [term for term in terms if term.probability is not None]
    if not offered:
        return tables, forced
    sides = [term.dialect for term in offered], [term.msa for term in offered]
    read = (read_source([text.split("/")[0] for text in side], tables.words) for side in sides)
    sources, targets = (each.lines._replace(values=each.ids[each.lines.values]) for each in read)
    knows_source, knows_target = (
        reduce_rows(np.minimum, side._replace(values=side.values != tables.words.unknown()))
        for side in (sources, targets)
    )
    chances = np.array([term.probability for term in offered], np.float32)
    is_forced = ~knows_source & (chances > _LEAST_TO_FORCE)
    forced += [offered[row] for row in np.flatnonzero(is_forced)]
    is_new = ~_is_counted(tables.phrases, sources, targets) & (
        sources.lengths() <= MAX_SOURCE_WORDS
    )
    at = np.flatnonzero(knows_source & knows_target & is_new)
    if not len(at):
        return tables, forced
    counts, groups = (
        np.zeros((len(offered), COLUMNS), np.float32),
        [term.groups for term in offered],
    )
    counts[:, TOTAL] = chances
    counts[:, FIRST_GROUP:] = chances[:, None] * (np.c_[groups] >> np.arange(len(GROUPS)) & 1)
    expressions = _extended(tables.expressions, sources.take(at), targets.take(at), counts[at])
    return tables._replace(expressions=expressions), forced
