"""Making one word agree with another, if their source words did."""

from dial2msa.arrays.kernels import subroutine
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.words import Word


@subroutine
def agrees(word: Word, head: Word) -> bool:
    return word.form & head.form & t.PERSON != 0


@subroutine
def is_linked(word: Word, head: Word) -> bool:
    """Whether the two agree, or did in the source. If not, they are of different phrases."""
    if word.was & head.was or agrees(word, head):
        return True
    # A dialect noun may be feminine with nothing to show it.
    is_open = head.hints & w.CHANGED and head.kind & t.NOUN and not head.kind & t.HUMAN
    is_open = is_open and not head.hints & w.ENDS_FEMININE and not word.form & t.P3MS
    return bool(is_open and not word.kind & t.VERB)


@subroutine
def _as_third(persons: int, word: Word) -> int:
    """What an adjective is with these persons. Only its source word shows the gender of "I"."""
    if persons & t.THIRD:
        return persons & t.THIRD
    if persons & (t.P1P | t.P2P):
        return t.P3MP | t.P3FP | t.P3MD | t.P3FD
    if persons == t.P2FS or (word.hints & w.ENDS_FEMININE and word.hints & w.CHANGED):
        return t.P3FS
    return t.P3MS | t.P3FS if persons else 0


@subroutine
def agree(word: Word, head: Word) -> None:
    """For an adjective, a demonstrative or a relative."""
    persons = head.form & t.PERSON
    if word.hints & w.MAY_BE_NAME and not (head.hints & w.CHANGED and word.was & head.was):
        return
    if head.form & t.DUAL and word.kind & t.UNGRADED:  # As in قطعتين واحدة لي.
        return
    is_one = word.kind & t.ADJECTIVE and word.form & t.P3MS and not word.hints & w.ENDS_PLURAL
    if is_one and head.kind & t.TIME and head.form & t.DUAL:  # As in منذ يومين متعب.
        return
    if not persons & t.THIRD:
        if word.hints & w.CHANGED:
            w.inflect(word, t.PERSON, _as_third(persons, word), w.AGREEMENT)
    elif is_linked(word, head):
        w.inflect(word, t.PERSON, persons & t.THIRD, w.AGREEMENT)


@subroutine
def agree_with_subject(verb: Word, subject: Word) -> None:
    persons = subject.form & t.PERSON
    if verb.hints & w.PARTICIPLE and persons & verb.was:
        persons &= verb.was
    if persons == t.P2FS and verb.form & t.P2MS and verb.form & t.IMPERFECT:
        verb.form &= ~t.P2FS  # تمشي is a feminine in some moods only, so it is spelled anew.
        verb.first_form &= ~t.P2FS
    w.inflect(verb, t.PERSON, persons, w.SUBJECT)


@subroutine
def agree_before_subject(verb: Word, subject: Word) -> None:
    """A verb before its subject is singular, and may be masculine unless that is a woman."""
    persons, wanted = subject.form & t.PERSON, 0
    if persons & (t.P3MS | t.P3MP | t.P3MD):
        wanted |= t.P3MS
    if persons & (t.P3FS | t.P3FP | t.P3FD):
        wanted |= t.P3FS
    is_as_written = not (verb.hints | subject.hints) & w.CHANGED
    if not (verb.form & (t.P3MS | t.P3FS) and (is_as_written or subject.form & t.PLURAL)):
        w.inflect(verb, t.PERSON, wanted, w.SUBJECT)


@subroutine
def can_refer(word: Word, antecedent: Word) -> bool:
    return w.suffix_of(word) & t.THIRD & (antecedent.was | antecedent.form) != 0


@subroutine
def refer(word: Word, antecedent: Word) -> None:
    """Make the word's pronoun suffix agree with the noun that it stands for."""
    if antecedent.kind & t.NOUN and not antecedent.kind & t.UNKNOWN and can_refer(word, antecedent):
        wanted = (antecedent.form & t.THIRD) << t.SUFFIX_SHIFT
        doubt, word.hints = (
            word.hints & w.UNSURE,
            word.hints & ~w.UNSURE,
        )  # Any reading has the suffix.
        w.inflect(word, t.SUFFIX, wanted, w.ANTECEDENT)
        word.hints |= doubt
