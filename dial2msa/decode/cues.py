"""Sparse features: hashed facts about an option, alone and with its neighbours in the source."""

from typing import NamedTuple

import numpy as np

from dial2msa.core.hashing import MISSING, combine, hash_rows
from dial2msa.core.ragged import Ragged
from dial2msa.decode.candidates import Units
from dial2msa.decode.features import target_letters
from dial2msa.decode.knowledge import Knowledge
from dial2msa.decode.options import COPY, MORPHOLOGY, REWRITE, Analyses, Options
from dial2msa.decode.source import PAUSE, Source

SLOT_BITS = 20


class Traits(NamedTuple):
    """Hashes of each option."""

    target: np.ndarray
    pair: np.ndarray  # the source and the target
    head: np.ndarray  # how the first letters change
    tail: np.ndarray  # how the last letters change
    rule: np.ndarray  # of morphology
    wants_before: np.ndarray  # no hash, but the marks that morphology asks of the neighbours
    wants_after: np.ndarray

    def take(self, rows: np.ndarray) -> "Traits":
        return Traits(*(column[rows] for column in self))


def _slots(*facts: tuple[np.ndarray | int, ...], salt: int) -> np.ndarray:
    hashes = [combine(salt + number, *fact) for number, fact in enumerate(facts)]
    return (np.stack(hashes, axis=1) & (1 << SLOT_BITS) - 1).astype(np.int32)


def _ends(letters: Ragged) -> np.ndarray:
    """The first two and the last two letters of each word, and a row of zeros for no word."""
    starts, lasts = letters.offsets[:-1], np.maximum(letters.offsets[1:] - 1, letters.offsets[:-1])
    places = [starts, np.minimum(starts + 1, lasts), np.maximum(lasts - 1, starts), lasts]
    ends = np.append(letters.values, 0)[np.stack(places, axis=1)].astype(np.int64)
    return np.vstack([ends, np.zeros(4, np.int64)])


def _from(column: np.ndarray, rows: np.ndarray, missing: int = 0) -> np.ndarray:
    """The column's rows, where MISSING gives `missing`."""
    return np.concatenate([column, np.full((1, *column.shape[1:]), missing, column.dtype)])[rows]


def describe(
    knowledge: Knowledge, source: Source, units: Units, analyses: Analyses, options: Options
) -> tuple[Traits, np.ndarray]:
    """The traits of the options, and the slots of their weights as (options, cues) int32."""
    targets, unit, lengths = options.targets, options.units, options.targets.lengths()
    # The ids of unknown words differ from batch to batch.
    known = knowledge.words.rows(targets.values).astype(np.int32)
    target, key = hash_rows(known, targets.offsets), units.keys[unit]
    is_unknown = source.ids >= knowledge.words.vocabulary.word_count()
    key = np.where(_from(is_unknown, units.words()[unit]), 0, key)

    old = _ends(source.letters)
    first, last = (
        units.types.values[at][unit]
        for at in (units.types.offsets[:-1], units.types.offsets[1:] - 1)
    )
    new = _ends(target_letters(knowledge.words.vocabulary, source, targets.values))
    new_first = new[np.where(lengths > 0, targets.offsets[:-1], MISSING)]
    new_last = new[np.where(lengths > 0, targets.offsets[1:] - 1, MISSING)]
    is_copy, group = options.rows[:, COPY] != MISSING, units.groups[unit]
    head = combine(old[first, 0], old[first, 1], new_first[:, 0], new_first[:, 1], is_copy)
    tail = combine(old[last, 2], old[last, 3], new_last[:, 2], new_last[:, 3], is_copy)
    short_head = combine(old[first, 0], new_first[:, 0], new_last[:, 0], lengths, is_copy)

    reading, proposals = options.rows[:, MORPHOLOGY], analyses.proposals
    rule = _from(proposals.rule, reading, MISSING)
    names = _from(knowledge.rewrites.names, analyses.rewritten.rules, MISSING)
    rewrites = _from(names, options.rows[:, REWRITE], MISSING - 1).T
    wants = _from(proposals.wants_before, reading), _from(proposals.wants_after, reading)
    traits = Traits(target, combine(key, target), short_head, tail, combine(rule, is_copy), *wants)
    return traits, _slots(
        (target,),
        (target, group),
        (traits.pair,),
        (traits.pair, group),
        (head,),
        (short_head, group),
        (tail,),
        (tail, group),
        (short_head, old[last, 3], new_last[:, 3]),
        (rule,),
        (rule, group),
        (rewrites[0],),
        (rewrites[1],),
        salt=0,
    )


def context_slots(
    source: Source,
    words: np.ndarray,
    marks: np.ndarray,
    breaks: np.ndarray,
    spans: tuple[np.ndarray, np.ndarray, np.ndarray],
    traits: Traits,
) -> np.ndarray:
    """The slots of edges, given their first tokens, their lengths and whether they move left.

    `words` and `marks` belong to the source's types, and `traits` to the edges.
    """
    starts, lengths, is_moved = spans
    tokens, is_cut = np.append(source.lines.values, MISSING), np.append(breaks >= PAUSE, True)
    before = np.where(is_cut[starts], MISSING, tokens[starts - 1])
    earlier = np.where(is_cut[starts] | is_cut[starts - 1], MISSING, tokens[starts - 2])
    after = np.where(is_cut[starts + lengths], MISSING, tokens[starts + lengths])
    words, marks, ends = np.append(words, MISSING), np.append(marks, 0), _ends(source.letters)
    heads, tails = combine(ends[:, 0], ends[:, 1]), ends[:, 3]

    def fit(wanted: np.ndarray, found: np.ndarray) -> np.ndarray:
        return (wanted != 0) * (1 + (wanted & found != 0))

    fit_before = fit(traits.wants_before, marks[before])
    fit_after = fit(traits.wants_after, marks[after])
    return _slots(
        (traits.target, words[before]),
        (traits.target, words[after]),
        (traits.target, heads[after]),
        (traits.pair, marks[after]),
        (traits.pair, marks[before]),
        (traits.target, tails[before]),
        (traits.head, words[before]),
        (traits.head, marks[before]),
        (traits.head, marks[after]),
        (traits.tail, words[before]),
        (traits.tail, heads[after]),
        (traits.rule, marks[before]),
        (traits.rule, marks[after]),
        (fit_before, fit(traits.wants_before, marks[earlier])),
        (fit_after, fit_before),
        (is_moved * traits.pair,),
        (is_moved * (marks[before] + 1), is_moved * (after == MISSING)),
        salt=100,
    )
