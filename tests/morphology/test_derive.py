import pytest

from dial2msa.arrays.vocabulary import from_letters, to_letters
from dial2msa.morphology.derive import derive
from dial2msa.morphology.endings import join_endings
from dial2msa.morphology.features import ALL_GROUPS
from dial2msa.morphology.inflect import inflect
from dial2msa.morphology.lemmas import Lemma

VERBS = [
    ("قرطس/يقرطس", "غلف/يغلف"),
    ("خرب/يخرب", "أفسد/يفسد"),
    ("طقش/يطقش", "كسر/يكسر"),
    ("زام/يزوم", "باع/يبيع"),
    ("طخبط/يطخبط", "ذهب/يذهب"),
]


@pytest.fixture(scope="module")
def forms():
    lemmas = derive(Lemma(*verb, "verb", "", ALL_GROUPS, 0) for verb in VERBS)
    return {(form.dialect, form.msa, form.usage.reason) for form in inflect(lemmas)}


@pytest.mark.parametrize(
    "form",
    [
        ("انطقشت", "كسرت", "passive"),
        ("اتزام", "بيع", "passive"),
        ("ينزام", "يباع", "passive"),
        ("انقاست", "قيست", "passive"),
        ("مطقوشه", "مكسورة", "passive participle"),
        ("مقرطسين", "يغلفون", "participle with an object"),
        ("يضيف", "يضيف", ""),
        ("يطوع", "يطيع", "causative"),
        ("استغليت", "استغللت", ""),
    ],
)
def test_a_verb_gives_its_relatives(forms, form):
    assert form in forms


def test_an_intransitive_verb_has_no_passive_and_takes_no_object(forms):
    assert not [form for form in forms if "طخبط" in form[0]]


def test_endings_join_the_word_before_them():
    words = ["يخنق", "ـها", "لك", "سيارة", "ــتكم", "شاركتم", "ـونا", "ذهبوا", "ــني"]
    joined = ["يخنقها", "", "لك", "سيارتكم", "", "شاركتمونا", "", "ذهبوني", ""]
    assert from_letters(join_endings(to_letters(words))) == joined
