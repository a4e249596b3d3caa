"""What the alignment says of single words: what they link to, how often, and in which order."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, build_index, find, number_keys
from dial2msa.arrays.kernels import int64, tight_kernel
from dial2msa.arrays.ragged import Ragged
from dial2msa.io.storage import freeze

_FLOOR = 1e-3  # The probability of a link never seen.
_UNSEEN_COUNT = 0.5


class Links(NamedTuple):
    """The last three have a row for each word, and one more for any unknown word."""

    lookup: np.ndarray  # index from source word << 32 | target word
    counts: np.ndarray  # float32, like the rest
    source_counts: np.ndarray
    target_counts: np.ndarray
    swap_counts: np.ndarray  # times that the word's translation came before its predecessor's


def linked_positions(source: Ragged, target: Ragged, links: Ragged) -> np.ndarray:
    """Each link as two positions in the `values` of the two sides."""
    owners = links.owners()
    return links.values + np.stack([source.offsets[owners], target.offsets[owners]], axis=1)


def count_links(
    source: Ragged, target: Ragged, links: Ragged, weights: np.ndarray, word_count: int
) -> Links:
    """Count with a weight for each sentence. Ids must be under `word_count`."""
    used = np.flatnonzero(weights)
    source, target, links, weights = *(x.take(used) for x in (source, target, links)), weights[used]
    here, there = linked_positions(source, target, links).T
    keys = source.values[here].astype(np.int64) << 32 | target.values[there]
    rows, firsts = number_keys(keys)
    leftmost = np.full(len(source.values), len(target.values))
    np.minimum.at(leftmost, here, there)
    is_swap = np.append(False, np.isin(leftmost[:-1] - leftmost[1:], (1, 2, 3, 4)))
    is_swap[1:] &= leftmost[:-1] < len(target.values)

    def tally(side: Ragged, chosen: np.ndarray | bool) -> np.ndarray:
        counts = np.bincount(side.values, weights[side.owners()] * chosen, word_count + 1)
        return counts.astype(np.float32)

    counts = np.bincount(rows, weights[links.owners()]).astype(np.float32)
    tallies = tally(source, True), tally(target, True), tally(source, is_swap)
    return freeze(Links(build_index(keys[firsts]), counts, *tallies))


@tight_kernel
def _support(links: Links, word: int, others: Ragged, row: int, is_source: bool) -> tuple:
    """The greatest P(word | other) and P(other | word) among the words of the other phrase."""
    own, their = links.target_counts, links.source_counts
    if is_source:
        own, their = their, own
    given_other = given_word = _FLOOR
    for at in range(others.offsets[row], others.offsets[row + 1]):
        other = int64(others.values[at])
        link = find(links.lookup, word << 32 | other if is_source else other << 32 | word)
        if link != MISSING:
            given_other = max(given_other, links.counts[link] / (their[other] + _UNSEEN_COUNT))
            given_word = max(given_word, links.counts[link] / (own[word] + _UNSEEN_COUNT))
        elif other == word:  # A word that stays is its own evidence.
            given_other = max(given_other, _UNSEEN_COUNT / (their[min(word, len(own) - 1)] + 1))
            given_word = max(given_word, _UNSEEN_COUNT / (own[min(word, len(own) - 1)] + 1))
    return given_other, given_word


@tight_kernel
def _weigh(links: Links, side: Ragged, others: Ragged, is_source: bool, out: np.ndarray) -> None:
    for row in range(len(out)):
        for at in range(side.offsets[row], side.offsets[row + 1]):
            given_other, given_word = _support(
                links,
                int64(side.values[at]),
                others,
                row,
                is_source,
            )
            out[row, 0] *= given_other
            out[row, 1] = min(out[row, 1], given_word)


def lexical_weights(links: Links, sources: Ragged, targets: Ragged) -> np.ndarray:
    """How well the words of each phrase pair account for each other, as (pairs, 4) logarithms.

    For the target and then the source: the lexical weight of that side given the other, and
    how usual its worst-explained word finds its partner. A dropped or invented word shows there.
    """
    weights = np.ones((2, sources.row_count(), 2), np.float32)
    _weigh(links, targets, sources, False, weights[0])
    _weigh(links, sources, targets, True, weights[1])
    return np.log(np.hstack(list(weights)))
