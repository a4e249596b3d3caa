"""A relative pronoun agrees with its antecedent, which becomes the topic of the next clause."""

from dial2msa.arrays.kernels import subroutine
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.rules import agreement as a
from dial2msa.grammar.rules import state as s
from dial2msa.grammar.rules.phrases import (
    described,
    is_construct,
    last_of_chain,
)
from dial2msa.grammar.rules.state import Clause
from dial2msa.grammar.words import NOWHERE, Words

_PASSED, _FARTHEST = t.NOUN | t.ADJECTIVE | t.NAME | t.UNKNOWN | t.COORDINATOR, 6


@subroutine
def _persons_shown(words: Words, at: int) -> int:
    """The third persons that the start of a relative clause refers back with, or 0."""
    word = words[at + (words[at].kind & (t.NEGATOR | t.VERB_PARTICLE) != 0)]
    if w.suffix_of(word) & t.THIRD and word.kind & t.VERB:
        return w.suffix_of(word)
    if not word.kind & t.VERB:
        return 0
    after = words[w.next_verb(words, at) + 1]
    if after.kind & t.PREPOSITION and w.suffix_of(after) & t.THIRD and after.lemma != t.FOR:
        return w.suffix_of(after) | word.was & t.P3MP  # As in التي يعيش فيها.
    return word.was & t.THIRD if word.form & t.PERFECT or not word.form & t.P1S else 0


@subroutine
def _antecedent(words: Words, first: int, at: int) -> int:
    """Of the nouns of a phrase, the nearest that the clause refers to, or else the relative."""
    last, shown = last_of_chain(words, first), _persons_shown(words, at + 1)
    if not w.is_definite(words[last]):
        return NOWHERE
    if first == last and words[first].kind & t.ADJECTIVE:  # As in الفقراء الذين.
        return first
    for place in range(last, first - 1, -1):
        if (
            words[place].kind & (t.NOUN | t.NAME)
            and words[place].was & shown
            and words[at].hints & w.CHANGED
        ):
            return place
    return described(words, first, last, words[at])


@subroutine
def drop_relative(words: Words, at: int) -> None:
    """الذي قادم is القادم, and an indefinite noun takes its clause with no relative."""
    word, before, after = words[at], words[at - 1], words[at + 1]
    if not word.hints & w.CHANGED or not w.is_free(word) or word.form & t.GOVERNED:
        return
    is_adjective = w.is_plain(after, t.ADJECTIVE) and after.form & t.INDEFINITE
    is_alone = not words[at + 2].kind & (t.NOMINAL | t.VERB | t.UNKNOWN) or w.is_joined(
        words, at + 2
    )
    is_alone = is_alone and not is_construct(words, at + 1) and not after.kind & t.ELATIVE
    if is_adjective and is_alone and w.is_free(after):
        w.inflect(after, t.STATE, t.ARTICLE, w.AGREEMENT)
        after.form |= t.CASE * (after.form & (t.P3MS | t.P3FS) != 0)
        after.was = t.THIRD
        w.pass_proclitics(word, after, t.JOINED, w.AGREEMENT)
        w.drop(words, at, w.AGREEMENT)
        return
    is_indefinite = before.kind & t.NOUN and before.form & t.INDEFINITE and w.is_free(before)
    is_topic = words[at - 2].kind & (t.ELATIVE | t.ORDINAL | t.BOUNDARY | t.NEGATOR | t.NOMINAL)
    is_said = words[w.next_verb(words, at + 1)].was & before.was or w.suffix_of(after) & before.was
    is_indefinite = is_indefinite and not before.kind & t.TIME and not before.hints & w.MAY_BE_NAME
    if is_indefinite and is_said and not is_topic and not w.is_joined(words, at):
        w.drop(words, at, w.AGREEMENT)


@subroutine
def read_stray_relative(words: Words, at: int) -> None:
    """After words that could not be read, its noun is the nearest that its clause refers to."""
    word, place, shown = words[at], at - 1, _persons_shown(words, at + 1)
    if not word.hints & w.CHANGED or w.is_joined(words, at):
        return
    while words[place].kind & _PASSED and at - place < _FARTHEST:
        noun = words[place]
        if noun.kind & t.NOUN and noun.form & t.DEFINITE and noun.form & shown:
            w.inflect(word, t.PERSON, noun.form & shown, w.AGREEMENT)
            return
        place -= 1


@subroutine
def read_relative(words: Words, first: int, at: int, clause: Clause) -> None:
    """`first` starts the phrase that the relative at `at` follows."""
    word, place = words[at], _antecedent(words, first, at)
    noun, outer = words[place], clause.subject if clause.next == s.PREDICATE else NOWHERE
    s.begin(clause, s.PREDICATE if place else s.LOST)
    clause.subject, clause.outer = place, outer
    if place:
        shown = _persons_shown(words, at + 1)
        if noun.form & shown and noun.kind & (t.UNKNOWN | t.NAME):
            noun.form &= shown | ~t.PERSON
        if word.hints & w.CHANGED or word.form & (t.P3MS | t.P3FS):  # Who writes الذين means it.
            a.agree(word, noun)
        w.inflect(word, t.CASE, noun.form & t.CASE if word.form & (t.P3MD | t.P3FD) else 0, w.CASE)
