"""Local reordering: a few words may be written early, as in الكتاب ده, هذا الكتاب."""

from typing import NamedTuple

import numpy as np

from dial2msa.decode.source import ATTACHED, PAUSE, SPACE, Source
from dial2msa.decode.tables import Tables
from dial2msa.morphology.features import MARKS

MAX_MOVE = 3
_LEAST_COUNT = 3.0
_LEAST_SHARE = 0.04
_LEAST_FAR_SHARE = 0.08
_DEMONSTRATIVE_SHARE = 0.2


class Moves(NamedTuple):
    tokens: np.ndarray
    distances: np.ndarray  # each token has all from 1 up to its farthest
    habits: np.ndarray  # from 0 for a word that always moves, by halves


def find_moves(tables: Tables, source: Source, marks: np.ndarray) -> Moves:
    """Demonstratives may move, and so may the words that translators often moved."""
    rows, links, tokens = source.ids, tables.links, source.lines.values
    breaks = source.tokens.breaks
    counts = links.swap_counts[rows] * (links.swap_counts[rows] >= _LEAST_COUNT)
    shares = counts / (links.source_counts[rows] + 1)
    is_far = shares >= _LEAST_FAR_SHARE
    shares = np.maximum(shares, _DEMONSTRATIVE_SHARE * (marks & MARKS["demonstrative"] > 0))
    is_free = (breaks == SPACE) & np.append(breaks[1:] != ATTACHED, True)
    found = [np.flatnonzero((shares >= _LEAST_SHARE)[tokens] & is_free)]
    for passed in range(1, MAX_MOVE):
        found.append(found[-1][is_far[tokens[found[-1]]] & (breaks[found[-1] - passed] < PAUSE)])
    movers = np.concatenate(found)
    distances = np.repeat(np.arange(1, MAX_MOVE + 1), list(map(len, found)))
    return Moves(movers, distances, -np.log2(shares[tokens[movers]]).astype(np.int64))
