"""A relative pronoun agrees with its antecedent, which becomes the topic of the next clause."""

from dial2msa.arrays.kernels import subroutine
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.rules import agreement as a
from dial2msa.grammar.rules import state as s
from dial2msa.grammar.rules.phrases import (
    described,
    last_of_chain,
)
from dial2msa.grammar.rules.state import Clause
from dial2msa.grammar.words import NOWHERE, Words


@subroutine
def _persons_shown(words: Words, at: int) -> int:
    """The third persons that the start of a relative clause refers back with, or 0."""
    word = words[at + (words[at].kind & (t.NEGATOR | t.VERB_PARTICLE) != 0)]
    if w.suffix_of(word) & t.THIRD and word.kind & t.VERB:
        return w.suffix_of(word)
    return word.was & t.THIRD if word.kind & t.VERB and not word.form & t.P1S else 0


@subroutine
def _antecedent(words: Words, first: int, at: int) -> int:
    """Of the nouns of a phrase, the nearest that the clause refers to, or else the relative."""
    last, shown = last_of_chain(words, first), _persons_shown(words, at + 1)
    if not w.is_definite(words[last]):
        return NOWHERE
    for place in range(last, first - 1, -1):
        if (
            words[place].kind & (t.NOUN | t.NAME)
            and words[place].was & shown
            and words[at].hints & w.CHANGED
        ):
            return place
    return described(words, first, last, words[at])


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
        a.agree(word, noun)
        w.inflect(word, t.CASE, noun.form & t.CASE if word.form & (t.P3MD | t.P3FD) else 0, w.CASE)
