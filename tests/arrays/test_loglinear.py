import numpy as np
import pytest
from scipy.special import log_softmax

from dial2msa.arrays.loglinear import classify, correct_classifier, correct_ranker, first_squares


@pytest.mark.parametrize("is_adagrad", [False, True])
def test_a_classifier_steps_down_the_numerical_gradient(is_adagrad):
    start = np.random.default_rng(0).normal(size=(4, 3))
    slots, weights, errors = np.array([0, 2]), start.astype(np.float32), np.empty(3, np.float32)

    def loss(weights):
        return -log_softmax(weights[slots].sum(axis=0))[1]

    nudges = 1e-6 * np.eye(12).reshape(12, 4, 3)
    gradient = np.reshape([(loss(start + x) - loss(start)) / 1e-6 for x in nudges], (4, 3))
    classify(weights, slots, 3, 1.0, errors)
    assert -errors[1] == pytest.approx(loss(start), abs=1e-5)
    correct_classifier((weights, np.ones(4 * is_adagrad, np.float32)), slots, 3, 1, 0.1, errors)
    rates = 0.1 / np.sqrt(1 + is_adagrad * (gradient**2).sum(axis=1, keepdims=True))
    assert weights == pytest.approx(start - rates * gradient, abs=1e-5)


def test_a_ranker_leaves_alone_what_its_alternatives_share():
    weights, slots = np.zeros(3, np.float32), np.array([[0, 1], [0, 2]], np.int32)
    correct_ranker(weights, first_squares(3, 16), slots, np.array([3, -3], np.float32), 1.0)
    assert weights == pytest.approx([0, 3 / 5, -3 / 5])
