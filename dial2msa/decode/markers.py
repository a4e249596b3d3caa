"""Grammatical markers that a translation must neither lose nor add: persons, tenses, negation.

A word's markers are two sets of eight bits: those of all its likely readings, and those of any.
"""

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import reduce_rows
from dial2msa.grammar import tags as t
from dial2msa.grammar.tagger import NO_READING, Tags

FIRST_PERSON, SECOND_PERSON, THIRD_SUFFIX, FUTURE, NEGATION = 1, 2, 4, 8, 16
HER, PLURAL_SUBJECT, PAST = 32, 64, 128
SURELY, _SHIFT = 0xFF, 8
MAYBE = SURELY << _SHIFT

_FIRST, _SECOND = t.P1S | t.P1P, t.P2MS | t.P2FS | t.P2P
_CLOSE_TAG, _CLOSE_PROPOSAL = 3.0, 1.0  # How much dearer than the best a likely reading may be.


def surely(markers: int) -> int:
    return markers | markers << _SHIFT


def maybe(markers: int) -> int:
    return markers << _SHIFT


def _of_persons(persons: np.ndarray, wanted: int, marker: int) -> np.ndarray:
    is_possible = persons & wanted != 0
    return is_possible * (marker << _SHIFT | marker * (persons & ~wanted == 0))


def tagged_markers(tags: Tags) -> np.ndarray:
    """Of words read as MSA; none for a word that the tagger cannot read."""
    kinds, forms, costs = tags.readings["kind"], tags.readings["form"], tags.folded_costs()
    subjects = forms & t.PERSON * (kinds & (t.VERB | t.PRONOUN) != 0)
    suffixes = forms >> t.SUFFIX_SHIFT & t.PERSON
    # Words are folded, so a noun's ه may be ة. A spare bit makes that suffix unsure.
    suffixes |= (t.PERSON + 1) * ((suffixes == t.P3MS) & (kinds & (t.NOUN | t.ADJECTIVE) != 0))
    markers = _of_persons(suffixes, t.THIRD, THIRD_SUFFIX) | surely(FUTURE) * (forms & t.SA != 0)
    markers |= _of_persons(suffixes, t.P3FS, HER)
    markers |= _of_persons(subjects, t.P1P | t.P2P | t.P3MP | t.P3FP, PLURAL_SUBJECT)
    markers |= surely(PAST) * (forms & t.PERFECT != 0)
    for persons in (subjects, suffixes):
        markers |= _of_persons(persons, _FIRST, FIRST_PERSON) | _of_persons(
            persons, _SECOND, SECOND_PERSON
        )
    is_read = tags.readings["cost"] < NO_READING
    is_likely = costs < costs.min(axis=1, keepdims=True) + _CLOSE_TAG
    sure = np.bitwise_and.reduce(np.where(is_likely, markers, SURELY), axis=1) & SURELY
    return (sure | np.bitwise_or.reduce(markers * is_read, axis=1) & MAYBE).astype(np.uint16)


def source_markers(
    own: np.ndarray, is_msa: np.ndarray, proposals: Ragged, markers: np.ndarray
) -> np.ndarray:
    """Of dialect words, given their `own` as MSA, and the `markers` of every word.

    A word with no reading at all may have any.
    """
    targets, costs = proposals.values.targets, proposals.values.cost
    each = reduce_rows(np.bitwise_or, targets._replace(values=markers[targets.values]))
    is_likely = costs < costs[proposals.offsets[proposals.owners()]] + _CLOSE_PROPOSAL
    sure = ~reduce_rows(np.bitwise_or, proposals._replace(values=~each * is_likely))
    possible = reduce_rows(np.bitwise_or, proposals._replace(values=each)) | own
    found = sure & np.where(is_msa, own, SURELY) & SURELY | possible & MAYBE
    return np.where(is_msa | (proposals.lengths() > 0), found, MAYBE).astype(np.uint16)


def missing(one: np.ndarray, other: np.ndarray, markers: int = SURELY) -> np.ndarray:
    """Whether one side surely has one of these markers, and the other cannot have it."""
    return one & markers & ~(other >> _SHIFT) != 0
