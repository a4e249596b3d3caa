"""The stretches of a text that may be translated as one, and the distinct phrases among them."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, combine, find_all, hash_rows, number_keys
from dial2msa.arrays.memo import text_keys
from dial2msa.arrays.ragged import Ragged, gather, take
from dial2msa.arrays.vocabulary import to_letters
from dial2msa.decode.analyses import Analysis
from dial2msa.decode.labels import Labels
from dial2msa.decode.source import PAUSE, Source
from dial2msa.decode.tables import MAX_SOURCE_WORDS, Tables
from dial2msa.decode.word_sets import word_set
from dial2msa.decode.words import Words


class Spans(NamedTuple):
    starts: np.ndarray  # tokens
    lengths: np.ndarray
    phrases: np.ndarray  # rows of `DistinctPhrases`


class DistinctPhrases(NamedTuple):
    """Each phrase of a batch in one dialect and domain, by where it first occurs."""

    keys: np.ndarray  # by which a memo knows them
    starts: np.ndarray
    lengths: np.ndarray
    groups: np.ndarray
    domains: np.ndarray


class SourcePhrases(NamedTuple):
    """All that a phrase's options depend on, which is nothing of the words around it."""

    words: Ragged  # `Analysis`
    keys: np.ndarray  # the hash of the words' ids
    groups: np.ndarray
    domains: np.ndarray
    analysed: Ragged  # the letters of one word, or of a particle joined to the next; else none

    def ids(self) -> Ragged:
        return self.words._replace(values=self.words.values.shapes.ids)


def find_spans(tables: Tables, source: Source, labels: Labels) -> tuple[Spans, DistinctPhrases]:
    """Every token, in order, and then every longer stretch that a table holds or is joined."""
    ids, is_apart = source.ids[source.lines.values], source.is_apart()
    pauses = np.cumsum((source.tokens.breaks >= PAUSE) | is_apart | np.roll(is_apart, 1))
    word_keys = text_keys(source.types)[source.lines.values]
    found = [(np.arange(len(ids)), np.ones(len(ids), np.int64), word_keys)]
    for length in range(2, min(MAX_SOURCE_WORDS, len(ids)) + 1):
        count = len(ids) - length + 1
        keys = combine(*(ids[at : at + count] for at in range(length)))
        is_held = (
            tables.words.among(ids[:count], "joined_ma", "joined")
            if length == 2
            else np.zeros(count, bool)
        )
        for table in (tables.phrases, tables.expressions):
            is_held |= find_all(table.lookup, keys) != MISSING
        starts = np.flatnonzero(is_held & (pauses[:count] == pauses[-count:]))
        keys = combine(*(word_keys[starts + at] for at in range(length)))
        found.append((starts, np.full(len(starts), length), keys))
    starts, lengths, keys = map(np.concatenate, zip(*found, strict=True))
    groups, domains = labels.groups[starts], labels.domains[starts]
    keys = combine(keys, 2 * groups + domains)
    phrases, firsts = number_keys(keys)
    every = DistinctPhrases(keys, starts, lengths, groups, domains)
    return Spans(starts, lengths, phrases), take(every, firsts)


def read_phrases(
    words: Words, source: Source, analysis: Analysis, distinct: DistinctPhrases
) -> SourcePhrases:
    """`analysis` is of the source's types."""
    _, starts, lengths, groups, domains = distinct
    types, offsets = gather(source.lines.values, starts, lengths)
    ids, firsts, lasts = source.ids[types], types[offsets[:-1]], types[offsets[1:] - 1]
    is_ma, is_other = (
        words.among(source.ids[firsts], name) & (lengths == 2) for name in ("joined_ma", "joined")
    )
    particles = np.select([is_ma, is_other], [source.types.row_count(), firsts], MISSING)
    parts = np.stack(
        [particles, np.where(is_ma | is_other | (lengths == 1), lasts, MISSING)], axis=1
    )
    letters = Ragged.concatenate([source.types, to_letters(word_set("joined_ma")[:1])]).take(
        parts.ravel()
    )
    analysed = Ragged(letters.values, letters.offsets[::2].copy())
    keys = hash_rows(ids, offsets)
    return SourcePhrases(Ragged(take(analysis, types), offsets), keys, groups, domains, analysed)
