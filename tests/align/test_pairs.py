import numpy as np
import pytest

from dial2msa.align import em
from dial2msa.align.aligner import IBM1_SETTINGS, SCHEDULES
from dial2msa.align.formats import pharaoh_lines
from dial2msa.align.grid import build_grid
from dial2msa.align.pairs import align_pairs
from dial2msa.align.tokens import encode_typed
from dial2msa.corpus.pairs import Pair


def links(method, *rows):
    return list(pharaoh_lines(align_pairs([Pair(*row, None) for row in rows], method, jobs=1)))


def test_ibm1_links_two_pairs_by_what_they_share_and_not_by_place():
    assert links("ibm1", ("بدك شو", "ماذا تريد"), ("شو صار", "ماذا حدث")) == ["0-1 1-0", "0-0 1-1"]
    assert links("ibm1", ("شو بدك", "ماذا تريد"), ("مين اجا", "من جاء")) == ["0-0 1-1"] * 2


def test_ibm1_gives_distributions_on_two_pairs():
    grid = build_grid(encode_typed(["a b", "a c"]), encode_typed(["x y", "x z"]))
    prior = np.full(len(grid.entry_sources), 0.001, np.float32)
    found = em.improve(grid, em.first_parameters(grid, prior), prior, em.IBM1, IBM1_SETTINGS)
    assert np.bincount(grid.entry_sources, found.weights[:, 0]) * found.scales[0] == pytest.approx(
        1
    )


@pytest.mark.parametrize("method", SCHEDULES)
def test_mentions_and_links_are_aligned_only_to_themselves(method):
    rows = [
        ("@sami كتاب جديد https://t.co/a", "هذا كتاب جديد فعلا"),
        ("@sami: كتاب @samir", "كتاب @sami @samia"),
    ]
    assert links(method, *rows) == ["1-1 2-2", "0-1 1-0"]
