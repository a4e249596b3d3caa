"""Numbers in words, units, money, times and dates, which must keep their value.

data/quantities.tsv gives each with its MSA, and says what must stand beside one that is also
another word: مية is "hundred" before a unit, and otherwise may be water.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.ragged import Ragged, take
from dial2msa.arrays.vocabulary import to_letters
from dial2msa.decode.constraints.gazetteer import (
    HAS_ARTICLE,
    PROCLITICS,
    Gazetteer,
    Matches,
    Stems,
    build_gazetteer,
    find_entries,
    outermost,
)
from dial2msa.decode.constraints.spelling import write_listed
from dial2msa.decode.constraints.wording import QUANTITY, Constraints, Wording
from dial2msa.io.build import DATA
from dial2msa.io.cache import cached_arrays
from dial2msa.morphology.features import mask_of
from dial2msa.morphology.rows import read_rows
from dial2msa.text.normalize import fold


def _bits(names: str) -> dict[str, int]:
    return {name: 1 << bit for bit, name in enumerate(names.split())}


# Only the first five are written. The others are left to the search, and tell of their neighbours.
_KINDS = _bits("number scale fraction unit date counted clock day month idiom")
_WRITTEN = mask_of(("number", "scale", "fraction", "unit", "date"), _KINDS)
_CONTEXTS = _bits(
    "after_number before_unit in_sum after_clock after_day after_month after_and before_noun"
)
_HAS_AND = np.array([each.split.startswith("و") for each in PROCLITICS])
_IS_BARE = np.array([not each.typed() for each in PROCLITICS])
# ف may be "in", which the search decides; and ع before no article is seldom a clitic.
_IS_DOUBTFUL = np.array([each.kept == "ف" or each.typed().endswith("ع") for each in PROCLITICS])


class _Table(NamedTuple):
    gazetteer: Gazetteer
    senses: np.ndarray  # (entries, 2): the rows of its first and last sense, which may be one
    kinds: np.ndarray  # of each sense
    needs: np.ndarray  # any one of these contexts; 0 if it needs none
    msa: Ragged


def _compile() -> _Table:
    senses: dict[str, list[int]] = {}
    rows = list(read_rows(DATA / "quantities.tsv"))
    for number, row in enumerate(rows):
        for variant in row.variants("dialect"):
            # A slash parts the spellings of one word of a phrase.
            for words in product(*(word.split("/") for word in variant.split())):
                senses.setdefault(fold(" ".join(words)), []).append(number)
    return _Table(
        build_gazetteer(list(senses)),
        np.array([(each[0], each[-1]) for each in senses.values()]),
        np.array([_KINDS[row.name("kind", _KINDS)] for row in rows]),
        np.array([mask_of(row.names("needs", _CONTEXTS), _CONTEXTS) for row in rows]),
        to_letters([row.text("msa") for row in rows]),
    )


@cache
def _table() -> _Table:
    return cached_arrays("quantities", _Table, _compile)


def _contexts(
    wording: Wording, found: Matches, kinds: np.ndarray, is_noun: np.ndarray
) -> np.ndarray:
    """The mask of _CONTEXTS of each match, given the kinds that each may be."""
    starts, stops, entries, proclitics = found
    touches = wording.is_joined[starts] & (starts == np.roll(stops, 1))
    before, after = np.roll(kinds, 1) * touches, np.roll(kinds * touches, -1)
    has_and, is_bare = _HAS_AND[proclitics], _IS_BARE[proclitics]

    def has(masks: np.ndarray, *names: str) -> np.ndarray:
        return masks & mask_of(names, _KINDS) > 0

    follows_number = has(before, "number", "scale", "fraction") | wording.follows_number(starts)
    follows_amount = follows_number | has(before, "unit", "counted", "clock")
    adds_next = has(after, "number", "scale") & np.roll(has_and, -1)
    tests = (
        follows_number & is_bare & ~(has(before, "number") & (entries == np.roll(entries, 1))),
        has(after, "unit", "counted", "scale") & np.roll(is_bare, -1),
        adds_next | has(before, "number", "scale") & has_and,
        has(before, "clock") & is_bare,
        has(before, "day"),
        has(before, "month"),
        follows_amount & has_and,
        wording.beside(is_noun, stops - 1, 1),
    )
    contexts = sum(test * bit for test, bit in zip(tests, _CONTEXTS.values(), strict=True))
    # With the article, تمن is the price and ست the lady, unless a unit follows.
    return contexts & np.where(HAS_ARTICLE[proclitics], _CONTEXTS["before_unit"], -1)


def find_quantities(wording: Wording, stems: Stems, is_noun: np.ndarray) -> Iterator[Constraints]:
    """`is_noun` tells for each word whether it may be an indefinite noun."""
    table = _table()
    found = find_entries(table.gazetteer, wording, stems)
    if not len(found.starts):
        return
    found = outermost(found)
    found = take(found, np.flatnonzero(~_IS_DOUBTFUL[found.proclitics]))
    firsts, lasts = table.senses[found.entries].T
    contexts = _contexts(wording, found, table.kinds[firsts] | table.kinds[lasts], is_noun)
    fits = [
        (table.needs[each] == 0) | (table.needs[each] & contexts > 0) for each in (firsts, lasts)
    ]
    senses = np.where(fits[0], firsts, lasts)
    at = np.flatnonzero((fits[0] | fits[1]) & (table.kinds[senses] & _WRITTEN > 0))
    if len(at):
        yield write_listed(wording, take(found, at), QUANTITY, table.msa, senses[at])
