"""A question word goes first, and then a verb comes before its subject."""

from dial2msa.arrays.kernels import subroutine
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.rules.agreement import agree_before_subject, agrees
from dial2msa.grammar.rules.phrases import head_of, last_of_chain
from dial2msa.grammar.words import Word, Words

_OPENERS = t.BOUNDARY | t.COORDINATOR | t.INTERJECTION
_NOT_CROSSED = t.QUESTION | t.CONJUNCTION | t.RELATIVE | t.KNOWS | t.EXCEPT | t.VOCATIVE
_LONGEST_QUESTION = 7


@subroutine
def _is_added_whether(word: Word) -> bool:
    """The هل of a decoder that took this for a question of yes or no."""
    return word.lemma == t.WHETHER and word.hints & w.CHANGED != 0 and not word.form & t.JOINED


@subroutine
def _embeds(word: Word, is_asked: bool, is_object: bool) -> bool:
    """Whether a question word after this one may belong to a clause of its own."""
    is_clause = word.kind & (t.INNA | t.SUBJUNCTIVE_PARTICLE) and word.lemma != t.THAT
    is_told = (word.kind & t.REPORTS and not is_asked) or word.form & t.MOOD == t.COMMAND
    # شفت ايه؟ and شفته فين؟ ask for themselves, but شفت ازاي؟ does not.
    is_told = is_told or (
        word.kind & t.ASKS and not (is_asked and (is_object or word.form & t.SUFFIXED))
    )
    is_unread = word.kind & t.UNKNOWN and not word.kind & t.NOUN and not is_asked
    return bool(is_clause or is_told or is_unread or word.kind & _NOT_CROSSED)


@subroutine
def _question_start(words: Words, at: int, is_asked: bool) -> int:
    """The start of the simple clause that leads up to a question word, or NOWHERE."""
    start, verbs = at, 0
    is_object = words[at].lemma == t.WHAT or not words[at].kind & t.FRONTED
    while not words[start - 1].kind & _OPENERS and not words[start].form & t.JOINED:
        if _is_added_whether(words[start - 1]):
            break
        start -= 1
        word = words[start]
        is_linked = word.added == t.THAT or words[start - 1].lemma == t.THAT
        is_linked = is_linked or (words[start - 1].kind & t.VERB and word.form & t.IMPERFECT)
        verbs += word.kind & t.VERB != 0 and not word.kind & t.KANA and not is_linked
        if verbs > 1 or at - start > _LONGEST_QUESTION or _embeds(word, is_asked, is_object):
            return w.NOWHERE
    before = words[start - 1]
    is_listed = before.kind & t.COORDINATOR and not verbs and not words[start - 2].kind & t.BOUNDARY
    return w.NOWHERE if before.hints & w.OPAQUE or is_listed else start


@subroutine
def _invert(words: Words, first: int) -> None:
    """After a question word the verb precedes its subject, and a pronoun is left out."""
    if not words[first].kind & (t.NOMINAL | t.PRONOUN):
        return
    subject, end = words[head_of(words, first)], last_of_chain(words, first) + 1
    while w.is_plain(words[end], t.ADJECTIVE) and words[end].form & t.ARTICLE:
        end += 1
    place = w.next_verb(words, end)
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
def _last_of_question(words: Words, at: int, is_asked: bool) -> int:
    """The last word of أين, كم يوما or أي لون, or NOWHERE if this has another of its uses."""
    word, after = words[at], words[at + 1]
    if word.kind & t.FRONTED:
        return at
    is_counted = w.is_plain(after, t.NOUN) and after.form & t.INDEFINITE
    if word.lemma in (t.WHICH, t.HOW_MANY) and is_counted and not word.form & t.SUFFIXED:
        # They also mean "any" and "a few", which dialects say with the same words.
        is_any = not word.hints & w.CHANGED and not _is_bare_preposition(words[at - 1])
        is_any = is_any or (word.lemma == t.WHICH and words[at - 2].kind & t.NEGATOR)
        return at + 1 if is_asked and not is_any else w.NOWHERE
    is_last = after.kind & (t.BOUNDARY | t.VOCATIVE)
    if word.lemma == t.BY:  # بكم is "with you" after a verb.
        is_price = w.suffix_of(word) == t.P2P and words[at - 1].kind & (t.NOUN | t.DEMONSTRATIVE)
        is_price = is_price or (w.suffix_of(word) == t.P2P and word.hints & w.CHANGED)
        return at if is_price and is_asked and is_last else w.NOWHERE
    is_open = is_last or (word.lemma != t.MA and word.hints & w.CHANGED and word.hints & w.ALONE)
    is_own = word.hints & w.CHANGED and word.lemma not in (t.MA, t.FROM)  # لمين needs no mark.
    is_asked = is_asked or bool(is_last and is_own and not after.hints & w.OPAQUE)
    is_question = word.lemma != t.WHICH and not word.form & t.SUFFIXED and is_asked
    is_open = is_open or (word.lemma == t.FROM and _is_bare_preposition(words[at - 1]))
    return at if is_question and is_open else w.NOWHERE


@subroutine
def _ends_question(words: Words, at: int) -> bool:
    """Whether only times and places follow. With more, the question word starts a clause."""
    at += 1
    while not words[at].kind & (t.BOUNDARY | t.VOCATIVE):
        word = words[at]
        is_aside = word.kind & (t.ADVERB | t.TIME | t.PREPOSITION) or word.form & t.GOVERNED
        if w.is_joined(words, at) or word.kind & (t.EXISTENTIAL | t.HAVING):
            return False
        if word.kind & t.PREPOSITION and not word.form & t.SUFFIXED:
            at += words[at + 1].kind & t.NOMINAL != 0
        elif not (is_aside or (word.kind & t.ADJECTIVE and word.form & t.ARTICLE)):
            return False
        at = last_of_chain(words, at) + 1
    return not words[at].hints & w.OPAQUE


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
    subject, verb = words[head_of(words, start)], words[w.next_verb(words, at + 1)]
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
    last = _last_of_question(words, at, is_asked)
    if not last or word.form & t.JOINED or not w.is_free(word):
        return
    start = _question_start(words, first, is_asked)
    if start == first and word.kind & t.FRONTED and word.hints & w.CHANGED and is_asked:
        _invert(words, last + 1)
    if start in (w.NOWHERE, first):
        return
    has_predicate = _has_predicate(words, start, first if last + 1 == end else end)
    is_last = _ends_question(words, last) and (
        last + 1 == end or _has_predicate(words, start, first)
    )
    is_last = is_last or (
        words[last + 1].kind & (t.ADVERB | t.TIME | t.VOCATIVE) and _ends_question(words, last)
    )
    if not (is_last or _follows_subject(words, start, first, at)):
        return
    if not (has_predicate or is_asked or first - start < 3):
        return
    if word.lemma in (t.WHAT, t.MA):
        is_whole = has_predicate or first < at or word.form & t.GOVERNED
        w.replace(word, t.WHAT if is_whole else t.MA, t.QUESTION, word.form, w.ORDER)
    for step in range(last + 1 - first):
        w.move(words, first + step, start + step)
    _invert(words, start + last + 1 - first)
    if words[start - 1].lemma == t.WHETHER:
        w.drop(words, start - 1, w.ORDER)


@subroutine
def drop_asking_pronoun(words: Words, at: int) -> None:
    """In هو الدكتور موجود؟ the pronoun only opens a question."""
    word, subject = words[at], words[at + 1]
    is_first = words[at - 1].kind & t.BOUNDARY and word.form & (t.P3MS | t.P3FS) and w.is_free(word)
    is_subject = w.is_plain(subject, t.NOUN | t.PRONOUN) and w.is_definite(subject)
    said = words[last_of_chain(words, at + 1) + 1]
    is_said = w.is_plain(said, t.ADJECTIVE) and said.form & t.INDEFINITE
    is_said = is_said or said.kind & (t.VERB | t.FRONTED | t.NEGATOR | t.VERB_PARTICLE)
    if is_first and is_subject and is_said and words[w.clause_end(words, at)].hints & w.ASKED:
        w.drop(words, at, w.ORDER)
