from dataclasses import astuple

import pytest

from dial2msa.diacritize.scores import error_rates
from dial2msa.io.errors import InputError


def test_rates_match_a_count_by_hand():
    # Of nine letters, eight marked, one is wrong inside a word and two at the ends of words.
    rates = error_rates(["كُتَبَ قَالُ، 12 عَلَم"], ["كَتَبَ قَالَ، 12 عَلَمٌ"])
    assert astuple(rates) == pytest.approx((300 / 9, 100, 100 / 6, 100 / 3, 300 / 8, 9, 3))


def test_shadda_counts_in_either_order():
    assert error_rates(["ب\u0651\u064e"], ["ب\u064e\u0651"]).der == 0
    assert error_rates(["ب\u064e"], ["ب\u064e\u0651"]).der == 100


@pytest.mark.parametrize(
    ("lines", "references", "message"),
    [
        (["بَ"], ["بَ", ""], "out: has 1 lines, but ref has 2"),
        (["بَ", "تَ"], ["بَ", "ثَ"], "out, line 2: its letters differ"),
        (["ب"], ["ب"], "ref: has no vowelled"),
        ([], [], "ref: has no vowelled"),
    ],
)
def test_texts_that_cannot_be_compared_are_refused(lines, references, message):
    with pytest.raises(InputError, match=message):
        error_rates(lines, references, ("out", "ref"))
