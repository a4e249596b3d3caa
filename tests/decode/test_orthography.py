"""Hamza, ة and ى in the output, by the starter's tables."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dial2msa.arrays.vocabulary import encode, from_letters, to_letters
from dial2msa.decode.orthography.choose import spell_output
from dial2msa.decode.orthography.spellings import KnownSpellings
from dial2msa.text.normalize import fold


@pytest.fixture(scope="module")
def spell(translator):
    def run(line):
        lines, words = encode([line.split()])
        none = np.zeros(len(lines.values), np.int64)
        context = none, none > 0, np.zeros((len(none), 2))
        trust, spelling = np.zeros(len(words)), KnownSpellings(translator.model.spelling)
        return " ".join(
            from_letters(spell_output(spelling, lines, to_letters(words), trust, *context))
        )

    return run


def test_the_rest_of_a_line_tells_whether_its_writer_means_a_ha(spell):
    assert "حاله" in spell("الحديقة واسعة والخدمة سريعة في حاله الطقس").split()
    assert "حالة" in spell("الحديقه واسعه والخدمه سريعه في حاله الطقس").split()


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("ضاعت محفظتى فى السوق", "ضاعت محفظتي في السوق"),  # No list has the word.
        ("طلبنآ وجبآت ودجآج", "طلبنا وجبات ودجاج"),
        ("ارجو ايقاف الخدمه", "أرجو إيقاف الخدمة"),
        ("الشكرلله وحده", "الشكرلله وحده"),
        ("دفعت عند الكاسير", "دفعت عند الكاسير"),
    ],
)
def test_slips_are_mended_and_loans_are_left(spell, typed, standard):
    assert spell(typed) == standard


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("لاحظ الموظف ان الرقم ناقص", "أن"),
        ("قال الموظف ان الرقم ناقص", "إن"),
        ("زعلان كتير عاللي صار", "على"),
        ("جاء رجل واحد فقط الى الحفله", "واحد"),
    ],
)
def test_a_word_is_spelled_as_its_sentence_needs(translator, line, word):
    assert word in translator.translate(line).split()


@given(st.lists(st.text("اأإآبهةيىلن", min_size=1, max_size=7), max_size=5).map(" ".join))
def test_only_the_merged_letters_ever_change(spell, line):
    assert fold(spell(line)) == fold(line)


@pytest.mark.parametrize("laugh", ["هههههه", "خخخخ", "هههههههاي"])
def test_laughter_stays_as_typed(translator, laugh):
    assert laugh in translator.translate(f"{laugh} والله مش عارف اقول ايه").split()
