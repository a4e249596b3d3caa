"""The order of a phrase: جدا after its adjective, and a demonstrative before its noun."""

from dial2msa.arrays.kernels import subroutine
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.rules.phrases import points_at_noun
from dial2msa.grammar.rules.possessives import noun_before
from dial2msa.grammar.words import Word, Words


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
