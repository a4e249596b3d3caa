"""Sequences that MSA forbids, such as لم before a perfect, or two negations for one.

BLEU rewards each right word even in a wrong sequence, so tuning alone does not rule these out.
Two words that the source has side by side break no rule.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dial2msa.arrays import ranking
from dial2msa.arrays.hashing import MISSING
from dial2msa.arrays.ragged import take
from dial2msa.decode.analyses import Analysis
from dial2msa.decode.candidates import Candidates
from dial2msa.decode.features.attributes import padded
from dial2msa.decode.markers import FUTURE, surely
from dial2msa.decode.words import ADJECTIVE, IMPERFECT, NEGATES, NO_OBJECT, TAGGED, Words
from dial2msa.io.storage import freeze
from dial2msa.morphology.features import MARKS
from dial2msa.text.passage import to_codes

_PERSON_PREFIXES = {"1s": "ا", "1p": "ن", "ta": "ت", "ya": "ي"}
_PRONOUN_RULES = 0b1111  # They come first, hold across a negator, and allow the sentence to end.
_ANY_BUT_LAN = 0b10000  # The next, which allows that too.
_TENSES = MARKS["future"] | MARKS["present"] | MARKS["imperfect"] | MARKS["perfect"]
_AS_TYPED = np.int32(-1 << 31)


class _Ends(NamedTuple):
    """The two ends of each option."""

    words: Words
    first: np.ndarray  # ids
    last: np.ndarray
    head: np.ndarray  # the first letter
    verb_letter: np.ndarray  # the first letter after any negator
    subject: np.ndarray  # the last word before any negator
    old_first: Analysis  # of the source
    old_last: Analysis

    def among(self, ids: np.ndarray, *names: str) -> np.ndarray:
        return self.words.among(ids, *names)

    def marked(self, *names: str) -> np.ndarray:
        return self.old_last.marks & sum(MARKS[name] for name in names) > 0


def _is_one_of(codes: np.ndarray, letters: str) -> np.ndarray:
    return ranking.among(codes, to_codes(letters))


def _rules(ends: _Ends) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each rule, the options that make its demand of the next, and those that break it."""
    words, first, last, head, *_ = ends
    among, is_no = ends.among, ends.among(ends.old_last.shapes.ids, "no")
    # Of a word that the tagger cannot read, only the first letter tells.
    flags = words.flags[first]
    is_imperfect = np.where(flags & TAGGED, flags & IMPERFECT > 0, _is_one_of(head, "ايتن"))
    # A participle has no person, so its verb takes that of the pronoun.
    is_verb = ends.marked("participle") & _is_one_of(ends.verb_letter, "ايتن")
    # Nor does رحت tell I from you or she, which the verb after لم must.
    is_unsure = ends.marked("perfect") & _is_one_of(ends.old_last.shapes.ends[:, 2], "ت")
    is_open = is_verb | is_unsure & among(first, "past") & _is_one_of(ends.verb_letter, "ات")
    for pronouns, prefix in _PERSON_PREFIXES.items():
        yield among(ends.subject, pronouns), is_open & ~_is_one_of(ends.verb_letter, prefix)
    # A verb may shed its future prefix only to لن.
    is_future = (ends.old_first.marks & _TENSES == MARKS["future"]) & is_imperfect
    yield ~among(last, "lan"), is_future & (first != ends.old_first.shapes.ids)
    yield among(last, "nominal_negator"), is_verb | (words.markers[first] & FUTURE > 0)
    negates = among(last, "verbal_particle") | among(last, "la") & ~is_no
    yield negates, ~is_imperfect & ~among(first, "absolute")
    # After want, can or must, أن is the one that takes a verb.
    subordinates = among(last, "purpose") | among(last, "an") & ends.marked("modal")
    yield subordinates, ~is_imperfect & ~among(first, "la")
    yield among(last, "negator", "ma") & ~is_no, among(first, "negator")
    # The ما of كل ما and زي ما is no negation, though it be joined to its verb.
    is_ma = _is_one_of(ends.old_first.shapes.ends[:, 0], "م")
    is_ma &= words.flags[ends.old_first.shapes.ids] & NEGATES == 0
    yield (
        among(ends.old_last.shapes.ids, "before_ma"),
        is_ma & among(first, "la", "verbal_particle"),
    )
    yield among(last, "an"), among(first, "that")
    yield among(last, "preposition"), among(first, "preposition", "no_object")
    yield among(last, "to"), flags & NO_OBJECT > 0
    yield among(last, "preposition", "like"), among(first, "verbal_particle")
    yield among(last, "needs_object"), among(first, "clause_opener")
    yield among(last, "and"), among(first, "then")
    yield among(last, *_PERSON_PREFIXES), among(first, "tag_question")
    # A particle of tense may go only if the verb after it shows that tense.
    is_dropped = last == MISSING
    yield is_dropped & ends.marked("future_particle"), words.markers[first] & surely(FUTURE) == 0
    yield is_dropped & ends.marked("progressive"), ~is_imperfect & ~among(first, "negator")
    # MSA puts أن between such a verb and the next. Only these two prefixes rule out a noun.
    is_bare = (
        is_imperfect & _is_one_of(head, "ين") & (ends.old_first.marks & MARKS["imperfect"] > 0)
    )
    yield among(last, "modal"), is_bare
    # What is wanted is a thing or a deed: أبي مريض is "my father is ill".
    yield among(last, "want"), (flags & ADJECTIVE > 0) & ~is_imperfect


def _read_ends(options: Candidates, chosen: np.ndarray) -> _Ends:
    words = options.tables.words
    starts, stops = options.targets.offsets[chosen], options.targets.offsets[chosen + 1]
    ids, letters = padded(options.targets.values, MISSING), padded(options.shapes.ends)
    first, last = (ids[np.where(starts < stops, at, MISSING)] for at in (starts, stops - 1))
    (analysis, offsets), unit = options.phrases.words, options.owners[chosen]
    old_first, old_last = take(analysis, offsets[unit]), take(analysis, offsets[unit + 1] - 1)
    starts_negated, ends_negated = (
        (stops - starts > 1) & (words.flags[end] & NEGATES > 0) for end in (first, last)
    )
    verb_letter = letters[starts + starts_negated, 0] * (old_first.shapes.ids != first)
    subject = np.where(ends_negated, ids.take(stops - 2, mode="clip"), last)
    return _Ends(words, first, last, letters[starts, 0], verb_letter, subject, old_first, old_last)


def sequence_rules(options: Candidates, chosen: np.ndarray) -> np.ndarray:
    """The three masks of `LanguageModels.sequence_rules` for each of the chosen options."""
    ends, lengths = _read_ends(options, chosen), options.targets.lengths()[chosen]
    demands, offences = np.zeros((2, len(chosen)), np.int32)
    for bit, (demanding, breaking) in enumerate(_rules(ends)):
        demands |= demanding << np.int32(bit)
        offences |= breaking << np.int32(bit)
    demands |= _AS_TYPED * ((ends.old_last.shapes.ids == ends.last) & ~ends.among(ends.last, "to"))
    offences |= _AS_TYPED * (ends.old_first.shapes.ids == ends.first)
    is_negator = (lengths == 1) & ends.among(ends.first, "negator")
    passed = np.where(lengths, is_negator * _PRONOUN_RULES, ~_AS_TYPED)
    return np.stack([demands, offences * (lengths > 0), passed], axis=1, dtype=np.int32)


def with_ending(rules: np.ndarray) -> np.ndarray:
    """With the row for the end of a sentence, which breaks every demand but a pronoun's."""
    return freeze(np.vstack([rules, np.array([[0, ~_PRONOUN_RULES & ~_ANY_BUT_LAN, 0]], np.int32)]))
