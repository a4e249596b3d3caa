"""What changing a word must earn: linear features of how much the word looks like right MSA."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from dial2msa.decode.labels import CAREFUL, FLAWLESS, MARKED, Labels


class ChangeFeature(NamedTuple):
    measure: Callable[[Labels], np.ndarray]  # of each token
    prior: float  # the weight that tuning starts from


CHANGE_FEATURES = {
    "edit_surprisal": ChangeFeature(lambda words: np.logaddexp(0, -words.edit_odds), -1.0),
    "edit_certainty": ChangeFeature(lambda words: words.edit_odds.clip(0, 6), 0.1),
    "msa_chance": ChangeFeature(lambda words: 1 / (1 + np.exp(-words.msa_odds)), -0.3),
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
