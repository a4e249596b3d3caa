"""Names of people, places and brands, which stay as they are.

A listed name that is no word stays anywhere. Any other word stays if the weights of its cues, in
data/names/cues.tsv, sum to more than 0 for some kind of name that it may be.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING
from dial2msa.arrays.ragged import take
from dial2msa.arrays.vocabulary import from_letters
from dial2msa.decode.analyses import Analysis
from dial2msa.decode.constraints import namelists
from dial2msa.decode.constraints.gazetteer import (
    HAS_ARTICLE,
    PROCLITICS,
    Matches,
    Stems,
    find_entries,
    outermost,
)
from dial2msa.decode.constraints.namelists import (
    AFTER,
    AROUND,
    BEFORE,
    BRAND,
    PART,
    PLACE,
    UNLISTED,
)
from dial2msa.decode.constraints.spelling import write_listed
from dial2msa.decode.constraints.wording import NAME, Constraint, Wording
from dial2msa.decode.words import IN_DIALECT, IN_MSA
from dial2msa.decode.tables import Tables
from dial2msa.morphology.features import MARKS
from dial2msa.text.letters import ALIF_MAQSURA, HAMZA_ALIFS, TA_MARBUTA
from dial2msa.text.normalize import fold

_RARE_ZIPF, _COMMON_ZIPF, _FUNCTION_ZIPF = 3.6, 5.2, 5.8
_ROOT_LETTERS = 3  # So the ت of مات may be no ending.
_SURE_READING, _OFTEN_SHARE = 0.5, 0.7
_IS_PLAIN = np.array([each.typed() in ("", "و") for each in PROCLITICS])
_HAS_AND = np.array([each.typed() == "و" for each in PROCLITICS])
_CALLS = np.array([each.kept == "يا" for each in PROCLITICS])
_IS_FA = np.array([each.kept == "ف" for each in PROCLITICS])
_LENGTHS = np.array([len(each.typed()) for each in PROCLITICS])

_MARKED = HAMZA_ALIFS + TA_MARBUTA + ALIF_MAQSURA
_OBJECT = "(?:ل?(?:ني|نا|ك|كي|كم|ه|و|ها|هم|ي))?ش?$"
_FEMININE_PERFECT, _OTHER_PERFECT = re.compile(f"..ت{_OBJECT}"), re.compile("..(?:نا|وا|تو|تي)ش?$")


class _Facts(NamedTuple):
    """Of each distinct word, without its conjunction."""

    zipf: np.ndarray
    flags: np.ndarray
    marks: np.ndarray
    reading: np.ndarray
    share: np.ndarray  # near 1 if translators change it


class _Near(NamedTuple):
    """For each word, the cue that ends with it, starts with it, and holds it; or MISSING."""

    ends: np.ndarray
    starts: np.ndarray
    holds: np.ndarray
    found: Matches


@cache
def _weights() -> dict[str, np.ndarray]:
    cues = namelists.shipped_cues()
    return dict(zip(from_letters(cues.features), cues.feature_weights, strict=True))


def _score(features: dict[str, np.ndarray]) -> np.ndarray:
    weights = np.array([_weights()[name] for name in features])
    return np.stack(list(features.values()), axis=1, dtype=np.float32) @ weights


def _find_cues(wording: Wording, stems: Stems) -> _Near:
    found = find_entries(namelists.shipped_cues().gazetteer, wording, stems)
    ends, starts, holds = np.full((3, len(wording.rows)), MISSING)
    ends[found.stops[::-1] - 1] = found.entries[::-1]  # The longest wins.
    is_plain = _IS_PLAIN[found.proclitics] | HAS_ARTICLE[found.proclitics]
    starts[found.starts[is_plain]] = found.entries[is_plain]
    for step in range((found.stops - found.starts).max(initial=0)):
        at = np.flatnonzero(found.stops - found.starts > max(step, 1))
        holds[found.starts[at] + step] = found.entries[at]
    return _Near(ends, starts, holds, found)


def _with_unlisted(
    wording: Wording, listed: Matches, near: _Near, is_person: np.ndarray
) -> Matches:
    """The listed names, and the other words after a cue or a person's name."""
    weights = namelists.shipped_cues().weights[:, [BEFORE, PART], UNLISTED].max(axis=1)
    is_cued = (weights > 0)[near.ends]
    is_cued[listed.stops[is_person] - 1] = True
    is_cued = np.roll(is_cued, 1) & wording.is_joined & ~wording.typed.has_conjunction[wording.rows]
    depths = np.bincount(listed.starts, minlength=len(is_cued) + 1)
    depths -= np.bincount(listed.stops, minlength=len(depths))
    at = np.flatnonzero(is_cued & (depths.cumsum()[:-1] == 0))
    more = at, at + 1, np.full(len(at), MISSING), np.zeros_like(at)
    every = Matches(*map(np.append, listed, more))
    return take(every, np.argsort(every.starts, kind="stable"))


@lru_cache(1 << 14)
def _compare_spelling(typed: str, listed: str) -> int:
    """1 if the word has the name's hamza, ة or ى; -1 if it has one that the name lacks."""
    spellings = [each for each in listed.split("|") if fold(typed).endswith(fold(each)[1:])]
    if any(typed.endswith(each) for each in spellings):
        return int(any(letter in _MARKED for letter in spellings[0]))
    pairs = zip(typed[::-1], spellings[0][::-1] if spellings else "", strict=False)
    changed = [(own, new) for own, new in pairs if own != new]
    return -any(own in _MARKED or new == ALIF_MAQSURA for own, new in changed)


def _spelling_signs(wording: Wording, found: Matches) -> np.ndarray:
    names, signs = namelists.shipped_names(), np.zeros(len(wording.typed.has_conjunction), int)
    is_word = (found.entries != MISSING) & (found.stops - found.starts == 1)
    rows, firsts = np.unique(wording.rows[found.starts[is_word]], return_index=True)
    listed = from_letters(names.spellings.take(found.entries[is_word][firsts]))
    signs[rows] = list(map(_compare_spelling, from_letters(wording.spellings().take(rows)), listed))
    return signs[wording.rows[found.starts]] * is_word


def _own_features(wording: Wording, found: Matches, facts: _Facts) -> dict[str, np.ndarray]:
    rows, is_word = wording.rows[found.starts], found.stops - found.starts == 1
    zipf, flags, marks, reading, share = (column[rows] * is_word for column in facts)
    signs, has_clitic = _spelling_signs(wording, found), ~_IS_PLAIN[found.proclitics]
    is_known = (flags > 0) | (reading >= _SURE_READING)  # Else it is common only as a name.
    is_known |= found.entries == MISSING
    return {
        "candidate": np.ones(len(rows), bool),
        "rare": (zipf < _RARE_ZIPF) & (reading < _SURE_READING) & (flags == 0),
        "common": (zipf > _COMMON_ZIPF) & is_known,
        "function_word": (zipf > _FUNCTION_ZIPF) & is_known,
        "dialect_word": flags & (IN_DIALECT | IN_MSA) == IN_DIALECT,
        "verb": marks & (MARKS["imperfect"] | MARKS["present"] | MARKS["future"]) > 0,
        "participle": marks & (MARKS["participle"] | MARKS["modal"]) > 0,
        "has_reading": reading >= _SURE_READING,
        "often_translated": share > _OFTEN_SHARE,
        "spelled_as_name": signs > 0,
        "spelled_otherwise": signs < 0,
        "proclitic": has_clitic & ~_CALLS[found.proclitics],
        "glued_vocative": _CALLS[found.proclitics],
    }


def _is_sure(found: Matches, own: dict[str, np.ndarray], zipf: np.ndarray) -> np.ndarray:
    """The list may miss that a name is a word in some dialect, or becomes one with a proclitic."""
    is_plain = _IS_PLAIN[found.proclitics]
    is_word = own["dialect_word"] | own["often_translated"] | own["function_word"] | own["spelled_otherwise"] & own["common"]
    is_word |= ~is_plain & (zipf > _RARE_ZIPF) & (found.stops - found.starts == 1) & own["verb"]
    is_ambiguous = np.append(namelists.shipped_names().is_ambiguous, True)[found.entries]
    return ~is_ambiguous & ~is_word


def _verb_genders(wording: Wording, at: np.ndarray, marks: np.ndarray) -> np.ndarray:
    """(2, words): whether each may be a verb in the third person masculine, and feminine."""
    rows, numbers = np.unique(wording.rows[at], return_inverse=True)
    genders = np.stack([marks[rows] & MARKS[f"imperfect_3{each}s"] > 0 for each in "mf"])
    perfects = np.flatnonzero(marks[rows] & MARKS["perfect"])
    for row, word in zip(
        perfects, from_letters(wording.typed.normalized.take(rows[perfects])), strict=True
    ):
        if not _OTHER_PERFECT.search(word):
            is_feminine = bool(_FEMININE_PERFECT.search(word))
            genders[:, row] |= not is_feminine or len(word) <= _ROOT_LETTERS, is_feminine
    return genders[:, numbers]


def _context_features(
    wording: Wording, found: Matches, facts: _Facts, standing: np.ndarray
) -> dict[str, np.ndarray]:
    """`standing` is 2 for a sure name, 1 for a likely one and else 0; negative for a place."""
    starts, stops, _, proclitics = found
    count, has_and = len(wording.rows), wording.typed.has_conjunction[wording.rows]
    has_and[starts] = _HAS_AND[proclitics]
    firsts, lasts = np.zeros((2, count), int)
    firsts[starts], lasts[stops - 1] = standing * _IS_PLAIN[proclitics], standing
    before, after = wording.beside(lasts, starts, -1), wording.beside(firsts, stops - 1, 1)
    is_joined, joins_next = has_and[starts], wording.beside(has_and, stops - 1, 1)
    is_and = (wording.spellings().lengths() == 1)[wording.rows] & (
        wording.passage.codes[wording.passage.starts] == ord("و")
    )
    after_and, before_and = wording.beside(is_and, starts, -1), wording.beside(is_and, stops - 1, 1)
    joined = np.stack([
        before * is_joined + wording.beside(lasts, starts - after_and, -1) * after_and,
        after * joins_next + wording.beside(firsts, stops - 1 + before_and, 1) * before_and,
    ])  # fmt: skip
    beside = np.stack([before * ~is_joined * _IS_PLAIN[proclitics], after * ~joins_next])
    is_first = ~wording.is_joined[starts] | is_joined | after_and
    has_next = np.append(wording.is_joined, False)[stops] & ~joins_next
    has_previous = wording.is_joined[starts] & ~is_joined
    following = np.minimum(stops, count - 1)
    verb_after = _verb_genders(wording, following, facts.marks) & has_next
    verb_before = _verb_genders(wording, starts - 1, facts.marks) & has_previous
    is_subject = _IS_PLAIN[proclitics]
    return {
        "beside_name": (beside == 2).any(axis=0),
        "beside_likely_name": (beside == 1).any(axis=0),
        "joined_to_name": (joined == 2).any(axis=0),
        "joined_to_likely_name": (joined == 1).any(axis=0),
        "joined_to_place": (joined < 0).any(axis=0),
        "starts_clause": is_first & is_subject & has_next,
        "before_definite": has_next & (after == 0) & (facts.marks[wording.rows[following]] & MARKS["definite"] > 0),
        "before_masculine_verb": verb_after[0] & is_subject,
        "before_feminine_verb": verb_after[1] & is_subject,
        "after_masculine_verb": verb_before[0] & is_subject,
        "after_feminine_verb": verb_before[1] & is_subject,
    }


def _word_cues(wording: Wording, found: Matches, near: _Near) -> tuple[np.ndarray, np.ndarray]:
    """The weights of the words beside each candidate, and the cue before it."""
    weights = namelists.shipped_cues().weights
    is_next = _LENGTHS[found.proclitics] == 0
    before = wording.beside(near.ends + 1, found.starts, -1) * is_next - 1
    after = wording.beside(near.starts + 1, found.stops - 1, 1) - 1
    scores = weights[before, BEFORE] + weights[before, PART] + weights[after, AFTER]
    return scores + weights[near.holds[found.starts], AROUND], before


def find_names(
    wording: Wording, stems: Stems, tables: Tables, analysis: Analysis
) -> Iterator[Constraint]:
    """`analysis` is of the distinct words."""
    names, ids = namelists.shipped_names(), analysis.shapes.ids
    words, shares = tables.words, tables.dialect_shares(ids)
    facts = _Facts(words.zipf[ids], words.flags[ids], analysis.marks, analysis.reading, shares)
    listed, near = (
        outermost(find_entries(names.gazetteer, wording, stems)),
        _find_cues(wording, stems),
    )
    is_person = (
        names.kinds[listed.entries, :PLACE].any(axis=1) & ~names.is_ambiguous[listed.entries]
    )
    found = _with_unlisted(wording, listed, near, is_person)
    kinds = names.kinds[found.entries] & (found.entries != MISSING)[:, None]
    kinds[:, UNLISTED] = found.entries == MISSING
    # A person takes no article; and before anything else, ف may be "in".
    kinds[HAS_ARTICLE[found.proclitics], :BRAND] = False
    kinds[_IS_FA[found.proclitics], PLACE:] = False

    own = _own_features(wording, found, facts)
    is_sure = _is_sure(found, own, facts.zipf[wording.rows[found.starts]]) & kinds.any(axis=1)
    cued, cues = _word_cues(wording, found, near)
    scores = np.where(kinds, _score(own) + cued, -np.inf)
    is_likely = (scores.max(axis=1) > _weights()["likely"][0]) & ~kinds[:, UNLISTED]
    standing = np.where(is_sure | (scores.max(axis=1) > 0), 2, is_likely)
    standing = np.where(
        kinds[:, :PLACE].any(axis=1) | kinds[:, UNLISTED], standing, -(standing == 2).astype(int)
    )
    scores += _score(_context_features(wording, found, facts, standing))

    at = np.flatnonzero(is_sure | (scores.max(axis=1) > 0))
    spellings = from_letters(names.spellings.take(found.entries[at]))
    for start, stop, _, proclitic, listed_as in zip(
        *(each.tolist() for each in take(found, at)), spellings, strict=True
    ):
        yield write_listed(wording, start, stop, NAME, PROCLITICS[proclitic], listed_as)
    yield from _parts(wording, near.found, found.starts[at], cues[at])


def _parts(
    wording: Wording, cues: Matches, starts: np.ndarray, before: np.ndarray
) -> Iterator[Constraint]:
    """The cues that belong to the names at `starts`, as عم does in عم محمد."""
    table = namelists.shipped_cues()
    is_part = np.count_nonzero(table.weights[:, PART], axis=1) > 0
    at = np.flatnonzero(np.isin(cues.stops, starts[is_part[before]]) & is_part[cues.entries])
    spellings = from_letters(table.spellings.take(cues.entries[at]))
    for start, stop, _, proclitic, listed in zip(
        *(each.tolist() for each in take(cues, at)), spellings, strict=True
    ):
        yield write_listed(wording, start, stop, NAME, PROCLITICS[proclitic], listed)
