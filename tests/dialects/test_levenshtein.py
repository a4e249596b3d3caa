from itertools import combinations
from statistics import mean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dial2msa.dialects.comparison import compare
from dial2msa.dialects.levenshtein import word_list_distances
from dial2msa.dialects.options import Options
from dial2msa.io.errors import InputError

TABLE = "\tsun\tman\tsun\nA\tsol\tman\tsol\nB\tsul\t\tsol\nC\tsola\tmen\tso\n"
EXPECTED = [[0, 1, 4 / 3], [1, 0, 2], [4 / 3, 2, 0]]


def wagner_fischer(left, right):
    row = list(range(len(right) + 1))
    for i, a in enumerate(left, 1):
        above, row = row, [i]
        for j, b in enumerate(right):
            row.append(min(above[j] + 2 * (a != b), above[j + 1] + 1, row[j] + 1))
    return row[-1]


def cell_distance(left, right, by_length, rule):
    def cost(a, b):
        return wagner_fischer(a, b) / (len(a) + len(b) if by_length else 1)

    costs = np.array([[cost(a, b) for b in right] for a in left])
    nearest = (costs.min(axis=0).mean() + costs.min(axis=1).mean()) / 2
    return {"first": costs[0, 0], "all": costs.mean(), "nearest": nearest}[rule]


words = st.lists(st.sampled_from(["a", "a:", "a:\\", "t", "t_h", "r\\", "a_/"]), min_size=1)
sites = st.tuples(st.lists(words, min_size=1, max_size=3), *[st.lists(words, max_size=3)] * 2)


@settings(max_examples=40)
@given(
    st.lists(sites, min_size=2, max_size=4),
    st.booleans(),
    st.sampled_from(["first", "all", "nearest"]),
)
def test_distances_equal_the_textbook_algorithm(table, by_length, rule):
    lists = {
        str(at): dict(enumerate(" / ".join(map("".join, cell)) for cell in site))
        for at, site in enumerate(table)
    }
    matrix = word_list_distances(lists, "X-SAMPA", by_length, rule).matrix
    assert not matrix.diagonal().any()
    for a, b in combinations(range(len(table)), 2):
        both = [(x, y) for x, y in zip(table[a], table[b], strict=True) if x and y]
        expected = mean(cell_distance(x, y, by_length, rule) for x, y in both)
        assert matrix[a, b] == matrix[b, a] == pytest.approx(expected)


def test_the_example_of_zulu_and_barnard_costs_four():
    lists = {"a": {0: "æəftənʉn"}, "b": {0: "æftərnun"}}
    assert word_list_distances(lists).matrix[0, 1] == 4


def test_spelling_is_folded_only_on_request():
    lists = {"a": {0: "أنا"}, "b": {0: "انا"}}
    assert word_list_distances(lists).matrix[0, 1] == 2
    assert word_list_distances(lists, normalized=True).matrix[0, 1] == 0


@pytest.mark.parametrize(
    "files",
    [
        {"t.txt": TABLE},
        {"t.csv": "sun,man,sun,,Notes\nsol,man,sol,A,ok\nsul,,sol,B,old\nsola,men,so,C,\n"},
        {"t.tsv": "dialect" + TABLE},
        {"t.csv": "My survey\n\nsite" + TABLE.replace("\t", ";")},
        {"t.csv": "item,A,B,C\nsun,sol,sul,sola\nman,man,-,men\nsun,sol,sol,so\n"},
        {"1.tsv": TABLE[: TABLE.index("C")], "2.tsv": "\tman\tsun\tsun\nC\tmen\tsola\tso\n"},
        {"A.txt": "sol\nman\nsol\n", "B.txt": "sul\n\nsol\n", "C.txt": "sola\nmen\nso\n"},
    ],
)
def test_every_layout_gives_the_same_matrix(tmp_path, files):
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    options = Options(metric="levenshtein" if "A.txt" in files else None)
    result = compare([tmp_path], options).results[0]
    assert result.names == ["A", "B", "C"]
    np.testing.assert_allclose(result.matrix, EXPECTED)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\tx\ty\nA\ta\t\nB\t\tb\n", "A and B have no word in common"),
        ("\tx\ty\nA\ta\tb\nB\t\t-\n", "list of B is empty"),
        ("\tx\ty\nA\ta\tb\n", "only one variety, A"),
        ("\tx\ty\nA\ta\tb\nA\ta\tb\n", "line 3: has a second variety named 'A'"),
        ("\tx\ty\nA\ta\tb\n\ta\tb\n", "line 3: has an unnamed variety"),
        ("\tx\ty\n", "is empty below its header"),
        ("", "is empty"),
    ],
)
def test_lists_that_have_no_distance_are_refused(tmp_path, text, message):
    (tmp_path / "t.tsv").write_text(text)
    with pytest.raises(InputError, match=message):
        compare([tmp_path / "t.tsv"], Options(metric="levenshtein"))
