"""What a verb needs of its neighbours: its mood, its negator, and أن before it."""

from dial2msa.arrays.kernels import subroutine
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.words import Word, Words

_NEGATED_BY_LAYSA = t.ADJECTIVE | t.DEMONSTRATIVE | t.PRONOUN | t.QUANTIFIER | t.ADVERB | t.NAME


@subroutine
def _calls_man(words: Words, at: int) -> bool:
    """يا سامر shows that لا تحكي is no feminine."""
    while not words[at].kind & (t.BOUNDARY | t.VOCATIVE):
        at += 1
    called = words[at + 1]
    return bool(
        words[at].kind & t.VOCATIVE and called.kind & t.HUMAN and called.form & t.PERSON == t.P3MS
    )


@subroutine
def _forbids(words: Words, at: int, last: Word) -> bool:
    """Dialects negate with ما, so a لا of their own that opens a sentence forbids."""
    verb, negator, before = words[at], words[at - 1], words[at - 2]
    if negator.lemma != t.NOT:
        return False
    if w.is_joined(words, at - 1):  # As in اجلس ولا تتحرك.
        return (
            last.form & t.MOOD in (t.JUSSIVE, t.COMMAND) and verb.form & last.form & t.SECOND != 0
        )
    is_opening = before.kind & (t.BOUNDARY | t.INTERJECTION) or words[at - 3].kind & t.VOCATIVE
    is_opening = is_opening or before.lemma == t.BUT or last.form & t.MOOD == t.COMMAND
    is_own = not negator.hints & w.CHANGED and not verb.kind & t.STATIVE
    is_own = is_own and (verb.hints & w.CHANGED or not verb.form & t.THIRD)
    if is_opening and not verb.kind & t.STATIVE and verb.form & t.P2MS and _calls_man(words, at):
        is_own = True
        verb.form, verb.first_form = verb.form & ~t.P2FS, verb.first_form & ~t.P2FS
    is_subject = w.is_plain(words[at + 1], t.NOUN) and not verb.kind & t.TRANSITIVE
    is_asked = words[w.clause_end(words, at)].hints & w.ASKED
    return bool(is_opening and is_own and verb.form & t.SECOND and not is_subject and not is_asked)


@subroutine
def _mood(words: Words, at: int, last: Word) -> int:
    """The mood that an imperfect must have here, or 0 if more than one will do."""
    verb, before = words[at], words[at - 1]
    if verb.form & t.LI or verb.added == t.THAT:
        return t.SUBJUNCTIVE
    if verb.form & t.JOINED or before.kind & t.COORDINATOR:
        mood = last.form & t.MOOD
        if mood in (t.SUBJUNCTIVE, t.JUSSIVE) and not verb.form & t.SA:
            is_alike = verb.form & last.form & t.PERSON and not verb.hints & w.INDICATED
            return mood if is_alike and (mood == t.SUBJUNCTIVE or last.form & t.SECOND) else 0
        return t.INDICATIVE if mood in (t.INDICATIVE, t.PERFECT) or not mood else 0
    if before.kind & t.JUSSIVE_PARTICLE or _forbids(words, at, last):
        return t.JUSSIVE
    particle = words[at - 2] if before.lemma == t.NOT else before
    if particle.kind & t.SUBJUNCTIVE_PARTICLE and not particle.form & t.SUFFIXED:
        return 0 if verb.form & t.SA else t.SUBJUNCTIVE
    if (
        before.kind & (t.UNKNOWN | t.INNA) and not before.form & t.SUFFIXED
    ) or before.hints & w.OPAQUE:
        return 0
    if before.lemma == t.NOT and verb.form & t.SECOND:
        return 0
    return (
        t.INDICATIVE if verb.hints & w.CHANGED or verb.form & (t.P2P | t.P3MP | t.INDICATIVE) else 0
    )


@subroutine
def set_mood(words: Words, at: int, last: Word) -> None:
    """`last` is the verb before it in the sentence."""
    verb, before = words[at], words[at - 1]
    if verb.form & t.SA and before.lemma == t.NOT and before.hints & w.CHANGED and w.is_free(verb):
        w.replace(before, t.WILL_NOT, t.SUBJUNCTIVE_PARTICLE, t.INDEFINITE, w.MOOD)  # لا ستندم
        verb.form &= ~t.SA
        verb.reasons |= w.MOOD
    # A short form that the writer chose is meant, or is a passive.
    is_meant = verb.form & t.MOOD == t.JUSSIVE and not (
        verb.hints & w.CHANGED and verb.hints & w.PRESENT
    )
    if verb.form & t.IMPERFECT and not is_meant:
        w.inflect(verb, t.MOOD, _mood(words, at, last), w.MOOD)
    elif (
        verb.form & t.PERFECT
        and before.hints & w.CHANGED
        and verb.hints & (w.PAST | w.INDICATED) == w.PAST
    ):
        is_first = not last.kind & t.VERB and not words[at - 2].kind & t.COORDINATOR
        is_wrong = before.lemma == t.NOT and is_first and not verb.kind & t.KANA
        if (is_wrong or before.kind & t.JUSSIVE_PARTICLE) and not verb.hints & w.UNSURE:
            w.replace(before, t.MA, t.NEGATOR, t.INDEFINITE, w.MOOD)


@subroutine
def _is_what(words: Words, at: int) -> bool:
    """Whether the ما هو of ماهو asks, as before a noun, or is "that which", as in بقدر ماهو."""
    is_split = words[at].lemma == t.MA and words[at + 1].piece == words[at].piece
    is_governed = words[at - 1].kind & (t.PREPOSITION | t.NOUN | t.QUANTIFIER) != 0
    has_only_article = words[at + 2].form & (t.ARTICLE | t.PROCLITICS) == t.ARTICLE
    is_topic = has_only_article or w.is_plain(words[at + 2], t.NOUN | t.ELATIVE)
    return is_split and (is_governed or is_topic)


@subroutine
def negate_nominal(words: Words, at: int, has_subject: bool) -> None:
    """Before a noun or a place, مش is ليس. Only لا مشكلة and غير جيد can do without."""
    word, after = words[at], words[at + 1]
    is_wrong = after.kind & t.PREPOSITION or (after.kind & t.NOUN and after.form & t.GOVERNED)
    if word.kind & t.NON:
        is_wrong = has_subject and (is_wrong or after.kind & (t.NOUN | t.ADVERB))
    else:
        is_noun = after.kind & t.NOUN and (has_subject or after.form & t.DEFINITE)
        is_wrong = is_wrong or is_noun or after.kind & _NEGATED_BY_LAYSA
        is_wrong = is_wrong and word.lemma in (t.NOT, t.MA) and not after.form & t.JOINED
        is_wrong = is_wrong and (has_subject or not _is_what(words, at))
    if is_wrong and word.hints & w.NEGATING and word.hints & w.CHANGED and w.is_free(word):
        form = t.P3MS | t.PERFECT | t.INDEFINITE
        w.replace(word, t.NOT_BE, t.VERB | t.KANA | t.NEGATOR, form, w.SUBJECT)
        word.was = t.PERSON
        is_he = after.kind & t.PRONOUN and after.form & t.P3MS and after.piece == word.piece
        if is_he and not words[at + 2].kind & t.VERB:
            w.drop(words, at + 1, w.SUBJECT)  # ليس already says it.


@subroutine
def link(verb: Word, modal: Word) -> None:
    """أريد أذهب needs أن."""
    is_bare = verb.form & t.IMPERFECT and not verb.form & t.PROCLITICS and w.is_free(verb)
    is_raised = modal.kind & (t.WANTS | t.IMPERSONAL) and w.suffix_of(modal) & verb.form
    if modal.form & t.SUFFIXED and not is_raised:
        return
    if modal.form & t.COMMAND and not verb.form & t.SECOND:
        return
    if verb.hints & w.MAY_BE_NOUN and not (verb.hints | modal.hints) & w.CHANGED:
        return
    if is_bare and modal.kind & (t.MODAL | t.IMPERSONAL) and not modal.kind & (t.BEGINS | t.KANA):
        w.add_before(verb, t.THAT, t.INDEFINITE, w.LINKING)


@subroutine
def link_to_purpose(verb: Word, before: Word) -> None:
    """So does the من أجل that translates عشان."""
    is_purpose = before.hints & w.PURPOSE and before.hints & w.CHANGED and before.kind & t.NOUN
    if is_purpose and verb.form & t.IMPERFECT and w.is_plain(verb, t.VERB) and w.is_free(verb):
        w.add_before(verb, t.THAT, t.INDEFINITE, w.LINKING)
