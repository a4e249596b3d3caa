import numpy as np
import pytest

from dial2msa.arrays.vocabulary import from_letters, to_letters
from dial2msa.text.frequency import zipf
from dial2msa.text.stretching import unstretched

CASES = {
    **{"كتييير": "كتير", "كتيير": "كتير", "حلوووو": "حلو", "جدددا": "جدا", "بنتتت": "بنت"},
    **{"ممممتاز": "ممتاز", "مممتااااز": "ممتاز", "ممممكن": "ممكن", "الللي": "اللي"},
    **{"والللله": "والله", "هههههه": "هه", "بحبككك": "بحبك", "حقققق": "حق", "أااااه": "أه"},
    **{word: word for word in ("تشتتت", "تفتتت", "تتتبع", "ممتاز", "سوريين", "ققغغظ")},
}


@pytest.mark.parametrize(("typed", "meant"), CASES.items())
def test_a_run_stands_for_the_commonest_word(typed, meant):
    words = to_letters(["باب", typed, "بب"])
    found = unstretched(words, lambda keys: np.array(list(map(zipf, from_letters(keys)))))
    assert from_letters(found) == ["باب", meant, "بب"]
