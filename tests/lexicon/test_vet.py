import pytest

from dial2msa.lexicon.entries import Entry
from dial2msa.lexicon.vet import Vetter

EXPECTED = {"بيرسمها": {"يرسمها": 0.0, "سيرسمها": 1.0}, "هيرسم": {"يرسم": 2.0}}


def sound(*entries):
    return [entry.msa for entry in Vetter(entries, EXPECTED).sound_senses(set())]


@pytest.mark.parametrize(
    ("dialect", "msa", "is_kept"),
    [
        ("بيرسمها", "يرسمها", True),
        ("بيرسمها", "يصورها", True),
        ("بيرسمها", "يصور", False),
        ("بيرسمها", "نصورها", False),
        ("بيرسمها", "الصورة", False),
        ("هيرسم", "يرسم", False),
        ("زغلف", "مسألة", True),
        ("زغلف", "مساله", False),
    ],
)
def test_a_sense_is_standard_and_inflected_as_its_word(dialect, msa, is_kept):
    assert sound(Entry(dialect, msa, probability=1, count=2)) == [msa] * is_kept


def test_a_second_sense_needs_more_evidence():
    senses = [("سافر", 0.2, 2), ("نام", 0.2, 2), ("ضحك", 0.2, 9)]
    entries = [Entry("زغلف", msa, probability=share, count=count) for msa, share, count in senses]
    assert sound(*entries) == ["سافر", "ضحك"]
