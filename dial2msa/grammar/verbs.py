"""What a verb needs of its neighbours: its mood, أن before it, its preposition after it."""

import numpy as np

from dial2msa.arrays.kernels import subroutine
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.lexicon import OBJECT_COLUMN, PLACE_COLUMN
from dial2msa.grammar.phrases import head_of
from dial2msa.grammar.words import Word, Words


@subroutine
def _forbids(words: Words, at: int) -> bool:
    """Dialects negate with ما, so a لا of their own that opens a sentence forbids."""
    verb, negator, before = words[at], words[at - 1], words[at - 2]
    is_opening = before.kind & (t.BOUNDARY | t.INTERJECTION) and not negator.form & t.JOINED
    is_own = negator.lemma == t.NOT and not negator.hints & w.CHANGED and verb.hints & w.CHANGED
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
        return 0 if last.form & (t.SUBJUNCTIVE | t.JUSSIVE | t.COMMAND) else t.INDICATIVE
    if before.kind & t.JUSSIVE_PARTICLE or _forbids(words, at):
        return t.JUSSIVE
    particle = words[at - 2] if before.lemma == t.NOT else before
    if particle.kind & t.SUBJUNCTIVE_PARTICLE and not particle.form & t.SUFFIXED:
        return 0 if verb.form & t.SA else t.SUBJUNCTIVE
    if before.kind & (t.UNKNOWN | t.INNA) and not before.form & t.SUFFIXED:
        return 0
    if before.lemma == t.NOT and verb.form & t.SECOND:
        return 0
    # A short form that the writer chose is the jussive of a condition.
    return t.INDICATIVE if verb.hints & w.CHANGED or verb.form & t.SUBJUNCTIVE else 0


@subroutine
def set_mood(words: Words, at: int, last: Word) -> None:
    """`last` is the verb before it in the sentence."""
    verb = words[at]
    if verb.form & t.IMPERFECT:
        w.inflect(verb, t.MOOD, _mood(words, at, last), w.MOOD)


@subroutine
def link(verb: Word, modal: Word) -> None:
    """أريد أذهب needs أن."""
    is_bare = verb.form & t.IMPERFECT and not verb.form & t.PROCLITICS and w.is_free(verb)
    if is_bare and modal.kind & (t.MODAL | t.IMPERSONAL) and not modal.kind & (t.BEGINS | t.KANA):
        w.add_before(verb, t.THAT, t.INDEFINITE, w.LINKING)


@subroutine
def _swap_preposition(words: Words, at: int, wanted: int) -> None:
    word, after = words[at], words[at + 1]
    if word.form & t.SUFFIXED:
        w.replace(word, wanted, word.kind, word.form, w.GOVERNMENT)
    elif not w.is_plain(after, t.NOMINAL) or after.kind & t.TIME or after.hints & w.FROZEN:
        return
    elif wanted != t.BY:
        w.replace(word, wanted, word.kind, word.form, w.GOVERNMENT)
    elif not words[head_of(words, at + 1)].kind & (t.TIME | t.PLACE):  # في may say where.
        after.form |= t.BI
        after.reasons |= w.GOVERNMENT
        w.drop(words, at, w.GOVERNMENT)


@subroutine
def govern(words: Words, at: int, government: np.ndarray, has_subject: bool) -> None:
    """Give the word after a verb the preposition that the MSA verb takes."""
    verb, word, noun = words[at], words[at + 1], words[head_of(words, at + 1)]
    wanted = government[verb.lemma]
    if verb.hints & w.FROZEN or word.hints & w.FROZEN or word.form & t.JOINED:
        return
    if word.kind & t.PREPOSITION:
        if word.lemma <= t.WITH and wanted[word.lemma] >= 0:
            _swap_preposition(words, at + 1, np.int64(wanted[word.lemma]))  # type: ignore[arg-type]
    elif word.form & t.LI and wanted[t.FOR] == t.BY and noun.kind & (t.HUMAN | t.PLACE):
        w.inflect(word, t.GOVERNED, t.BI, w.GOVERNMENT)
    elif has_subject and w.is_plain(word, t.NOMINAL) and w.is_definite(noun):
        if noun.kind & t.PLACE and wanted[PLACE_COLUMN] >= 0 and not verb.form & t.SUFFIXED:
            w.add_before(word, np.int64(wanted[PLACE_COLUMN]), t.INDEFINITE, w.GOVERNMENT)  # type: ignore[arg-type]
        elif wanted[OBJECT_COLUMN] >= 0 and verb.hints & w.CHANGED and noun.kind & t.NOUN:
            if not noun.kind & (t.PLACE | t.TIME | t.UNKNOWN | t.HUMAN):
                lemma = np.int64(wanted[OBJECT_COLUMN])
                w.replace(verb, lemma, t.VERB | t.TRANSITIVE, verb.form, w.GOVERNMENT)  # type: ignore[arg-type]
