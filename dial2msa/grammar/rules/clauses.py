"""Clauses, read from left to right, a phrase or a word at a time.

Whatever cannot be read makes the parser lose its place, and it changes no case until it has found
the start of a clause again.
"""

import numpy as np

from dial2msa.arrays.kernels import subroutine
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.rules import agreement as a
from dial2msa.grammar.rules import state as s
from dial2msa.grammar.rules.government import govern
from dial2msa.grammar.rules.phrases import (
    head_of,
    inflect_phrase,
    last_of_chain,
)
from dial2msa.grammar.rules.predicates import read_adjective
from dial2msa.grammar.rules.relatives import read_relative, read_stray_relative
from dial2msa.grammar.rules.roles import case_in_clause
from dial2msa.grammar.rules.state import Clause
from dial2msa.grammar.rules.subjects import read_verb
from dial2msa.grammar.rules.verbs import negate_nominal
from dial2msa.grammar.words import NOWHERE, Word, Words

_OPENERS = t.CONJUNCTION | t.FRONTED
_UNREAD = t.UNKNOWN | t.RELATIVE | t.EXCEPT | t.VOCATIVE | t.QUESTION | t.INTERJECTION


@subroutine
def _is_adverbial(words: Words, at: int, clause: Clause) -> bool:
    """اليوم, هذا الأسبوع and كل يوم leave the clause where it was."""
    last = last_of_chain(words, at)
    noun, after = words[last], words[last + 1]
    is_time = words[head_of(words, at)].kind & (t.TIME | t.QUANTIFIER) and noun.kind & t.TIME
    is_fixed = noun.form & t.ARTICLE or words[at].kind & t.QUANTIFIER
    if not is_time or not is_fixed or not (noun.form & t.SINGULAR or clause.next == s.PREDICATE):
        return False
    if clause.next in (s.TOPIC, s.INNA_TOPIC, s.ARGUMENT) and after.kind & (t.ADJECTIVE | t.KANA):
        return False
    is_verb = after.kind & t.INTRANSITIVE and after.was & noun.was & t.P3FS
    return not is_verb or a.agrees(after, noun)


@subroutine
def _pass_place(words: Words, at: int, clause: Clause) -> None:
    """A phrase after a preposition leaves a predicate to come, and at times an object."""
    verb, is_closed = words[clause.verb], w.is_definite(words[last_of_chain(words, at)])
    clause.modal = NOWHERE
    if clause.next in (s.TOPIC, s.INNA_TOPIC) or w.is_joined(words, at):
        s.begin(clause, s.LOST)
    elif clause.next in (s.ARGUMENT, s.OBJECT, s.LATE_OBJECT):
        has_subject = clause.next == s.OBJECT or verb.form & t.P1S
        is_wanted = is_closed and has_subject and not verb.kind & t.INTRANSITIVE
        clause.next = s.LATE_OBJECT if is_wanted else s.LOST


@subroutine
def _is_further_object(words: Words, at: int, clause: Clause) -> bool:
    """As in اشتريت قميصا وحذاء. Before a verb or another noun, it might start a clause."""
    first, after = words[clause.object], words[at + 1]
    is_listed = first.form & (t.CASE | t.INDEFINITE) == t.ACCUSATIVE | t.INDEFINITE
    is_near = (
        clause.next == s.LOST and at - clause.object <= 3 and not words[at - 2].form & t.DEFINITE
    )
    is_bare = words[at].kind & t.NOUN and words[at].form & t.INDEFINITE
    is_whole = after.kind & (t.BOUNDARY | t.COORDINATOR | t.PREPOSITION | t.ADJECTIVE | t.ADVERB)
    return bool(
        is_listed and is_near and is_bare and is_whole and not words[at].hints & w.MAY_BE_NAME
    )


@subroutine
def _join_subjects(first: Word, joint: Word, second: Word) -> bool:
    """Let the و between two subjects stand for both, if it is clear what agrees with them."""
    is_one = first.form & (t.SINGULAR | t.P1S) or first.kind & t.NAME
    is_other = second.form & t.SINGULAR or second.kind & t.NAME
    is_person = second.kind & t.HUMAN and (first.kind & t.HUMAN or first.form & t.P1S)
    if joint.lemma != t.AND or not (is_one and is_other and is_person and w.is_definite(second)):
        return False
    is_feminine = (first.form | second.form) & t.PERSON == t.P3FS
    persons = t.P1P if first.form & t.P1S else t.P3FD if is_feminine else t.P3MD
    joint.form, joint.was = persons, persons | (0 if persons == t.P1P else t.P3MP)
    return True


@subroutine
def _case_of_joined(words: Words, at: int, clause: Clause) -> int:
    """A phrase after و may start a clause, or be one more of a list."""
    if _is_further_object(words, at, clause):
        clause.object = at
        return t.ACCUSATIVE
    first, is_compound = words[clause.subject], clause.next == s.PREDICATE
    partner = words[at - 1 - (words[at - 1].kind & t.COORDINATOR != 0)]
    is_partner = partner.kind & t.PRONOUN and words[at].kind & t.HUMAN  # As in أنت وأخوك.
    is_whole = clause.is_sure and not clause.outer and at - clause.subject <= 3
    if is_compound and is_whole and _join_subjects(first, words[at - 1], words[at]):
        clause.subject = at - 1
        return first.form & t.CASE if first.kind & t.NOUN else t.NOMINATIVE * is_partner
    s.begin(clause, s.TOPIC if clause.predicate or clause.next == s.TOPIC else s.LOST)
    case = case_in_clause(words, at, clause)
    if is_compound:
        s.begin(clause, s.LOST)
    return t.NOMINATIVE if is_partner else case


@subroutine
def _is_described(noun: Word, verb: Word, first: Word) -> bool:
    """Whether a clause follows an indefinite thing, and may have kept its dialect's agreement."""
    is_thing = noun.kind & (t.NOUN | t.HUMAN | t.TIME) == t.NOUN and noun.form & t.INDEFINITE
    is_other = noun.hints & w.CHANGED and noun.hints & w.ENDS_FEMININE and noun.form & t.P3MS
    is_other = is_other and (verb.form | w.suffix_of(verb)) & t.P3FS
    is_other = is_other or (
        noun.form & (t.PLURAL | t.DUAL) and w.suffix_of(verb) & (t.P3MP | t.P3FP)
    )
    is_clause = not first.form & t.JOINED and not first.kind & t.SUBJUNCTIVE_PARTICLE
    return bool(is_thing and is_other and is_clause)


@subroutine
def _read_phrase(words: Words, at: int, clause: Clause, government: np.ndarray) -> int:
    word, before, is_joined = words[at], words[at - 1], w.is_joined(words, at)
    is_governed = before.kind & (t.PREPOSITION | t.NON) and not before.form & t.SUFFIXED
    if (is_governed and not is_joined) or word.form & t.GOVERNED or word.added >= 0:
        _pass_place(words, at, clause)
        is_adverb = word.kind & t.ADJECTIVE and word.form & t.CASE == t.ACCUSATIVE
        case = 0 if is_adverb else t.GENITIVE
    elif word.kind & (t.ADJECTIVE | t.NON) and word.form & t.BARE:
        return read_adjective(words, at, clause, government)
    elif _is_adverbial(words, at, clause) or before.kind & t.VOCATIVE:
        case = 0
    else:
        case = (
            _case_of_joined(words, at, clause) if is_joined else case_in_clause(words, at, clause)
        )
    end = inflect_phrase(words, at, case)
    head = head_of(words, at)
    if w.is_plain(words[end], t.RELATIVE):
        read_relative(words, at, end, clause)
        return end + 1
    if clause.next == s.OBJECT and clause.subject == head:
        govern(words, end, words[clause.verb], government, True)
    elif _is_described(words[head], words[w.next_verb(words, end)], words[end]):
        s.begin(clause, s.PREDICATE)
        clause.subject, clause.is_sure = head, False
    return end


@subroutine
def _read_pronoun(words: Words, at: int, clause: Clause) -> None:
    """A pronoun is a subject, unless it only stands between one and its predicate."""
    word, subject = words[at], words[clause.subject]
    if word.kind & t.INNA:
        word.was = w.suffix_of(word)
        word.form |= word.was
    elif clause.next == s.PREDICATE and not w.is_joined(words, at) and a.is_linked(word, subject):
        if subject.kind & t.NOUN and word.form & t.THIRD:
            w.inflect(word, t.PERSON, subject.form & t.PERSON, w.AGREEMENT)
            return
        if not word.form & (t.FIRST | t.SECOND):
            return
    s.begin(clause, s.PREDICATE)
    clause.subject = at


@subroutine
def _read_having(words: Words, at: int, clause: Clause) -> None:
    """After هناك or عندي, the noun that would have begun the clause is late."""
    is_open = clause.next in (s.TOPIC, s.PREDICATE, s.LATE_SUBJECT) or w.is_joined(words, at)
    if is_open and not words[at + 1].kind & (t.ADJECTIVE | t.VERB):
        clause.next = s.LATE_SUBJECT
    elif clause.next == s.INNA_TOPIC and words[at - 1].lemma != t.BUT:
        clause.next = s.KANA_PREDICATE  # Which is accusative, as the noun of أن is.
    elif clause.next != s.PREDICATE:
        clause.next = s.LOST


@subroutine
def _place_in_topic(word: Word, topic: Word, after: Word) -> None:
    """After a thing, فيه is "in it", and no "there is"."""
    is_thing = topic.kind & (t.NOUN | t.HUMAN | t.TIME) == t.NOUN and w.is_definite(topic)
    is_own = word.hints & (w.CHANGED | w.ENDS_FEMININE) == w.CHANGED | w.ENDS_FEMININE
    if is_thing and is_own and word.hints & w.ALONE and w.is_plain(after, t.NOUN):
        persons = topic.form & t.THIRD
        form = t.SUFFIXED | t.CASE | (persons & -persons) << t.SUFFIX_SHIFT
        w.replace(word, t.IN, t.PREPOSITION | t.HAVING, form, w.ANTECEDENT)


@subroutine
def _read_particle(words: Words, at: int, clause: Clause) -> None:
    word, after, is_joined = words[at], words[at + 1], w.is_joined(words, at)
    is_bare_preposition = word.kind & t.PREPOSITION and not word.form & t.SUFFIXED
    if word.kind & t.RELATIVE:
        read_stray_relative(words, at)
    if word.kind & t.PREPOSITION and word.form & t.SUFFIXED:  # وراءهم, but من ورائهم and ورائي.
        is_genitive = words[at - 1].lemma in (t.FROM, t.TO) or w.suffix_of(word) == t.P1S
        w.inflect(word, t.CASE, t.GENITIVE if is_genitive else t.ACCUSATIVE, w.CASE)
    if word.kind & t.ADVERB or (word.kind & t.PREPOSITION and word.lemma > t.FOR):
        clause.modal = NOWHERE
    if word.kind & t.SUBJUNCTIVE_PARTICLE and after.kind & (t.VERB | t.NEGATOR):
        clause.modal = NOWHERE if is_joined else clause.verb
    elif word.kind & t.INNA:
        s.begin(clause, s.INNA_TOPIC)
    elif is_bare_preposition:
        if after.kind & t.VERB or is_joined:  # Before a verb, من is "who".
            s.begin(clause, s.LOST)
    elif word.kind & t.NEGATOR:
        if not after.kind & t.VERB:
            s.begin(clause, s.LOST)
    elif word.kind & (t.HAVING | t.EXISTENTIAL):
        _read_having(words, at, clause)
    elif word.kind & t.PREPOSITION and clause.next == s.TOPIC and word.lemma != t.FOR:
        _read_having(words, at, clause)  # As in عليه طعم غريب.
    elif word.kind & t.PREPOSITION:
        is_awaited = clause.next in (s.ARGUMENT, s.OBJECT, s.LATE_OBJECT) and word.lemma != t.FOR
        if (
            is_awaited
            and (at - 1 != clause.verb or words[at - 1].form & t.P3MS)
            and not words[clause.verb].kind & t.KANA
        ):
            clause.next = s.LOST  # In فيها أوراق, the noun is a subject.
    elif word.kind & (_OPENERS | _UNREAD) and not (
        word.kind & t.FRONTED and clause.next == s.PREDICATE
    ):
        s.begin(clause, s.TOPIC if word.kind & _OPENERS else s.LOST)


@subroutine
def read_clauses(words: Words, clause: Clause, government: np.ndarray) -> None:
    at = 0
    while at < len(words) - w.PADDING:
        word, after = words[at], words[at + 1]
        is_said = clause.next == s.PREDICATE and not w.is_joined(words, at)
        if word.kind & (t.NEGATOR | t.NON):
            negate_nominal(words, at, is_said)
        if word.kind & t.EXISTENTIAL and is_said and not words[at - 1].kind & t.NEGATOR:
            _place_in_topic(word, words[clause.subject], after)
        if word.kind & t.NOMINAL or (word.kind & t.NON and after.kind & t.ADJECTIVE):
            expected, verb, start = clause.next, words[clause.verb].place, word.place
            end = _read_phrase(words, at, clause, government)
            while at < end:
                words[at].expected, words[at].verb, words[at].start = expected, verb, start
                at += 1
            continue
        if word.kind & t.BOUNDARY:
            s.begin(clause, s.LOST if word.hints & w.OPAQUE else s.TOPIC)
        elif word.kind & t.VERB:
            read_verb(words, at, clause, government)
        elif word.kind & t.PRONOUN or (word.kind & t.INNA and word.form & t.SUFFIXED):
            _read_pronoun(words, at, clause)
        else:
            _read_particle(words, at, clause)
        at += 1
