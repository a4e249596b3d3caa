"""A small network that tells what a Latin letter writes, from the letters on both sides of it.

An n-gram model sees only what came before, but whether an a is long turns on the rest of the word.
"""

import warnings
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.ragged import Ragged

_REACH, _ALPHABET = 5, 128
_OFFSETS = np.arange(-_REACH, _REACH + 1)
_MODELS = 3
_HIDDEN, _EPOCHS, _BATCH, _RATE, _DECAY = 128, 6, 256, 0.004, 0.01
_VOWELS = np.array([ord(letter) for letter in "aeiou"])
_EDGE, _VOWEL, _CONSONANT = range(3)  # Codes that no letter has.
_FEATURES = len(_OFFSETS) * _ALPHABET + _MODELS


class Network(NamedTuple):
    inputs: np.ndarray  # (features, hidden)
    hidden_biases: np.ndarray
    outputs: np.ndarray  # (hidden, labels)
    output_biases: np.ndarray


def _features(words: Ragged, models: np.ndarray) -> np.ndarray:
    """(letters, features): each neighbour, whether it is a vowel, and the letter model."""
    owners = words.owners()
    places = np.arange(len(owners))[:, None] + _OFFSETS
    is_inside = (places >= words.offsets[owners, None]) & (places < words.offsets[owners + 1, None])
    codes = words.values.take(places, mode="clip").astype(np.int64)
    kinds = np.where(np.isin(codes, _VOWELS), _VOWEL, _CONSONANT)
    slots = _ALPHABET * np.arange(len(_OFFSETS))
    columns = [slots + np.where(is_inside, each, _EDGE) for each in (codes, kinds)]
    return np.hstack([*columns, (_FEATURES - _MODELS + models[owners])[:, None]])


def train_network(words: Ragged, models: np.ndarray, labels: np.ndarray, classes: int) -> Network:
    """`models` has a number for each word, and `labels` one for each letter."""
    from scipy.sparse import csr_matrix
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier
    from threadpoolctl import threadpool_limits

    features = _features(words, models)
    used, columns = np.unique(features, return_inverse=True)
    starts = np.arange(0, features.size + 1, features.shape[1])
    examples = csr_matrix((np.ones(features.size, np.float32), columns.ravel(), starts))
    learner = MLPClassifier(
        (_HIDDEN,),
        alpha=_DECAY,
        batch_size=_BATCH,
        learning_rate_init=_RATE,
        max_iter=_EPOCHS,
        random_state=0,
    )
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        learner.fit(examples, labels)
    inputs, outputs = np.zeros((_FEATURES, _HIDDEN)), np.zeros((_HIDDEN, classes))
    inputs[used], outputs[:, learner.classes_] = learner.coefs_
    biases = np.full(classes, learner.intercepts_[1].min() - 5.0)
    biases[learner.classes_] = learner.intercepts_[1]
    return Network(inputs, learner.intercepts_[0].astype(np.float64), outputs, biases)


def letter_scores(network: Network, words: Ragged, model: int) -> np.ndarray:
    """(letters, classes): log10 of the chance of each label."""
    features = _features(words, np.full(words.row_count(), model))
    hidden = sum(network.inputs[column] for column in features.T) + network.hidden_biases
    scores = np.maximum(hidden, 0) @ network.outputs + network.output_biases
    chances = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.log10(chances / chances.sum(axis=1, keepdims=True) + 1e-5)
