"""Cutting a word into prefix, stem and suffix in every way that three tables allow."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import (
    EMPTY_HASH,
    MISSING,
    build_index,
    expect,
    extend_hash,
    extend_hash_over,
    find,
    find_all,
    number_keys,
)
from dial2msa.arrays.intrinsics import trailing_zeros
from dial2msa.arrays.kernels import int64, tight_kernel
from dial2msa.arrays.ragged import Ragged, owners_of
from dial2msa.arrays.vocabulary import hash_words
from dial2msa.io.storage import freeze
from dial2msa.morphology.features import ALL_GROUPS, ANY_STEM, MAX_AFFIX_LETTERS

MAX_READINGS = 512
ANY_STEM_UNIT = ord(ANY_STEM)
_LONGEST_OPEN_CORE = 24
_MAX_PERSON_PREFIX, _MAX_ENDING, _MIN_OPEN_STEM = 2, 3, 2
_FIRST_LETTER = 0x0620
_MASK_BITS = 63  # More prefixes of one spelling are taken in turns.

# The columns of a reading. START and STOP bound the letters that an open stem's * stands for.
PREFIX, STEM, SUFFIX, START, STOP, CORE_START, CORE_STOP = range(7)
READING_COLUMNS = 7

Table = tuple[Sequence[str], np.ndarray]  # The spelling and the category of each entry.
# Which categories go together: prefix and stem, stem and suffix, prefix and suffix.
Fits = tuple[np.ndarray, np.ndarray, np.ndarray]


class Entries(NamedTuple):
    """Prefixes, stems or suffixes, found by their letters."""

    lookup: np.ndarray  # index from the hash of a spelling to its row in `spelled`
    spelled: Ragged  # int32: the entries with each spelling
    category: np.ndarray  # (entries,) int16
    groups: np.ndarray  # (entries,) uint8


class Grammar(NamedTuple):
    """Each prefix_* table has a row for each position in `prefixes.spelled`: masks of which
    prefixes fit, among those from there on that are spelled alike."""

    prefixes: Entries
    stems: Entries
    suffixes: Entries
    open_lookup: np.ndarray  # like stems.lookup for the few spellings with *, so it stays cached
    open_letters: np.ndarray  # (1,) int64 mask of the letters in those spellings
    suffix_follows: np.ndarray  # (suffixes,) int64 mask of the letters that the stem may end in
    prefix_stem: np.ndarray  # (prefixes, stem categories) int64
    prefix_suffix: np.ndarray  # (prefixes, suffix categories) int64
    prefix_groups: np.ndarray  # (prefixes, masks of groups) int64
    stem_suffix: np.ndarray  # (stem categories, suffix categories) bool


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


def _prefix_masks(prefixes: Entries, fits: np.ndarray) -> np.ndarray:
    """From whether each prefix fits each column."""
    spelled = prefixes.spelled
    owners, fits = spelled.owners(), fits[spelled.values].astype(np.int64)
    masks = np.zeros(fits.shape, np.int64)
    for bit in range(min(_MASK_BITS, spelled.lengths().max(initial=0))):
        rows = np.flatnonzero(owners[bit:] == owners[: len(owners) - bit])
        masks[rows] |= fits[rows + bit] << bit
    return masks


def build_grammar(
    entries: Sequence[Entries], spellings: Sequence[str], follows: Sequence[str], fits: Fits
) -> Grammar:
    """From prefixes, stems and suffixes, the stems' spellings, and what each suffix may follow."""
    (prefixes, stems, suffixes), (prefix_stem, stem_suffix, prefix_suffix) = entries, fits
    open_stems = list(dict.fromkeys(each for each in spellings if ANY_STEM in each))
    open_lookup = build_index(hash_words(open_stems)).copy()
    is_used = open_lookup[:, 1] != MISSING
    open_lookup[is_used, 1] = find_all(stems.lookup, open_lookup[is_used, 0])
    return Grammar(
        prefixes,
        stems,
        suffixes,
        open_lookup,
        np.array([_letter_mask(ANY_STEM + "".join(open_stems))], np.int64),
        np.array(list(map(_letter_mask, follows)), np.int64),
        _prefix_masks(prefixes, prefix_stem[prefixes.category]),
        _prefix_masks(prefixes, prefix_suffix[prefixes.category]),
        _prefix_masks(prefixes, prefixes.groups[:, None] & np.arange(ALL_GROUPS + 1) > 0),
        stem_suffix,
    )


def plain_grammar(prefixes: Table, stems: Table, suffixes: Table, fits: Fits) -> Grammar:
    """A grammar in which only the categories decide, as in BAMA."""
    entries = [
        index_entries(spellings, categories, np.full(len(spellings), ALL_GROUPS))
        for spellings, categories in (prefixes, stems, suffixes)
    ]
    return freeze(build_grammar(entries, stems[0], [""] * len(suffixes[0]), fits))


def _letter_mask(letters: str) -> int:
    """The mask of these letters, of all others after ^, or of all."""
    mask = sum({1 << (ord(letter) - _FIRST_LETTER & 63) for letter in letters.removeprefix("^")})
    return ~mask if letters[:1] in "^" else mask


@tight_kernel
def _has(mask: int, letter: int) -> int:
    return mask >> (letter - _FIRST_LETTER & 63) & 1


@tight_kernel
def _combine(
    grammar: Grammar, around: tuple, middle: int, span: tuple, found: np.ndarray, count: int
) -> int:
    """Add each compatible choice among the entries with three spellings."""
    prefixes, stems, suffixes = grammar.prefixes.spelled, grammar.stems, grammar.suffixes
    front, back, last_letter = around
    for first in range(prefixes.offsets[front], prefixes.offsets[front + 1], _MASK_BITS):
        for at_stem in range(stems.spelled.offsets[middle], stems.spelled.offsets[middle + 1]):
            stem = stems.spelled.values[at_stem]
            hosted = grammar.prefix_stem[first, stems.category[stem]]
            if not hosted:
                continue
            for at in range(suffixes.spelled.offsets[back], suffixes.spelled.offsets[back + 1]):
                suffix = suffixes.spelled.values[at]
                fitting = hosted & grammar.prefix_suffix[first, suffixes.category[suffix]]
                fitting &= grammar.prefix_groups[
                    first, stems.groups[stem] & suffixes.groups[suffix]
                ]
                fitting *= grammar.stem_suffix[stems.category[stem], suffixes.category[suffix]]
                fitting *= _has(grammar.suffix_follows[suffix], last_letter)
                while fitting and count < len(found):
                    found[count, PREFIX] = prefixes.values[first + trailing_zeros(fitting)]
                    found[count, STEM], found[count, SUFFIX] = stem, suffix
                    found[count, START], found[count, STOP] = span[:2]
                    found[count, CORE_START], found[count, CORE_STOP] = span[2:]
                    count, fitting = count + 1, fitting & (fitting - 1)
    return count


@tight_kernel
def _spelling(entries: Entries, letters: np.ndarray, start: int, stop: int) -> int:
    return find(entries.lookup, extend_hash_over(EMPTY_HASH, letters, start, stop))


@tight_kernel
def _read_core(
    grammar: Grammar, letters: np.ndarray, cut: tuple, found: np.ndarray, count: int
) -> int:
    """Add the readings of what lies between two affixes: as a listed stem, then as open ones."""
    front, left, right, back = cut
    around = front, back, int64(letters[right - 1])
    stem = _spelling(grammar.stems, letters, left, right)
    if stem != MISSING:
        count = _combine(grammar, around, stem, (left, left, left, right), found, count)
    if right - left > _LONGEST_OPEN_CORE:
        return count
    ending, usable = right, grammar.open_letters[0]
    while ending > max(left, right - _MAX_ENDING) and _has(usable, letters[ending - 1]):
        ending -= 1
    for start in range(left, min(left + _MAX_PERSON_PREFIX, right - _MIN_OPEN_STEM) + 1):
        key = extend_hash(extend_hash_over(EMPTY_HASH, letters, left, start), ANY_STEM_UNIT)
        for stop in range(max(start + _MIN_OPEN_STEM, ending), right + 1):
            stem = find(grammar.open_lookup, extend_hash_over(key, letters, stop, right))
            if stem != MISSING:
                count = _combine(grammar, around, stem, (start, stop, left, right), found, count)
        if not _has(usable, letters[start]):
            break
    return count


@tight_kernel
def read_word(
    grammar: Grammar, letters: np.ndarray, begin: int, end: int, found: np.ndarray
) -> int:
    """Fill `found` with the readings of letters[begin:end], and return their number."""
    count = fronts = backs = int64(0)  # The last two have a bit for each length of affix.
    for size in range(min(end - begin, MAX_AFFIX_LETTERS + 1)):
        fronts |= (_spelling(grammar.prefixes, letters, begin, begin + size) != MISSING) << size
        backs |= (_spelling(grammar.suffixes, letters, end - size, end) != MISSING) << size
    sizes = fronts  # First announce every stem that will be sought.
    while sizes:
        key = EMPTY_HASH
        for at in range(begin + trailing_zeros(sizes), end):
            key = extend_hash(key, letters[at])
            if backs >> min(end - at - 1, _MASK_BITS) & 1:
                expect(grammar.stems.lookup, key)
        sizes &= sizes - 1
    while backs:
        right, backs = end - trailing_zeros(backs), backs & (backs - 1)
        back = _spelling(grammar.suffixes, letters, right, end)
        sizes = fronts & ((1 << min(right - begin, MAX_AFFIX_LETTERS + 1)) - 1)
        while sizes:
            left, sizes = begin + trailing_zeros(sizes), sizes & (sizes - 1)
            front = _spelling(grammar.prefixes, letters, begin, left)
            count = _read_core(grammar, letters, (front, left, right, back), found, count)
    return count


@tight_kernel
def _read_each(
    grammar: Grammar, words: Ragged, most: int, rows: np.ndarray, ends: np.ndarray
) -> None:
    for word in range(len(ends) - 1):
        left, right, room = words.offsets[word], words.offsets[word + 1], rows[ends[word] :][:most]
        ends[word + 1] = ends[word] + read_word(grammar, words.values, left, right, room)


def read_words(grammar: Grammar, words: Ragged, most: int) -> tuple[np.ndarray, np.ndarray]:
    """The word of each reading, and the readings: up to `most` for each word."""
    rows = np.empty((words.row_count() * most, READING_COLUMNS), np.int64)
    ends = np.zeros(len(words.offsets), np.int64)
    _read_each(grammar, words, most, rows, ends)
    return owners_of(ends), rows[: ends[-1]]
