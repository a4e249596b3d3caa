import numpy as np
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from dial2msa.align.formats import drawings, link_groups, pharaoh_lines, render_picture
from dial2msa.arrays.ragged import Ragged
from dial2msa.corpus.pairs import Pair


def links(values, lengths):
    return Ragged.from_lengths(np.array(values, np.int32).reshape(-1, 2), lengths)


def test_pharaoh_keeps_a_line_for_a_pair_with_no_links():
    found = pharaoh_lines(links([[0, 0], [1, 12], [3, 2]], [2, 0, 1]))
    assert list(found) == ["0-0 1-12", "", "3-2"]


def test_groups_join_shared_words_and_keep_unlinked_ones():
    found = link_groups([[0, 1], [0, 2], [2, 2], [3, 4]], 4, 5)
    assert found == [([], [0]), ([0, 2], [1, 2]), ([], [3]), ([1], []), ([3], [4])]


def test_the_picture_runs_right_to_left_and_keeps_markup_as_text():
    pair = Pair('<script> "><b>', "a b c", "egy")
    page = BeautifulSoup(render_picture([pair], links([[0, 2], [1, 0]], [2])), "html.parser")
    assert not page.select("script, b")
    assert [word.text for word in page.select("bdi")] == [*pair.source.split(), *"abc"]
    assert [word.text for word in page.select("bdi.muted")] == ["b"]
    ends = [(line["x1"], line["x2"]) for line in page.select("line")]
    assert ends == [("75.00%", "16.67%"), ("25.00%", "83.33%")]


@given(st.sets(st.tuples(st.integers(0, 6), st.integers(0, 7)), max_size=9))
def test_drawings_hold_each_word_once_and_each_link_whole(pairs):
    found = list(drawings(sorted(pairs), 7, 8))
    assert sorted(i for each in found for i in each.sources) == list(range(7))
    assert sorted(j for each in found for j in each.targets) == list(range(8))
    assert all(any(i in each.sources and j in each.targets for each in found) for i, j in pairs)
    unmoved = [j for each in found if not each.is_moved for j in each.targets]
    assert unmoved == sorted(unmoved)
