"""Telling the dialect side of pairs from their MSA, where no title says which is which."""

from collections.abc import Iterable, Sequence
from functools import cache

from dial2msa.corpus.strong import strong_words
from dial2msa.io.files import AnyPath
from dial2msa.io.omissions import note
from dial2msa.text.tokenize import normalized_words

SAMPLE_PAIRS = 100
_STRONG_WORD, _RARER_WORD = 3.5, 0.6  # Log odds of "MSA first" that one pair adds.
# The log odds that overturn the usual order, and one that a layout or a title suggests.
UNTITLED, SUGGESTED = 1.5, 3.0

_strong_words = cache(strong_words)


def _rarity(words: Iterable[str]) -> float:
    from dial2msa.text.frequency import zipf

    return -min(map(zipf, words), default=9)


def is_msa_first(pairs: Sequence[Sequence[str]], place: AnyPath, enough: float = UNTITLED) -> bool:
    """The dialect side has the strong dialect words, and the words that are rare in writing."""
    sides = [[frozenset(normalized_words(text)) for text in pair] for pair in pairs]
    differing = {(one - other, other - one) for one, other in sides if one and other}
    strong = _strong_words().words
    odds = _STRONG_WORD * sum(bool(b & strong) - bool(a & strong) for a, b in differing)
    if abs(odds - enough) <= _RARER_WORD * len(differing):  # Or rarity could change nothing.
        gaps = [_rarity(b) - _rarity(a) for a, b in differing if a and b]
        odds += _RARER_WORD * sum((gap > 0) - (gap < 0) for gap in gaps)
    if odds > enough:
        note(place, "the MSA comes first, so the sides are swapped; --columns sets them yourself")
    return odds > enough
