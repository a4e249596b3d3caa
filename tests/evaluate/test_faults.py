import pytest

from dial2msa.evaluate.faults import find_faults


@pytest.mark.parametrize(
    ("translation", "reference", "leftover"),
    [
        ("ماذا تريد هلّق؟", "ماذا تريد الآن؟", ["هلق"]),
        ("أريد هذا ودلوقتي", "أريد هذا والآن", ["ودلوقتي"]),
        ("ماذا تريد الآن؟", "ما الذي تبغيه حاليا", []),
        ("أغنية هيك جميلة", "أغنية هيك رائعة", []),
        ("شاهد #دلوقتي", "شاهد", []),
    ],
)
def test_leftover_dialect(translation, reference, leftover):
    assert (
        find_faults(translation, [reference], {"هلق", "دلوقتي", "ودلوقتي", "هيك"}).leftover
        == leftover
    )


@pytest.mark.parametrize(
    ("translation", "references", "lost", "added"),
    [
        ("أعرف", ["لا أعرف", "ولست أدري"], True, None),
        ("لن أعرف", ["لا أعرف"], False, None),
        ("ما عرفت", ["لم أعرف"], False, None),
        ("لايعرف", ["لا يعرف"], False, None),
        ("ماتوا لاعبين", ["لا يعرف"], True, None),
        ("لا أعرف", ["أعرف"], None, True),
        ("ما اسمك", ["قل اسمك"], None, False),
        ("أجهل", ["لا أعرف", "أجهل"], None, None),
    ],
)
def test_negation(translation, references, lost, added):
    assert find_faults(translation, references)[1:] == (lost, added)
