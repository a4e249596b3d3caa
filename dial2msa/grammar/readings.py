"""Choosing each word's reading by its neighbours, and noting what its source word agreed with."""

import numpy as np

from dial2msa.arrays.kernels import subroutine
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.lexicon import JUSSIVE_SLOT, NOUN_SLOT, SLOT_COUNT
from dial2msa.grammar.tagger import NO_READING
from dial2msa.grammar.words import Word, Words

_RULED_OUT = 8.0
_MARGIN = 1.0  # A word that is a noun or a verb by less than this is left alone.
_BEFORE_VERBS = t.SUBJUNCTIVE_PARTICLE | t.JUSSIVE_PARTICLE | t.VERB_PARTICLE
_BEFORE_NOUNS = t.PREPOSITION | t.NUMERAL | t.VOCATIVE | t.NON | t.QUANTIFIER | t.INNA
_TAKES_VERB = t.KANA | t.BEGINS | t.MODAL | t.IMPERSONAL


@subroutine
def _verb_cost(form: int, word: Word, before: Word) -> float:
    cost = -2.5 if word.hints & w.VERBAL and word.hints & w.CHANGED else 0.0
    if word.form & t.JOINED or form & t.JOINED:
        return cost
    if before.kind & _BEFORE_VERBS:
        is_fit = form & t.IMPERFECT or before.kind & t.VERB_PARTICLE
        return cost - (_RULED_OUT / 2 if is_fit else 0.0)
    if before.kind & _BEFORE_NOUNS and not before.form & t.SUFFIXED:
        return cost + _RULED_OUT
    if before.kind & t.VERB:
        return cost + (-2.0 if before.kind & _TAKES_VERB and form & t.IMPERFECT else 3.0)
    if before.kind & (t.NEGATOR | t.RELATIVE | t.CONJUNCTION | t.QUESTION):
        cost -= 2.5
    elif before.kind & t.NOUN and not w.is_definite(before):
        cost += 1.5
    elif before.kind & (t.NOUN | t.PRONOUN | t.NAME) and form & before.was:
        cost -= 1.5
    is_opening = before.kind & (t.BOUNDARY | t.COORDINATOR | t.INTERJECTION)
    return cost + (3.0 if form & t.COMMAND and not is_opening else 0.0)


@subroutine
def _adjective_cost(form: int, before: Word, after: Word) -> float:
    if form & t.GOVERNED or (before.kind & t.PREPOSITION and not before.form & t.SUFFIXED):
        return 2.0
    if after.hints & w.INTENSIFYING or before.hints & w.INTENSIFYING or before.kind & t.NON:
        return -4.0
    if before.kind & (t.NOUN | t.ADJECTIVE | t.NAME):
        if w.is_definite(before) or not form & t.ARTICLE:
            return -2.5 if form & before.was else -1.0
        return 2.0
    if form & t.ARTICLE:
        return 2.0
    return -2.0 if before.kind & (t.PRONOUN | t.KANA | t.INNA | t.ADVERB) else 0.0


@subroutine
def _choose(word: Word, readings: np.ndarray, before: Word, after: Word) -> None:
    best, least, verbal, other = NOUN_SLOT, NO_READING / 2, NO_READING, NO_READING
    for slot in range(SLOT_COUNT):
        kind, form, cost = readings[slot].kind, readings[slot].form, readings[slot].cost
        if kind & t.VERB:
            cost += _verb_cost(form, word, before)
            if slot == JUSSIVE_SLOT:
                cost += -1.0 if before.kind & t.JUSSIVE_PARTICLE else 3.0
            verbal = min(verbal, cost)
        else:
            cost += _adjective_cost(form, before, after) if kind & t.ADJECTIVE else 0.0
            other = min(other, cost)
        if cost < least:
            best, least = slot, cost
    reading = readings[best]
    word.kind, word.form, word.lemma = reading.kind or t.UNKNOWN, reading.form, reading.lemma
    if abs(verbal - other) < _MARGIN and least < NO_READING / 2:
        word.kind = t.UNKNOWN
    word.first_form, word.first_lemma = word.form, word.lemma


@subroutine
def _noun_was(word: Word) -> int:
    """Dialects let any plural or dual take the masculine plural, and a plural the feminine."""
    persons = word.form & t.PERSON
    if word.hints & w.CHANGED and not word.kind & t.HUMAN:
        if word.hints & w.ENDS_FEMININE and not word.form & t.SUFFIXED:
            persons |= t.P3FS
        else:
            persons |= t.P3MS | t.P3MP | (t.P3FS if word.form & t.SUFFIXED else 0)
    if word.form & (t.DUAL | t.PLURAL):
        persons |= t.P3MP if word.kind & t.HUMAN else t.P3MP | t.P3FP | t.P3FS
    return persons


@subroutine
def _participle_was(hints: int) -> int:
    """A participle has gender and number, but no person."""
    if hints & w.ENDS_PLURAL:
        return t.P1P | t.P2P | t.P3MP | t.P3FP | t.P3MD | t.P3FD
    return t.P1S | (t.P2FS | t.P3FS if hints & w.ENDS_FEMININE else t.P2MS | t.P3MS)


@subroutine
def _was(word: Word) -> int:
    if word.kind & t.NOUN:
        return _noun_was(word)
    if word.kind & t.PRONOUN and word.was & word.form:
        word.form &= word.was | ~t.PERSON  # انتي shows what أنت hides.
    elif word.hints & w.CHANGED:
        if word.kind & (t.ADJECTIVE | t.DEMONSTRATIVE | t.RELATIVE):
            return t.THIRD
        if word.kind & t.NEGATOR and word.form & t.THIRD:  # مش has no person.
            return t.PERSON
        if word.kind & t.VERB and word.hints & w.PARTICIPLE:
            return _participle_was(word.hints)
    return word.form & t.PERSON


@subroutine
def read_words(words: Words, readings: np.ndarray) -> None:
    for at in range(1, len(words) - 2):
        word = words[at]
        if not word.kind & t.BOUNDARY:
            _choose(word, readings[word.row], words[at - 1], words[at + 1])
            if not word.hints & w.POSSESSIVE:  # Its `was` is the owner.
                word.was = _was(word)
