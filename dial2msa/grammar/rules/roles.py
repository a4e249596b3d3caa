"""Whether a noun phrase is the subject, the object or the predicate, and so its case."""

from dial2msa.arrays.kernels import subroutine
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.rules import agreement as a
from dial2msa.grammar.rules import state as s
from dial2msa.grammar.rules.phrases import (
    head_of,
    last_of_chain,
)
from dial2msa.grammar.rules.state import Clause
from dial2msa.grammar.words import NOWHERE, Word, Words

_SINGULAR_THIRD = t.P3MS | t.P3FS


@subroutine
def _can_precede(verb: Word, noun: Word) -> bool:
    """A singular verb may precede a dual or a plural, but if transitive, that may be its object."""
    is_masculine = verb.form & t.P3MS and noun.form & (t.P3MP | t.P3MD)
    is_feminine = verb.form & t.PERSON == t.P3FS and noun.form & (t.P3FP | t.P3FD)
    has_no_object = verb.kind & (t.INTRANSITIVE | t.KANA) or verb.form & t.SUFFIXED
    return bool(verb.was & noun.was or ((is_masculine or is_feminine) and has_no_object))


@subroutine
def _is_subject(verb: Word, noun: Word, is_definite: bool, has_object: bool) -> bool:
    """Whether a noun after a verb is surely its subject."""
    if not noun.kind & (t.NOUN | t.NAME) or noun.kind & t.TIME or not _can_precede(verb, noun):
        return False
    if verb.kind & t.KANA:
        return is_definite
    if verb.form & t.SUFFIXED:
        is_felt = (
            noun.hints & w.CHANGED and is_definite and verb.kind & (t.INTRANSITIVE | t.AFFECTS)
        )
        return not verb.kind & t.DITRANSITIVE and bool(
            is_felt or not verb.form & (t.FIRST | t.SECOND)
        )
    if not is_definite and verb.form & (t.P1S | t.P3MP):  # بقيت is "I stayed" too.
        return False
    if noun.kind & t.HUMAN:
        is_third = verb.form & t.PERSON & ~_SINGULAR_THIRD == 0
        is_third = is_third or (
            has_object and verb.form & t.PERSON == t.P3MP and not verb.kind & t.DITRANSITIVE
        )
        return bool(
            is_definite or is_third if verb.kind & t.INTRANSITIVE else is_definite and is_third
        )
    if verb.hints & w.MAY_BE_COMMAND and verb.form & t.P3MP and not noun.form & t.PLURAL:
        return False
    is_shown = not verb.form & t.SECOND or noun.hints & w.ENDS_FEMININE or noun.form & t.DEFINITE
    return bool(is_shown and not verb.kind & t.TRANSITIVE and not noun.kind & t.PLACE)


@subroutine
def _is_no_subject(verb: Word, noun: Word) -> bool:
    """Whether a phrase after a verb that has no subject yet is surely not that."""
    if verb.kind & t.KANA or noun.kind & t.ADJECTIVE:
        return not w.is_definite(noun)
    if not verb.form & _SINGULAR_THIRD:
        return not w.is_definite(noun) or not verb.form & t.P3MP
    if not verb.form & t.P3MS and not noun.was & t.P3FS:
        return True
    return not noun.kind & t.HUMAN and not verb.kind & (t.INTRANSITIVE | t.AFFECTS)


@subroutine
def _is_object(verb: Word, noun: Word, expected: int) -> bool:
    if noun.hints & w.MAY_BE_NAME and (
        noun.kind & t.HUMAN or (verb.form & t.THIRD and not verb.form & t.P1S)
    ):
        return False
    is_time = noun.kind & t.TIME and (expected == s.OBJECT or not verb.form & t.P3MS)
    if not is_time and not verb.kind & t.KANA:
        if verb.form & t.SUFFIXED and not verb.kind & t.DITRANSITIVE:
            return False
        if not verb.kind & t.TRANSITIVE and (expected == s.ARGUMENT or verb.form & t.P3MS):
            return False
    if expected == s.LATE_OBJECT:
        return noun.kind & t.NOUN != 0 and not w.is_definite(noun)
    return expected == s.OBJECT or (expected == s.ARGUMENT and _is_no_subject(verb, noun))


@subroutine
def _case_of_indefinite(words: Words, at: int, clause: Clause, expected: int) -> int:
    head, subject = head_of(words, at), words[clause.subject]
    noun, after = words[head], words[last_of_chain(words, at) + 1]
    if expected == s.PREDICATE:
        if subject.kind & t.DEMONSTRATIVE and noun.kind & t.NOUN and noun.hints & w.CHANGED:
            a.agree(subject, noun)
        is_measure = noun.kind & t.TIME or noun.form & t.DUAL or words[at].kind & t.NUMERAL
        is_measure = is_measure and not (words[at].kind & t.TENS and subject.form & t.SUFFIXED)
        return 0 if is_measure else t.NOMINATIVE * clause.is_sure
    is_said = after.kind & t.VERB or (noun.form & t.DUAL and after.kind & t.ADJECTIVE)
    is_topic = expected == s.TOPIC and not noun.kind & t.TIME and is_said
    is_topic = is_topic and noun.form & t.CASE != t.ACCUSATIVE
    if expected == s.LATE_SUBJECT or is_topic:
        if noun.kind & t.NOUN and after.kind & (t.VERB | t.ADJECTIVE):  # A clause may describe it.
            s.begin(clause, s.PREDICATE)
            clause.subject, clause.is_sure = head, False
        clause.object = NOWHERE if is_topic else head
        return t.NOMINATIVE
    # After لكن and إن, which have other uses, a bare noun is not surely accusative.
    is_inna = expected == s.INNA_TOPIC and not words[at - 1].kind & t.CONJUNCTION
    return t.ACCUSATIVE if expected == s.KANA_PREDICATE or is_inna else 0


@subroutine
def _case_of_definite(words: Words, head: int, clause: Clause, expected: int) -> int:
    noun, topic = words[head], words[clause.subject]
    if expected == s.PREDICATE and topic.kind & t.NOUN:
        if not noun.form & t.SUFFIXED:
            return 0
        if noun.kind & t.NOUN and not noun.kind & t.HUMAN:  # As in السرير سعره مرتفع.
            a.refer(noun, topic)
    elif expected in (s.ARGUMENT, s.KANA_PREDICATE, s.LATE_SUBJECT):
        return t.NOMINATIVE if expected == s.LATE_SUBJECT else 0
    s.begin(clause, s.PREDICATE)
    clause.subject, clause.is_sure = head, expected in (s.TOPIC, s.INNA_TOPIC, s.PREDICATE)
    return t.NOMINATIVE if expected == s.TOPIC else t.ACCUSATIVE if expected == s.INNA_TOPIC else 0


@subroutine
def case_in_clause(words: Words, at: int, clause: Clause) -> int:
    """The case of the phrase that starts here, or 0 if unknown. It moves the clause on."""
    head, expected, verb = head_of(words, at), clause.next, words[clause.verb]
    noun, is_definite = words[head], w.is_definite(words[last_of_chain(words, at)])
    clause.next, clause.predicate = s.LOST, NOWHERE
    is_measure = words[at].kind & t.NUMERAL and not noun.kind & t.HUMAN
    is_counted = (
        words[at].kind & t.NUMERAL != 0 and verb.kind & t.TRANSITIVE == 0
    )  # جاء ثلاثة أولاد
    after = words[last_of_chain(words, at) + 1]
    has_object = w.is_plain(after, t.NOUN) and not after.kind & t.TIME
    if (
        expected == s.ARGUMENT
        and not is_measure
        and _is_subject(verb, noun, is_definite or is_counted, has_object)
    ):
        a.agree_before_subject(verb, noun)
        clause.subject, clause.next = head, s.KANA_PREDICATE if verb.kind & t.KANA else s.OBJECT
        return t.NOMINATIVE
    clause.modal = NOWHERE
    if _is_object(verb, noun, expected):
        clause.object = head
        clause.next = s.OBJECT if verb.kind & t.DITRANSITIVE and is_definite else s.LOST
        return t.ACCUSATIVE
    if is_definite:
        return _case_of_definite(words, head, clause, expected)
    return _case_of_indefinite(words, at, clause, expected)
