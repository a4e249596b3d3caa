"""Ragged rows, hash indexes and vocabularies, against lists and dicts."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dial2msa.arrays.hashing import (
    MISSING,
    build_index,
    combine,
    combine_each,
    find_all,
    hash_rows,
    number_keys,
)
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import Vocabulary, encode

ROWS = st.lists(st.lists(st.integers(0, 3), max_size=3), min_size=1)
few = settings(max_examples=30)


@few
@given(ROWS, st.data())
def test_ragged_rows_behave_as_lists(rows, data):
    ragged = Ragged.from_rows(rows)
    chosen = data.draw(st.lists(st.integers(0, len(rows) - 1)))
    assert ragged.take(np.array(chosen, int)).to_rows() == [rows[at] for at in chosen]
    assert Ragged.concatenate([ragged, ragged]).to_rows() == rows + rows
    assert ragged.owners().tolist() == [at for at, row in enumerate(rows) for _ in row]


@few
@given(ROWS)
def test_equal_rows_and_no_others_share_a_number(rows):
    distinct = list(dict.fromkeys(map(tuple, rows)))
    numbers, firsts = number_keys(hash_rows(*Ragged.from_rows(rows)))
    assert numbers.tolist() == [distinct.index(tuple(row)) for row in rows]
    assert firsts.tolist() == [rows.index(list(row)) for row in distinct]


def test_an_index_of_any_size_finds_its_keys_and_no_others():
    for size in (*range(20), 5000):
        keys = (np.arange(size) - 3) << 40
        index = build_index(keys)
        assert find_all(index, keys).tolist() == list(range(size))
        assert set(find_all(index, np.append(keys + 1, 7))) == {MISSING}


def test_a_vocabulary_holds_any_word():
    sentences, words = encode([["شو", "😀", "شو"], [], ["<s>", "a\0"]])
    assert sentences.to_rows() == [[0, 1, 0], [], [2, 3]]
    vocabulary = Vocabulary.from_words(words)
    assert vocabulary.ids(["a\0", "a", "😀"]).tolist() == [3, MISSING, 1]
    assert vocabulary.words(np.array([1, 0, 2])) == ["😀", "شو", "<s>"]


@given(st.lists(st.tuples(*[st.integers(-(2**63), 2**63 - 1)] * 2), max_size=5))
def test_combining_columns_hashes_each_row(pairs):
    firsts, lasts = np.array(pairs, np.int64).reshape(-1, 2).T
    rows = Ragged.from_rows([[first, 7, last] for first, last in pairs], np.int64)
    assert combine(firsts, 7, lasts).tolist() == hash_rows(*rows).tolist()


def test_templates_hash_as_their_columns_do():
    a, b = np.array([3, -1, 3]), np.array([True, False, False])
    found = combine_each({"a": a, "b": b}, ("b", "a b a"))
    assert found.T.tolist() == [combine(0, b).tolist(), combine(1, a, b, a).tolist()]


@pytest.mark.parametrize("distinct", [3, 150_000, 10**12])
def test_keys_keep_their_numbers_as_the_index_grows(distinct):
    keys = np.random.default_rng(0).integers(distinct, size=900_000)
    numbers, firsts = number_keys(keys)
    assert np.array_equal(firsts, np.sort(np.unique(keys, return_index=True)[1]))
    assert np.array_equal(keys[firsts][numbers], keys)
