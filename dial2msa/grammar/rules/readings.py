"""Choosing each word's reading by its neighbours, and noting what its source word agreed with."""

import numpy as np

from dial2msa.arrays.kernels import subroutine
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.lexicon import (
    COMMAND_SLOT,
    FUNCTION_SLOT,
    JUSSIVE_SLOT,
    NAME_SLOT,
    NOUN_SLOT,
    SLOT_COUNT,
    SUFFIXED_SLOT,
)
from dial2msa.grammar.tagger import NO_READING
from dial2msa.grammar.words import Word, Words

_RULED_OUT = 8.0
_DUALS = t.P3MD | t.P3FD
_MARKED = t.NOMINATIVE, t.ACCUSATIVE
# A word with a rival reading this close is not changed; closer still, nothing is built on it.
_SURE_MARGIN, _LEAST_MARGIN = 2.0, 0.5
_SURE_NAME_COST = 8.0
_MOST_COST = 17.0  # A reading that needs a rare word, clitics and a misspelling is no reading.
_BEFORE_VERBS = t.SUBJUNCTIVE_PARTICLE | t.JUSSIVE_PARTICLE | t.VERB_PARTICLE
_BEFORE_NOUNS = t.PREPOSITION | t.NUMERAL | t.VOCATIVE | t.NON | t.QUANTIFIER | t.INNA
_TAKES_VERB = t.KANA | t.BEGINS | t.MODAL | t.IMPERSONAL


@subroutine
def _needs_imperfect(word: Word) -> bool:
    is_modal = word.kind & (t.MODAL | t.IMPERSONAL) and not word.form & (t.SUFFIXED | t.COMMAND)
    return bool(is_modal or word.kind & _BEFORE_VERBS)


@subroutine
def _source_cost(form: int, hints: int) -> float:
    """A verb is likelier if its source word is one, and of the same tense."""
    if hints & w.PARTICIPLE or hints & (w.PAST if form & t.PERFECT else w.PRESENT):
        return -3.0
    if hints & (w.PAST | w.PRESENT):
        return -1.0
    return 2.0 if hints & w.NOT_VERBAL and hints & w.ALONE else 0.0


@subroutine
def _verb_cost(form: int, word: Word, before: Word) -> float:
    cost = _source_cost(form, word.hints) if word.hints & w.CHANGED else 0.0
    if word.form & t.JOINED or form & t.JOINED:
        return cost
    if form & t.COMMAND and _needs_imperfect(before):
        return _RULED_OUT
    if before.kind & _BEFORE_VERBS:
        is_fit = form & t.IMPERFECT or before.kind & t.VERB_PARTICLE
        return cost - (_RULED_OUT / 2 if is_fit else 0.0)
    if (
        before.kind & _BEFORE_NOUNS
        and not before.form & t.SUFFIXED
        and not before.kind & t.CONJUNCTION
    ):
        return cost + (3.0 if before.kind & t.INNA else _RULED_OUT)
    if before.kind & t.VERB:
        return cost + (-2.0 if before.kind & _TAKES_VERB and form & t.IMPERFECT else 3.0)
    if before.lemma == t.NOT and form & (t.PERFECT | t.COMMAND):
        return cost + 1.0
    if before.kind & (t.NEGATOR | t.RELATIVE | t.CONJUNCTION | t.QUESTION):
        cost -= 2.5 if before.kind & (t.NEGATOR | t.RELATIVE) else 1.0
    elif before.kind & t.NOUN and not w.is_definite(before):
        cost += 1.5
    elif before.kind & (t.NOUN | t.PRONOUN | t.NAME) and form & before.was:
        cost -= 1.5
    is_opening = before.kind & (t.BOUNDARY | t.INTERJECTION)
    if before.kind & t.COORDINATOR and form & t.COMMAND:
        return cost + 1.0
    return cost + (3.0 if form & t.COMMAND and not is_opening else 0.0)


@subroutine
def _adjective_cost(form: int, before: Word, after: Word) -> float:
    if form & t.GOVERNED or (before.kind & t.PREPOSITION and not before.form & t.SUFFIXED):
        return 2.0
    if after.hints & w.INTENSIFYING or before.hints & w.INTENSIFYING or before.kind & t.NON:
        return -4.0
    if before.kind & (t.NOUN | t.ADJECTIVE | t.NAME):
        if w.is_definite(before) or not form & t.ARTICLE:
            if form & before.was:
                return -2.5
            return -1.0 if w.is_definite(before) or before.hints & w.CHANGED else 1.5
        return 2.0
    if form & t.ARTICLE:
        return 2.0
    return -2.0 if before.kind & (t.PRONOUN | t.KANA | t.INNA | t.ADVERB) else 0.0


@subroutine
def _likeliest(readings: np.ndarray) -> Word:
    best = 0
    for slot in range(SLOT_COUNT):
        best = slot if readings[slot].cost < readings[best].cost else best
    return readings[best]


@subroutine
def _noun_cost(reading: Word, word: Word, before: Word, following: Word) -> float:
    cost = 0.0
    if before.kind & (t.VERB_PARTICLE | t.JUSSIVE_PARTICLE):
        cost += _RULED_OUT
    if reading.form & (t.DUAL | t.CASE) == t.DUAL | t.NOMINATIVE and not word.hints & w.CHANGED:
        cost += 3.0  # Dialects have no ان.
    if before.kind & t.TENS and reading.form & t.SUFFIXED:  # عشرين جنيه has no suffix.
        cost += 4.0
    is_described = w.is_plain(following, t.ADJECTIVE) and following.form & reading.form & t.PERSON
    if reading.kind & t.NOUN and is_described and following.form & t.CASE != t.ACCUSATIVE:
        cost -= 2.0
    if reading.kind & t.ELATIVE and w.is_plain(following, t.NOUN) and not before.kind & _TAKES_VERB:
        cost -= 3.0
    return cost


@subroutine
def _weigh(words: Words, at: int, readings: np.ndarray, costs: np.ndarray) -> None:
    """The cost of each reading of a word, where it stands."""
    before, word, after = words[at - 1], words[at], words[at + 1]
    own, following = readings[word.row], _likeliest(readings[after.row])
    is_mine = w.suffix_of(own[SUFFIXED_SLOT]) == t.P1S
    for slot in range(SLOT_COUNT):
        kind, form, cost = own[slot].kind, own[slot].form, own[slot].cost
        if slot == FUNCTION_SLOT:
            is_whole = own[slot].is_exact and not form & (t.PROCLITICS | t.SUFFIXED) & ~t.WA
            cost += -4.0 if is_whole else 0.0 if own[slot].is_exact else 4.0
        elif kind & t.VERB:
            cost += _verb_cost(form, word, before)
            if slot == JUSSIVE_SLOT:
                cost += -1.0 if before.kind & t.JUSSIVE_PARTICLE else 3.0
        elif kind:
            cost += _noun_cost(own[slot], word, before, following)
            is_named = own[NAME_SLOT].is_exact and form & t.CASE in _MARKED  # تركيا, عمان
            cost += 4.0 if is_named and not before.kind & (t.NOUN | t.KANA) else 0.0
            cost += 3.0 if slot == NAME_SLOT and before.hints & w.PLENTY else 0.0
            cost += _adjective_cost(form, before, after) if kind & t.ADJECTIVE else 0.0
            # As a predicate, مسافرين is an adjective, which can agree.
            is_said = (
                w.is_definite(before) and form & t.INDEFINITE and own[NOUN_SLOT].kind & t.HUMAN
            )
            cost -= 2.0 if kind & t.ADJECTIVE and is_said else 0.0
            # In talk, هاتفي is "my phone" far more often than "telephonic".
            if is_mine and slot != SUFFIXED_SLOT and not after.hints & w.INTENSIFYING:
                cost += 2.5
        costs[slot] = cost - (2 * _RULED_OUT if slot == NAME_SLOT and word.hints & w.NAMED else 0.0)


@subroutine
def _margin(readings: np.ndarray, costs: np.ndarray, best: int, kinds: int, forms: int) -> float:
    """How far behind is the best reading that differs from this one in any of the given bits."""
    margin, reading = NO_READING, readings[best]
    for slot in range(SLOT_COUNT):
        rival = readings[slot]
        if (rival.form ^ reading.form) & forms or (rival.kind ^ reading.kind) & kinds:
            margin = min(margin, costs[slot] - costs[best] + (not rival.is_exact) * _SURE_MARGIN)
    return margin


@subroutine
def _doubt(word: Word, readings: np.ndarray, is_exact: bool, before: Word) -> None:
    """Note the rivals that costs do not show: a name, a command, a word that is not MSA at all."""
    if not word.hints & w.CHANGED:
        word.hints |= w.MAY_BE_NAME if readings[NAME_SLOT].is_exact else 0
        word.hints |= w.UNSURE if readings[NAME_SLOT].cost < _SURE_NAME_COST else 0
    if not word.kind & t.VERB:
        word.hints |= 0 if is_exact else w.UNSURE
        return
    if not _needs_imperfect(before):
        word.hints |= w.MAY_BE_COMMAND if readings[COMMAND_SLOT].is_exact else 0
        is_command = readings[COMMAND_SLOT].is_exact and not word.form & (
            t.INDICATIVE | t.PERFECT | t.COMMAND
        )
        is_variant = word.hints & w.CHANGED and word.form & t.PERSON == t.P3MP  # جاؤوا and جاءوا
        word.hints |= w.UNSURE if is_command or not (is_exact or is_variant) else 0
    elif not is_exact and word.form & t.PERSON == t.P1S and w.is_free(word):
        word.first_lemma, word.reasons = -1, w.HAMZA  # أن افتح is no command, but أن أفتح.


@subroutine
def _choose(word: Word, readings: np.ndarray, costs: np.ndarray, before: Word) -> None:
    best = 0
    for slot in range(SLOT_COUNT):
        best = slot if costs[slot] < costs[best] else best
    reading = readings[best]
    if reading.cost > _MOST_COST or (word.hints & w.NAMED and best != NAME_SLOT):
        word.kind = t.UNKNOWN
        return
    word.kind, word.form, word.lemma = reading.kind, reading.form, reading.lemma
    word.first_form, word.first_lemma = word.form, word.lemma
    to_class = _margin(readings, costs, best, t.VERB, 0)
    moods = t.INDICATIVE if word.form & t.PERFECT else t.PERFECT | t.COMMAND
    margin = min(to_class, _margin(readings, costs, best, 0, t.PROCLITICS | t.SUFFIXED | moods))
    if margin < _LEAST_MARGIN and not word.form & t.DEFINITE:
        word.kind = t.UNKNOWN
    word.hints |= w.UNSURE if margin < _SURE_MARGIN else 0
    is_person = word.kind & t.ADJECTIVE and readings[NOUN_SLOT].kind & t.HUMAN
    word.hints |= w.MAY_BE_NOUN if to_class < _SURE_MARGIN or is_person else 0
    _doubt(word, readings, reading.is_exact, before)


@subroutine
def _noun_was(word: Word) -> int:
    """Dialects let any plural or dual take the masculine plural, and a plural the feminine."""
    persons = word.form & t.PERSON
    if word.hints & w.CHANGED and not word.kind & t.HUMAN:
        if word.form & t.SUFFIXED or not word.hints & w.ALONE:  # The source's ending is hidden.
            persons |= t.P3MS | t.P3FS
        elif word.hints & w.ENDS_FEMININE:
            persons |= t.P3FS
        elif word.form & (t.SINGULAR | t.ARTICLE):
            persons |= t.P3MS
    if word.form & (t.DUAL | t.PLURAL):
        persons |= t.P3MP if word.kind & t.HUMAN else t.P3MP | t.P3FP | t.P3FS
    return persons


@subroutine
def _adjective_was(word: Word) -> int:
    """Some that end in ة, such as زحمة, never change."""
    if not word.hints & w.ALONE or word.hints & w.ENDS_FEMININE:
        return t.THIRD
    return word.form & t.PERSON | t.P3MP | (0 if word.hints & w.ENDS_PLURAL else t.P3MS)


@subroutine
def _participle_was(hints: int) -> int:
    """A participle has gender and number, but no person."""
    if hints & w.ENDS_PLURAL:
        return t.P1P | t.P2P | t.P3MP | t.P3FP | t.P3MD | t.P3FD
    return t.P1S | (t.P2FS | t.P3FS if hints & w.ENDS_FEMININE else t.P2MS | t.P3MS)


@subroutine
def _was(word: Word) -> int:
    if word.kind & t.NOUN:
        if word.form & t.DUAL:
            word.form &= t.P3MD | t.P3FD | ~t.PERSON
        return _noun_was(word)
    if word.kind & t.PRONOUN and word.was & word.form:
        word.form &= word.was | ~t.PERSON  # انتي shows what أنت hides.
    elif word.hints & w.CHANGED:
        if word.kind & t.ADJECTIVE:
            return _adjective_was(word)
        if word.kind & (t.DEMONSTRATIVE | t.RELATIVE):
            return t.THIRD
        if word.kind & t.NEGATOR and word.form & t.THIRD:  # مش has no person.
            return t.PERSON
        if word.kind & t.KANA and word.hints & w.STILL and word.form & t.THIRD:  # Nor has لسه.
            return t.PERSON
        if word.hints & (w.ENDS_PLURAL | w.NOT_VERBAL | w.PAST) == w.ENDS_PLURAL | w.NOT_VERBAL:
            word.hints |= w.PARTICIPLE  # The lexicon lists some plurals apart.
        if word.kind & t.VERB and word.hints & (w.PARTICIPLE | w.PAST) == w.PARTICIPLE:
            persons = _participle_was(word.hints)
            if persons & word.form or word.hints & (w.ENDS_FEMININE | w.ENDS_PLURAL):
                return persons
    elif word.kind & t.ADJECTIVE and word.form & t.P3MD and word.hints & w.ENDS_PLURAL:
        return word.form & t.PERSON | t.P3MP | t.P3FP  # لطيفين is a plural in dialect.
    word.hints &= ~w.PARTICIPLE
    is_mine = word.form & t.P1S or word.hints & (w.WESTERN | w.ENDS_WAW) == w.WESTERN
    if (
        word.hints & w.STARTS_WITH_NUN
        and is_mine
        and word.form & t.FIRST
        and word.form & t.IMPERFECT
    ):
        return t.FIRST
    return word.form & t.PERSON | (t.P3MP if word.kind & t.NUMERAL and word.form & t.P3MD else 0)


@subroutine
def _undo_dual(words: Words, at: int) -> None:
    """Dialects have no dual verbs, so one with no two before it came with a phrase, by chance."""
    verb, place = words[at], at - 1
    while not words[place].kind & t.BOUNDARY:
        word = words[place]
        if (
            (word.form | w.suffix_of(word)) & _DUALS and not word.form & t.P3MS
        ) or word.form & t.WA:
            return
        if word.kind & (t.UNKNOWN | t.COORDINATOR):
            return
        place -= 1
    one = t.P3FS if verb.form & t.P3FD else t.P3MS
    w.inflect(verb, t.PERSON, t.P3MP if verb.hints & w.ENDS_WAW else one, w.SUBJECT)


@subroutine
def _undo_suffix(word: Word, following: Word) -> None:
    """نفس اللون may have come out as نفسه اللون."""
    is_added = word.hints & w.ALONE and not word.hints & (w.ENDS_FEMININE | w.ENDS_WAW)
    is_owner = w.is_plain(following, t.NOUN) and following.form & t.ARTICLE
    if is_added and is_owner and w.suffix_of(word) == t.P3MS:
        w.inflect(word, t.STATE | t.SUFFIX, t.CONSTRUCT, w.POSSESSION)


@subroutine
def read_words(words: Words, readings: np.ndarray, costs: np.ndarray) -> None:
    for at in range(1, len(words) - w.PADDING):
        word = words[at]
        if not word.kind & t.BOUNDARY:
            _weigh(words, at, readings, costs)
            _choose(word, readings[word.row], costs, words[at - 1])
            if word.kind & t.VERB and word.hints & w.CHANGED and not word.form & t.PERSON & ~_DUALS:
                _undo_dual(words, at)
            if word.kind & t.QUANTIFIER and word.hints & w.CHANGED:
                _undo_suffix(word, _likeliest(readings[words[at + 1].row]))
            if word.hints & w.THUS and word.kind & t.DEMONSTRATIVE:  # بعد كده points at nothing.
                word.kind = t.ADVERB
            if not word.hints & w.POSSESSIVE:  # Its `was` is the owner.
                word.was = _was(word)
