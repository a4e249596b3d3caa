import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from dial2msa.arrays.textindex import finder, index_texts

KEYS = st.text("aب \ud800", max_size=3)


@given(st.lists(KEYS), KEYS)
def test_a_key_gives_its_values_in_order(keys, other):
    find = finder(index_texts(keys, np.arange(len(keys))))
    for key in (*keys, other):
        assert find(key) == [at for at, each in enumerate(keys) if each == key]


def test_keys_that_share_a_bucket_are_told_apart():
    keys = list(map(str, range(100_000)))
    find = finder(index_texts(keys[::2], np.arange(0, len(keys), 2)))
    assert all(find(key) == [at] * (at % 2 == 0) for at, key in enumerate(keys))
