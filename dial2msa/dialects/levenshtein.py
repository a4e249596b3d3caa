"""The mean Levenshtein distance between word lists (Zulu and Barnard, sections 2 and 4).

A substitution costs 2, as much as a deletion and an insertion, which is rapidfuzz's Indel.
Many sites say an item alike, so each item's distinct cells are compared once.
"""

import re
from collections.abc import Callable, Hashable
from functools import cache
from itertools import chain

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from dial2msa.dialects.matrix import Distances
from dial2msa.dialects.sounds import SPLITTERS, guess_notation
from dial2msa.dialects.wordlists import WordLists
from dial2msa.io.errors import InputError, check_choice
from dial2msa.text.normalize import normalize

VARIANT_RULES = ("nearest", "all", "first")
_NOTATION_NAMES = {"spelling": "spelling", "ipa": "IPA", "xsampa": "X-SAMPA"}
_VARIANT_BREAK = re.compile("(?<![_<])/")  # In X-SAMPA, _/ and </> are tones.

Cell = tuple[str, ...]  # The variants of a word, with one character for each sound.


def _cell_reader(notation: str, normalized: bool, first_only: bool) -> Callable[[str], Cell]:
    split, codes = SPLITTERS[notation], dict[str, str]()

    @cache
    def read(cell: str) -> Cell:
        if normalized and notation == "spelling":
            cell = normalize(cell).casefold()
        words = filter(None, map(split, _VARIANT_BREAK.split(cell)))
        coded = ("".join([codes.setdefault(s, chr(len(codes))) for s in word]) for word in words)
        return tuple(coded)[: 1 if first_only else None]

    return read


def _cell_distances(cells: list[Cell], by_length: bool, rule: str) -> np.ndarray:
    words = list(chain.from_iterable(cells))
    costs = cdist(words, words, scorer=Indel.distance, dtype=np.int32).astype(float)
    if by_length:
        lengths = np.array(list(map(len, words)))
        costs /= lengths[:, None] + lengths
    if len(words) == len(cells):
        return costs
    sizes = np.array(list(map(len, cells)))
    starts = np.cumsum(sizes) - sizes
    if rule == "all":
        to_cells = np.add.reduceat(costs, starts, axis=1) / sizes
    else:
        to_cells = np.minimum.reduceat(costs, starts, axis=1)
    one_way = np.add.reduceat(to_cells, starts, axis=0) / sizes[:, None]
    return (one_way + one_way.T) / 2


def word_list_distances(
    lists: WordLists,
    notation: str | None = None,
    by_length: bool = False,
    variants: str = "nearest",
    normalized: bool = False,
) -> Distances:
    """For each two varieties, the mean over the items that both have."""
    names = list(lists)
    if notation is None:
        typed = set(chain.from_iterable(cells.values() for cells in lists.values()))
        notation = guess_notation(filter(str.strip, typed))
    notation = notation.lower().replace("-", "")
    check_choice("notation", notation, list(SPLITTERS))
    check_choice("rule for variants", variants, VARIANT_RULES)
    read = _cell_reader(notation, normalized, variants == "first")
    items: list[Hashable] = list(dict.fromkeys(chain.from_iterable(lists.values())))
    totals, is_filled = np.zeros((len(names), len(names))), np.zeros((len(items), len(names)))
    for item, filled in zip(items, is_filled, strict=True):
        ids: dict[Cell, int] = {(): 0}  # A missing cell adds nothing to the totals.
        sites = np.array([ids.setdefault(read(c.get(item, "")), len(ids)) for c in lists.values()])
        if len(ids) > 1:
            costs = np.pad(_cell_distances(list(ids)[1:], by_length, variants), (1, 0))
            totals += costs[sites].take(sites, axis=1)
            filled[:] = sites > 0
    shared = is_filled.T @ is_filled
    _check_shared(names, shared)
    matrix = totals / shared
    np.fill_diagonal(matrix, 0)
    method = f"Mean Levenshtein distance over {len(items):,} items in {_NOTATION_NAMES[notation]}"
    method += " (substitution 2, insertion or deletion 1)"
    method += ", each divided by the two words' lengths." if by_length else "."
    if missing := int(is_filled.size - is_filled.sum()):
        method += f" Missing cells: {missing:,}. Fewest items that two varieties share:"
        method += f" {int(shared.min()):,}."
    return Distances("levenshtein", method, names, matrix[None])


def _check_shared(names: list[str], shared: np.ndarray) -> None:
    for name, count in zip(names, shared.diagonal(), strict=True):
        if not count:
            raise InputError(f"the list of {name} is empty; fill it in, or drop it with --without")
    for a, b in np.argwhere(shared == 0):
        cause = f"the lists of {names[a]} and {names[b]} have no word in common"
        fix = "fill in an item for both, or drop one with --without"
        raise InputError(f"{cause}: no item is given in both; {fix}")
