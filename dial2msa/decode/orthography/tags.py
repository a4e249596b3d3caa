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
from dial2msa.grammar.tagger import NO_READING, Tags, guess_unknown, tag_words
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


def exact_costs(tags: Tags) -> np.ndarray:
    """Of each reading; NO_READING for one that needs another spelling."""
    return np.where(tags.readings["is_exact"], tags.readings["cost"], NO_READING)


def coarse_tags(tags: Tags, letters: Ragged) -> np.ndarray:
    """By each word's likeliest reading. A function word is a tag of its own. This alters `tags`."""
    guess_unknown(tags, letters)
    costs = tags.readings["cost"] + exact_costs(tags)
    best = tags.readings[np.arange(len(costs)), costs.argmin(axis=1)]
    kind, form = best["kind"], best["form"]
    is_verb, is_open = kind & t.VERB > 0, kind & _OPEN > 0
    of_verb = (form & t.IMPERFECT > 0) + 2 * (form & t.COMMAND > 0) + 4 * (form & t.P1S > 0)
    of_nominal = (form & t.P3MS > 0) + 2 * (form & t.GOVERNED > 0)
    details = np.select([is_verb, is_open], [of_verb, of_nominal], best["lemma"])
    return combine(kind & _OPEN, form & _CLITICS, details)


def _count() -> _Counts:
    paths = DATA / "msa" / "sentences.tsv", *sorted((DATA / "sentences").glob("*.tsv"))
    lines = (line.rpartition("\t")[2] for path in paths for line in read_lines(path))
    clauses, letters = find_words([part for line in lines for part in _PAUSE.split(line)]).words()
    tags = coarse_tags(tag_words(letters), letters)[clauses.values]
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
