"""The translations that each origin offers for the spans of a text, with its own evidence."""

from typing import NamedTuple

import numpy as np

from dial2msa.core.hashing import MISSING, combine, find_all, number_keys
from dial2msa.core.ragged import Ragged, gather, ranges
from dial2msa.decode.knowledge import FIRST_GROUP, MAIN, MAX_SOURCE_WORDS, SHIPPED, Knowledge
from dial2msa.decode.source import PAUSE, Source
from dial2msa.morphology.propose import Proposals
from dial2msa.morphology.rewriting import Rewritten
from dial2msa.phrases.table import TOTAL, PhraseTable

_LEAST_COUNT_TO_DROP = 8.0
_LEAST_SHARE_TO_DROP = 0.15


class Spans(NamedTuple):
    starts: np.ndarray  # tokens
    lengths: np.ndarray
    units: np.ndarray


class Units(NamedTuple):
    """Distinct source phrases, each in one voice. They are translated once in a batch."""

    types: Ragged  # positions in `Source.types`
    parts: np.ndarray  # the unit of each of those words alone
    keys: np.ndarray  # the hash of the words' ids
    groups: np.ndarray
    registers: np.ndarray
    analysed: np.ndarray  # its word in the `Analyses`, or MISSING

    def words(self) -> np.ndarray:
        """The type of each unit that is one word, else MISSING."""
        return np.where(
            self.types.lengths() == 1, self.types.values[self.types.offsets[:-1]], MISSING
        )


class Candidates(NamedTuple):
    units: np.ndarray
    targets: Ragged
    rows: np.ndarray  # in the origin's own arrays
    features: list[np.ndarray]


def voice_of(groups: np.ndarray, registers: np.ndarray) -> np.ndarray:
    """A dialect group, and whether the text is like the main corpus (0) or not (1), in one."""
    return groups << 1 | registers


def find_spans(
    knowledge: Knowledge, source: Source, breaks: np.ndarray, voices: np.ndarray, joined: np.ndarray
) -> tuple[Spans, Units]:
    """Every token, in order, and then every longer stretch that a table holds or is joined."""
    ids, pauses = source.ids[source.lines.values], np.cumsum(breaks >= PAUSE)
    found = [(np.arange(len(ids)), np.ones(len(ids), np.int64), combine(ids))]
    for length in range(2, min(MAX_SOURCE_WORDS, len(ids)) + 1):
        count = len(ids) - length + 1
        keys = combine(*(ids[at : at + count] for at in range(length)))
        rows = [
            find_all(table.lookup, keys) for table in (knowledge.phrases, knowledge.expressions)
        ]
        rows += [joined[:count]] * (length == 2)
        starts = np.flatnonzero(
            (np.max(rows, axis=0) != MISSING) & (pauses[:count] == pauses[-count:])
        )
        found.append((starts, np.full(len(starts), length), keys[starts]))
    starts, lengths, keys = map(np.concatenate, zip(*found, strict=True))
    units, firsts = number_keys(combine(keys, voices[starts]))
    at, sizes, tokens = starts[firsts], lengths[firsts], source.lines.values
    analysed = np.select([sizes == 1, sizes == 2], [tokens[at], joined[at]], MISSING)
    return Spans(starts, lengths, units), Units(
        gather(tokens, at, sizes),
        gather(units, at, sizes).values,
        keys[firsts],
        voices[at] >> 1,
        voices[at] & 1,
        analysed,
    )


def _rows_of(offsets: np.ndarray, owners: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each position of `owners` that is not MISSING, repeated beside each row that it owns."""
    rows = ranges(offsets[owners], offsets[np.where(owners == MISSING, owners, owners + 1)])
    return rows.owners(), rows.values


def from_copying(source: Source, units: Units) -> Candidates:
    at = np.flatnonzero(units.words() != MISSING)
    targets = Ragged(source.ids[units.words()[at]], np.arange(len(at) + 1))
    return Candidates(at, targets, at, [])


def from_phrases(table: PhraseTable, units: Units) -> Candidates:
    sources = find_all(table.lookup, units.keys)
    at, rows = _rows_of(table.offsets, sources)
    counts, totals = table.counts[rows], table.source_counts[sources[at]]
    # Only a common word that translators often leave out may be dropped.
    is_often = counts[:, TOTAL] >= np.maximum(
        _LEAST_COUNT_TO_DROP, _LEAST_SHARE_TO_DROP * totals[:, TOTAL]
    )
    kept = is_often | (table.targets.offsets[rows] < table.targets.offsets[rows + 1])
    at, rows, counts, totals = at[kept], rows[kept], counts[kept], totals[kept]
    share = counts[:, TOTAL] / (totals[:, TOTAL] + 0.5)
    features = [
        np.log(share),
        np.log(counts[:, TOTAL] / (table.target_counts[rows] + 0.5)),
        np.log1p(totals[:, TOTAL]),
        *table.unlinked[rows].T,
    ]
    for column in (TOTAL, MAIN, SHIPPED, FIRST_GROUP + units.groups[at]):
        count, total = (table[np.arange(len(at)), column] for table in (counts, totals))
        features += [np.log1p(count), (count + 0.5 * share) / (total + 1)]
    return Candidates(at, table.targets.take(rows), rows, features)


def from_expressions(table: PhraseTable, units: Units) -> Candidates:
    at, rows = _rows_of(table.offsets, find_all(table.lookup, units.keys))
    in_group = table.counts[rows, FIRST_GROUP + units.groups[at]]
    features = [np.minimum(table.counts[rows, TOTAL], 1), in_group > 0]
    return Candidates(at, table.targets.take(rows), rows, features)


def _by_word(words: np.ndarray, units: Units) -> tuple[np.ndarray, np.ndarray]:
    return _rows_of(
        np.searchsorted(words, np.arange(units.analysed.max(initial=0) + 2)), units.analysed
    )


def from_morphology(proposals: Proposals, units: Units) -> Candidates:
    at, rows = _by_word(proposals.word, units)
    cost, in_group = proposals.cost[rows], proposals.groups[rows] >> units.groups[at] & 1
    features = [
        np.exp(-cost),
        cost - proposals.cost[np.searchsorted(proposals.word, proposals.word[rows])],
        in_group,
        in_group * np.exp(-cost),
        proposals.from_lexicon[rows],
        proposals.is_bare[rows],
        proposals.wants_before[rows] != 0,
        units.types.lengths()[at] > 1,
    ]
    return Candidates(at, proposals.targets.take(rows), rows, features)


def from_rewrites(rewritten: Rewritten, units: Units) -> Candidates:
    at, rows = _by_word(rewritten.word, units)
    return Candidates(at, rewritten.targets.take(rows), rows, [rewritten.score[rows]])
