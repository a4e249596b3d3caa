import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from dial2msa.training.bitext import connected_groups


@pytest.mark.parametrize("numbers", [1, 200, 300, 2000])
def test_pairs_are_grouped_as_scipy_connects_them(numbers):
    left, right = np.random.default_rng(numbers).integers(numbers, size=(2, 300))
    shared = (left == left[:, None]) | (right == right[:, None])
    assert (
        connected_groups(left, right).tolist()
        == connected_components(coo_array(shared))[1].tolist()
    )


def test_a_long_chain_of_pairs_is_one_group():
    order = np.random.default_rng(0).permutation(50_000)
    assert not connected_groups(order // 2, (order + 1) // 2).any()
