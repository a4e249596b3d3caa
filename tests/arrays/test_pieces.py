import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from dial2msa.arrays.pieces import PiecedText


@given(st.lists(st.text(max_size=40), min_size=1), st.lists(st.integers(0, 99)), st.integers(0, 3))
def test_rows_are_their_pieces_joined(texts, choices, start):
    rows = np.array(choices, np.int64) % len(texts)
    text = PiecedText((texts, rows), (["", "ب\n"], rows % 2))
    expected = "".join(texts[row] + "ب\n" * (row % 2) for row in rows[start:].tolist())
    assert str(text.utf8(start, len(rows)), "utf-8") == expected
