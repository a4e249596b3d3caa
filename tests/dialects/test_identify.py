import numpy as np
import pytest

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import encode, to_letters
from dial2msa.dialects.identify import (
    CLASSES,
    class_probabilities,
    learn_identifier,
    word_slots,
    word_votes,
)

LINES = {
    "egy": ["هو انت ليه مبتردش عليا دلوقتي", "الواد ده عايز يروح السينما النهارده"],
    "glf": ["وش فيك زعلان الحين", "ابغى اروح السوق بس الجو وايد حار"],
    "irq": ["شكو ماكو هسه وين رايح", "اكو هواية ناس بالشارع كلش ازدحام"],
    "lev": ["شو بدك تاكل هلق", "ليش هيك عم تحكي معي مبارح كنت منيح"],
    "mgr": ["واش نتا غادي تجي دابا", "هاد الطوموبيل ديالي زوينة بزاف"],
    "msa": ["أعلنت الحكومة عن خطة جديدة لدعم المزارعين", "لماذا لم تخبرني بأنك سوف تسافر غدا"],
}


@pytest.mark.parametrize("code", LINES)
def test_the_starter_names_each_variety(translator, code):
    for found in translator.identify(LINES[code]):
        assert found.dialect == code and found.probability == found.probabilities[code] > 0.5
        assert sum(found.probabilities.values()) == pytest.approx(1, abs=1e-5)
    assert [each.dialect for each in translator.explain(LINES[code])] == [code] * 2


def test_a_line_with_no_arabic_word_is_other(translator):
    found = translator.identify(["", "hello 123", "#شو_بدك 😀", "این کتاب خوب است"])
    assert [each[:2] for each in found] == [("other", 1)] * 4
    assert translator.identify([]) == []


def test_links_marks_and_neighbours_change_nothing(translator):
    plain = translator.identify("شو بدك تاكل")
    assert translator.identify(["واش", "@a شُو بدّك تاكـــل https://example.org 😀"])[1:] == plain


def test_one_clear_word_makes_a_long_line_dialect(translator):
    (found,) = translator.identify(" ".join([*LINES["msa"] * 200, "دلوقتي"]))
    assert found.dialect != "msa"
    assert sum(found.probabilities.values()) == pytest.approx(1, abs=1e-5)


def test_an_affix_speaks_for_a_word_never_seen():
    stems = ["كتب", "لعب", "شرب", "درس", "فتح", "رسم"]
    prefixes = {"egy": "هي", "mgr": "كي", "msa": "سي"}
    words = encode([prefix + stem] for stem in stems for prefix in prefixes.values()).words
    slots = word_slots(to_letters(words), np.zeros((len(words), 0), np.int64))
    lines, labels = Ragged.from_rows([[at] for at in range(18)]), list(map(CLASSES.index, prefixes))
    model = learn_identifier(lines.take(np.tile(range(15), 9)), np.tile(labels, 45), slots)
    chances = class_probabilities(model, lines.take(np.arange(15, 18)), word_votes(model, slots))
    assert chances.argmax(axis=1).tolist() == labels and chances.max(axis=1).min() > 0.7


def test_a_regional_letter_marks_its_own_line_unless_it_is_in_a_name(translator):
    lines = [
        "الطريق كان مغلقا",
        "الطريق چان مغلقا",
        "الطريق كان مغلقا #چان",
        "وصل چوزيف إلى گلاسكو",
    ]
    found = translator.identify(lines)
    assert [each.dialect == "msa" for each in found] == [True, False, True, True]
    assert found[1].probabilities["irq"] > 0.2 > found[0].probabilities["irq"]


def test_a_word_that_dialects_share_leaves_the_group_in_doubt(translator):
    shared, own = translator.identify(["ليش", "ليش هيك بدك تحكي هلق"])
    assert shared.probabilities["msa"] < 0.2 and shared.probability < 0.7 < own.probability
