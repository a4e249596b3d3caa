"""أن and لأن take a noun or a suffix, where the dialects' عشان and إنو take anything."""

from dial2msa.arrays.kernels import subroutine
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.words import Word, Words


@subroutine
def _attach(word: Word, persons: int) -> None:
    w.inflect(word, t.STATE | t.SUFFIX, t.SUFFIXED | persons << t.SUFFIX_SHIFT, w.CONJUNCTION)


@subroutine
def complete(words: Words, at: int) -> None:
    """`at` is أن or one of its sisters."""
    word, after = words[at], words[at + 1]
    if word.form & t.SUFFIXED or not w.is_free(word) or after.form & t.JOINED:
        return
    if w.is_plain(after, t.PRONOUN) and w.is_free(after) and word.lemma in (t.THAT, t.BECAUSE):
        if not words[at + 2].kind & t.COORDINATOR and after.form & t.PERSON != t.P2FS:
            _attach(word, after.form & t.PERSON)
            w.drop(words, at + 1, w.CONJUNCTION)
        return
    verb = words[at + 2] if after.kind & t.NEGATOR and not after.kind & t.VERB else after
    if word.lemma != t.BECAUSE or not verb.kind & t.VERB or verb.hints & w.UNSURE:
        return
    # عشان is "so that" before a bare imperfect, and "because" before any other verb.
    is_bare = verb.hints & (w.PRESENT | w.INDICATED | w.PARTICIPLE) == w.PRESENT
    if word.hints & w.PURPOSE and is_bare and verb.form & t.IMPERFECT and not verb.form & t.SA:
        if not after.kind & t.JUSSIVE_PARTICLE:
            w.replace(word, t.SO_THAT, t.SUBJUNCTIVE_PARTICLE, t.INDEFINITE, w.CONJUNCTION)
    elif word.hints & w.CHANGED:
        persons = verb.form & t.PERSON
        _attach(word, t.P3MS if persons & (persons - 1) else persons)  # لأنه can stand for any.
