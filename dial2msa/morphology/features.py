"""The names that the tables use: persons, kinds of stem, and the marks that context tests."""

from collections.abc import Iterable, Mapping

from dial2msa.text.varieties import GROUPS, group_of

PERSONS = {
    "": "",
    "1s": "1st singular",
    "1p": "1st plural",
    "2ms": "2nd masculine",
    "2fs": "2nd feminine",
    "2p": "2nd plural",
    "3ms": "3rd masculine",
    "3fs": "3rd feminine",
    "3p": "3rd plural",
    "3d": "dual",
}
VERB_PERSONS = tuple(PERSONS)[1:-1]

# "elided" is an imperfect whose person prefix is swallowed by a clitic, as in بكتب.
VERB_KINDS = ("perfect", "imperfect", "elided", "command", "participle", "pseudoverb")
KINDS = (*VERB_KINDS, "noun", "preposition", "word")

# The columns of a paradigm. The witness is a word that exists only if the stem is of its kind.
CELLS = {"perfect": 0, "indicative": 1, "subjunctive": 2, "jussive": 3, "imperative": 4}
CELLS |= {"witness": 5, "plain": 0, "definite": 1}
# The cases that dialects lack: accusative كبيرا, and nominative معلمون for معلمين.
CELLS |= {"other_case": 2, "definite_other_case": 3}
CELL_COUNT = 6

ANY_STEM = "*"
MAX_AFFIX_LETTERS, SHORTEST_STEM = 9, 2  # A word with no clitic may be shorter.
SENSE_COST = 0.6  # For each earlier sense of the word.
SUFFIX_PLACE = "_"

_PERSONAL_MARKS = ("pronoun", "imperfect")
_MARK_NAMES = (
    *(f"{mark}_{person}" for mark in _PERSONAL_MARKS for person in VERB_PERSONS),
    "perfect",
    "present",  # An imperfect with b-, ka- or the like.
    "future",  # An imperfect with ha- or the like.
    "participle",
    "negated",  # A word with -sh but no ma- of its own.
    "modal",  # Want, can, must: MSA puts أن before the next verb.
    "negation",
    "ma",
    "future_particle",
    "progressive",
    "subordinator",
    "preposition",
    "definite",
    "demonstrative",
    "not_imperfect",
    "nominal",  # Neither a verb nor a particle of one.
)
MARKS = {name: 1 << bit for bit, name in enumerate(_MARK_NAMES)}
MARKS |= {
    mark: sum(MARKS[f"{mark}_{person}"] for person in VERB_PERSONS) for mark in _PERSONAL_MARKS
}

GROUP_BITS = {group: 1 << bit for bit, group in enumerate(GROUPS)}
ALL_GROUPS = sum(GROUP_BITS.values())


def group_bits(variety: str | None) -> int:
    return GROUP_BITS[group_of(variety)] if variety else ALL_GROUPS


def mask_of(names: Iterable[str], bits: Mapping[str, int] = MARKS) -> int:
    mask = 0
    for name in names:
        mask |= bits[name]
    return mask


def marks_open_to(person: str) -> int:
    """Every mark but those of the other persons."""
    others = (other for other in VERB_PERSONS if other != person)
    return ~mask_of(f"{mark}_{other}" for other in others for mark in _PERSONAL_MARKS)
