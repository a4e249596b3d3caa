"""Sequences that MSA forbids, such as لم before a perfect, or two negations for one.

BLEU rewards each right word even in a wrong sequence, so tuning alone does not rule these out.
Two words that the source has side by side never clash.
"""

import re

import numpy as np

from dial2msa.core.hashing import MISSING
from dial2msa.core.ragged import Ragged
from dial2msa.core.storage import freeze
from dial2msa.decode.candidates import Units
from dial2msa.decode.options import Options
from dial2msa.decode.source import Source
from dial2msa.decode.traits import padded
from dial2msa.decode.words import Words
from dial2msa.morphology.features import MARKS
from dial2msa.text.letters import ALIF, LAM
from dial2msa.text.negation import NEGATORS

_NO = re.compile("و?ل[اعءه]{1,2}")
_PERSON_PREFIXES = [ord(letter) for letter in "ايتن"]
_NOT_VERBS = (
    "انا انت انتم نحن ان اني انه انها انك انهم انني اننا او ام اي اين اذا ايضا ابدا تلك نعم يا"
)
THAT = "ان اني انه انها انك انكم انهم انني اننا"
_PREPOSITIONS = "في الي علي عن مع"

# Each rule: the words that make a demand, and the words that break it. By default all do but
# imperfects and some exceptions.
_RULES = (
    ("لم لن سوف لا", "", "احد شيء بد باس"),
    ("كي لكي", "", "لا"),
    (f"{NEGATORS} ما", NEGATORS, ""),
    ("ان", THAT, ""),
    (_PREPOSITIONS, f"{_PREPOSITIONS} هل الان", ""),
)
_VERB_RULE = 1
_IF_CHANGED = len(_RULES)  # A copied word's demands lie this many bits higher.


def find_clashes(
    words: Words, source: Source, units: Units, options: Options, letters: Ragged, marks: np.ndarray
) -> np.ndarray:
    """`LanguageModels.clashes` for the options, whose words have these `letters`.

    `marks` are those of the source's types.
    """
    ids, offsets = padded(options.targets.values, MISSING), options.targets.offsets
    first, last = ids[offsets[:-1]], ids[offsets[1:] - 1]
    old_first = units.types.values[units.types.offsets[:-1]][options.units]
    old_last = units.types.values[units.types.offsets[1:] - 1][options.units]

    def among(chosen: np.ndarray, listed: str) -> np.ndarray:
        return np.isin(chosen, words.vocabulary.ids(listed.split()), kind="sort")

    codes, starts = np.append(letters.values, [0, 0]), letters.offsets[offsets[:-1]]
    is_imperfect = np.isin(codes[starts], _PERSON_PREFIXES) & ~among(first, _NOT_VERBS)
    is_imperfect &= (codes[starts] != ord(ALIF)) | (codes[starts + 1] != ord(LAM))
    demands, offences = np.zeros((2, len(first)), np.int32)
    for bit, (demanding, breaking, excepted) in enumerate(_RULES):
        breaks = among(first, breaking) if breaking else ~is_imperfect & ~among(first, excepted)
        demands |= among(last, demanding) << np.int32(bit)
        offences |= breaks << np.int32(bit)
    # لا for a word such as لأ or ولا means "no" or "nor", and demands nothing.
    is_no = np.array([_NO.fullmatch(word) is not None for word in source.types], bool)
    demands *= ~(is_no[old_last] & among(last, "لا"))
    # After want, can or must, أن is the one that takes a verb.
    demands |= (among(last, "ان") & (marks[old_last] & MARKS["modal"] > 0)) << np.int32(_VERB_RULE)
    demands <<= np.int32(_IF_CHANGED) * (source.ids[old_last] == last)
    offences |= offences * (source.ids[old_first] != first) << _IF_CHANGED
    ending = np.array([[0, (1 << _IF_CHANGED) - 1]], np.int32)  # It meets no demand.
    return freeze(np.vstack([np.stack([demands, offences], axis=1), ending]))
