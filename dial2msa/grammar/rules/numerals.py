"""Numerals and what they count: خمس ساعات, خمسة عشر يوما, عشرون يوما."""

from dial2msa.arrays.kernels import subroutine
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.words import Word, Words


@subroutine
def _count_few(noun: Word) -> None:
    if noun.form & t.SINGULAR and not noun.form & t.PLURAL and w.is_free(noun):
        w.inflect(noun, t.NUMBER, t.PLURAL, w.COUNTING)
        people = t.P3FP if noun.kind & t.FEMININE else t.P3MP
        w.inflect(noun, t.PERSON, people if noun.kind & t.HUMAN else t.P3FS, w.COUNTING)


@subroutine
def _make_dual(noun: Word) -> None:
    w.inflect(noun, t.NUMBER, t.DUAL, w.COUNTING)
    w.inflect(noun, t.PERSON, t.P3FD if noun.kind & t.FEMININE else t.P3MD, w.COUNTING)
    noun.form = noun.form & ~t.CASE | t.ACCUSATIVE | t.GENITIVE
    noun.hints |= w.CHANGED


@subroutine
def _count_both(noun: Word, numeral: Word) -> None:
    """الموظفين الاتنين are two. After a time, the word is Monday."""
    is_noun = noun.kind & (t.NOUN | t.COLLECTIVE | t.TIME) == t.NOUN and w.is_free(noun)
    is_many = w.is_definite(noun) and noun.form & (t.PLURAL | t.DUAL)
    if is_noun and is_many and numeral.hints & w.CHANGED and not numeral.form & t.PROCLITICS:
        _make_dual(noun)
        numeral.was = t.THIRD


@subroutine
def _count_two(words: Words, at: int) -> None:
    """جوج كتب is كتابان."""
    numeral, noun = words[at], words[at + 1]
    if w.is_free(noun) and w.is_free(numeral) and not noun.kind & t.COLLECTIVE:
        _make_dual(noun)
        w.pass_proclitics(numeral, noun, t.PROCLITICS, w.COUNTING)
        w.drop(words, at, w.COUNTING)


@subroutine
def _count_many(noun: Word, after: Word) -> None:
    is_number = noun.kind & t.COLLECTIVE and w.is_plain(after, t.ADJECTIVE)  # As in ألف قتيل.
    if (
        noun.form & t.SINGULAR
        and not is_number
        and not w.is_plain(after, t.NOUN | t.NAME | t.UNKNOWN)
    ):
        w.inflect(noun, t.STATE, t.INDEFINITE, w.COUNTING)
        w.inflect(noun, t.CASE, t.ACCUSATIVE, w.COUNTING)


@subroutine
def count(words: Words, at: int) -> None:
    """`at` is a numeral, or a boundary that ends in digits."""
    numeral = words[at]
    if (
        numeral.lemma == t.TEN and words[at - 1].kind & t.ORDINAL
    ):  # القرن الثامن عشر counts nothing.
        return
    is_teen = numeral.kind & (t.UNITS | t.TEEN) and words[at + 1].lemma == t.TEN
    place = at + 2 if is_teen else at + 1
    noun = words[place]
    if numeral.lemma == t.TWO and numeral.form & t.ARTICLE:
        _count_both(words[at - 1], numeral)
        return
    if numeral.kind & t.UNITS and noun.lemma == t.FROM and words[place + 1].form & t.PLURAL:
        persons = t.P3FS if words[place + 1].kind & t.FEMININE else t.P3MS  # ثلاث من البنات
        w.inflect(numeral, t.PERSON, persons, w.COUNTING)
    if not w.is_plain(noun, t.NOUN) or noun.kind & t.UNKNOWN or not noun.form & t.BARE:
        return
    if numeral.form & (t.P3MD | t.P3FD) and not is_teen and noun.form & t.PLURAL:
        _count_two(words, at)
        return
    # The tables list a numeral under the gender of the noun that it counts.
    same, other = (t.P3FS, t.P3MS) if noun.kind & t.FEMININE else (t.P3MS, t.P3FS)
    if is_teen:
        w.inflect(numeral, t.PERSON, same, w.COUNTING)
        w.inflect(words[at + 1], t.PERSON, other, w.COUNTING)
        words[at + 1].kind = t.NUMERAL | t.TENS
        numeral.kind |= t.TEEN
    elif numeral.kind & t.UNITS and noun.form & t.PLURAL:
        w.inflect(numeral, t.PERSON, same, w.COUNTING)
    elif numeral.kind & t.UNITS and noun.kind & t.TIME and not words[at - 1].kind & t.TIME:
        w.inflect(numeral, t.PERSON, same, w.COUNTING)
        _count_few(noun)
    if is_teen or numeral.kind & t.TENS or numeral.hints & w.MANY:
        _count_many(noun, words[place + 1])
