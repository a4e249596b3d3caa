"""Rare words, through the starter: endings, slips and missing spaces."""

import pytest

from dial2msa.arrays.vocabulary import to_letters
from dial2msa.decode.analyses import word_reader
from dial2msa.morphology.propose import MISSING_SPACE, RESPELLED
from dial2msa.text.normalize import normalize


@pytest.fixture(scope="module")
def repair(translator):
    tables = translator.model.tables
    read = word_reader(tables.morphology, tables.words)

    def run(word):
        found = read(to_letters([normalize(word)])).proposals.values
        is_repaired = len(found.rule) and found.rule[0] in (RESPELLED, MISSING_SPACE)
        return " ".join(tables.words.vocabulary.words(found.targets.row(0))) if is_repaired else ""

    return run


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("احتظان", "احتضان"),
        ("بسسرعه", "بسرعة"),
        ("الاتهمات", "الاتهامات"),
        ("توجدحالات", "توجد حالات"),
        ("فقيرجدا", "فقير جدا"),
    ],
)
def test_a_slip_is_mended(repair, word, meant):
    assert repair(word) == normalize(meant)


@pytest.mark.parametrize("word", ["مبتسماتهن", "التزامن", "توم", "دينارات", "الفاليوم", "زوربا"])
def test_msa_names_and_loans_are_not_repaired(repair, word):
    assert repair(word) == ""


@pytest.mark.parametrize(
    ("line", "msa"),
    [
        ("انتي ليه بتشجعيها كده", "تشجعينها"),
        ("احنا عايزين نفسرلكم الموضوع ده", "نفسر لكم"),
        ("والله هو بيخنقها اوي", "يخنقها"),
    ],
)
def test_a_rare_form_is_translated(translator, line, msa):
    assert msa in translator.translate(line).split(" ", 1)[1]
