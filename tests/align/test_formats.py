import numpy as np
from bs4 import BeautifulSoup

from dial2msa.align.formats import link_groups, pharaoh_lines, render_picture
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
    pair = Pair('<script> "><b>', "a b c d", "egy")
    page = BeautifulSoup(render_picture([pair], links([[0, 3], [1, 0]], [2])), "html.parser")
    assert not page.select("script, b")
    assert [word.text for word in page.select("bdi")] == [*pair.source.split(), *"abcd"]
    assert [word.text for word in page.select("bdi.muted")] == ["b", "c"]
    ends = [(line["x1"], line["x2"]) for line in page.select("line")]
    assert ends == [("75.00%", "12.50%"), ("25.00%", "87.50%")]
