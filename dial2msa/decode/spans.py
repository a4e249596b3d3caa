"""The stretches of a text that may be translated as one, and the distinct phrases among them."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, combine, find_all, hash_rows, hash_spans, number_keys
from dial2msa.arrays.memo import span_keys, text_keys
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
    is_cut = (source.tokens.breaks[1:] >= PAUSE) | is_apart[1:] | is_apart[:-1]
    found = [np.arange(len(ids))]
    for length in range(1, MAX_SOURCE_WORDS):
        starts = found[-1][found[-1] + length < len(ids)]
        found.append(starts.compress(~is_cut[starts + length - 1]))
    starts = np.concatenate(found)
    lengths = np.repeat(np.arange(1, MAX_SOURCE_WORDS + 1), list(map(len, found)))
    is_held = (lengths == 1) | (lengths == 2) & tables.words.among(ids, "joined_ma", "joined")[
        starts
    ]
    keys = hash_spans(ids, starts[len(ids) :], (starts + lengths)[len(ids) :])
    for table in (tables.phrases, tables.expressions):
        is_held[len(ids) :] |= find_all(table.lookup, keys) != MISSING
    starts, lengths = starts.compress(is_held), lengths.compress(is_held)
    keys = span_keys(text_keys(source.types)[source.lines.values], starts, starts + lengths)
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
    particles = np.where(is_ma, source.types.row_count(), np.where(is_other, firsts, MISSING))
    parts = np.stack(
        [particles, np.where(is_ma | is_other | (lengths == 1), lasts, MISSING)], axis=1
    )
    letters = Ragged.concatenate([source.types, to_letters(word_set("joined_ma")[:1])]).take(
        parts.ravel()
    )
    analysed = Ragged(letters.values, letters.offsets[::2].copy())
    keys = hash_rows(ids, offsets)
    return SourcePhrases(Ragged(take(analysis, types), offsets), keys, groups, domains, analysed)
