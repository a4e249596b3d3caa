from functools import reduce
from operator import or_

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from dial2msa.arrays.ragged import Ragged, ranges
from dial2msa.arrays.ranking import group_by, reduce_rows, sum_rows, top_in_rows

ROWS = st.lists(st.lists(st.integers(-3, 3), max_size=8), max_size=5)


@given(ROWS, st.integers(1, 5), st.sampled_from([0, 2, np.inf]))
def test_the_top_is_the_start_of_a_stable_sort(rows, count, margin):
    scores = Ragged.from_rows(rows)
    expected = [
        [
            start + at
            for at in sorted(range(len(row)), key=lambda at: -row[at])[:count]
            if row[at] >= max(row) - margin
        ]
        for row, start in zip(rows, scores.offsets, strict=False)
    ]
    assert top_in_rows(scores, count, margin).to_rows() == expected


@given(ROWS)
def test_rows_are_reduced_one_by_one(rows):
    for operation, plain in ((np.add, sum), (np.minimum, min), (np.maximum, max)):
        expected = [plain(row) if row else 9 for row in rows]
        assert reduce_rows(operation, Ragged.from_rows(rows), 9).tolist() == expected


@given(ROWS)
def test_the_columns_of_a_table_are_reduced_and_summed_apart(rows):
    table, chosen = np.arange(14, dtype=np.float32).reshape(7, 2) ** 2, Ragged.from_rows(rows)
    chosen = chosen._replace(values=chosen.values + 3)
    expected = [table[row].sum(axis=0).tolist() for row in chosen.to_rows()]
    assert sum_rows(table, chosen).tolist() == expected
    assert reduce_rows(np.add, chosen._replace(values=table[chosen.values])).tolist() == expected
    bits = [reduce(or_, row, 0) for row in rows]
    assert reduce_rows(np.bitwise_or, Ragged.from_rows(rows)).tolist() == bits


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30))))
def test_ranges_of_any_length(bounds):
    starts, stops = np.array(bounds, int).reshape(-1, 2).T
    assert ranges(starts, stops).to_rows() == [list(range(*each)) for each in bounds]


def test_groups_and_ranges_keep_empty_rows():
    assert group_by(np.array([2, 0, 2]), 4).to_rows() == [[1], [], [0, 2], []]
    assert ranges(np.array([5, 2, 0]), np.array([7, 2, 1])).to_rows() == [[5, 6], [], [0]]
