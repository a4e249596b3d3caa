"""Clauses, read from left to right: which phrase is the subject, the object or the predicate.

Whatever cannot be read makes the parser lose its place, and it changes no case until it has found
the start of a clause again.
"""

from typing import Any

import numpy as np

from dial2msa.arrays.kernels import subroutine
from dial2msa.grammar import agreement as a
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.phrases import (
    decline,
    described,
    head_of,
    inflect_phrase,
    is_construct,
    is_unfinished,
    last_of_chain,
)
from dial2msa.grammar.verbs import govern, link, negate_nominal, set_mood
from dial2msa.grammar.words import NOWHERE, Word, Words

Clause = Any  # A record of CLAUSE.
CLAUSE = np.dtype(
    [
        (name, np.int64)
        for name in (
            "next",  # What the next phrase would be.
            "subject",  # Places of words, or NOWHERE.
            "verb",
            "modal",  # A verb that the next one may depend on.
            "object",
            "outer",  # A subject that awaits its predicate past a relative clause.
            "is_sure",  # Whether the subject is known to start a clause.
            "predicate",  # The last adjective that was one.
        )
    ]
)
# LOST: unknown. ARGUMENT: the subject of the verb just read, or its object.
LOST, TOPIC, INNA_TOPIC, PREDICATE, ARGUMENT, OBJECT, KANA_PREDICATE, LATE_SUBJECT = range(8)

_SINGULAR_THIRD = t.P3MS | t.P3FS
_BEFORE_VERBS = t.SUBJUNCTIVE_PARTICLE | t.NEGATOR | t.VERB_PARTICLE | t.INNA
_OPENERS = t.CONJUNCTION | t.QUESTION | t.INTERJECTION


@subroutine
def _begin(clause: Clause, expected: int) -> None:
    clause.next, clause.is_sure = expected, True
    clause.subject = clause.verb = clause.modal = clause.object = NOWHERE
    clause.outer = clause.predicate = NOWHERE


@subroutine
def _is_existential(words: Words, at: int) -> bool:
    """In كان عندي موعد and ليس هناك حل, the verb's subject is still to come."""
    word, after = words[at + 1], words[at + 2]
    is_place = word.kind & t.EXISTENTIAL or (word.kind & t.PREPOSITION and word.form & t.SUFFIXED)
    is_late = is_place and w.is_plain(after, t.NOMINAL | t.UNKNOWN) and not w.is_definite(after)
    is_late = is_late or (word.kind & t.HAVING and after.kind & (t.NOMINAL | t.UNKNOWN | t.EXCEPT))
    return bool(words[at].kind & t.EXISTENTIAL or (words[at].kind & t.KANA and is_late))


@subroutine
def _resumes(verb: Word, topic: Word) -> bool:
    """Whether the topic is the verb's object, as in الكتاب قرأته."""
    is_subject = topic.kind & t.HUMAN or verb.kind & t.AFFECTS
    return a.can_refer(verb, topic) and not (is_subject and a.is_linked(verb, topic))


@subroutine
def _find_subject(words: Words, at: int, clause: Clause, is_joined: bool) -> bool:
    """Make a verb agree with a subject that came before it, if there is one."""
    verb, subject, last = words[at], words[clause.subject], words[clause.verb]
    if subject.kind & t.DEMONSTRATIVE:  # It is as often "thus" as a subject.
        return a.agrees(verb, subject) and verb.kind & t.KANA != 0
    if clause.next == PREDICATE and not is_joined:
        if _resumes(verb, subject):
            a.refer(verb, subject)
        elif a.is_linked(verb, subject):
            a.agree_with_subject(verb, subject)
            return True
        elif words[at + 1].kind & t.PREPOSITION and not verb.kind & (t.REPORTS | t.ASKS):
            a.refer(words[at + 1], subject)
        return False
    if (
        clause.outer
        and not is_joined
        and not clause.modal
        and a.is_linked(verb, words[clause.outer])
    ):
        clause.subject, clause.outer = clause.outer, NOWHERE
        a.agree_with_subject(verb, words[clause.subject])
        return True
    if clause.subject and (clause.modal or is_joined) and verb.was & (last.was | subject.form):
        is_own = w.is_plain(words[at + 1], t.NOUN | t.NAME) and not verb.kind & t.TRANSITIVE
        if a.is_linked(verb, subject) and not (is_joined and is_own):
            a.agree_with_subject(verb, subject)
            return True
    return False


@subroutine
def _read_verb(words: Words, at: int, clause: Clause, government: np.ndarray) -> None:
    verb, last, before = words[at], words[clause.verb], words[at - 1]
    first = at - 1 if before.kind & (t.NEGATOR | t.VERB_PARTICLE) else at
    is_joined = words[first].form & t.JOINED != 0 or words[first - 1].kind & t.COORDINATOR != 0
    if clause.modal and not is_joined and not before.kind & _BEFORE_VERBS:
        link(verb, words[clause.modal])
    set_mood(words, at, last)
    if _is_existential(words, at) or verb.kind & t.IMPERSONAL:
        clause.verb, clause.modal = at, at if verb.kind & t.IMPERSONAL else NOWHERE
        clause.next = LOST if verb.kind & t.IMPERSONAL else LATE_SUBJECT
        return
    has_subject = _find_subject(words, at, clause, is_joined)
    if not has_subject:
        clause.subject = NOWHERE
    if verb.hints & w.MAY_BE_NOUN and verb.form & t.THIRD and not verb.form & t.P1S:
        _begin(clause, LOST)
        return
    if is_joined and verb.was & last.was and not verb.kind & (t.REPORTS | t.DITRANSITIVE | t.ASKS):
        thing = words[clause.object]
        is_alone = not thing.form & t.CONSTRUCT or thing.form & t.INDEFINITE
        if is_alone and (not thing.kind & t.HUMAN or thing.form & t.DUAL):
            a.refer(verb, thing)
    has_subject |= not verb.form & t.THIRD or (clause.modal > 0 and a.agrees(verb, last))
    if verb.lemma >= 0 and not verb.kind & t.NEGATOR:
        govern(words, at, government, has_subject or verb.form & t.P1S != 0)
    clause.verb = clause.modal = at
    clause.object = clause.predicate = NOWHERE
    clause.next = ARGUMENT if not has_subject else KANA_PREDICATE if verb.kind & t.KANA else OBJECT


@subroutine
def _is_subject(verb: Word, noun: Word, is_definite: bool) -> bool:
    """Whether a noun after a verb is surely its subject."""
    if not noun.kind & (t.NOUN | t.NAME) or noun.kind & t.TIME or not verb.was & noun.was:
        return False
    if verb.kind & t.KANA:
        return is_definite
    if verb.form & t.SUFFIXED:
        return not verb.kind & t.DITRANSITIVE and not verb.form & (t.FIRST | t.SECOND)
    if noun.kind & t.HUMAN:
        if verb.form & t.SECOND and not is_definite:
            return False
        is_alone = verb.form & t.PERSON & ~_SINGULAR_THIRD == 0
        return bool(verb.kind & t.INTRANSITIVE or (is_alone and is_definite))
    return not verb.kind & t.TRANSITIVE and not noun.kind & t.PLACE


@subroutine
def _is_object(verb: Word, noun: Word) -> bool:
    """Whether a phrase after a verb that has no subject yet is surely not that."""
    if verb.kind & t.KANA:
        return not w.is_definite(noun)
    if verb.form & t.SUFFIXED and not verb.kind & t.DITRANSITIVE and not noun.kind & t.TIME:
        return False
    if not verb.kind & t.TRANSITIVE and not noun.kind & (t.TIME | t.NUMERAL):
        return False
    if not verb.form & _SINGULAR_THIRD or noun.kind & t.ADJECTIVE:
        return not w.is_definite(noun) or not verb.form & t.P3MP
    if not verb.form & t.P3MS and not noun.was & t.P3FS:
        return True
    is_thing = not noun.kind & t.HUMAN and not verb.form & t.SUFFIXED
    return bool(is_thing and not verb.kind & (t.INTRANSITIVE | t.AFFECTS))


@subroutine
def _read_predicate(words: Words, at: int, clause: Clause, case: int) -> int:
    """An adjective, perhaps after غير, that is said of the subject."""
    is_negated = words[at].kind & t.NON != 0
    at += is_negated
    word, subject, verb = words[at], words[clause.subject], words[clause.verb]
    if subject.kind & t.DEMONSTRATIVE or (is_construct(words, at) and not subject.form & t.THIRD):
        pass
    elif clause.subject:
        a.agree(word, subject)
    elif verb.kind & t.NEGATOR and verb.was == t.PERSON:
        w.inflect(verb, t.PERSON, word.form & t.PERSON, w.SUBJECT)
    elif verb.kind & t.KANA and word.hints & w.CHANGED and not is_construct(words, at):
        a.agree(word, verb)
    if not is_unfinished(words, at) or words[at + 1].kind & t.BOUNDARY:
        state = t.CONSTRUCT if is_construct(words, at) else t.INDEFINITE
        decline(word, t.GENITIVE if is_negated else case, state)
    clause.predicate, clause.next, clause.modal = at, LOST, NOWHERE
    return last_of_chain(words, at) + 1


@subroutine
def _read_adjective(words: Words, at: int, clause: Clause, is_joined: bool) -> int:
    word, last = words[at + (words[at].kind & t.NON != 0)], words[clause.predicate]
    if clause.predicate and (is_joined or words[at - 1].kind & (t.ADJECTIVE | t.INTENSIFIER)):
        case = last.form & t.CASE if words[clause.predicate - 1].kind & t.NON == 0 else 0
        if is_construct(words, at) or not word.was & last.was:
            return _read_lost(words, at, clause)
        return _read_predicate(words, at, clause, case)
    if is_joined or words[at].form & t.JOINED:
        return _read_lost(words, at, clause)
    if clause.next == PREDICATE:
        return _read_predicate(words, at, clause, t.NOMINATIVE * clause.is_sure)
    is_kana = words[clause.verb].kind & t.KANA and clause.next in (ARGUMENT, KANA_PREDICATE)
    if is_kana:
        return _read_predicate(words, at, clause, t.ACCUSATIVE)
    if clause.outer and word.lemma != t.MUCH:
        clause.subject, clause.outer = clause.outer, NOWHERE
        return _read_predicate(words, at, clause, t.NOMINATIVE)
    is_near = at - 1 == clause.verb or at - 1 == clause.subject
    is_noun = words[at + 1].kind & t.VERB or words[at + 1].lemma == t.FROM
    verb = words[clause.verb]
    is_near = is_near and (
        verb.kind & t.INTRANSITIVE
        or verb.form & t.SUFFIXED
        or not verb.form & t.THIRD
        or verb.form & t.P1S
    )
    is_near = is_near and not w.suffix_of(words[clause.verb]) & (t.FIRST | t.SECOND)
    is_near = is_near and words[clause.verb - 1].lemma != t.MA and not word.hints & w.MAY_BE_NAME
    if clause.next in (ARGUMENT, OBJECT) and is_near and not is_noun:
        clause.next, clause.modal = LOST, NOWHERE
        return inflect_phrase(words, at, t.ACCUSATIVE)
    return _read_lost(words, at, clause)


@subroutine
def _read_lost(words: Words, at: int, clause: Clause) -> int:
    _begin(clause, LOST)
    return inflect_phrase(words, at, 0)


@subroutine
def _case_in_clause(words: Words, at: int, clause: Clause) -> int:
    """The case of the phrase that starts here, or 0. It moves the clause on."""
    head, expected, verb = head_of(words, at), clause.next, words[clause.verb]
    noun, is_definite = words[head], w.is_definite(words[last_of_chain(words, at)])
    clause.next, clause.predicate = LOST, NOWHERE
    if expected == ARGUMENT and _is_subject(verb, noun, is_definite):
        a.agree_before_subject(verb, noun)
        clause.subject, clause.next = head, KANA_PREDICATE if verb.kind & t.KANA else OBJECT
        return t.NOMINATIVE
    clause.modal = NOWHERE
    if expected == LATE_SUBJECT:
        return t.NOMINATIVE
    is_free = verb.form & t.SUFFIXED == 0 or verb.kind & t.DITRANSITIVE or noun.kind & t.TIME
    is_free = is_free and (verb.kind & t.TRANSITIVE or noun.kind & t.TIME or not verb.form & t.P3MS)
    if noun.hints & w.MAY_BE_NAME and not is_definite and noun.kind & t.HUMAN:
        return 0
    if (expected == OBJECT and is_free) or (expected == ARGUMENT and _is_object(verb, noun)):
        clause.object = head
        if verb.kind & t.DITRANSITIVE and is_definite:
            clause.next = OBJECT
        return t.ACCUSATIVE
    if not is_definite:
        is_pointed = expected == PREDICATE and words[clause.subject].kind & t.DEMONSTRATIVE
        if is_pointed and noun.kind & t.NOUN and noun.hints & w.CHANGED:
            a.agree(words[clause.subject], noun)
        if (
            expected == PREDICATE
            and not noun.kind & t.TIME
            and not words[at].kind & t.NUMERAL
            and not noun.form & t.DUAL
        ):
            return t.NOMINATIVE * clause.is_sure
        is_inna = expected == INNA_TOPIC and not words[at - 1].kind & t.CONJUNCTION
        return t.ACCUSATIVE if expected == KANA_PREDICATE or is_inna else 0
    if expected == PREDICATE:  # As in السرير سعره مرتفع.
        if not noun.form & t.SUFFIXED and words[clause.subject].kind & t.NOUN:
            return 0
        if noun.kind & t.NOUN and not noun.kind & t.HUMAN:
            a.refer(noun, words[clause.subject])
    elif expected in (ARGUMENT, KANA_PREDICATE):
        return 0
    _begin(clause, PREDICATE)
    clause.subject, clause.is_sure = head, expected in (TOPIC, INNA_TOPIC, PREDICATE)
    return t.NOMINATIVE if expected == TOPIC else t.ACCUSATIVE if expected == INNA_TOPIC else 0


@subroutine
def _read_relative(words: Words, first: int, at: int, clause: Clause) -> None:
    """`first` starts the phrase that the relative at `at` follows."""
    word, last = words[at], last_of_chain(words, first)
    place = described(words, first, last, word) if w.is_definite(words[last]) else NOWHERE
    outer = clause.subject if clause.next == PREDICATE else NOWHERE
    _begin(clause, PREDICATE if place else LOST)
    clause.subject, clause.outer = place, outer
    if place:
        a.agree(word, words[place])
        case = words[place].form & t.CASE
        w.inflect(word, t.CASE, case if word.form & (t.P3MD | t.P3FD) else 0, w.CASE)


@subroutine
def _is_adverbial(words: Words, at: int, clause: Clause) -> bool:
    """اليوم, هذا الأسبوع and كل يوم leave the clause where it was."""
    noun, after = words[last_of_chain(words, at)], words[last_of_chain(words, at) + 1]
    is_time = words[head_of(words, at)].kind & (t.TIME | t.QUANTIFIER) and noun.kind & t.TIME
    is_subject = clause.next in (TOPIC, INNA_TOPIC, ARGUMENT) and after.kind & (
        t.ADJECTIVE | t.KANA
    )
    is_subject = is_subject or (
        after.kind & t.INTRANSITIVE
        and not after.form & noun.form & t.PERSON
        and after.was & noun.was & t.P3FS
    )
    is_fixed = noun.form & t.ARTICLE or words[at].kind & t.QUANTIFIER
    return bool(
        is_time
        and is_fixed
        and not is_subject
        and (noun.form & t.SINGULAR or clause.next == PREDICATE)
    )


@subroutine
def _read_phrase(words: Words, at: int, clause: Clause, is_joined: bool) -> int:
    word, before = words[at], words[at - 1]
    is_governed = (
        before.kind & (t.PREPOSITION | t.NON) and not before.form & t.SUFFIXED and not is_joined
    )
    if is_governed or word.form & t.GOVERNED or word.added >= 0:
        is_adverb = word.kind & t.ADJECTIVE and word.form & t.CASE == t.ACCUSATIVE
        case, clause.modal = 0 if is_adverb else t.GENITIVE, NOWHERE
        if clause.next == TOPIC or clause.next == INNA_TOPIC or is_joined:
            _begin(clause, LOST)
        elif clause.next == ARGUMENT or clause.next == OBJECT:
            clause.next = LOST
    elif word.kind & (t.ADJECTIVE | t.NON) and word.form & t.BARE:
        return _read_adjective(words, at, clause, is_joined)
    elif _is_adverbial(words, at, clause) or before.kind & t.VOCATIVE:
        case = 0
    else:
        is_compound = is_joined and clause.next == PREDICATE
        if is_joined:  # It may start a clause, or be one more of a list.
            _begin(clause, TOPIC if clause.predicate or clause.next == TOPIC else LOST)
        case = _case_in_clause(words, at, clause)
        if is_compound:
            _begin(clause, LOST)
    end = inflect_phrase(words, at, case)
    if w.is_plain(words[end], t.RELATIVE):
        _read_relative(words, at, end, clause)
        return end + 1
    return end


@subroutine
def _read_particle(words: Words, at: int, clause: Clause, is_joined: bool) -> None:
    word, after = words[at], words[at + 1]
    if word.kind & t.ADVERB or (word.kind & t.PREPOSITION and word.lemma > t.FOR):
        clause.modal = NOWHERE
    if word.kind & t.BOUNDARY:
        _begin(clause, LOST if word.hints & w.OPAQUE else TOPIC)
    elif word.kind & t.PRONOUN:
        if clause.next != PREDICATE or is_joined or not a.is_linked(word, words[clause.subject]):
            _begin(clause, PREDICATE)
            clause.subject = at
        elif words[clause.subject].kind & t.NOUN and word.form & t.THIRD:
            w.inflect(word, t.PERSON, words[clause.subject].form & t.PERSON, w.AGREEMENT)
    elif word.kind & t.INNA and word.form & t.SUFFIXED:
        _begin(clause, PREDICATE)
        clause.subject, word.was = at, w.suffix_of(word)
        word.form |= word.was
    elif word.kind & t.SUBJUNCTIVE_PARTICLE and after.kind & (t.VERB | t.NEGATOR):
        if clause.verb and not is_joined:
            clause.modal = clause.verb
    elif word.kind & t.INNA:
        _begin(clause, INNA_TOPIC)
    elif word.kind & t.PREPOSITION and not word.form & t.SUFFIXED:
        clause.modal = NOWHERE
        if after.kind & t.VERB or is_joined:  # من is "who".
            _begin(clause, LOST)
    elif word.kind & t.NEGATOR and not after.kind & t.VERB:
        _begin(clause, LOST)
    elif word.kind & t.FRONTED and clause.next == PREDICATE:
        return
    elif word.kind & (t.UNKNOWN | t.RELATIVE | t.EXCEPT | t.VOCATIVE | _OPENERS):
        if not word.kind & t.NEGATOR:
            _begin(clause, TOPIC if word.kind & (t.CONJUNCTION | t.FRONTED) else LOST)
    elif word.kind & (t.HAVING | t.EXISTENTIAL) and (
        word.form & t.SUFFIXED or word.kind & t.ADVERB
    ):
        is_open = clause.next in (TOPIC, PREDICATE, LATE_SUBJECT) or is_joined
        if is_open and not after.kind & (t.ADJECTIVE | t.VERB):
            clause.next = LATE_SUBJECT
        elif clause.next == INNA_TOPIC and not words[at - 1].kind & t.CONJUNCTION:
            clause.next = KANA_PREDICATE  # Its noun is late, and is accusative as that is.
        elif clause.next != PREDICATE:
            clause.next = LOST


@subroutine
def read_clauses(words: Words, clause: Clause, government: np.ndarray) -> None:
    at = 0
    while at < len(words) - w.PADDING:
        word = words[at]
        is_joined = word.form & t.JOINED != 0 or words[at - 1].kind & t.COORDINATOR != 0
        if clause.next == PREDICATE and word.kind & (t.NEGATOR | t.NON) and not is_joined:
            negate_nominal(word, words[at + 1])
        if word.kind & t.NOMINAL or (word.kind & t.NON and words[at + 1].kind & t.ADJECTIVE):
            at = _read_phrase(words, at, clause, is_joined)
            continue
        if word.kind & t.VERB:
            _read_verb(words, at, clause, government)
        else:
            _read_particle(words, at, clause, is_joined)
        at += 1
