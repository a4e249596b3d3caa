"""The rules, in the order in which they run."""

import numpy as np

from dial2msa.arrays.kernels import tight_kernel
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.lexicon import SLOT_COUNT
from dial2msa.grammar.rules.clauses import read_clauses
from dial2msa.grammar.rules.conjunctions import complete, drop_and
from dial2msa.grammar.rules.numerals import count
from dial2msa.grammar.rules.order import (
    place_a_little,
    place_demonstrative,
    place_intensifier,
    place_predicate,
    place_yet,
)
from dial2msa.grammar.rules.possessives import possess
from dial2msa.grammar.rules.questions import drop_asking_pronoun, place_question
from dial2msa.grammar.rules.readings import read_words
from dial2msa.grammar.rules.relatives import drop_relative
from dial2msa.grammar.rules.state import CLAUSE
from dial2msa.grammar.words import Words


@tight_kernel
def _apply(
    words: Words,
    readings: np.ndarray,
    government: np.ndarray,
    clause: np.ndarray,
    costs: np.ndarray,
) -> None:
    read_words(words, readings, costs)
    for at in range(1, len(words) - w.PADDING):
        if words[at].hints & w.POSSESSIVE or words[at].lemma == t.OWN:
            possess(words, at)
        if words[at].hints & w.INTENSIFYING or words[at].lemma == t.VERY:
            place_intensifier(words, at)
        if words[at].lemma == t.A_LITTLE:
            place_a_little(words, at)
        if words[at].hints & w.STILL:
            place_yet(words, at)
        if words[at].kind & t.INNA:
            complete(words, at)
        if words[at].lemma == t.THEN:
            drop_and(words, at)
        if words[at].kind & t.RELATIVE:
            drop_relative(words, at)
        if words[at].kind & t.DEMONSTRATIVE:
            place_demonstrative(words, at)
    for at in range(1, len(words) - w.PADDING):
        if words[at].kind & t.PRONOUN:
            drop_asking_pronoun(words, at)
        if words[at].kind & t.ADJECTIVE:
            place_predicate(words, at)
        if words[at].kind & (t.NUMERAL | t.TEEN) or words[at].hints & w.MANY:
            count(words, at)
    read_clauses(words, clause[0], government)
    for at in range(1, len(words) - w.PADDING):
        if words[at].kind & t.QUESTION or words[at].lemma in (t.FROM, t.BY, t.WHICH):
            place_question(words, at)


def apply_rules(words: Words, readings: np.ndarray, government: np.ndarray) -> None:
    clause = np.zeros(1, CLAUSE).view(np.recarray)
    _apply(
        words.view(np.recarray),
        readings.view(np.recarray),
        government,
        clause,
        np.empty(SLOT_COUNT),
    )
