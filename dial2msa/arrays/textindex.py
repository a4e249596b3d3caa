"""An index of strings that can be stored, for Python code that asks for one string at a time.

Unlike a dict it is ready as soon as it is mapped, and unlike `Vocabulary` it needs no Numba.
As in `hashing`, a hash stands for its string unchecked.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from xxhash import xxh3_64_intdigest

_BUCKET_SHIFT = 48


class TextIndex(NamedTuple):
    hashes: np.ndarray  # (keys,) uint64, ascending
    values: np.ndarray  # (keys,) the number that goes with each
    buckets: np.ndarray  # where the hashes with each value of the top bits start, then the end


def _hash(key: str) -> int:
    return xxh3_64_intdigest(key.encode("utf-8", "surrogatepass"))


def index_texts(keys: Iterable[str], values: np.ndarray) -> TextIndex:
    """A key may come several times."""
    hashes = np.fromiter(map(_hash, keys), np.uint64, len(values))
    order = np.argsort(hashes, kind="stable")
    tops = hashes[order] >> _BUCKET_SHIFT
    buckets = tops.searchsorted(np.arange((1 << 64 - _BUCKET_SHIFT) + 1, dtype=np.uint64))
    return TextIndex(hashes[order], values[order], buckets.astype(np.int32))


def finder(index: TextIndex) -> Callable[[str], list[Any]]:
    """A function from a key to its values, in the order given."""
    hashes, values, buckets = (array.data for array in index)  # Faster to index than arrays.

    def find(key: str) -> list[Any]:
        wanted = _hash(key)
        bucket, found = wanted >> _BUCKET_SHIFT, []
        stop = buckets[bucket + 1]
        at = bisect_left(hashes, wanted, buckets[bucket], stop)
        while at < stop and hashes[at] == wanted:
            found.append(values[at])
            at += 1
        return found

    return find
