"""What a verb needs of its neighbours: its mood, أن before it, its preposition after it."""

import numpy as np

from dial2msa.arrays.hashing import MISSING
from dial2msa.arrays.kernels import int64, subroutine
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.lexicon import NO_PREPOSITION, OBJECT_COLUMN, PERSON_COLUMN, PLACE_COLUMN
from dial2msa.grammar.rules.phrases import head_of, last_of_chain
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
        return t.INDICATIVE if last.form & t.MOOD in (t.INDICATIVE, t.PERFECT) else 0
    if before.kind & t.JUSSIVE_PARTICLE or _forbids(words, at):
        return t.JUSSIVE
    particle = words[at - 2] if before.lemma == t.NOT else before
    if particle.kind & t.SUBJUNCTIVE_PARTICLE and not particle.form & t.SUFFIXED:
        return 0 if verb.form & t.SA else t.SUBJUNCTIVE
    if before.kind & (t.UNKNOWN | t.INNA) and not before.form & t.SUFFIXED:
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
def negate_nominal(word: Word, after: Word) -> None:
    """Between a subject and a predicate that is a noun or a place, مش is ليس."""
    is_place = after.kind & t.PREPOSITION or (after.kind & t.NOUN and after.form & t.GOVERNED)
    is_wrong = (word.lemma == t.NOT and is_place) or (
        word.kind & t.NON and (is_place or after.kind & t.NOUN)
    )
    if is_wrong and word.hints & w.NEGATING and word.hints & w.CHANGED and w.is_free(word):
        form = t.P3MS | t.PERFECT | t.INDEFINITE
        w.replace(word, t.NOT_BE, t.VERB | t.KANA | t.NEGATOR, form, w.SUBJECT)
        word.was = t.PERSON


@subroutine
def link(verb: Word, modal: Word) -> None:
    """أريد أذهب needs أن."""
    is_bare = verb.form & t.IMPERFECT and not verb.form & t.PROCLITICS and w.is_free(verb)
    is_raised = modal.kind & (t.WANTS | t.IMPERSONAL) and w.suffix_of(modal) & verb.form
    if modal.form & t.SUFFIXED and not is_raised:
        return
    if modal.form & t.COMMAND and not verb.form & t.SECOND:
        return
    if is_bare and modal.kind & (t.MODAL | t.IMPERSONAL) and not modal.kind & (t.BEGINS | t.KANA):
        w.add_before(verb, t.THAT, t.INDEFINITE, w.LINKING)


@subroutine
def link_to_purpose(verb: Word, before: Word) -> None:
    """So does the من أجل that translates عشان."""
    is_purpose = before.hints & w.PURPOSE and before.hints & w.CHANGED and before.kind & t.NOUN
    if is_purpose and verb.form & t.IMPERFECT and w.is_plain(verb, t.VERB) and w.is_free(verb):
        w.add_before(verb, t.THAT, t.INDEFINITE, w.LINKING)


@subroutine
def _swap_preposition(words: Words, at: int, wanted: int) -> None:
    word, after = words[at], words[at + 1]
    if word.form & t.SUFFIXED:
        if wanted != NO_PREPOSITION and not after.form & t.BI:
            w.replace(word, wanted, word.kind, word.form, w.GOVERNMENT)
    elif not w.is_plain(after, t.NOMINAL) or after.kind & (t.TIME | t.MEDIUM):
        return
    elif wanted == NO_PREPOSITION:
        w.drop(words, at, w.GOVERNMENT)
    elif wanted != t.BY:
        w.replace(word, wanted, word.kind, word.form, w.GOVERNMENT)
    elif not words[head_of(words, at + 1)].kind & (t.TIME | t.PLACE):  # في may say where.
        w.prefix(after, t.BI, w.GOVERNMENT)
        w.drop(words, at, w.GOVERNMENT)


@subroutine
def _govern_bare(verb: Word, word: Word, noun: Word, wanted: np.ndarray) -> None:
    """`word` starts the definite phrase after a verb, and `noun` is its head."""
    is_thing = noun.kind & t.NOUN and not noun.kind & (t.PLACE | t.TIME | t.UNKNOWN | t.HUMAN)
    if noun.kind & t.PLACE and wanted[PLACE_COLUMN] >= 0:
        w.add_before(word, int64(wanted[PLACE_COLUMN]), t.INDEFINITE, w.GOVERNMENT)
    elif noun.kind & t.HUMAN and wanted[PERSON_COLUMN] == t.BY and not verb.was & noun.was & t.P3MS:
        if verb.hints & w.CHANGED:
            w.prefix(word, t.BI, w.GOVERNMENT)
    elif is_thing and wanted[OBJECT_COLUMN] >= 0 and verb.hints & w.CHANGED:
        w.replace(
            verb, int64(wanted[OBJECT_COLUMN]), t.VERB | t.TRANSITIVE, verb.form, w.GOVERNMENT
        )


@subroutine
def govern(words: Words, at: int, government: np.ndarray, has_subject: bool) -> None:
    """Give the word after a verb the preposition that the MSA verb takes."""
    verb, word, noun = words[at], words[at + 1], words[head_of(words, at + 1)]
    wanted, is_kept = government[verb.lemma], word.hints & w.FROZEN and not word.kind & t.NAME
    if not w.is_free(verb) or is_kept or word.form & t.JOINED:
        return
    if word.kind & t.PREPOSITION:
        new = int64(wanted[word.lemma]) if word.lemma <= t.WITH else MISSING
        # MSA has ذهب على and شاهد على too, in other senses.
        is_sure = verb.hints & w.CHANGED or (new == t.TO and words[at + 2].kind & t.PLACE)
        if new != MISSING and (is_sure or new not in (t.TO, NO_PREPOSITION)):
            _swap_preposition(words, at + 1, new)
    elif word.form & t.LI and wanted[t.FOR] == t.BY and noun.kind & (t.HUMAN | t.PLACE):
        w.inflect(word, t.GOVERNED, t.BI, w.GOVERNMENT)
    elif (
        has_subject
        and w.is_plain(word, t.NOMINAL)
        and w.is_definite(words[last_of_chain(words, at + 1)])
        and not verb.form & t.SUFFIXED
    ):
        _govern_bare(verb, word, noun, wanted)
