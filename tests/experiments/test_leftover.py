import pytest

from dial2msa.experiments.leftover import dialect_words
from dial2msa.text.normalize import normalize


@pytest.mark.parametrize(
    "word",
    ["دلوقتي", "وهلّق", "بتاعتنا", "ماكتبتلوش", "كنخدمو", "هالسيارات", "حتسافروا", "تشعبطناله"],
)
def test_dialect_under_any_clitics_and_in_no_lexicon(word):
    assert dialect_words([f"قال أخي {word} في البيت"]) == {normalize(word)}


@pytest.mark.parametrize(
    "line",
    [
        "وسيستخدمونها في مستشفياتهم الجديدة",
        "الى اين ذهبت المعلمه",
        "سافر شكسبير ونيوتن إلى ستوكهولم",
        "ما قلت غير ذلك #دلوقتي https://example.org 12",
        "",
    ],
)
def test_msa_and_names_are_not_leftover(line):
    assert dialect_words([line]) == set()
