"""What the place of a word says of its being a name: the names and the verbs beside it."""

import re
from functools import lru_cache

import numpy as np

from dial2msa.arrays.hashing import MISSING
from dial2msa.arrays.ranking import among
from dial2msa.arrays.vocabulary import from_letters
from dial2msa.decode.analyses import Analysis
from dial2msa.decode.constraints.gazetteer import Matches
from dial2msa.decode.constraints.names.tables import Features
from dial2msa.decode.constraints.names.words import HAS_AND, IS_PLAIN
from dial2msa.decode.constraints.wording import Wording
from dial2msa.decode.features.attributes import padded
from dial2msa.decode.words import ADJECTIVE
from dial2msa.morphology.features import MARKS, mask_of
from dial2msa.text.passage import to_codes

ALIF, HA, KAF, LAM, NOON, WAW, YA = "اهكلنوي"

# What a candidate is before its neighbours are weighed.
NO_NAME, LIKELY_PERSON, PERSON, OTHER_NAME = range(4)

_MASCULINE, _FEMININE = 1, 2
_PREFIXED = MARKS["present"] | MARKS["future"]
_VERBAL = _PREFIXED | MARKS["perfect"] | MARKS["imperfect"]
_PARTICLE = MARKS["negation"] | MARKS["ma"] | MARKS["future_particle"] | MARKS["progressive"]
_SPEAKERS = mask_of(f"{mark}_{each}" for mark in ("pronoun", "imperfect") for each in ("1s", "1p"))
_UNMARKED = MARKS["nominal"] | MARKS["not_imperfect"]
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


def _genders_at(wording: Wording, at: list[np.ndarray], marks: np.ndarray) -> np.ndarray:
    genders, rows = np.zeros(len(marks), int), wording.rows.take(at, mode="clip")
    verbs = np.flatnonzero(
        (np.bincount(rows.ravel(), minlength=len(marks)) > 0) & (marks & _VERBAL > 0)
    )
    words = from_letters(wording.typed.normalized.take(verbs))
    genders[verbs] = list(map(_subject_gender, words, marks[verbs].tolist()))
    return genders[rows]


def _neighbour_features(
    analysis: Analysis, flags: np.ndarray, before: np.ndarray, after: np.ndarray
) -> Features:
    """From the rows of the words beside each candidate, or MISSING."""
    marks, ends = padded(analysis.marks), padded(analysis.shapes.ends)
    old, new, (last, inner) = marks[before], marks[after], ends.take(after, axis=0).T[2:]
    is_hers = (inner == ord(HA)) & (last == ord(ALIF))
    is_other = (last == ord(YA)) | (last == ord(KAF)) | (inner == ord(NOON)) & (last == ord(ALIF))
    describes = (new & MARKS["participle"] > 0) | (padded(flags)[after] & ADJECTIVE > 0)
    describes &= ~is_other & (new & MARKS["definite"] == 0)
    is_feminine = (last == ord(HA)) | is_hers
    is_owned = (new & (MARKS["definite"] | MARKS["preposition"]) > 0) & (
        ends[after, 0] != ord(ALIF)
    )
    is_first_or_second = (new & _SPEAKERS > 0) | (new & MARKS["participle"] > 0) & is_other
    has_object = (ends[before, 2] == ord(YA)) & among(ends[before, 3], to_codes(NOON + LAM))
    return {
        "before_masculine_predicate": describes & ~is_feminine,
        "before_feminine_predicate": describes & is_feminine,
        "before_his": is_owned & among(last, to_codes(HA + WAW)),
        "before_hers": is_owned & is_hers,
        "before_speaker": is_first_or_second,
        "after_speaker": old & _SPEAKERS > 0,
        "after_definite": old & MARKS["definite"] > 0,
        "after_preposition": old & MARKS["preposition"] > 0,
        "after_verb": old & _VERBAL > 0,
        "after_verb_with_object": (old & _VERBAL > 0) & has_object,
        "after_other_word": (before != MISSING) & (old & ~_UNMARKED == 0),
        "ends_clause": after == MISSING,
    }


def context_features(
    wording: Wording, found: Matches, analysis: Analysis, flags: np.ndarray, standing: np.ndarray
) -> Features:
    """`analysis` and `flags` are of the distinct words, and `standing` of the candidates."""
    marks = analysis.marks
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
    verb_before, verb_after, verb_later = _genders_at(
        wording, [starts - 1, stops, stops + 1], marks
    )
    is_particle = (next_marks & _PARTICLE > 0) & goes_on.take(stops + 1, mode="clip")
    verb_after = (verb_after | verb_later * is_particle) * has_next
    verb_before *= has_previous
    wants_verb = beside(marks[rows], starts, -1) & (_PARTICLE | MARKS["modal"]) > 0
    previous = np.where(has_previous, rows[starts - 1], MISSING)
    following = np.where(goes_on[stops], rows.take(stops, mode="clip"), MISSING)
    is_pronoun = beside(marks[rows], starts - and_before, -1) & MARKS["pronoun"] > 0
    return _neighbour_features(analysis, flags, previous, following) | {
        "joined_to_pronoun": joins_before & is_pronoun,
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
