"""Cutting a word into prefix, stem and suffix in every way that three tables allow."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.core.hashing import (
    EMPTY_HASH,
    MISSING,
    build_index,
    extend_hash,
    extend_hash_over,
    find,
    find_all,
    number_keys,
)
from dial2msa.core.kernels import tight_kernel
from dial2msa.core.ragged import Ragged
from dial2msa.core.storage import freeze
from dial2msa.core.vocabulary import hash_words
from dial2msa.morphology.features import ALL_GROUPS, ANY_STEM

MAX_WORD_LETTERS = 24
MAX_READINGS = 512
ANY_STEM_UNIT = ord(ANY_STEM)
_MAX_AFFIX_LETTERS = 9
_MAX_PERSON_PREFIX, _MAX_ENDING, _MIN_OPEN_STEM = 2, 3, 2
_FIRST_LETTER = 0x0620

# The columns of a reading. START and STOP bound the letters that an open stem's * stands for.
PREFIX, STEM, SUFFIX, START, STOP, CORE_START, CORE_STOP = range(7)
READING_COLUMNS = 7

Table = tuple[Sequence[str], np.ndarray]  # The spelling and the category of each entry.


class Entries(NamedTuple):
    """Prefixes, stems or suffixes, found by their letters."""

    lookup: np.ndarray  # index from the hash of a spelling to its row in `spelled`
    spelled: Ragged  # int32: the entries with each spelling
    category: np.ndarray  # (entries,) int16
    groups: np.ndarray  # (entries,) uint8


class Grammar(NamedTuple):
    prefixes: Entries
    stems: Entries
    suffixes: Entries
    open_lookup: np.ndarray  # like stems.lookup for the few spellings with *, so it stays cached
    suffix_follows: np.ndarray  # (suffixes,) int64 mask of the letters that the stem may end in
    prefix_stem: np.ndarray  # (prefix categories, stem categories) bool
    stem_suffix: np.ndarray
    prefix_suffix: np.ndarray


def index_entries(
    spellings: Sequence[str], category: np.ndarray, groups: Sequence[int] | np.ndarray
) -> Entries:
    hashes = hash_words(spellings)
    numbers, firsts = number_keys(hashes)
    order = np.argsort(numbers, kind="stable").astype(np.int32)
    spelled = Ragged.from_lengths(order, np.bincount(numbers))
    return Entries(
        build_index(hashes[firsts]), spelled, category.astype(np.int16), np.array(groups, np.uint8)
    )


def index_open_stems(spellings: Sequence[str], stems: Entries) -> np.ndarray:
    open_keys = hash_words(list(dict.fromkeys(each for each in spellings if ANY_STEM in each)))
    open_lookup = build_index(open_keys).copy()
    is_used = open_lookup[:, 1] != MISSING
    open_lookup[is_used, 1] = find_all(stems.lookup, open_lookup[is_used, 0])
    return open_lookup


def plain_grammar(
    prefixes: Table, stems: Table, suffixes: Table, fits: tuple[np.ndarray, np.ndarray, np.ndarray]
) -> Grammar:
    """A grammar in which only the categories decide, as in BAMA."""
    fronts, middles, backs = (
        index_entries(spellings, categories, np.full(len(spellings), ALL_GROUPS))
        for spellings, categories in (prefixes, stems, suffixes)
    )
    follows = np.full(len(suffixes[0]), letter_mask(""), np.int64)
    return freeze(
        Grammar(fronts, middles, backs, index_open_stems(stems[0], middles), follows, *fits)
    )


def letter_mask(letters: str) -> int:
    """The mask for `suffix_follows`: of these letters, of all others after ^, or of all."""
    mask = sum({1 << (ord(letter) - _FIRST_LETTER) for letter in letters.removeprefix("^")})
    return ~mask if letters[:1] in "^" else mask


@tight_kernel
def _combine(
    grammar: Grammar, spellings: tuple, last: int, span: tuple, found: np.ndarray, count: int
) -> int:
    """Add each compatible choice among the entries with three spellings."""
    prefixes, stems, suffixes = grammar.prefixes, grammar.stems, grammar.suffixes
    front, middle, back = spellings
    for at_stem in range(stems.spelled.offsets[middle], stems.spelled.offsets[middle + 1]):
        stem = stems.spelled.values[at_stem]
        for at_suffix in range(suffixes.spelled.offsets[back], suffixes.spelled.offsets[back + 1]):
            suffix = suffixes.spelled.values[at_suffix]
            groups = stems.groups[stem] & suffixes.groups[suffix]
            if not (
                groups
                and grammar.stem_suffix[stems.category[stem], suffixes.category[suffix]]
                and grammar.suffix_follows[suffix] >> ((last - _FIRST_LETTER) & 63) & 1
            ):
                continue
            for at in range(prefixes.spelled.offsets[front], prefixes.spelled.offsets[front + 1]):
                prefix = prefixes.spelled.values[at]
                if (
                    grammar.prefix_stem[prefixes.category[prefix], stems.category[stem]]
                    and grammar.prefix_suffix[prefixes.category[prefix], suffixes.category[suffix]]
                    and groups & prefixes.groups[prefix]
                    and count < len(found)
                ):
                    found[count, PREFIX], found[count, STEM] = prefix, stem
                    found[count, SUFFIX] = suffix
                    for column in range(len(span)):
                        found[count, START + column] = span[column]
                    count += 1
    return count


@tight_kernel
def read_word(
    grammar: Grammar, letters: np.ndarray, begin: int, end: int, found: np.ndarray
) -> int:
    """Fill `found` with the readings of letters[begin:end], and return their number."""
    count = 0
    if end - begin > MAX_WORD_LETTERS:
        return count
    for right in range(end, max(begin, end - _MAX_AFFIX_LETTERS - 1), -1):
        back = find(grammar.suffixes.lookup, extend_hash_over(EMPTY_HASH, letters, right, end))
        if back == MISSING:
            continue
        last = int(letters[right - 1])
        for left in range(begin, min(right, begin + _MAX_AFFIX_LETTERS + 1)):
            key = extend_hash_over(EMPTY_HASH, letters, begin, left)
            front = find(grammar.prefixes.lookup, key)
            if front == MISSING:
                continue
            stem = find(grammar.stems.lookup, extend_hash_over(EMPTY_HASH, letters, left, right))
            if stem != MISSING:
                span = (left, left, left, right)
                count = _combine(grammar, (front, stem, back), last, span, found, count)
            for start in range(left, min(left + _MAX_PERSON_PREFIX, right - _MIN_OPEN_STEM) + 1):
                key = extend_hash(extend_hash_over(EMPTY_HASH, letters, left, start), ANY_STEM_UNIT)
                for stop in range(max(start + _MIN_OPEN_STEM, right - _MAX_ENDING), right + 1):
                    stem = find(grammar.open_lookup, extend_hash_over(key, letters, stop, right))
                    if stem != MISSING:
                        span = (start, stop, left, right)
                        count = _combine(grammar, (front, stem, back), last, span, found, count)
    return count
