"""Vowellings for rare and unseen words, by a search through their letters."""

from itertools import islice, takewhile

import numpy as np

from dial2msa.core.ragged import Ragged
from dial2msa.decode.paths import best_paths, ranked_paths
from dial2msa.decode.search import Graph, Lattice, search
from dial2msa.diacritize.models import weighted
from dial2msa.diacritize.text import bare
from dial2msa.diacritize.units import LABELS
from dial2msa.lm.automaton import Automaton

_GUESSES = 10
_LETTER_MARGIN, _WORD_MARGIN = 6.0, 6.0
_BEAM = 8
_MODEL_WEIGHT = 1.0
_LONGEST_WORD = 20  # A longer run of letters gets one guess.


def _close_paths(graph: Graph, word: int) -> list[list[int]]:
    ranked = islice(ranked_paths(graph, word), _GUESSES)
    best, path = next(ranked)
    close = takewhile(lambda other: other[0] >= best - _WORD_MARGIN, ranked)
    return [path, *(other for _, other in close)]


def guess(letter_model: Automaton, words: Ragged, scores: np.ndarray) -> tuple[np.ndarray, Ragged]:
    """The word of each guess, and its units. `scores` is the classifier's, for these letters."""
    letters, labels = np.nonzero(scores >= scores.max(axis=1, keepdims=True) - _LETTER_MARGIN)
    starts = (letters - words.offsets[words.owners()[letters]]).astype(np.int32)
    options = (bare(words).values[letters] + labels).astype(np.int32)
    count = int(options.max(initial=0)) + LABELS
    targets = Ragged(np.arange(count, dtype=np.int32), np.arange(count + 1))
    lattice = Lattice(starts, starts + 1, options, np.searchsorted(letters, words.offsets), targets)
    models = weighted(letter_model, [_MODEL_WEIGHT])
    graph = search(lattice, scores[letters, labels], models, _BEAM, _WORD_MARGIN)
    best = best_paths(graph)
    owners: list[int] = []
    paths: list[list[int]] = []
    for word, size in enumerate(words.lengths().tolist()):
        own = _close_paths(graph, word) if size <= _LONGEST_WORD else [best.row(word).tolist()]
        owners += [word] * len(own)
        paths += own
    edges = Ragged.from_rows(paths)
    return np.array(owners, np.int64), Ragged(
        options[edges.values].astype(np.uint16), edges.offsets
    )
