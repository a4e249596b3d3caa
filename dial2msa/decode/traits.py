"""Hashed facts about options and about the words around spans, for cues to pair."""

from typing import NamedTuple

import numpy as np

from dial2msa.core.hashing import MISSING, combine, hash_rows
from dial2msa.core.ragged import Ragged
from dial2msa.core.storage import freeze
from dial2msa.decode.analyses import Analyses
from dial2msa.decode.candidates import Spans, Units
from dial2msa.decode.classes import shape_classes
from dial2msa.decode.knowledge import Knowledge
from dial2msa.decode.options import COPY, MORPHOLOGY, REWRITE, Options
from dial2msa.decode.source import PAUSE, Source
from dial2msa.decode.words import Words


class Traits(NamedTuple):
    """Of each option."""

    target: np.ndarray
    pair: np.ndarray  # the source and the target
    head: np.ndarray  # how the first two letters change
    start: np.ndarray  # how the first letter changes
    tail: np.ndarray  # how the last two letters change
    first_class: np.ndarray  # of the target's first word, and whether it is a copy
    last_class: np.ndarray
    classes: np.ndarray  # of both sides
    rule: np.ndarray  # of morphology
    meaning: np.ndarray  # the lemma written, and that of the word's likeliest reading
    first_rewrite: np.ndarray
    second_rewrite: np.ndarray
    group: np.ndarray
    register: np.ndarray
    wants_before: np.ndarray  # no hash, but the marks that morphology asks of the neighbours
    wants_after: np.ndarray


class Context(NamedTuple):
    """Of each span. Beyond a pause there is no word."""

    word_before: np.ndarray
    word_after: np.ndarray
    class_before: np.ndarray
    class_after: np.ndarray
    classes_before: np.ndarray  # of two words
    classes_after: np.ndarray
    marks_before: np.ndarray
    marks_earlier: np.ndarray
    marks_after: np.ndarray
    place: np.ndarray  # whether it starts or ends its clause, and whether that is a question


def padded(column: np.ndarray, missing: int = 0) -> np.ndarray:
    """The column with one more row, which the index MISSING reads."""
    return np.concatenate([column, np.full((1, *column.shape[1:]), missing, column.dtype)])


def type_classes(words: Words, source: Source) -> np.ndarray:
    classes = words.classes[words.rows(source.ids)]
    unknown = np.flatnonzero(source.ids >= words.vocabulary.word_count())
    letters, zipf = source.letters.take(unknown), words.zipf[words.rows(source.ids[unknown])]
    classes[unknown] = shape_classes(words.vocabulary.lookup, words.zipf, letters, freeze(zipf))
    return classes


def target_classes(words: Words, of_types: np.ndarray, ids: np.ndarray) -> np.ndarray:
    """The classes of words, of which those past the vocabulary are the source's."""
    beyond = ids - words.vocabulary.word_count()
    return np.where(beyond < 0, words.classes[words.rows(ids)], of_types[np.maximum(beyond, 0)])


def _ends(letters: Ragged, classes: np.ndarray, phrases: Ragged) -> tuple[np.ndarray, np.ndarray]:
    """For the first and the last word of each phrase: its class, outer letter and inner letter."""
    starts, lasts = letters.offsets[:-1], letters.offsets[1:] - 1
    codes, is_empty, words = padded(letters.values), phrases.lengths() == 0, padded(phrases.values)
    heads = classes, codes[starts], codes[np.minimum(starts + 1, lasts)]
    tails = classes, codes[lasts], codes[np.maximum(lasts - 1, starts)]
    return (
        np.stack(heads)[:, words[phrases.offsets[:-1]]] * ~is_empty,
        np.stack(tails)[:, words[phrases.offsets[1:] - 1]] * ~is_empty,
    )


def find_traits(
    knowledge: Knowledge,
    source: Source,
    units: Units,
    analyses: Analyses,
    options: Options,
    letters: Ragged,
    classes: tuple[np.ndarray, np.ndarray],
) -> Traits:
    """`letters` are those of the target words, and `classes` of the types and the target words."""
    words, targets, unit = knowledge.words, options.targets, options.units
    # Rows, since the ids of unknown words differ from batch to batch.
    target = hash_rows(words.rows(targets.values), targets.offsets)
    key = hash_rows(words.rows(source.ids)[units.types.values], units.types.offsets)[unit]
    old_head, old_tail = (end[:, unit] for end in _ends(source.letters, classes[0], units.types))
    head, tail = _ends(letters, classes[1], targets._replace(values=np.arange(len(classes[1]))))
    is_copy, lengths = options.rows[:, COPY] != MISSING, targets.lengths()
    reading, proposals = options.rows[:, MORPHOLOGY], analyses.proposals
    likeliest = np.full(len(proposals.marks) + 1, MISSING)
    likeliest[proposals.word[::-1]] = proposals.meaning[::-1]
    rewrites = padded(knowledge.rewrites.names, MISSING)[analyses.rewritten.rules]
    first_rewrite, second_rewrite = padded(rewrites, MISSING - 1)[options.rows[:, REWRITE]].T
    return Traits(
        target,
        combine(key, 0, target),
        combine(*old_head[1:], *head[1:], is_copy),
        combine(old_head[1], head[1], tail[1], lengths, is_copy),
        combine(*old_tail[1:], *tail[1:], is_copy),
        combine(head[0], is_copy),
        combine(tail[0], is_copy),
        combine(old_head[0], head[0], tail[0], is_copy),
        combine(padded(proposals.rule, MISSING)[reading], is_copy),
        combine(
            padded(proposals.meaning, MISSING)[reading], likeliest[units.analysed[unit]], is_copy
        ),
        first_rewrite,
        second_rewrite,
        units.groups[unit],
        units.registers[unit],
        padded(proposals.wants_before)[reading],
        padded(proposals.wants_after)[reading],
    )


def find_context(
    source: Source,
    breaks: np.ndarray,
    spans: Spans,
    words: np.ndarray,
    classes: np.ndarray,
    marks: np.ndarray,
) -> Context:
    """`words`, `classes` and `marks` belong to the source's types."""
    starts, stops = spans.starts, spans.starts + spans.lengths
    tokens = np.append(source.lines.values, [MISSING] * 2)
    is_cut = np.append(breaks >= PAUSE, [True] * 2)
    before = np.where(is_cut[starts], MISSING, tokens[starts - 1])
    earlier = np.where(is_cut[starts] | is_cut[starts - 1], MISSING, tokens[starts - 2])
    after = np.where(is_cut[stops], MISSING, tokens[stops])
    later = np.where(is_cut[stops] | is_cut[stops + 1], MISSING, tokens[stops + 1])
    words, classes, marks = padded(words, MISSING), padded(classes, MISSING), padded(marks)
    return Context(
        words[before],
        words[after],
        classes[before],
        classes[after],
        combine(classes[before], classes[earlier]),
        combine(classes[after], classes[later]),
        marks[before],
        marks[earlier],
        marks[after],
        is_cut[starts] + 2 * is_cut[stops] + 4 * source.questions()[starts],
    )
