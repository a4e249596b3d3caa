"""The preposition that an MSA verb or adjective takes, where the dialects take another or none."""

import numpy as np

from dial2msa.arrays.hashing import MISSING
from dial2msa.arrays.kernels import int64, subroutine
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.lexicon import (
    NO_PREPOSITION,
    OBJECT_COLUMN,
    PERSON_COLUMN,
    PLACE_COLUMN,
    THING_COLUMN,
)
from dial2msa.grammar.rules.phrases import head_of, last_of_chain
from dial2msa.grammar.words import Word, Words


@subroutine
def _put_before(word: Word, preposition: int) -> None:
    if preposition in (t.BY, t.FOR):
        w.prefix(word, t.BI if preposition == t.BY else t.LI, w.GOVERNMENT)
    elif preposition >= 0:
        w.add_before(word, preposition, t.INDEFINITE, w.GOVERNMENT)


@subroutine
def _swap_suffixed(words: Words, at: int, verb: Word, wanted: int) -> None:
    word = words[at]
    if wanted != NO_PREPOSITION:
        if not words[at + 1].form & t.BI:
            w.replace(word, wanted, word.kind, word.form, w.GOVERNMENT)
    elif verb.kind & t.VERB and not verb.form & t.SUFFIXED and words[at - 1].place == verb.place:
        w.inflect(verb, t.STATE | t.SUFFIX, word.form & (t.SUFFIXED | t.SUFFIX), w.GOVERNMENT)
        w.drop(words, at, w.GOVERNMENT)


@subroutine
def _is_setting(noun: Word, old: int, new: int) -> bool:
    """Whether a preposition says when, where or by what, and so owes nothing to the verb."""
    is_where = old in (t.IN, t.BY) and noun.kind & t.PLACE and new != t.TO
    is_how = old == t.BY and not w.is_definite(noun)
    return bool(
        noun.kind & t.TIME
        or is_where
        or is_how
        or (noun.kind & t.MEDIUM and old in (t.ON, t.BY, t.IN))
    )


@subroutine
def _make_transitive(verb: Word, lemma: int) -> None:
    """With an object, رجع is أعاد."""
    if lemma >= 0 and (verb.hints & w.CHANGED or verb.form & t.SUFFIXED):
        w.replace(verb, lemma, t.VERB | t.TRANSITIVE, verb.form, w.GOVERNMENT)


@subroutine
def _govern_bare(verb: Word, word: Word, noun: Word, wanted: np.ndarray, is_definite: bool) -> None:
    """`word` starts the phrase after a verb, and `noun` is its head."""
    is_thing = noun.kind & t.NOUN and not noun.kind & (t.TIME | t.UNKNOWN | t.HUMAN)
    if noun.kind & t.PLACE and wanted[PLACE_COLUMN] >= 0:
        if is_definite or verb.hints & w.CHANGED:
            _put_before(word, int64(wanted[PLACE_COLUMN]))
    elif noun.kind & t.HUMAN:
        if verb.hints & w.CHANGED and is_definite and not verb.was & noun.was & t.P3MS:
            _put_before(word, int64(wanted[PERSON_COLUMN]))
    elif is_thing and wanted[THING_COLUMN] >= 0:
        if noun.form & t.CASE != t.ACCUSATIVE or noun.hints & w.CHANGED:
            _put_before(word, int64(wanted[THING_COLUMN]))
    elif is_thing and is_definite and not noun.kind & t.PLACE:
        _make_transitive(verb, int64(wanted[OBJECT_COLUMN]))


@subroutine
def govern(words: Words, at: int, verb: Word, government: np.ndarray, has_subject: bool) -> None:
    """`at` is the place after a verb, or after its subject."""
    word, wanted = words[at], government[verb.lemma]
    is_kept = word.hints & w.FROZEN and not word.kind & t.NAME and not verb.hints & w.CHANGED
    if not w.is_free(verb) or is_kept or word.form & t.JOINED:
        return
    if verb.form & t.SUFFIXED and verb.kind & t.VERB and wanted[OBJECT_COLUMN] >= 0:
        _make_transitive(verb, int64(wanted[OBJECT_COLUMN]))
        return
    is_apart = word.kind & t.PREPOSITION != 0
    old = word.lemma if is_apart else t.BY if word.form & t.BI else t.FOR
    noun = words[head_of(words, at + is_apart)]
    if not is_apart and not word.form & (t.BI | t.LI):
        if has_subject and w.is_plain(word, t.NOMINAL) and not verb.form & t.SUFFIXED:
            is_definite = w.is_definite(words[last_of_chain(words, at)])
            _govern_bare(verb, word, noun, wanted, is_definite)
        return
    new = int64(wanted[old]) if old <= t.WITH else MISSING
    # MSA has ذهب على and شاهد على too, in other senses.
    is_sure = verb.hints & w.CHANGED or (new == t.TO and noun.kind & t.PLACE)
    if new == MISSING or not (is_sure or new not in (t.TO, NO_PREPOSITION)):
        return
    if is_apart and word.form & t.SUFFIXED:
        _swap_suffixed(words, at, verb, new)
    elif _is_setting(noun, old, new) or (new == NO_PREPOSITION and verb.form & t.SUFFIXED):
        return
    elif not is_apart:
        if word.kind & (t.NOUN | t.NAME | t.DEMONSTRATIVE) and (
            old != t.FOR or noun.kind & (t.HUMAN | t.PLACE)
        ):
            word.form &= ~t.GOVERNED
            word.reasons |= w.GOVERNMENT
            _put_before(word, new)
    elif w.is_plain(words[at + 1], t.NOMINAL | t.RELATIVE):
        if new > t.FOR:
            w.replace(word, new, word.kind, word.form, w.GOVERNMENT)
        else:
            _put_before(words[at + 1], new)
            w.drop(words, at, w.GOVERNMENT)
