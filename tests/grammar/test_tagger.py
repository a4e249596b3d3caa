import pytest

from dial2msa.arrays.vocabulary import to_letters
from dial2msa.grammar import tags as t
from dial2msa.grammar.tagger import tag_words


def best(word):
    readings = tag_words(to_letters([word])).readings[0]
    return readings[readings["cost"].argmin()]


@pytest.mark.parametrize(
    ("word", "kind", "form"),
    [
        ("وبالمدينة", t.NOUN | t.FEMININE, t.WA | t.BI | t.ARTICLE | t.P3FS),
        ("للغة", t.NOUN, t.LI | t.ARTICLE),
        ("سيارتهم", t.NOUN, t.SUFFIXED | t.P3MP << t.SUFFIX_SHIFT),
        ("الأيام", t.NOUN, t.PLURAL | t.P3FS),
        ("الرجال", t.NOUN | t.HUMAN, t.PLURAL | t.P3MP),
        ("أصدقاؤه", t.NOUN, t.NOMINATIVE),
        ("ساعتين", t.NOUN, t.DUAL | t.P3FD | t.GENITIVE),
        ("كبيرا", t.ADJECTIVE, t.ACCUSATIVE | t.P3MS),
        ("فسيكتبونها", t.VERB, t.FA | t.SA | t.P3MP | t.INDICATIVE),
        ("يقلن", t.VERB, t.P3FP),
        ("عليهم", t.PREPOSITION, t.SUFFIXED),
        ("هاتان", t.DEMONSTRATIVE, t.P3FD | t.NOMINATIVE),
    ],
)
def test_likeliest_reading(word, kind, form):
    reading = best(word)
    assert (reading["kind"] & kind, reading["form"] & form) == (kind, form)


def test_careless_spelling_is_known_but_not_exact():
    tags = tag_words(to_letters(["الأيام", "الايام", "المدينه", "دلوقتي", "الكتابه", ""]))
    assert tags.is_known().tolist()[:4] == [True, True, True, False]
    assert tags.is_exact().tolist() == [True, False, False, False, False, False]


def test_a_listed_passive_is_read_and_a_common_dialect_word_is_not():
    tags = tag_words(to_letters(["يقال", "أقيمت", "لوحظ", "عشان", "وعشان", "بدك", "ليه"]))
    assert tags.is_exact().tolist()[:3] == [True] * 3
    assert not tags.is_known()[3:].any()
