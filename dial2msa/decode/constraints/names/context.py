"""What the place of a word says of its being a name: the names and the verbs beside it."""

import re
from functools import lru_cache

import numpy as np

from dial2msa.arrays.vocabulary import from_letters
from dial2msa.decode.constraints.gazetteer import Matches
from dial2msa.decode.constraints.names.tables import Features
from dial2msa.decode.constraints.names.words import HAS_AND, IS_PLAIN
from dial2msa.decode.constraints.wording import Wording
from dial2msa.morphology.features import MARKS
from dial2msa.text.letters import WAW

# What a candidate is before its neighbours are weighed.
NO_NAME, LIKELY_PERSON, PERSON, OTHER_NAME = range(4)

_MASCULINE, _FEMININE = 1, 2
_PREFIXED = MARKS["present"] | MARKS["future"]
_VERBAL = _PREFIXED | MARKS["perfect"] | MARKS["imperfect"]
_PARTICLE = MARKS["negation"] | MARKS["ma"] | MARKS["future_particle"] | MARKS["progressive"]
_PERSON_LETTER = re.compile("(?:ما?)?(?:[بهحكغد]ا?|عم|تا?(?=[يت]))?([يت])")
_FEMININE_PERFECT = re.compile("..ت(?:ل?(?:ني|نا|ك|كي|كم|ه|و|ها|هم|ي))?ش?$")
_OTHER_PERFECT = re.compile("..(?:نا|تو|تي)ش?$")
_ROOT_LETTERS = 3  # So the ت of مات may be no ending.


@lru_cache(1 << 15)
def _subject_gender(word: str, marks: int) -> int:
    """A mask of the genders that a verb's subject may have, if it is in the third person."""
    genders = _MASCULINE * (marks & MARKS["imperfect_3ms"] > 0)
    genders |= _FEMININE * (marks & MARKS["imperfect_3fs"] > 0)
    if marks & _PREFIXED and (prefix := _PERSON_LETTER.match(word)):
        genders |= _MASCULINE if prefix[1] == "ي" else _FEMININE
    if marks & MARKS["perfect"] and not _OTHER_PERFECT.search(word):
        is_feminine = bool(_FEMININE_PERFECT.search(word))
        genders |= _FEMININE * is_feminine | _MASCULINE * (
            not is_feminine or len(word) <= _ROOT_LETTERS
        )
    return genders


def _genders_at(wording: Wording, at: np.ndarray, marks: np.ndarray) -> np.ndarray:
    genders, rows = np.zeros(len(marks), int), wording.rows.take(at, mode="clip")
    verbs = np.flatnonzero((np.bincount(rows, minlength=len(marks)) > 0) & (marks & _VERBAL > 0))
    words = from_letters(wording.typed.normalized.take(verbs))
    genders[verbs] = list(map(_subject_gender, words, marks[verbs].tolist()))
    return genders[rows]


def context_features(
    wording: Wording, found: Matches, marks: np.ndarray, standing: np.ndarray
) -> Features:
    """`marks` are of the distinct words, and `standing` of the candidates."""
    (starts, stops, _, proclitics), beside, rows = found, wording.beside, wording.rows
    lasts, is_plain, has_and = stops - 1, IS_PLAIN[proclitics], wording.typed.has_conjunction[rows]
    has_and[starts] = HAS_AND[proclitics]
    at_start, at_end = np.zeros((2, len(rows)), int)
    at_start[starts], at_end[lasts] = standing * is_plain, standing
    is_and = wording.spellings().lengths()[rows] == 1
    is_and &= wording.passage.codes[wording.passage.starts] == ord(WAW)

    # A conjunction is attached to the later word, or stands between the two.
    and_before, and_after = beside(is_and, starts, -1), beside(is_and, lasts, 1)
    joins_before, joins_after = has_and[starts] | and_before, beside(has_and, lasts, 1) | and_after
    before, after = beside(at_end, starts - and_before, -1), beside(at_start, lasts + and_after, 1)
    joined = np.stack([before * joins_before, after * joins_after])
    adjacent = np.stack([before * ~joins_before * is_plain, after * ~joins_after])

    goes_on = np.append(wording.is_joined & ~has_and & ~is_and, False)
    has_next, next_marks = goes_on[stops] & is_plain, beside(marks[rows], lasts, 1)
    has_previous = goes_on[starts] & ~and_before & is_plain
    verb_after = _genders_at(wording, stops, marks)
    is_particle = (next_marks & _PARTICLE > 0) & goes_on.take(stops + 1, mode="clip")
    verb_after = (verb_after | _genders_at(wording, stops + 1, marks) * is_particle) * has_next
    verb_before = _genders_at(wording, starts - 1, marks) * has_previous
    wants_verb = beside(marks[rows], starts, -1) & (_PARTICLE | MARKS["modal"]) > 0
    return {
        "beside_name": (adjacent == PERSON).any(axis=0),
        "beside_likely_name": (adjacent == LIKELY_PERSON).any(axis=0),
        "joined_to_name": (joined == PERSON).any(axis=0),
        "joined_to_likely_name": (joined == LIKELY_PERSON).any(axis=0),
        "joined_to_place": (joined == OTHER_NAME).any(axis=0),
        "starts_clause": has_next & ~has_previous,
        "before_definite": has_next & (after == NO_NAME) & (next_marks & MARKS["definite"] > 0),
        "verb_after_particle": wants_verb & (marks[rows[starts]] & MARKS["imperfect"] > 0),
        "before_masculine_verb": verb_after & _MASCULINE > 0,
        "before_feminine_verb": verb_after & _FEMININE > 0,
        "after_masculine_verb": verb_before & _MASCULINE > 0,
        "after_feminine_verb": verb_before & _FEMININE > 0,
    }
