import re

import pytest

from dial2msa.translate.explain import Span, Translation
from dial2msa.translate.memory.edits import Edit, Reviser, learn_edits, merge_edits
from dial2msa.translate.nbest import Version


def translation(text, msa):
    """Word for word."""
    words = zip(*(re.finditer(r"\w+", side) for side in (text, msa)), strict=True)
    spans = [Span(*a.span(), a[0], *b.span(), b[0], "phrase", "", 0.9) for a, b in words]
    return Translation(text, msa, "egy", spans, [Version(msa, 0.0)])


def learned(*rows):
    return learn_edits([translation(*row[:2]) for row in rows], [row[2] for row in rows])


CAR = ("العربية دي حلوة", "السيارة هذه جميلة", "المركبة هذه جميلة")
OTHER = ("روح من هنا حالا بسرعة", "اذهب من هنا حالا بسرعة", "غادر المكان على الفور")


@pytest.mark.parametrize(
    ("text", "msa", "right"),
    [
        ("دي عربيه، وبالعربية جيت", "هذه سيارة، وبالسيارة جئت", "هذه مركبة، وبالمركبة جئت"),
        ("اللغة العربية", "اللغة العربية", "اللغة العربية"),
        ("فين السيارة", "أين السيارة", "أين السيارة"),
    ],
)
def test_only_the_corrected_choice_changes(text, msa, right):
    found = Reviser(learned(CAR)).revise(translation(text, msa))
    assert found.msa == found.nbest[0].msa == right
    assert all(found.msa[span.msa_start : span.msa_end] == span.msa for span in found.spans)


def test_a_phrase_is_corrected_whole_and_later_spans_move():
    edits = learned(("هو ايده طويلة اوي", "هو يده طويلة جدا", "هو سارق جدا"))
    found = Reviser(edits).revise(translation("ايده طويلة وايده", "يده طويلة ويده"))
    assert (found.msa, found.spans[-1].msa_start) == ("سارق ويده", 5)


def test_a_change_of_inflection_is_no_edit():
    assert learned(("كان الاكل بارد", "كان الطعام بارد", "كان الطعام باردا")) == []


def test_an_edit_must_hold_in_most_pairs():
    assert learned(CAR, (*CAR[:2], CAR[1])) == []
    assert learned(CAR, CAR, (*CAR[:2], CAR[1])) == [Edit("عربيه", "سياره", "مركبة")]


def test_a_corpus_of_other_translations_gives_no_edits():
    assert learned(CAR, OTHER) == []
    assert learned(CAR, CAR, CAR, OTHER) == learned(CAR)


def test_a_space_after_the_conjunction_is_no_edit():
    assert learned(("جيت وقلتلك كدة", "جئت وقلت هذا", "جئت و قلت هذا")) == []


def test_an_edit_can_be_corrected_or_undone():
    first = [Edit("عربيه", "سياره", "مركبة")]
    assert merge_edits(first, [Edit("عربيه", "مركبه", "حافلة")])[0].new == "حافلة"
    undone = Reviser(merge_edits(first, [Edit("عربيه", "مركبه", "سيارة")]))
    assert undone.revise(translation("عربية", "سيارة")).msa == "سيارة"
