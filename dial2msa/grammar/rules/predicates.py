"""An adjective that describes no noun beside it: a predicate, or a state such as عاد متعبا."""

import numpy as np

from dial2msa.arrays.kernels import subroutine
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.rules import agreement as a
from dial2msa.grammar.rules import state as s
from dial2msa.grammar.rules.government import govern
from dial2msa.grammar.rules.phrases import (
    decline,
    inflect_phrase,
    is_construct,
    is_unfinished,
    last_of_chain,
)
from dial2msa.grammar.rules.state import Clause
from dial2msa.grammar.words import NOWHERE, Word, Words


@subroutine
def _agree_predicate(word: Word, clause: Clause, subject: Word, verb: Word) -> None:
    if clause.subject:
        if not subject.kind & t.DEMONSTRATIVE:
            a.agree(word, subject)
    elif verb.kind & t.KANA and verb.was == t.PERSON:  # مش حلوة shows the gender of ليست.
        w.inflect(verb, t.PERSON, word.form & t.PERSON, w.SUBJECT)
    elif verb.kind & t.KANA and word.hints & w.CHANGED:
        a.agree(word, verb)


@subroutine
def _read_predicate(words: Words, at: int, clause: Clause, case: int) -> int:
    is_negated = words[at].kind & t.NON != 0
    at += is_negated
    subject, is_bound = words[clause.subject], is_construct(words, at)
    is_next = subject.kind & t.NOUN and at - is_negated - 1 == last_of_chain(words, clause.subject)
    is_settled = clause.predicate and a.agrees(words[at], words[clause.predicate])
    if clause.predicate:  # What goes with one predicate goes with its subject.
        words[at].was |= subject.form & t.PERSON
    elif is_next and clause.is_sure and words[at].hints & w.CHANGED and not is_bound:
        words[at].was |= subject.form & t.PERSON  # زفت and تمام have no feminine.
    if clause.predicate and not is_negated and not words[clause.predicate - 1].kind & t.NON:
        words[at].head = words[clause.predicate].place
    is_settled = is_settled or (words[at].kind & t.UNGRADED and words[at + 1].lemma == t.FROM)
    if not is_settled and (not is_bound or subject.form & t.THIRD):
        _agree_predicate(words[at], clause, subject, words[clause.verb])
    if not is_unfinished(words, at) or words[at + 1].kind & t.BOUNDARY:
        case = t.GENITIVE if is_negated else case
        decline(words[at], case, t.CONSTRUCT if is_bound else t.INDEFINITE)
    clause.predicate, clause.next, clause.modal = at, s.LOST, NOWHERE
    return last_of_chain(words, at) + 1


@subroutine
def _is_state(words: Words, at: int, clause: Clause) -> bool:
    """Whether an adjective right after a verb, or after its subject, belongs to that verb."""
    word, verb, after = words[at], words[clause.verb], words[at + 1]
    if clause.next not in (s.ARGUMENT, s.OBJECT) or at - 1 not in (clause.verb, clause.subject):
        return False
    # In قال مسؤول it is the subject, and in ما أريده قليل a predicate.
    may_be_subject = clause.next == s.ARGUMENT and word.hints & w.MAY_BE_NOUN and verb.form & t.P3MS
    is_noun = may_be_subject or after.kind & t.VERB or after.lemma == t.FROM
    is_quoted = verb.kind & t.REPORTS and not verb.form & t.SUFFIXED
    if is_noun or is_quoted or word.hints & w.MAY_BE_NAME or words[clause.verb - 1].lemma == t.MA:
        return False
    if verb.form & t.SUFFIXED:
        return w.suffix_of(verb) & t.THIRD != 0
    return bool(verb.kind & t.INTRANSITIVE or verb.form & t.P1S or not verb.form & t.THIRD)


@subroutine
def _follows_predicate(words: Words, at: int, clause: Clause) -> bool:
    word, last = words[at + (words[at].kind & t.NON != 0)], words[clause.predicate]
    is_next = w.is_joined(words, at) or words[at - 1].kind & (t.ADJECTIVE | t.INTENSIFIER)
    return bool(is_next and word.was & last.was and not is_construct(words, at))


@subroutine
def read_adjective(words: Words, at: int, clause: Clause, government: np.ndarray) -> int:
    """`at` is a bare adjective, or the غير before one. Returns the place after its phrase."""
    is_kana = words[clause.verb].kind & t.KANA and clause.next in (s.ARGUMENT, s.KANA_PREDICATE)
    if _follows_predicate(words, at, clause):
        is_negated = words[clause.predicate - 1].kind & t.NON
        case = 0 if is_negated else words[clause.predicate].form & t.CASE
    elif w.is_joined(words, at):
        case = -1
    elif clause.next == s.PREDICATE or is_kana:
        case = t.ACCUSATIVE if is_kana else t.NOMINATIVE * clause.is_sure
    elif clause.outer and words[at].lemma != t.MUCH and not w.next_verb(words, at + 1):
        clause.subject, clause.outer, case = clause.outer, NOWHERE, t.NOMINATIVE
    elif _is_state(words, at, clause):
        clause.next, clause.modal = s.LOST, NOWHERE
        if (
            clause.subject
            and not words[clause.verb].form & t.SUFFIXED
            and not is_construct(words, at)
        ):
            a.agree(words[at], words[clause.subject])
        return inflect_phrase(words, at, t.ACCUSATIVE)
    else:
        case = -1
    if case >= 0:
        govern(words, at + 1, words[at], government, True)
        return _read_predicate(words, at, clause, case)
    s.begin(clause, s.LOST)
    return inflect_phrase(words, at, 0)
