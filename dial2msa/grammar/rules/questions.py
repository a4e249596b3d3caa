"""A question word goes first, and then a verb comes before its subject."""

from dial2msa.arrays.kernels import subroutine
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.rules.agreement import agree_before_subject, agrees
from dial2msa.grammar.rules.phrases import head_of, last_of_chain
from dial2msa.grammar.words import Word, Words

_OPENERS = t.BOUNDARY | t.COORDINATOR | t.INTERJECTION
_NOT_CROSSED = t.QUESTION | t.CONJUNCTION | t.RELATIVE | t.ASKS | t.UNKNOWN | t.EXCEPT | t.VOCATIVE
_LONGEST_QUESTION = 7


@subroutine
def _is_added_whether(word: Word) -> bool:
    """The هل of a decoder that took this for a question of yes or no."""
    return word.lemma == t.WHETHER and word.hints & w.CHANGED != 0 and not word.form & t.JOINED


@subroutine
def _embeds(word: Word, is_asked: bool) -> bool:
    """Whether a question word after this one may belong to a clause of its own."""
    is_clause = word.kind & (t.INNA | t.SUBJUNCTIVE_PARTICLE) and word.lemma != t.THAT
    is_told = (word.kind & t.REPORTS and not is_asked) or word.form & t.MOOD == t.COMMAND
    return bool(is_clause or is_told or word.kind & _NOT_CROSSED)


@subroutine
def _question_start(words: Words, at: int, is_asked: bool) -> int:
    """The start of the simple clause that leads up to a question word, or NOWHERE."""
    start, verbs = at, 0
    while not words[start - 1].kind & _OPENERS and not words[start].form & t.JOINED:
        if _is_added_whether(words[start - 1]):
            break
        start -= 1
        word = words[start]
        is_linked = word.added == t.THAT or words[start - 1].lemma == t.THAT
        verbs += word.kind & t.VERB != 0 and not word.kind & t.KANA and not is_linked
        if verbs > 1 or at - start > _LONGEST_QUESTION or _embeds(word, is_asked):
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
    if subject.kind & t.PRONOUN and w.is_free(subject):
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
    while (
        words[after].kind & (t.ADVERB | t.TIME)
        and not words[after].kind & t.EXISTENTIAL
        and not words[after].form & t.PROCLITICS
    ):
        after += 1
    return bool(words[after].kind & (t.BOUNDARY | t.VOCATIVE) and not words[after].hints & w.OPAQUE)


@subroutine
def _is_bare_preposition(word: Word) -> bool:
    return bool(0 <= word.lemma <= t.WITH and not word.form & t.SUFFIXED)


@subroutine
def _has_predicate(words: Words, start: int, end: int) -> bool:
    kinds = 0
    for place in range(start, end):
        kinds |= words[place].kind
    return kinds & (t.VERB | t.ADJECTIVE | t.PREPOSITION) != 0


@subroutine
def _follows_subject(words: Words, start: int, first: int, at: int) -> bool:
    """Whether the question word stands between a subject and its verb, as in أنت لماذا تبكي."""
    subject, verb = words[head_of(words, start)], words[_verb_at(words, at + 1)]
    last = last_of_chain(words, start)
    if last + 1 != first or not words[at].kind & t.FRONTED or not agrees(verb, subject):
        return False
    # A person may be called, not spoken of; and ماذا may be the subject itself.
    is_thing = (
        w.is_plain(subject, t.NOUN) and not subject.kind & t.HUMAN and w.is_definite(words[last])
    )
    return bool(subject.kind & t.PRONOUN or (is_thing and words[at].lemma != t.WHAT))


@subroutine
def place_question(words: Words, at: int) -> None:
    word, end = words[at], w.clause_end(words, at)
    first, is_asked = at - _is_bare_preposition(words[at - 1]), words[end].hints & w.ASKED != 0
    start = _question_start(words, first, is_asked)
    if word.form & t.JOINED or not w.is_free(word) or start in (w.NOWHERE, first):
        return
    is_inner = _follows_subject(words, start, first, at)
    has_predicate = _has_predicate(words, start, end)
    if not (is_inner or _ends_question(words, at)) or not (
        has_predicate or is_asked or first - start < 3
    ):
        return
    if word.lemma in (t.WHAT, t.MA):
        w.replace(word, t.WHAT if has_predicate else t.MA, t.QUESTION, word.form, w.ORDER)
    for step in range(at + 1 - first):
        w.move(words, first + step, start + step)
    _invert(words, start + at + 1 - first)
    if words[start - 1].lemma == t.WHETHER:
        w.drop(words, start - 1, w.ORDER)
