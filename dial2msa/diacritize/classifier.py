"""A log-linear classifier that gives each letter a probability for each mark."""

import math

import numpy as np

from dial2msa.arrays.intrinsics import prefetch
from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.loglinear import classify, correct_classifier
from dial2msa.arrays.parallel import spans
from dial2msa.arrays.ragged import Ragged
from dial2msa.diacritize.evidence import (
    FEATURE_COUNT,
    OWN_FEATURES,
    Evidence,
    context_rows,
    gather_evidence,
    own_rows,
)
from dial2msa.diacritize.text import Text, Words, are_words, distinct_words, labels_of
from dial2msa.diacritize.units import LABELS
from dial2msa.io.progress import track

_FEWEST_ROWS, _MOST_ROWS = 1 << 14, 1 << 22
STEP = 1 / 32  # Of the stored weights, which are bytes.
_RATE, _FIRST_SQUARE = 0.15, 0.3
_SETTLED = 0.99  # A letter whose right mark is this likely teaches nothing.
_CHUNK_TOKENS = 50_000
_BLOCK_LETTERS = 4
_SIGN_BITS, _EVEN_BYTES = np.uint64(0x8080808080808080), np.uint64(0x00FF00FF00FF00FF)
_BYTE, _PAIR = np.uint64(8), np.uint64(0xFFFF)


@tight_kernel
def _learn(
    evidence: Evidence,
    labels: Ragged,
    tokens: np.ndarray,
    model: tuple[np.ndarray, np.ndarray],
    rows: np.ndarray,
    errors: np.ndarray,
) -> None:
    for token in tokens:
        word = evidence.words[token]
        for at in range(labels.offsets[word], labels.offsets[word + 1]):
            own_rows(evidence, token, at, len(model[0]) - 1, rows)
            context_rows(evidence, token, at, len(model[0]) - 1, rows)
            classify(model[0], rows, LABELS, 1.0, errors)
            if errors[labels.values[at]] <= math.log(_SETTLED):
                correct_classifier(model, rows, LABELS, labels.values[at], _RATE, errors)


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
            words = distinct_words(chunk.tokens)
            labels = words.units._replace(values=labels_of(words.units))
            _learn(gather_evidence(words, chunk.lines), labels, tokens, self._model, *work)

    def weights(self) -> np.ndarray:
        """(rows, labels) int8."""
        stored = np.empty(self._model[0].shape, np.int8)
        for start, stop in spans(len(stored), _FEWEST_ROWS):
            stored[start:stop] = np.rint(self._model[0][start:stop] / STEP).clip(-127, 127)
        stored.flags.writeable = False
        return stored


@tight_kernel
def _add_rows(weights: np.ndarray, rows: np.ndarray, out: np.ndarray) -> None:
    """Add up rows of bytes, read as uint64. Each sum has 16 bits, so one addition serves four."""
    for half in range(LABELS // 8):
        even = odd = np.uint64(0)
        for row in rows:
            eight = weights[np.uint64(row), half] ^ _SIGN_BITS  # Now each is 128 too high.
            even, odd = even + (eight & _EVEN_BYTES), odd + (eight >> _BYTE & _EVEN_BYTES)
        for at in range(0, 8, 2):
            out[8 * half + at] += even >> np.uint64(8 * at) & _PAIR
            out[8 * half + at + 1] += odd >> np.uint64(8 * at) & _PAIR


@tight_kernel
def _add_weights(
    evidence: Evidence,
    tokens: np.ndarray,
    is_own: bool,
    weights: np.ndarray,
    rows: np.ndarray,
    out: np.ndarray,
) -> None:
    """Add the own features, or the others, to a row of `out` for each letter of the tokens."""
    first, last = (0, OWN_FEATURES) if is_own else (OWN_FEATURES, FEATURE_COUNT)
    found = 0
    for token in tokens:
        word = evidence.words[token]
        for at in range(evidence.letters.offsets[word], evidence.letters.offsets[word + 1]):
            own = rows[found % _BLOCK_LETTERS]
            if found >= _BLOCK_LETTERS:  # The weights of an earlier letter have arrived by now.
                _add_rows(weights, own[first:last], out[found - _BLOCK_LETTERS])
            if is_own:
                own_rows(evidence, token, at, len(weights) - 1, own)
            else:
                context_rows(evidence, token, at, len(weights) - 1, own)
            for row in own[first:last]:
                prefetch(weights, row)
            found += 1
    for letter in range(max(found - _BLOCK_LETTERS, 0), found):
        _add_rows(weights, rows[letter % _BLOCK_LETTERS][first:last], out[letter])


def letter_scores(weights: np.ndarray, words: Words, lines: np.ndarray) -> Ragged:
    """For each token, int16 (letters, labels): log probabilities in steps, but for a constant."""
    evidence, weights = gather_evidence(words, lines), weights.view("<u8")
    rows = np.empty((_BLOCK_LETTERS, FEATURE_COUNT), np.int64)
    own = np.zeros((len(words.units.values), LABELS), np.int16)
    _add_weights(evidence, words.samples, True, weights, rows, own)
    scores = Ragged(own, words.units.offsets).take(words.rows)
    _add_weights(evidence, np.arange(len(words.rows)), False, weights, rows, scores.values)
    return scores
