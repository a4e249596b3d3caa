import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dial2msa.text.buckwalter import from_buckwalter, to_buckwalter
from dial2msa.text.letters import DIACRITICS, STANDARD_LETTERS
from dial2msa.text.normalize import normalize, plain

TRICKY = "اأإىيةهلوگ\u0640\u0651\u0654\u200d\u200f\ufefb a"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("شدّة", "شدة"),
        ("كتـــير", "كتير"),
        ("كتيييير", "كتير"),
        ("\ufefb", "لا"),
        ("\ufee3\ufeb6", "مش"),
        ("ع\u200fا\u200cرف", "عارف"),
        ("\u06a9\u06ccف", "كيف"),
        ("ا\u0654نا", "أنا"),
        ("اللللله", "الله"),
        ("ممكن", "ممكن"),
        ("ﷺ ٢٠٢٤ 👨\u200d👩\u200d👧 1000", "ﷺ ٢٠٢٤ 👨\u200d👩\u200d👧 1000"),
    ],
)
def test_plain_letters(typed, expected):
    assert plain(typed) == expected


def test_normalising_merges_the_confused_letters():
    assert normalize("إلى أول مدرسة آمنة") == "الي اول مدرسه امنه"


@settings(max_examples=150)
@given(st.text(TRICKY) | st.text(st.characters(max_codepoint=0xFFFF)))
def test_normalising_twice_equals_normalising_once(text):
    assert normalize(normalize(text)) == normalize(text)


def test_buckwalter_both_ways():
    assert to_buckwalter("ذَهَبَ إلى شاطئ المدرسة") == "*ahaba <lY $AT} Almdrsp"
    assert from_buckwalter("OnA IlY mWtmr") == "أنا إلى مؤتمر"
    letters = STANDARD_LETTERS + DIACRITICS
    assert from_buckwalter(to_buckwalter(letters)) == letters


def test_letters_that_merge_can_make_a_stretch():
    assert normalize("أاآه حلوةهه") == "اه حلوه"


@given(st.lists(st.text(TRICKY)))
def test_lines_are_normalised_together_as_apart(lines):
    assert normalize("\n".join(lines)) == "\n".join(map(normalize, lines))
