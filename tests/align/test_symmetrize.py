import numpy as np
import pytest

from dial2msa.align.symmetrize import BACKWARD, CHOSEN, FORWARD, SYMMETRIZATIONS, symmetrize

AGREED = {(0, 0), (3, 3)}
BESIDE, DIAGONAL, APART, HALF_TAKEN = (0, 1), (4, 4), (6, 6), (3, 8)
ONLY_FORWARD, ONLY_BACKWARD = {BESIDE, HALF_TAKEN}, {DIAGONAL, APART}


def chosen(name, forward, backward):
    marks = np.zeros((7, 9), np.uint8)
    for links, direction in ((forward, FORWARD), (backward, BACKWARD)):
        for link in links:
            marks[link] |= direction
    symmetrize(marks, SYMMETRIZATIONS[name], np.empty((2, 9), np.uint8))
    return set(map(tuple, np.argwhere(marks == CHOSEN).tolist()))


@pytest.mark.parametrize(
    ("name", "added"),
    [
        ("intersection", set()),
        ("grow", {BESIDE}),
        ("grow-diag", {BESIDE, DIAGONAL}),
        ("grow-diag-final-and", {BESIDE, DIAGONAL, APART}),
        ("grow-diag-final", {BESIDE, DIAGONAL, APART, HALF_TAKEN}),
        ("union", ONLY_FORWARD | ONLY_BACKWARD),
        ("forward", ONLY_FORWARD),
        ("reverse", ONLY_BACKWARD),
    ],
)
def test_each_heuristic_adds_its_kind_of_link(name, added):
    assert chosen(name, AGREED | ONLY_FORWARD, AGREED | ONLY_BACKWARD) == AGREED | added


def test_only_union_joins_two_words_that_both_have_links():
    agreed = {(0, 0), (1, 1)}
    assert chosen("grow-diag-final", agreed | {(0, 1)}, agreed) == agreed
    assert chosen("union", agreed | {(0, 1)}, agreed) == agreed | {(0, 1)}


def test_growing_goes_on_from_new_links_against_the_order_of_the_scan():
    chain = {(3, 3), (2, 2), (1, 1), (0, 0)}
    assert chosen("grow-diag", chain, {(3, 3)}) == chain
