"""What a word says by itself of being a name: its frequency, readings, spelling and clitics."""

from functools import lru_cache

import numpy as np

from dial2msa.arrays.hashing import MISSING
from dial2msa.arrays.vocabulary import from_letters
from dial2msa.decode.analyses import Analysis
from dial2msa.decode.constraints.gazetteer import PROCLITICS, Matches
from dial2msa.decode.constraints.names.tables import PLACE, Features, shipped_names
from dial2msa.decode.constraints.wording import Wording
from dial2msa.decode.tables import Tables
from dial2msa.decode.words import IN_DIALECT, IN_MSA
from dial2msa.morphology.features import MARKS
from dial2msa.text.letters import ALIF_MAQSURA, HAMZA_ALIFS, TA_MARBUTA
from dial2msa.text.normalize import fold

IS_PLAIN = np.array([each.typed() in ("", "و") for each in PROCLITICS])
HAS_AND = np.array([each.typed() == "و" for each in PROCLITICS])
_CALLS = np.array([each.kept == "يا" for each in PROCLITICS])
_IS_RARE_CLITIC = np.array(
    [each.typed().endswith(("ع", "ف")) for each in PROCLITICS]
)  # On a person.
_RARE_ZIPF, _COMMON_ZIPF, _FUNCTION_ZIPF = 3.6, 5.2, 5.8
_SURE_READING, _OFTEN_SHARE = 0.5, 0.7
_VERBAL = MARKS["imperfect"] | MARKS["present"] | MARKS["future"]
_MARKED, _MADDA = HAMZA_ALIFS + TA_MARBUTA + ALIF_MAQSURA, HAMZA_ALIFS[0]
_OTHERWISE, _UNMARKED, _AS_NAME, _WITH_MADDA = range(4)


@lru_cache(1 << 14)
def _compare_spelling(typed: str, listed: str) -> int:
    """Whether the word has the name's hamza, ة or ى, or one that the name lacks."""
    key, pairs = fold(typed), zip(listed.split("|"), fold(listed).split("|"), strict=True)
    spellings = [each for each, folded in pairs if key.endswith(folded[1:])]
    if same := next((each for each in spellings if typed.endswith(each)), ""):
        return _WITH_MADDA if _MADDA in same else _UNMARKED + any(x in _MARKED for x in same)
    pairs = zip(typed[::-1], spellings[0][::-1] if spellings else "", strict=False)
    differs = any(own != new and (own in _MARKED or new == ALIF_MAQSURA) for own, new in pairs)
    return _OTHERWISE if differs else _UNMARKED


def _spellings(wording: Wording, found: Matches) -> np.ndarray:
    at = np.flatnonzero((found.entries != MISSING) & (found.stops - found.starts == 1))
    rows, firsts, numbers = np.unique(wording.rows[found.starts[at]], True, True)
    typed = from_letters(wording.spellings().take(rows))
    listed = from_letters(shipped_names().spellings.take(found.entries[at[firsts]]))
    spellings = np.full(len(found.starts), _UNMARKED)
    spellings[at] = np.array(list(map(_compare_spelling, typed, listed)), int)[numbers]
    return spellings


def word_features(wording: Wording, found: Matches, tables: Tables, analysis: Analysis) -> Features:
    """`analysis` is of the distinct words. A name of several words has nothing of a word."""
    rows, is_word = wording.rows[found.starts], found.stops - found.starts == 1
    ids, marks = analysis.shapes.ids[rows], analysis.marks[rows] * is_word
    zipf, flags = tables.words.zipf[ids] * is_word, tables.words.flags[ids] * is_word
    has_reading = (analysis.reading[rows] >= _SURE_READING) & is_word
    # A listed name that is neither listed nor read as a word is common only as a name.
    word_zipf = zipf * ((flags > 0) | has_reading | (found.entries == MISSING))
    spellings, is_split = _spellings(wording, found), wording.typed.has_conjunction[rows]
    is_person = shipped_names().kinds[found.entries, :PLACE].any(axis=1) & is_word
    has_proclitic = ~IS_PLAIN[found.proclitics] & ~_CALLS[found.proclitics]
    return {
        "candidate": np.ones(len(rows), bool),
        "rare": (zipf < _RARE_ZIPF) & ~has_reading & (flags == 0),
        "common": word_zipf > _COMMON_ZIPF,
        "function_word": word_zipf > _FUNCTION_ZIPF,
        "dialect_word": flags & (IN_DIALECT | IN_MSA) == IN_DIALECT,
        "verb": marks & _VERBAL > 0,
        "participle": marks & (MARKS["participle"] | MARKS["modal"]) > 0,
        "has_reading": has_reading,
        "often_translated": (tables.dialect_shares(ids) > _OFTEN_SHARE) & is_word,
        "spelled_as_name": spellings >= _AS_NAME,
        "spelled_with_madda": spellings == _WITH_MADDA,
        "spelled_otherwise": spellings == _OTHERWISE,
        "false_conjunction": HAS_AND[found.proclitics] & ~is_split & (zipf > _RARE_ZIPF),
        "false_proclitic": has_proclitic & (marks & _VERBAL > 0) & (zipf > _RARE_ZIPF)
        | _IS_RARE_CLITIC[found.proclitics] & is_person,
        "proclitic": has_proclitic,
        "glued_vocative": _CALLS[found.proclitics],
    }


def is_also_word(found: Matches, features: Features) -> np.ndarray:
    """The list may miss that a name is a word in some dialect, or becomes one with a clitic."""
    signs = "dialect_word", "often_translated", "false_conjunction", "false_proclitic"
    is_word = np.any([features[name] for name in signs], axis=0)
    is_word |= features["spelled_otherwise"] & features["common"]
    return is_word | np.append(shipped_names().is_ambiguous, True)[found.entries]
