"""A log-linear classifier that gives each letter a probability for each mark."""

import math

import numpy as np

from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.loglinear import classify, correct_classifier
from dial2msa.arrays.parallel import spans
from dial2msa.diacritize.evidence import FEATURE_COUNT, Evidence, find_rows, gather_evidence
from dial2msa.diacritize.text import Text, are_words, labels_of
from dial2msa.diacritize.units import LABELS
from dial2msa.io.progress import track

_FEWEST_ROWS, _MOST_ROWS = 1 << 14, 1 << 22
_STEP = 1 / 32  # Of the stored weights, which are bytes.
_RATE, _FIRST_SQUARE = 0.15, 0.3
_SETTLED = 0.99  # A letter whose right mark is this likely teaches nothing.
_CHUNK_TOKENS = 50_000


@tight_kernel
def _learn(
    evidence: Evidence,
    labels: np.ndarray,
    tokens: np.ndarray,
    model: tuple[np.ndarray, np.ndarray],
    rows: np.ndarray,
    errors: np.ndarray,
) -> None:
    for token in tokens:
        for at in range(evidence.letters.offsets[token], evidence.letters.offsets[token + 1]):
            find_rows(evidence, token, at, len(model[0]) - 1, rows)
            classify(model[0], rows, LABELS, 1.0, errors)
            if errors[labels[at]] <= math.log(_SETTLED):
                correct_classifier(model, rows, LABELS, labels[at], _RATE, errors)


class Learner:
    """The classifier while it is trained. One thread does it, so that the result is fixed."""

    def __init__(self, letter_count: int) -> None:
        size = min(max(4 << letter_count.bit_length(), _FEWEST_ROWS), _MOST_ROWS)
        self._model = np.zeros((size, LABELS), np.float32), np.full(size, _FIRST_SQUARE, np.float32)
        self._random = np.random.default_rng(0)

    def learn(self, text: Text) -> None:
        lines = self._random.permutation(text.line_count())
        size = max(len(lines) * _CHUNK_TOKENS // max(text.tokens.row_count(), 1), 1)
        work = np.empty(FEATURE_COUNT, np.int64), np.empty(LABELS, np.float32)
        for start, stop in track(spans(len(lines), size), "Learning letters"):
            chunk = text.take(lines[start:stop])
            tokens = self._random.permutation(np.flatnonzero(are_words(chunk.tokens)))
            _learn(gather_evidence(chunk), labels_of(chunk.tokens), tokens, self._model, *work)

    def weights(self) -> np.ndarray:
        """(rows, labels) int8."""
        stored = np.empty(self._model[0].shape, np.int8)
        for start, stop in spans(len(stored), _FEWEST_ROWS):
            stored[start:stop] = np.rint(self._model[0][start:stop] / _STEP).clip(-127, 127)
        stored.flags.writeable = False
        return stored


@tight_kernel
def _classify(evidence: Evidence, weights: np.ndarray, rows: np.ndarray, out: np.ndarray) -> None:
    for token in range(len(evidence.keys)):
        for at in range(evidence.letters.offsets[token], evidence.letters.offsets[token + 1]):
            find_rows(evidence, token, at, len(weights) - 1, rows)
            classify(weights, rows, LABELS, _STEP, out[at])


def letter_scores(weights: np.ndarray, text: Text) -> np.ndarray:
    """The log probability of each label on each letter, as (letters, labels) float32."""
    scores = np.empty((len(text.tokens.values), LABELS), np.float32)
    _classify(gather_evidence(text), weights, np.empty(FEATURE_COUNT, np.int64), scores)
    return scores
