"""Language models over things that are known by a hash: vowelled words, or classes of them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import build_index, number_keys
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import EncodedText
from dial2msa.lm.automaton import Automaton, build_automaton
from dial2msa.lm.estimate import estimate
from dial2msa.lm.ngrams import MARKERS


class KeyedModels(NamedTuple):
    lookup: np.ndarray  # index from a hash to the id by which the automaton knows it
    automaton: Automaton


def estimate_models(texts: Sequence[Ragged], order: int, jobs: int | None) -> Automaton:
    """A Kneser-Ney model of each text, whose rows are sentences of shared ids."""
    names = list(map(str, range(max(int(text.values.max()) for text in texts) + 1)))
    models = [estimate(EncodedText(text, names), order, jobs=jobs) for text in texts]
    ids = [[-1] * len(MARKERS) + list(map(int, model.words[len(MARKERS) :])) for model in models]
    return build_automaton(models, list(map(np.array, ids)))


def estimate_keyed(
    keys: np.ndarray, lines: np.ndarray, first_lines: int, order: int, jobs: int | None
) -> KeyedModels:
    """A model of all the lines, and one of the first few unless those are all."""
    ids, firsts = number_keys(keys)
    counts = dict.fromkeys([len(lines) - 1, first_lines])
    texts = [Ragged(ids[: lines[count]], lines[: count + 1]) for count in counts]
    return KeyedModels(build_index(keys[firsts]), estimate_models(texts, order, jobs))
