"""أن and لأن take a noun or a suffix, where the dialects' عشان and إنو take anything."""

from dial2msa.arrays.kernels import subroutine
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.rules.agreement import agree_before_subject
from dial2msa.grammar.rules.phrases import is_construct, last_of_chain
from dial2msa.grammar.words import Word, Words

_SISTERS = t.THAT, t.BECAUSE, t.IF_ONLY


@subroutine
def _attach(word: Word, persons: int) -> None:
    persons = t.P3MS if persons & (persons - 1) and persons != t.P2MS | t.P2FS else persons
    w.inflect(word, t.STATE | t.SUFFIX, t.SUFFIXED | persons << t.SUFFIX_SHIFT, w.CONJUNCTION)


@subroutine
def _is_wished(words: Words, at: int, verb: Word) -> bool:
    """Whether the أن at this place is that of أريد أن, which takes a verb and nothing else."""
    modal = words[at - 1 - (words[at - 1].kind & t.PREPOSITION != 0)]
    is_modal = modal.kind & (t.MODAL | t.IMPERSONAL | t.URGES)
    is_modal = is_modal and (modal.kind & t.URGES or not modal.kind & (t.REPORTS | t.ASKS))
    is_bare = verb.form & t.IMPERFECT and not verb.form & t.SA and not verb.hints & w.INDICATED
    return bool(words[at].lemma == t.THAT and is_modal and is_bare)


@subroutine
def _trim(words: Words, at: int) -> None:
    """An أن with a suffix: حاولت أنني أكون, أنه أن يضعوا and لكن أنهم each have too much."""
    before, word, after = words[at - 1], words[at], words[at + 1]
    if after.lemma == t.THAT and not after.form & (t.SUFFIXED | t.PROCLITICS):
        w.drop(words, at, w.CONJUNCTION)
    elif _is_wished(words, at, words[w.next_verb(words, at + 1)]):
        if not after.kind & t.NEGATOR or after.lemma == t.NOT:
            w.inflect(word, t.STATE | t.SUFFIX, t.INDEFINITE, w.CONJUNCTION)
    elif before.lemma == t.BUT and not before.form & t.SUFFIXED and w.is_free(before):
        w.replace(word, t.BUT, before.kind, word.form, w.CONJUNCTION)
        w.pass_proclitics(before, word, t.JOINED, w.CONJUNCTION)
        w.drop(words, at - 1, w.CONJUNCTION)


@subroutine
def _is_predicate(words: Words, at: int) -> bool:
    """Whether an adjective can be neither a noun nor the start of one."""
    word, after = words[at], words[at + 1]
    is_bare = w.is_plain(word, t.ADJECTIVE) and word.form & t.INDEFINITE
    is_noun = word.kind & (t.ELATIVE | t.ORDINAL | t.UNGRADED) or is_construct(words, at)
    is_meant = word.form & t.CASE == t.ACCUSATIVE and not word.hints & w.CHANGED
    is_subject = word.hints & w.MAY_BE_NOUN or after.kind & (t.VERB | t.UNKNOWN)
    return bool(is_bare and not (is_noun or is_meant or is_subject or word.hints & w.MAY_BE_NAME))


@subroutine
def _complete_before_verb(words: Words, at: int, verb: Word) -> None:
    word, after = words[at], words[at + 1]
    # عشان is "so that" before a bare imperfect, and "because" before any other verb.
    is_bare = verb.hints & (w.PRESENT | w.INDICATED | w.PARTICIPLE) == w.PRESENT
    is_bare = is_bare and verb.form & t.IMPERFECT and not verb.form & t.SA
    is_bare = is_bare and not after.kind & t.JUSSIVE_PARTICLE
    if word.lemma == t.BECAUSE and word.hints & w.PURPOSE and is_bare:
        w.replace(word, t.SO_THAT, t.SUBJUNCTIVE_PARTICLE, t.INDEFINITE, w.CONJUNCTION)
        return
    is_stated = verb.form & t.SA or after.kind & (t.JUSSIVE_PARTICLE | t.VERB_PARTICLE)
    is_stated = is_stated or verb.lemma == t.NOT_BE
    is_stated = is_stated or (words[at - 1].kind & t.REPORTS and verb.form & t.PERFECT)
    is_meant = after.lemma == t.MA or (
        verb.form & t.SUBJUNCTIVE and not is_stated
    )  # لأن يكون is MSA.
    if (word.lemma == t.BECAUSE or is_stated) and (
        not is_meant or (word.hints | after.hints) & w.CHANGED
    ):
        _attach(word, verb.form & t.PERSON)  # لأنه can stand for any.


@subroutine
def _is_dangling(modal: Word, word: Word, after: Word) -> bool:
    """Whether أن came with the verb before it, as in يريد أن, and no clause follows."""
    is_added = word.lemma == t.THAT and word.piece == modal.piece and word.hints & w.ALONE
    is_end = after.kind & (t.BOUNDARY | t.CONJUNCTION) and not after.hints & w.OPAQUE
    is_object = after.kind & t.NOUN and after.form & t.INDEFINITE and not after.hints & w.UNSURE
    is_object = is_object and not modal.kind & (t.REPORTS | t.IMPERSONAL)
    return bool(
        is_added and modal.kind & t.VERB and word.hints & w.CHANGED and (is_end or is_object)
    )


@subroutine
def _put_verb_first(words: Words, at: int) -> None:
    """يجب أن الناس يفهمون is يجب أن يفهم الناس."""
    place = last_of_chain(words, at + 1) + 1
    verb, subject = words[place], words[at + 1]
    is_said = w.is_plain(verb, t.VERB) and w.is_free(verb) and verb.was & subject.was
    if is_said and _is_wished(words, at, verb) and not words[at - 1].kind & t.REPORTS:
        agree_before_subject(verb, subject)
        w.move(words, place, at + 1)


@subroutine
def complete(words: Words, at: int) -> None:
    """`at` is أن or one of its sisters."""
    word, after = words[at], words[at + 1]
    if not w.is_free(word) or after.form & t.JOINED or word.lemma not in _SISTERS:
        return
    verb = words[w.next_verb(words, at + 1)]
    if word.form & t.SUFFIXED:
        if word.lemma == t.THAT:
            _trim(words, at)
    elif w.is_plain(after, t.PRONOUN):
        if w.is_free(after) and not words[at + 2].kind & t.COORDINATOR:
            if not _is_wished(words, at, words[w.next_verb(words, at + 2)]):
                persons = after.form & t.PERSON
                w.inflect(word, t.STATE, t.SUFFIXED, w.CONJUNCTION)
                word.form |= persons << t.SUFFIX_SHIFT
            w.drop(words, at + 1, w.CONJUNCTION)
    elif _is_dangling(words[at - 1], word, after):
        w.drop(words, at, w.LINKING)
    elif w.is_plain(after, t.NOUN) and after.form & t.DEFINITE:
        _put_verb_first(words, at)
    elif verb.kind & t.VERB and word.lemma == t.IF_ONLY:
        _attach(word, verb.form & t.SECOND or verb.form & t.PERSON)
    elif verb.kind & t.VERB and not verb.hints & w.UNSURE:
        _complete_before_verb(words, at, verb)
    elif words[at - 1].lemma in (t.TO, t.AFTER):  # A passive may look like an adjective.
        return
    elif _is_predicate(words, at + 1 + (after.kind & t.NON != 0)):
        _attach(word, words[at + 1 + (after.kind & t.NON != 0)].form & t.PERSON)


@subroutine
def drop_and(words: Words, at: int) -> None:
    """ثم is a conjunction itself, unlike the بعدين of وبعدين."""
    word = words[at]
    if word.form & t.WA and w.is_free(word):
        word.form &= ~t.WA
        word.reasons |= w.CONJUNCTION
    elif words[at - 1].lemma == t.AND and w.is_free(word):
        w.drop(words, at - 1, w.CONJUNCTION)
