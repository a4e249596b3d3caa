import pytest

from dial2msa.arrays.vocabulary import encode
from dial2msa.corpus.clean import clean_rows, corrector, normalizer, plain_words
from dial2msa.corpus.pairs import Pair
from dial2msa.corpus.rows import Rows


@pytest.fixture(scope="module")
def correct():
    return corrector(encode(map(plain_words, ["زار الوفد مدينة شنقيطستان أمس"] * 50)))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("ذهبت الي المدرسه فى الصباح", "ذهبت إلى المدرسة في الصباح"),
        ("هذه مدينةجميلة", "هذه مدينة جميلة"),
        ("وصل الرئيسالجديد اليوم", "وصل الرئيس الجديد اليوم"),
        ("دخل المستش فى و خرج", "دخل المستشفى وخرج"),
        ("مدينة شنقي طستان", "مدينة شنقيطستان"),
    ],
)
def test_errors_are_mended(correct, typed, expected):
    assert correct([typed]) == [expected]


def test_right_text_and_protected_spans_stay(correct):
    lines = ["", "لا يستوعبهما آل ثاني", "#الي_المدرسه و @a و 3، www.example.org/مدينةجميلة"]
    assert correct(lines) == lines


def test_normalising_touches_words_and_spaces_only():
    assert normalizer()([" إلـــى  مَدرسة #كتيييير 1000\t"]) == ["إلى مدرسة #كتيييير 1000"]
    assert normalizer(fold=True)(["إلى مدرسة"]) == ["الي مدرسه"]


def test_only_the_msa_side_of_a_pair_is_corrected(correct):
    rows = Rows("pairs", [], iter([Pair("رحت المدرسـه", "ذهبت الى المدرسه", "lev", 0.5)]))
    assert list(clean_rows(rows, correct).rows) == [("رحت المدرسه", "ذهبت إلى المدرسة", "lev", 0.5)]
