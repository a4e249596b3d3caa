"""A verb in its clause: the subject that it agrees with, and what its pronoun refers to."""

import numpy as np

from dial2msa.arrays.kernels import subroutine
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.rules import agreement as a
from dial2msa.grammar.rules import state as s
from dial2msa.grammar.rules.government import govern
from dial2msa.grammar.rules.state import Clause
from dial2msa.grammar.rules.verbs import link, link_to_purpose, set_mood
from dial2msa.grammar.words import NOWHERE, Word, Words

_PARTICLES = t.SUBJUNCTIVE_PARTICLE | t.NEGATOR | t.VERB_PARTICLE | t.INNA


@subroutine
def _is_existential(words: Words, at: int, subject: Word) -> bool:
    """In كان عندي موعد and ليس هناك حل, the verb's subject is still to come."""
    verb, word, after = words[at], words[at + 1], words[at + 2]
    is_place = word.kind & t.EXISTENTIAL or (word.kind & t.PREPOSITION and word.form & t.SUFFIXED)
    is_late = is_place and w.is_plain(after, t.NOMINAL | t.UNKNOWN) and not w.is_definite(after)
    is_had = after.kind & (t.NOMINAL | t.UNKNOWN | t.EXCEPT) or subject.kind & t.PRONOUN
    is_late = is_late or (word.kind & t.HAVING and is_had)
    return bool(verb.kind & t.EXISTENTIAL or (verb.kind & t.KANA and is_late))


@subroutine
def _resumes(verb: Word, topic: Word) -> bool:
    """Whether the topic is the verb's object, as in الكتاب قرأته."""
    is_subject = topic.kind & t.HUMAN or verb.kind & t.AFFECTS
    is_closer = (
        w.suffix_of(verb) & topic.form and not a.agrees(verb, topic) and not topic.hints & w.CHANGED
    )
    return a.can_refer(verb, topic) and bool(
        is_closer or not (is_subject and a.is_linked(verb, topic))
    )


@subroutine
def _restore_suffix(verb: Word, topic: Word, after: Word) -> None:
    """After a topic, the و of شريتو is "it", and no plural."""
    is_plural = verb.form & (t.PERSON | t.MOOD | t.SUFFIXED) == t.P2P | t.PERFECT
    is_object = verb.kind & t.TRANSITIVE and not after.kind & (
        t.NOMINAL | t.PREPOSITION | t.UNKNOWN
    )
    is_object = is_object or (
        not verb.kind & t.INTRANSITIVE
        and not after.form & t.SUFFIXED
        and after.kind & t.PREPOSITION
    )
    is_meant = verb.hints & (w.CHANGED | w.ENDS_WAW) == w.CHANGED | w.ENDS_WAW and w.is_free(verb)
    if is_plural and is_object and is_meant and topic.kind & t.NOUN and topic.was & t.P3MS:
        w.inflect(verb, t.PERSON, t.P1S, w.ANTECEDENT)
        w.inflect(verb, t.STATE | t.SUFFIX, t.SUFFIXED | t.P3MS << t.SUFFIX_SHIFT, w.ANTECEDENT)
        verb.was = t.P1S


@subroutine
def _follow_topic(words: Words, at: int, clause: Clause) -> bool:
    """A verb is said of the topic before it. Returns whether that is its subject."""
    verb, topic, after = words[at], words[clause.subject], words[at + 1]
    is_loose = not clause.is_sure and topic.form & t.INDEFINITE and not verb.hints & w.PARTICIPLE
    is_thing = topic.hints & w.CHANGED and topic.kind & (t.NOUN | t.HUMAN) == t.NOUN
    is_swapped = is_thing and verb.form & t.P3FS and not topic.form & t.P3FS
    if is_swapped and topic.hints & w.ENDS_FEMININE:  # حاجة لا توصف has become شيء.
        is_loose = False
    elif (
        is_swapped and not is_loose and not verb.kind & t.TRANSITIVE and not verb.form & t.SUFFIXED
    ):
        topic.was |= t.P3FS  # Nothing shows that المي is feminine.
    if is_thing and not is_loose and w.suffix_of(verb) == t.P3FS and not verb.kind & t.AFFECTS:
        topic.was |= t.P3FS  # Nor that فلوس is.
    _restore_suffix(verb, topic, after)
    is_plural = topic.hints & w.CHANGED and clause.subject == at - 1 and verb.form & t.P3MP
    if is_plural and topic.kind & (t.NOUN | t.HUMAN) == t.NOUN and not verb.kind & t.TRANSITIVE:
        topic.was |= t.P3MP  # The plural فلوس may have become مال.
    if _resumes(verb, topic):
        a.refer(verb, topic)
        clause.object = clause.subject
        if w.is_plain(after, t.QUANTIFIER):  # As in دفعتها كلها.
            a.refer(after, topic)
    elif (
        after.kind & t.PREPOSITION and w.suffix_of(after) & topic.form and not a.agrees(verb, topic)
    ):
        return False  # As in الظروف التي يعانون منها.
    elif is_loose and verb.form & (t.FIRST | t.SECOND):
        return False
    elif a.is_linked(verb, topic):
        # The last noun of an idafa may have been the start of a clause.
        is_rival = words[at - 1].kind & (t.NOUN | t.NAME) and a.agrees(verb, words[at - 1])
        if not is_rival or topic.hints & w.CHANGED or clause.subject == at - 1:
            a.agree_with_subject(verb, topic)
        if is_thing and verb.form & t.SUFFIXED and after.lemma in (t.ABOUT, t.IN, t.ON, t.BY):
            a.refer(after, topic)  # As in الأمر الذي حدثك عنه.
        return True
    elif after.kind & t.PREPOSITION and not verb.kind & (t.REPORTS | t.ASKS):
        a.refer(after, topic)
        if after.form & t.SUFFIXED and words[at + 2].kind & t.ADVERB:  # As in أرسلت لك إياها.
            a.refer(words[at + 2], topic)
    return False


@subroutine
def _shares_subject(words: Words, at: int, clause: Clause, is_joined: bool) -> bool:
    """Whether a verb has the subject of the one before it."""
    verb, subject, last = words[at], words[clause.subject], words[clause.verb]
    has_own = w.is_plain(words[at + 1], t.NOUN | t.NAME) and verb.kind & t.INTRANSITIVE
    is_second = clause.verb or clause.predicate
    is_chained = (
        is_second and not has_own if is_joined else clause.modal and verb.form & t.IMPERFECT
    )
    return bool(is_chained and verb.was & (last.was | subject.was) and a.is_linked(verb, subject))


@subroutine
def _find_subject(words: Words, at: int, clause: Clause, is_joined: bool) -> bool:
    """Make a verb agree with a subject that came before it, if there is one."""
    verb, subject = words[at], words[clause.subject]
    if subject.kind & t.DEMONSTRATIVE:  # It is as often "thus" as a subject.
        if verb.was == t.PERSON and clause.subject == at - 1:  # But مش has no person of its own.
            a.agree_with_subject(verb, subject)
        return a.agrees(verb, subject) and verb.kind & t.KANA != 0
    if clause.next == s.PREDICATE and not is_joined:
        is_purpose = words[at - 1].lemma in (t.THAT, t.SO_THAT) and subject.kind & t.NOUN
        return not is_purpose and _follow_topic(words, at, clause)
    last = words[clause.verb]
    is_open = verb.hints & w.PARTICIPLE if is_joined else clause.modal and last.form & t.FIRST
    is_open = is_open and (is_joined or last.form & t.P1P or verb.hints & w.WESTERN)
    if is_open and not clause.subject and verb.was & last.form:
        last.form &= verb.was | ~t.PERSON
        a.agree_with_subject(verb, last)
    is_apart = (verb.form & t.PERFECT or words[at - 1].kind & t.NEGATOR) and not last.kind & t.KANA
    is_main = not is_joined and (is_apart or not clause.modal)
    is_main = is_main and a.is_linked(verb, words[clause.outer])
    if is_main:
        clause.subject, clause.outer = clause.outer, NOWHERE
    elif not _shares_subject(words, at, clause, is_joined):
        return False
    a.agree_with_subject(verb, words[clause.subject])
    return True


@subroutine
def _share_object(verb: Word, last: Word, thing: Word, is_topic: bool) -> bool:
    """In اشتريت الحذاء ولبسته, the pronoun is the object of the verb before."""
    is_alone = thing.form & t.STATE != t.CONSTRUCT
    is_thing = not thing.kind & t.HUMAN or thing.form & t.DUAL
    is_direct = is_topic or not verb.kind & (t.REPORTS | t.DITRANSITIVE | t.ASKS)
    if is_alone and is_thing and is_direct and verb.was & last.was and a.can_refer(verb, thing):
        a.refer(verb, thing)
        return True
    return False


@subroutine
def read_verb(words: Words, at: int, clause: Clause, government: np.ndarray) -> None:
    verb, last, before = words[at], words[clause.verb], words[at - 1]
    is_joined = w.is_joined(words, at - 1 if before.kind & (t.NEGATOR | t.VERB_PARTICLE) else at)
    if clause.modal and not is_joined and not before.kind & _PARTICLES:
        link(verb, words[clause.modal])
    else:
        link_to_purpose(verb, before)
    set_mood(words, at, last)
    if verb.kind & t.IMPERSONAL:
        clause.verb, clause.modal, clause.next = at, at, s.LOST
        return
    if _is_existential(words, at, words[clause.subject]):
        noun = words[at + 1 + (verb.kind & t.KANA != 0)]
        is_masculine = noun.kind & t.NOMINAL and noun.form & (t.PERSON | t.PLURAL) == t.P3MS
        if (
            is_masculine
            and verb.form & t.P3FS
            and (verb.hints | noun.hints) & w.CHANGED
            and not verb.form & t.P1S
        ):
            w.inflect(verb, t.PERSON, t.P3MS, w.SUBJECT)  # The masculine is right for any.
        clause.verb, clause.modal, clause.next = at, NOWHERE, s.LATE_SUBJECT
        return
    thing, is_topic = words[clause.object], clause.object < clause.verb
    if not (is_joined and _share_object(verb, last, thing, is_topic)):
        clause.object = NOWHERE
    has_subject = _find_subject(words, at, clause, is_joined)
    if verb.hints & w.MAY_BE_NOUN and verb.form & t.THIRD and not verb.form & t.P1S:
        s.begin(clause, s.LOST)
        return
    clause.subject = clause.subject if has_subject else NOWHERE
    is_chained = clause.modal > 0 and a.agrees(verb, last) and not verb.form & t.P3MS
    has_subject |= is_chained or not verb.form & t.THIRD
    govern(words, at + 1, verb, government, has_subject or verb.form & t.P1S != 0)
    clause.verb, clause.modal, clause.predicate = at, at, NOWHERE
    complement = s.KANA_PREDICATE if verb.kind & t.KANA else s.OBJECT
    clause.next = complement if has_subject else s.ARGUMENT
