"""How usual a word would be that is in no list, by the listed stem under its affixes."""

from collections import defaultdict
from functools import cache
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from dial2msa.arabizi.tables import rows_of
from dial2msa.arrays.ragged import Ragged, gather
from dial2msa.arrays.vocabulary import Vocabulary, to_letters

_BEFORE, _AFTER = ("conjunction", "negation", "before"), ("ending", "pronoun", "last")
_SHORTEST_STEM, _LONGEST_AFFIXES = 2, 6


class _Affixes(NamedTuple):
    texts: Vocabulary
    bases: Ragged  # What the stem has in their place: خالتي is from خالة.
    shares: np.ndarray  # (texts + 1, bases)


@cache
def _affixes(slots: tuple[str, ...]) -> _Affixes:
    choices = {slot: [("", "", 1.0)] for slot in slots}
    for slot, affixes, base, share in rows_of("affixes"):
        choices.get(slot, []).extend((each, base, float(share)) for each in affixes.split("|"))
    bases = sorted({base for each in choices.values() for _, base, _ in each})
    shares = defaultdict[str, np.ndarray](lambda: np.zeros(len(bases)))
    for parts in product(*choices.values()):
        texts, own, chances = zip(*parts, strict=True)
        shares["".join(texts)][bases.index("".join(own))] += prod(chances)
    table = np.array([*shares.values(), np.zeros(len(bases))])
    return _Affixes(Vocabulary.from_words(list(shares)), to_letters(bases), table)


def _matches(words: Ragged, slots: tuple[str, ...]) -> np.ndarray:
    """(words, sizes, bases): the share of the affixes that the words' outer letters make."""
    affixes, lengths, found = _affixes(slots), words.lengths(), []
    for size in range(_LONGEST_AFFIXES + 1):
        sizes = np.minimum(size, lengths)
        starts = words.offsets[:-1] if slots == _BEFORE else words.offsets[1:] - sizes
        rows = affixes.texts.find(gather(words.values, starts, sizes))
        found.append(
            affixes.shares.take(rows, axis=0) * (lengths >= size + _SHORTEST_STEM)[:, None]
        )
    return np.stack(found, axis=1)


def stem_shares(vocabulary: Vocabulary, shares: np.ndarray, words: Ragged) -> np.ndarray:
    """The sum, over the ways to take off affixes, of their shares times that of what is left."""
    before, after = _matches(words, _BEFORE), _matches(words, _AFTER)
    rows, heads, openers = np.nonzero(before)
    at, tails, closers = np.nonzero(after[rows])
    sizes = words.lengths()[rows[at]] - heads[at] - tails
    is_split = (sizes >= _SHORTEST_STEM) & (heads[at] + tails > 0)
    at, tails, closers, sizes = (each[is_split] for each in (at, tails, closers, sizes))
    rows, heads, openers = rows[at], heads[at], openers[at]
    parts = Ragged.concatenate(
        [
            _affixes(_BEFORE).bases.take(openers),
            gather(words.values, words.offsets[rows] + heads, sizes),
            _affixes(_AFTER).bases.take(closers),
        ]
    ).take(np.arange(3 * len(rows)).reshape(3, -1).T.ravel())
    stems = vocabulary.find(Ragged(parts.values, parts.offsets[::3].copy()))
    chances = before[rows, heads, openers] * after[rows, tails, closers] * shares[stems]
    return np.bincount(rows, chances, words.row_count())
