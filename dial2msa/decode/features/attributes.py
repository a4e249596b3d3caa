"""Hashed attributes of options and of the words around spans, which sparse features pair."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, combine, hash_rows
from dial2msa.decode.analyses import Analysis
from dial2msa.decode.candidates import COPY, MORPHOLOGY, Candidates
from dial2msa.decode.markers import FIRST_PERSON, SECOND_PERSON
from dial2msa.decode.shapes import Shapes
from dial2msa.decode.source import PAUSE, STOP, Source
from dial2msa.decode.spans import Spans

PAIRED_WITH_CONTEXT = 8  # So many come first, and only those are paired with the context.


class OptionAttributes(NamedTuple):
    target: np.ndarray
    pair: np.ndarray  # the source and the target
    start: np.ndarray  # how the first letter changes
    tail: np.ndarray  # how the last two letters change
    first_class: np.ndarray  # of the target's first word, and whether it is a copy
    last_class: np.ndarray
    rule: np.ndarray  # of morphology
    meaning: np.ndarray  # the lemma written, and that of the word's likeliest reading
    head: np.ndarray  # how the first two letters change
    classes: np.ndarray  # of both sides
    group: np.ndarray
    domain: np.ndarray


class Context(NamedTuple):
    """Of each span. Beyond a pause there is no word."""

    word_before: np.ndarray
    word_after: np.ndarray
    class_before: np.ndarray
    class_after: np.ndarray
    classes_before: np.ndarray  # of two words
    classes_after: np.ndarray
    marks_before: np.ndarray
    marks_after: np.ndarray
    place: np.ndarray  # whether it starts or ends its clause, and whether that is a question
    spelling: np.ndarray  # as in `Labels`, of its first word
    pos_before: np.ndarray
    pos_after: np.ndarray
    pos_around: np.ndarray
    person: np.ndarray  # the last that a pronoun or a verb before it showed


class Attributes(NamedTuple):
    table: np.ndarray  # of `OptionAttributes` or `Context`
    # What an option wants of the words before and after it; or what a span's previous word, the
    # one before that and its next word can be.
    marks: np.ndarray


def as_table(columns: tuple[np.ndarray, ...]) -> np.ndarray:
    """(rows, attributes), of the low halves."""
    table = np.empty((len(columns[0]), len(columns)), np.uint32)
    for at, column in enumerate(columns):
        table[:, at] = column
    return table


def padded(column: np.ndarray, missing: int = 0) -> np.ndarray:
    """The column with one more row, which the index MISSING reads."""
    return np.concatenate([column, np.full((1, *column.shape[1:]), missing, column.dtype)])


def _ends(shapes: Shapes, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For the first and the last word of each phrase: its class, outer letter and inner letter."""
    is_empty = offsets[:-1] == offsets[1:]
    firsts, lasts = (np.where(is_empty, MISSING, at) for at in (offsets[:-1], offsets[1:] - 1))
    table = padded(np.column_stack([shapes.classes, shapes.ends]))
    return table.take(firsts, axis=0).T[:3], table.take(lasts, axis=0).T[[0, 3, 4]]


def option_attributes(options: Candidates) -> Attributes:
    phrases, targets, owners = options.phrases, options.targets, options.owners
    proposals = options.proposals.values
    target, lengths = hash_rows(*targets), targets.lengths()
    old_ends = _ends(phrases.words.values.shapes, phrases.words.offsets)
    old_head, old_tail = (end.take(owners, axis=1) for end in old_ends)
    head, tail = _ends(options.shapes, targets.offsets)
    is_copy, reading = options.rows[COPY] != MISSING, options.rows[MORPHOLOGY]
    meanings = padded(proposals.meaning, MISSING)
    best = np.where(options.proposals.lengths(), options.proposals.offsets[:-1], MISSING)
    attributes = OptionAttributes(
        target,
        combine(phrases.keys[owners], 0, target),
        combine(old_head[1], head[1], tail[1], lengths, is_copy),
        combine(*old_tail[1:], *tail[1:], is_copy),
        combine(head[0], is_copy),
        combine(tail[0], is_copy),
        combine(padded(proposals.rule, MISSING)[reading], is_copy),
        combine(meanings[reading], meanings[best][owners], is_copy),
        combine(*old_head[1:], *head[1:], is_copy),
        combine(old_head[0], head[0], tail[0], is_copy),
        phrases.groups[owners],
        phrases.domains[owners],
    )
    wants = padded(np.stack([proposals.wants_before, proposals.wants_after], axis=1))
    return Attributes(as_table(attributes), wants.take(reading, axis=0))


def _persons_before(source: Source, analysis: Analysis) -> np.ndarray:
    """For each token: whether the last word to show a person in its sentence meant I or you."""
    persons = (analysis.markers & (FIRST_PERSON | SECOND_PERSON))[source.lines.values]
    at = np.arange(len(persons))
    lasts = np.maximum.accumulate(np.where(persons > 0, at, -1))
    starts = np.maximum.accumulate(at * (source.tokens.breaks == STOP))
    return np.where(np.append(-1, lasts[:-1]) >= starts, persons[np.roll(lasts, 1)], 0)


def span_context(
    source: Source, analysis: Analysis, spelling: np.ndarray, spans: Spans
) -> Attributes:
    """`analysis` is of the source's types, and `spelling` of its tokens."""
    starts, stops = spans.starts, spans.starts + spans.lengths
    tokens = np.append(source.lines.values, [MISSING] * 2)
    is_cut = np.append(source.tokens.breaks >= PAUSE, [True] * 2)
    before = np.where(is_cut[starts], MISSING, tokens[starts - 1])
    earlier = np.where(is_cut[starts] | is_cut[starts - 1], MISSING, tokens[starts - 2])
    after = np.where(is_cut[stops], MISSING, tokens[stops])
    later = np.where(is_cut[stops] | is_cut[stops + 1], MISSING, tokens[stops + 1])
    words, classes = padded(source.ids, MISSING), padded(analysis.shapes.classes, MISSING)
    marks, pos = padded(analysis.marks), padded(analysis.pos, 255)
    pos_before, pos_after = pos[:, 1][before], pos[:, 0][after]
    context = Context(
        words[before],
        words[after],
        classes[before],
        classes[after],
        combine(classes[before], classes[earlier]),
        combine(classes[after], classes[later]),
        combine(marks)[before],
        combine(marks)[after],
        is_cut[starts] + 2 * is_cut[stops] + 4 * source.tokens.in_question[starts],
        spelling[starts],
        pos_before,
        pos_after,
        combine(pos_before, pos_after),
        _persons_before(source, analysis)[starts],
    )
    return Attributes(as_table(context), marks[np.stack([before, earlier, after], axis=1)])
