"""Which dialect a line is in, or whether it is MSA: logistic regression over hashed letters.

Each word adds its own scores to its line, so a batch scores each distinct word once. Training
sees short random stretches of sentences, which keeps it from leaning on one marker word.
"""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import EMPTY_HASH, extend_hash
from dial2msa.arrays.kernels import int64, tight_kernel
from dial2msa.arrays.loglinear import classify, correct_classifier, softmax
from dial2msa.arrays.ragged import Ragged, gather
from dial2msa.arrays.ranking import sum_rows
from dial2msa.io.storage import freeze
from dial2msa.text.varieties import GROUPS, MSA

CLASSES = (*GROUPS, MSA)
SLOTS = 1 << 18
_MAX_AFFIX = 4
_SAMPLES_PER_SENTENCE = 4
_MAX_SAMPLES = 400_000
_STRETCH_WORDS = (1, 5)
_RATE = 0.04


class Identifier(NamedTuple):
    weights: np.ndarray  # (slots, classes) float32
    biases: np.ndarray  # (classes,) float32


@tight_kernel
def _fill_slots(letters: Ragged, slots: np.ndarray) -> None:
    for word in range(len(slots)):
        start, stop = letters.offsets[word], letters.offsets[word + 1]
        head, tail = int64(EMPTY_HASH), int64(EMPTY_HASH + 1)
        for size in range(max(stop - start, _MAX_AFFIX)):
            inside = size < stop - start
            head = extend_hash(head, letters.values[start + size] if inside else 0)
            tail = extend_hash(tail, letters.values[stop - 1 - size] if inside else 0)
            if size < _MAX_AFFIX:
                slots[word, size], slots[word, _MAX_AFFIX + size] = head, tail
        slots[word, -1] = extend_hash(head, tail)


def hashed_slots(keys: np.ndarray) -> np.ndarray:
    return (keys & SLOTS - 1).astype(np.int32)


def word_slots(letters: Ragged, hints: np.ndarray) -> np.ndarray:
    """The weights of each word: its affixes, itself, and its row of hashed `hints`."""
    slots = np.empty((letters.row_count(), 2 * _MAX_AFFIX + 1), np.int64)
    _fill_slots(letters, slots)
    return hashed_slots(np.hstack([slots, hints]))


def affix_slots(letters: Ragged) -> np.ndarray:
    """Only the weights of the first two letters and the last two, which no word has to itself."""
    slots = word_slots(letters, np.empty((letters.row_count(), 0), np.int64))
    return slots[:, [0, 1, _MAX_AFFIX, _MAX_AFFIX + 1]]


@tight_kernel
def _descend(
    samples: Ragged, labels: np.ndarray, slots: np.ndarray, model: tuple, work: tuple
) -> None:
    """One pass, at a rate that falls to 0. The first of the `used` slots is that of the biases."""
    used, errors = work
    for sample in range(len(labels)):
        count, rate = 1, _RATE * (1 - sample / len(labels))
        for word in samples.values[samples.offsets[sample] : samples.offsets[sample + 1]]:
            for slot in slots[word]:
                used[count], count = slot, count + 1
        classify(model[0], used[:count], len(errors), 1.0, errors)
        correct_classifier(model, used[:count], len(errors), labels[sample], rate, errors)


def fit_classifier(
    samples: Ragged, labels: np.ndarray, slots: np.ndarray, classes: int
) -> Identifier:
    """One pass over samples of rows of `slots`, which must be in random order."""
    weights = np.zeros((SLOTS + 1, classes), np.float32)
    used = np.full(1 + samples.lengths().max(initial=0) * slots.shape[1], SLOTS)
    work = used, np.empty(classes, np.float32)
    _descend(samples, labels, slots, (weights, np.empty(0, np.float32)), work)
    return freeze(Identifier(weights[:SLOTS], weights[SLOTS]))


def learn_identifier(
    sentences: Ragged, labels: np.ndarray, slots: np.ndarray, classes: int = len(CLASSES)
) -> Identifier:
    """From sentences of rows of `slots`, each with the number of its class."""
    random, sizes = np.random.default_rng(0), np.bincount(labels, minlength=classes)
    chances = sizes[labels] ** -0.5  # Halfway to equal classes.
    count = min(_SAMPLES_PER_SENTENCE * len(labels), _MAX_SAMPLES)
    rows = random.choice(len(labels), count, p=chances / chances.sum() if count else None)
    lengths = np.minimum(random.integers(*_STRETCH_WORDS, count), sentences.lengths()[rows])
    starts = sentences.offsets[rows] + random.integers(sentences.lengths()[rows] - lengths + 1)
    return fit_classifier(gather(sentences.values, starts, lengths), labels[rows], slots, classes)


def word_votes(model: Identifier, slots: np.ndarray) -> np.ndarray:
    """(words, classes), what each word adds to the scores of its line."""
    return sum_rows(model.weights, Ragged.of_table(slots))


def class_probabilities(model: Identifier, lines: Ragged, votes: np.ndarray) -> np.ndarray:
    """(lines, classes), for lines of rows of `votes`. An empty line is of the last class."""
    chances = softmax(model.biases + sum_rows(votes, lines))
    chances[lines.lengths() == 0] = np.eye(len(model.biases))[-1]
    return chances
