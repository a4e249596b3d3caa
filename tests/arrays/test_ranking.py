import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from dial2msa.arrays.ragged import Ragged, ranges
from dial2msa.arrays.ranking import group_by, reduce_rows, top_in_rows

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


def test_groups_and_ranges_keep_empty_rows():
    assert group_by(np.array([2, 0, 2]), 4).to_rows() == [[1], [], [0, 2], []]
    assert ranges(np.array([5, 2, 0]), np.array([7, 2, 1])).to_rows() == [[5, 6], [], [0]]
