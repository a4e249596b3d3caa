"""Coarse tags of MSA words, and how well two go together in the package's sentences.

They reach the words that no sentence has: a suffixed noun, as طعمه, is followed by a predicate,
and one in ة by its owner or a feminine adjective.
"""

import re
from functools import cache
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import build_index, combine, find_all, number_keys
from dial2msa.arrays.ragged import Ragged
from dial2msa.grammar import tags as t
from dial2msa.grammar.tagger import NO_READING, guess_unknown, tag_words
from dial2msa.io.build import DATA
from dial2msa.io.cache import cached_arrays
from dial2msa.io.files import read_lines
from dial2msa.text.passage import find_words

BOUNDARY = 0
_OPEN = t.NOUN | t.ADJECTIVE | t.VERB | t.NAME
_CLITICS = t.DEFINITE | t.WA
_SMOOTHING = 2.0
_PAUSE = re.compile("[.,،؛:؟!]")


class _Counts(NamedTuple):
    lookup: np.ndarray  # index from a tag, or from the hash of two
    counts: np.ndarray  # the last is 0, for MISSING
    total: np.ndarray  # (1,)


class Tagged(NamedTuple):
    """What the MSA tagger says of some spellings."""

    is_known: np.ndarray  # if need be with another hamza, ة or ى
    cost: np.ndarray  # of its likeliest reading as it is spelled, or NO_READING
    traits: np.ndarray  # (words, 2): whether it is إن and not أن, and a present such as أذهب
    tag: np.ndarray


def _coarse_tags(best: np.ndarray) -> np.ndarray:
    """Of readings. A function word is a tag of its own."""
    kind, form = best["kind"], best["form"]
    is_verb, is_open = kind & t.VERB > 0, kind & _OPEN > 0
    of_verb = (form & t.IMPERFECT > 0) + 2 * (form & t.COMMAND > 0) + 4 * (form & t.P1S > 0)
    of_nominal = (form & t.P3MS > 0) + 2 * (form & t.GOVERNED > 0)
    details = np.select([is_verb, is_open], [of_verb, of_nominal], best["lemma"])
    return combine(kind & _OPEN, form & _CLITICS, details)


def tag_spellings(letters: Ragged) -> Tagged:
    tags = tag_words(letters)
    is_known, is_exact = tags.is_known(), tags.by_slot("is_exact")
    kinds, forms = (tags.by_slot(name) * is_exact for name in ("kind", "form"))
    traits = (kinds & t.INNA > 0) & (kinds & t.CONJUNCTION > 0), forms & t.IMPERFECT > 0
    guess_unknown(tags, letters)
    costs = tags.by_slot("cost")
    exact_costs = np.where(is_exact, costs, NO_READING)
    return Tagged(
        is_known,
        exact_costs.min(axis=0),
        np.stack([each.any(axis=0) for each in traits], axis=1),
        _coarse_tags(tags.in_slots((costs + exact_costs).argmin(axis=0))),
    )


def _count() -> _Counts:
    paths = DATA / "msa" / "sentences.tsv", *sorted((DATA / "sentences").glob("*.tsv"))
    lines = (line.rpartition("\t")[2] for path in paths for line in read_lines(path))
    clauses, letters = find_words([part for line in lines for part in _PAUSE.split(line)]).words()
    tags = tag_spellings(letters).tag[clauses.values]
    tags = np.insert(tags, np.unique(clauses.offsets), BOUNDARY)
    keys = np.append(tags, combine(tags[:-1], tags[1:]))
    numbers, firsts = number_keys(keys)
    counts = np.append(np.bincount(numbers), 0).astype(np.float32)
    return _Counts(build_index(keys[firsts]), counts, np.array([len(tags)], np.float32))


@cache
def _counts() -> _Counts:
    return cached_arrays("tag-pairs", _Counts, _count)


def affinities(firsts: np.ndarray, seconds: np.ndarray) -> np.ndarray:
    """Smoothed pointwise mutual information."""
    lookup, counts, total = _counts()
    keys = np.concatenate([firsts, seconds, combine(firsts, seconds)])
    first, second, both = counts[find_all(lookup, keys)].reshape(3, -1)
    return np.log((both + _SMOOTHING) / (first * second / total + _SMOOTHING))
