"""How common a word is in written Arabic, which includes some dialect.

Reading wordfreq's list takes a second, so its indexes are kept in the cache.
"""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np

from dial2msa.arrays.textindex import TextIndex, finder, index_texts
from dial2msa.io.cache import cached_arrays
from dial2msa.text.normalize import fold
from dial2msa.text.wordlist import word_list

_REMEMBERED_WORDS = 1 << 16


def _index_folded() -> TextIndex:
    words, values = word_list()
    return index_texts(fold("\n".join(words)).split("\n"), values)


def _index_spelled() -> TextIndex:
    from wordfreq import get_frequency_dict

    shares = get_frequency_dict("ar")
    return index_texts(shares, np.fromiter(shares.values(), np.float64))


@cache
def _finder(name: str, make: Callable[[], TextIndex]) -> Callable[[str], list[float]]:
    return finder(cached_arrays(name, TextIndex, make))


def spelling_zipfs(key: str) -> list[float]:
    """The Zipf value of each listed spelling of a normalised word, commonest first."""
    return _finder("folded-words", _index_folded)(key)


@lru_cache(_REMEMBERED_WORDS)
def zipf(key: str) -> float:
    """Log10 of the uses in a billion words, of an expression's rarest word; 0 if unlisted."""
    if " " not in key:
        return max(spelling_zipfs(key), default=0.0)
    return min(map(zipf, key.split()), default=0.0)


def frequency(word: str) -> float:
    """The share of all words that are spelled just so; 0 if unlisted."""
    return sum(_finder("spelled-words", _index_spelled)(word))
