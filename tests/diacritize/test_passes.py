import numpy as np
import pytest

from dial2msa.search.beam import Graph
from dial2msa.search.paths import arc_posteriors


def test_a_long_line_of_close_choices_keeps_its_probabilities():
    # Two arcs at each of 3,000 steps, at odds of 3 to 2: the paths' total weight overflows a float.
    tails = np.repeat(np.arange(3000, dtype=np.int32), 2)
    scores, no_models = np.log(np.tile([3.0, 2.0], 3000)), np.empty((6000, 0), np.float32)
    graph = Graph(tails, tails + 1, tails, scores, no_models, np.array([0, 6000]))
    assert arc_posteriors(graph) == pytest.approx(np.tile([0.6, 0.4], 3000))
