"""Word order: جدا after its adjective, a demonstrative before its noun, a question word first."""

from dial2msa.arrays.kernels import subroutine
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.agreement import agree_before_subject, agrees
from dial2msa.grammar.phrases import head_of, last_of_chain, points_at_noun
from dial2msa.grammar.possessives import noun_before
from dial2msa.grammar.words import Word, Words

_OPENERS = t.BOUNDARY | t.COORDINATOR | t.INTERJECTION
_NOT_CROSSED = t.QUESTION | t.CONJUNCTION | t.RELATIVE | t.ASKS | t.UNKNOWN | t.EXCEPT | t.VOCATIVE
_LONGEST_QUESTION = 7


@subroutine
def _is_gradable(word: Word) -> bool:
    is_absolute = word.kind & (t.ELATIVE | t.ORDINAL | t.UNGRADED) or word.hints & w.INTENSIFYING
    return bool(word.kind & t.ADJECTIVE and not is_absolute)


@subroutine
def place_intensifier(words: Words, at: int) -> None:
    word, before, after = words[at], words[at - 1], words[at + 1]
    is_very = word.kind & t.INTENSIFIER or (word.lemma == t.MUCH and word.hints & w.CHANGED)
    if not is_very or not w.is_free(word) or word.form & (t.GOVERNED | t.ARTICLE):
        return
    if _is_gradable(before) or before.kind & t.INTENSIFIER:
        is_graded = before.kind & t.ADJECTIVE and before.form & t.BARE and after.lemma != t.FROM
        if word.lemma != t.VERY and word.hints & w.CHANGED and is_graded:
            w.replace(word, t.VERY, t.ADVERB | t.INTENSIFIER, t.INDEFINITE | t.CASE, w.ORDER)
    elif w.is_plain(after, t.ADJECTIVE) and _is_gradable(after) and after.form & t.BARE:
        is_many = word.lemma == t.MUCH and before.form & t.PLURAL and not w.is_definite(before)
        if is_many:
            return
        w.replace(word, t.VERY, t.ADVERB | t.INTENSIFIER, t.INDEFINITE | t.CASE, w.ORDER)
        word.hints &= ~w.INTENSIFYING
        w.move(words, at, at + 1)


@subroutine
def place_demonstrative(words: Words, at: int) -> None:
    word, place = words[at], noun_before(words, at)
    noun = words[place]
    if not noun.form & t.ARTICLE or word.form & t.PROCLITICS or not w.is_free(word):
        return
    if points_at_noun(words, at) and not words[at + 1].kind & t.ADJECTIVE:
        return
    if words[place - 1].kind & t.DEMONSTRATIVE or noun.hints & w.FROZEN:
        return
    if word.was & noun.was:
        w.pass_proclitics(noun, word, t.GOVERNED, w.ORDER)
        w.move(words, at, place)


@subroutine
def place_predicate(words: Words, at: int) -> None:
    """غال جدا هذا الفستان, as a whole clause, has its subject put first."""
    end = at + 1 + (words[at + 1].kind & t.INTENSIFIER != 0)
    is_whole = words[at - 1].kind & t.BOUNDARY and points_at_noun(words, end)
    is_whole = is_whole and words[end + 2].kind & t.BOUNDARY and not words[end].form & t.PROCLITICS
    if is_whole and end > at + 1 and w.is_free(words[at]) and words[at].form & t.BARE:
        w.move(words, end, at)
        w.move(words, end + 1, at + 1)


@subroutine
def _question_start(words: Words, at: int) -> int:
    """The start of the simple clause that leads up to a question word, or NOWHERE."""
    start, verbs = at, 0
    while not words[start - 1].kind & _OPENERS and not words[start].form & t.JOINED:
        start -= 1
        word = words[start]
        is_linked = word.added == t.THAT or words[start - 1].lemma == t.THAT
        verbs += word.kind & t.VERB != 0 and not word.kind & t.KANA and not is_linked
        is_clause = word.kind & (t.INNA | t.SUBJUNCTIVE_PARTICLE) and word.lemma != t.THAT
        is_told = word.kind & t.REPORTS and not words[w.clause_end(words, at)].hints & w.ASKED
        is_clause = is_clause or is_told
        if word.kind & _NOT_CROSSED or is_clause or word.form & t.MOOD == t.COMMAND:
            return w.NOWHERE
        if verbs > 1 or at - start > _LONGEST_QUESTION or word.hints & w.FROZEN:
            return w.NOWHERE
    before = words[start - 1]
    is_listed = before.kind & t.COORDINATOR and not verbs and not words[start - 2].kind & t.BOUNDARY
    return w.NOWHERE if before.hints & w.OPAQUE or is_listed else start


@subroutine
def _verb_at(words: Words, at: int) -> int:
    """The verb that starts here, past its particles, or NOWHERE."""
    while words[at].kind & (t.NEGATOR | t.VERB_PARTICLE | t.SUBJUNCTIVE_PARTICLE):
        if words[at].kind & t.VERB:
            break
        at += 1
    return at if w.is_plain(words[at], t.VERB) or words[at].form & t.SA else w.NOWHERE


@subroutine
def _invert(words: Words, first: int) -> None:
    """After a question word the verb precedes its subject, and a pronoun is left out."""
    subject, end = words[head_of(words, first)], last_of_chain(words, first) + 1
    while w.is_plain(words[end], t.ADJECTIVE) and words[end].form & t.ARTICLE:
        end += 1
    place = _verb_at(words, end)
    verb = words[place]
    if not place or not agrees(verb, subject) or words[first].form & t.PROCLITICS:
        return
    if subject.kind & t.PRONOUN:
        w.drop(words, first, w.ORDER)
    elif subject.kind & (t.NOUN | t.NAME) and w.is_free(verb) and not verb.form & t.SUFFIXED:
        agree_before_subject(verb, subject)
        for step in range(place + 1 - end):
            w.move(words, end + step, first + step)


@subroutine
def _ends_question(words: Words, at: int) -> bool:
    word, after = words[at], at + 1
    if not word.kind & t.FRONTED:  # ما, من and كم have other uses.
        is_question = word.lemma == t.FROM or word.kind & t.QUESTION
        return bool(is_question and not word.form & t.SUFFIXED and words[after].hints & w.ASKED)
    while words[after].kind & (t.ADVERB | t.TIME) and not words[after].form & t.PROCLITICS:
        after += 1
    return bool(words[after].kind & (t.BOUNDARY | t.VOCATIVE) and not words[after].hints & w.OPAQUE)


@subroutine
def _is_bare_preposition(word: Word) -> bool:
    return bool(0 <= word.lemma <= t.WITH and not word.form & t.SUFFIXED)


@subroutine
def place_question(words: Words, at: int) -> None:
    word = words[at]
    if word.form & t.JOINED or not w.is_free(word):
        return
    first = at - _is_bare_preposition(words[at - 1])
    start = _question_start(words, first)
    if not start or start == first:
        return
    is_subject = words[start].kind & t.PRONOUN and start + 1 == first and word.kind & t.FRONTED
    if not _ends_question(words, at) and not (
        is_subject and agrees(words[_verb_at(words, at + 1)], words[start])
    ):
        return
    has_verb = False
    for place in range(start, w.clause_end(words, at)):
        has_verb |= words[place].kind & (t.VERB | t.ADJECTIVE | t.PREPOSITION) != 0
    if word.lemma == t.WHAT and not has_verb:
        w.replace(word, t.MA, t.QUESTION, word.form, w.ORDER)
    elif word.lemma == t.MA and has_verb:
        w.replace(word, t.WHAT, t.QUESTION, word.form, w.ORDER)
    for step in range(at + 1 - first):
        w.move(words, first + step, start + step)
    _invert(words, start + at + 1 - first)
