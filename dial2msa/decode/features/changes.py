"""What changing a word must earn: linear features of how much the word looks like right MSA."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from dial2msa.decode.labels import CAREFUL, FLAWLESS, MARKED, NOT_MSA, Labels


class ChangeFeature(NamedTuple):
    measure: Callable[[Labels], np.ndarray]  # of each token
    prior: float  # the weight that tuning starts from


CHANGE_FEATURES = {
    "dialect_surprisal": ChangeFeature(lambda words: np.logaddexp(0, words.msa_odds), -1.0),
    "msa_chance": ChangeFeature(lambda words: words.msa_chances(), -1.0),
    "own_msa_odds": ChangeFeature(lambda words: words.own_odds.clip(-1, 3), -0.2),
    "sure_dialect_in_msa": ChangeFeature(
        lambda w: w.msa_chances() * (-w.own_odds - 3).clip(0, 3), 1.0
    ),
    "no_msa_word_in_msa": ChangeFeature(
        lambda w: w.msa_chances() * (w.spelling & NOT_MSA > 0) * (-w.own_odds - 1).clip(0, 3), 0.5
    ),
    "marked_spelling": ChangeFeature(lambda words: words.spelling & MARKED > 0, -0.2),
    "marked_by_careless_writer": ChangeFeature(
        lambda w: w.spelling & (MARKED | FLAWLESS) == MARKED, -1.5
    ),
    "marked_by_careful_writer": ChangeFeature(lambda w: w.spelling == MARKED | CAREFUL, -0.2),
}


def prior_weights() -> np.ndarray:
    return np.array([feature.prior for feature in CHANGE_FEATURES.values()], np.float32)


def measure_changes(labels: Labels) -> np.ndarray:
    """(tokens, features) float32."""
    columns = [feature.measure(labels) for feature in CHANGE_FEATURES.values()]
    return np.stack(columns, axis=1, dtype=np.float32)
