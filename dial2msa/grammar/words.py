"""The words of a text as the rules see them, and the few edits that rules can make.

Words lie in one array of records, with a BOUNDARY record wherever punctuation was. A rule does not
write letters: it changes a word's `form` to the one wanted, and adds its reason.
"""

from typing import Any

import numpy as np

from dial2msa.arrays.kernels import subroutine
from dial2msa.grammar import tags as t

Word = Any  # A record of WORD.
Words = Any  # An array of them.

WORD = np.dtype(
    [
        (name, np.int64)
        for name in (
            "kind",
            "form",
            "lemma",
            "first_form",  # As it was read.
            "first_lemma",
            "was",  # The persons with which its source word agrees, in its own dialect.
            "hints",
            "row",  # Of its readings.
            "place",  # In the input.
            "piece",  # Words that translate the same source words share one.
            "reasons",
            "added",  # The lemma of a word to write before it.
            "added_form",
            # What the parser made of a noun or an adjective, for the classifier of cases.
            "case",  # That its place asks for, or 0.
            "expected",  # The state of the clause before its phrase.
            "verb",  # This and the next two are places in the input.
            "start",  # Of its phrase.
            "head",  # The word whose case it shares.
        )
    ]
)
NOWHERE = 0  # The first record is a boundary, so it can stand for a word that is lacking.
PADDING = 3  # Boundaries at the end, so that a rule may look ahead.

# Hints. The decoder changed the word; it must stay as it is; its piece has one source word.
CHANGED, FROZEN, ALONE, DROPPED = t.bits(0, 4)
# It can be read otherwise almost as well, so it is not changed, though others may follow it.
UNSURE, MAY_BE_NAME, MAY_BE_NOUN = t.bits(4, 3)
NAMED = 1 << 7  # It is part of a name.
# What its source word is. A homograph is also an MSA word with another meaning.
POSSESSIVE, HOMOGRAPH, INTENSIFYING, NEGATING, PURPOSE, STILL = t.bits(8, 6)
# An imperfect is INDICATED by a prefix such as the ب of بيكتب.
PARTICIPLE, PAST, PRESENT, INDICATED, NOT_VERBAL, ENDS_FEMININE, ENDS_PLURAL = t.bits(14, 7)
STARTS_WITH_NUN = 1 << 21  # "We", or in the Maghreb "I".
# Of a boundary: no punctuation but a number or a foreign word; a question mark; 11 to 99.
OPAQUE, ASKED, MANY = t.bits(22, 3)
# Its source word also means "many"; means "thus"; ends as نكتبو and كتبوا do; is Maghrebi.
PLENTY, THUS, ENDS_WAW, WESTERN, MAY_BE_COMMAND = t.bits(25, 5)
PAUSED = 1 << 30  # Of a boundary: a comma, so the sentence goes on.

_VERB_PARTICLES = t.NEGATOR | t.VERB_PARTICLE | t.SUBJUNCTIVE_PARTICLE

REASONS: tuple[str, ...] = (
    "agreement",
    "subject",
    "antecedent",
    "case",
    "mood",
    "counting",
    "possession",
)
REASONS += ("order", "linking", "government", "hamza", "conjunction")
AGREEMENT, SUBJECT, ANTECEDENT, CASE, MOOD, COUNTING, POSSESSION = t.bits(0, 7)
ORDER, LINKING, GOVERNMENT, HAMZA, CONJUNCTION = t.bits(7, 5)


@subroutine
def is_free(word: Word) -> bool:
    return not word.hints & (FROZEN | UNSURE) and not word.kind & (t.UNKNOWN | t.NAME | t.BOUNDARY)


@subroutine
def is_plain(word: Word, kinds: int) -> bool:
    """Whether it is of one of the kinds, with no proclitic to part it from the word before."""
    return word.kind & kinds != 0 and not word.form & t.PROCLITICS


@subroutine
def is_joined(words: Words, at: int) -> bool:
    """Whether a conjunction comes before it."""
    return words[at].form & t.JOINED != 0 or words[at - 1].kind & t.COORDINATOR != 0


@subroutine
def is_definite(word: Word) -> bool:
    return bool(word.form & t.DEFINITE or word.kind & (t.NAME | t.PRONOUN | t.DEMONSTRATIVE))


@subroutine
def suffix_of(word: Word) -> int:
    return word.form >> t.SUFFIX_SHIFT


@subroutine
def inflect(word: Word, axis: int, wanted: int, reason: int) -> None:
    """Narrow the word's form on one axis to what is wanted, or if it cannot be that, change it."""
    if word.form & wanted:
        word.form &= wanted | ~axis
    elif wanted and is_free(word):
        word.form = word.form & ~axis | wanted
        word.reasons |= reason


@subroutine
def replace(word: Word, lemma: int, kind: int, form: int, reason: int) -> None:
    word.lemma, word.kind, word.form = lemma, kind, form | word.form & t.JOINED
    word.reasons |= reason


@subroutine
def prefix(word: Word, proclitic: int, reason: int) -> None:
    word.form |= proclitic
    word.reasons |= reason


@subroutine
def add_before(word: Word, lemma: int, form: int, reason: int) -> None:
    word.added, word.added_form = lemma, form | word.form & t.JOINED
    word.form &= ~t.JOINED
    word.reasons |= reason


@subroutine
def pass_proclitics(giver: Word, taker: Word, proclitics: int, reason: int) -> None:
    if giver.form & proclitics:
        taker.form |= giver.form & proclitics
        giver.form &= ~proclitics
        giver.reasons |= reason
        taker.reasons |= reason


@subroutine
def shift(words: Words, old: int, new: int) -> None:
    """Move one word, and those in between by one place. The last record is spare."""
    step, spare = 1 if new > old else -1, len(words) - 1
    words[spare] = words[old]
    while old != new:
        words[old] = words[old + step]
        old += step
    words[new] = words[spare]


@subroutine
def move(words: Words, old: int, new: int) -> None:
    """`shift`, leaving any conjunction at the front."""
    words[old].reasons |= ORDER
    front = min(old, new)
    pass_proclitics(words[front], words[old if new < old else old + 1], t.JOINED, ORDER)
    shift(words, old, new)


@subroutine
def clause_end(words: Words, at: int) -> int:
    while not words[at].kind & t.BOUNDARY:
        at += 1
    return at


@subroutine
def next_verb(words: Words, at: int) -> int:
    """The verb that starts here, past its particles, or NOWHERE."""
    while words[at].kind & _VERB_PARTICLES and not words[at].kind & t.VERB:
        at += 1
    is_verb = words[at].kind & t.VERB and not words[at].form & (t.JOINED | t.LI)
    return at if is_verb else NOWHERE


@subroutine
def drop(words: Words, at: int, reason: int) -> None:
    """The word becomes a copy of the boundary that ends its clause, and goes there."""
    end, word = clause_end(words, at), words[at]
    word.kind, word.form, word.hints = t.BOUNDARY, 0, words[end].hints | DROPPED
    word.reasons |= reason
    shift(words, at, end - 1)
