"""Vowellings for rare and unseen words, by a search through their letters."""

import numpy as np

from dial2msa.arrays.ragged import Ragged, owners_of
from dial2msa.diacritize.models import weighted
from dial2msa.diacritize.text import bare
from dial2msa.diacritize.units import LABELS
from dial2msa.lm.automaton import Automaton
from dial2msa.search.beam import Lattice, search
from dial2msa.search.paths import best_paths

_GUESSES = 10
_LETTER_MARGIN, _WORD_MARGIN = 6.0, 6.0
_BEAM = 8
_MODEL_WEIGHT = 1.0
_LONGEST_WORD = 20  # A longer run of letters gets one guess.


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
    paths = best_paths(graph, lattice, _GUESSES)
    owners = owners_of(paths.offsets)
    is_kept = paths.scores >= paths.scores[paths.offsets[owners]] - _WORD_MARGIN
    is_kept &= words.lengths()[owners] <= _LONGEST_WORD
    is_kept[paths.offsets[:-1]] = True
    edges = paths.edges.take(np.flatnonzero(is_kept))
    return owners[is_kept], edges._replace(values=options[edges.values].astype(np.uint16))
