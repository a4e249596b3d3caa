"""Log-linear models over hashed features, and the gradient steps that train them.

A classifier has a row of weights for each slot, with one for each class. A ranker has one weight
for each slot, and its alternatives differ in their slots.
"""

import math

import numpy as np

from dial2msa.arrays.intrinsics import prefetch
from dial2msa.arrays.kernels import tight_kernel


def softmax(scores: np.ndarray) -> np.ndarray:
    """Of each row."""
    columns = scores.T.copy()  # NumPy reduces short rows slowly.
    chances = np.exp(columns - columns.max(axis=0))
    return (chances / sum(chances)).T


@tight_kernel
def log_softmax(scores: np.ndarray, count: int, scale: float) -> None:
    """Of the first few scores, in place. A constant `count` lets the compiler unroll the loops."""
    best, total = scores[0], np.float32(0)
    for at in range(count):
        best = max(best, scores[at])
    for at in range(count):
        scores[at] = (scores[at] - best) * scale
        total += math.exp(scores[at])
    total = math.log(total)  # type: ignore[assignment]
    for at in range(count):
        scores[at] -= total


@tight_kernel
def classify(
    weights: np.ndarray, slots: np.ndarray, classes: int, scale: float, out: np.ndarray
) -> None:
    """Fill `out` with the log probability of each class. The weights are in units of `scale`."""
    for label in range(classes):
        total = weights.dtype.type(0)
        for slot in slots:
            total += weights[np.uint32(slot), label]
        out[label] = total
    log_softmax(out, classes, scale)


@tight_kernel
def correct_classifier(
    model: tuple[np.ndarray, np.ndarray],
    slots: np.ndarray,
    classes: int,
    right: int,
    rate: float,
    errors: np.ndarray,
) -> None:
    """A step down the cross-entropy of one example, whose result of `classify` is in `errors`.

    `model` is the weights, and AdaGrad's sum of squares for each slot; with no sums, it is SGD.
    """
    (weights, squares), square = model, np.float32(0)
    for label in range(classes):
        errors[label] = math.exp(errors[label]) - (label == right)
        square += errors[label] ** 2
    for slot in slots:
        step = np.float32(rate)
        if len(squares):
            squares[slot] += square
            step /= math.sqrt(squares[slot])
        for label in range(classes):
            weights[np.uint32(slot), label] -= step * errors[label]


def first_squares(slots: int, damping: float) -> np.ndarray:
    """For `correct_ranker`: each slot's sum of squares, and room for its slope."""
    return np.tile(np.array([damping, 0], np.float32), (slots, 1))


@tight_kernel
def correct_ranker(
    weights: np.ndarray, squares: np.ndarray, slots: np.ndarray, slopes: np.ndarray, rate: float
) -> None:
    """A step of AdaGrad up the slope of each row of slots.

    The slots that alternatives share cancel out, so slopes are summed before the step.
    """
    last, step = len(slopes) - 1, np.float32(rate)
    for row in range(len(slopes)):
        for column in range(slots.shape[1]):
            prefetch(squares, slots[min(row + 1, last), column])
            squares[np.uint32(slots[row, column]), 1] += slopes[row]
    for row in range(len(slopes)):
        for column in range(slots.shape[1]):
            slot, later = np.uint32(slots[row, column]), slots[min(row + 1, last), column]
            prefetch(squares, later)
            prefetch(weights, later)
            slope, squares[slot, 1] = squares[slot, 1], 0
            squares[slot, 0] += slope * slope
            weights[slot] += step * slope / np.sqrt(squares[slot, 0])
