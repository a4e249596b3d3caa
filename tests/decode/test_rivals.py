"""Rivals in the search, against translating the line with the rival written into it."""

from random import Random

import pytest

from dial2msa.decode.decoder import Decoder
from dial2msa.decode.rivals import Rival
from dial2msa.translate.explain import explain

EGYPTIAN = 0
FORMAL = "أعلنت الوزارة أن القرار الذي صدر أمس سوف يدخل حيز التنفيذ غدا"


@pytest.fixture(scope="module")
def decoder(translator):
    return Decoder(translator.model, translator.settings)


def rival(lines, row, old, new, odds):
    start = lines[row].index(old)
    return Rival(row, start, start + len(old), new, odds)


@pytest.mark.parametrize(
    ("line", "old", "new"),
    [
        ("انا عايز كتب, دلوقتي 😀", "كتب", "عربية"),
        ("انا شفت الكتب ده امبارح", "الكتب", "الراجل"),  # A demonstrative passes it.
        ("انا عارف حاجة", "عارف", "مش عايز"),
        ("انا مش عارف حاجة", "مش عارف", "عايز"),
        ("هو شاف ولد عايز ينام", "ولد", "والراجل"),
        ("كتب", "كتب", "زرمبيح"),
        (FORMAL, "القرار", "الخبر"),
        (FORMAL, "القرار", "نص الخبر"),
        ("انا تعبان. " * 60 + "هو عارف الطريق.", "عارف", "عايز"),
    ],
)
def test_a_rival_is_translated_as_if_the_line_held_it(decoder, line, old, new):
    lines = ["", "مش عارف", line, "hello"]
    for odds, text in ((15, line.replace(old, new)), (-15, line)):
        decoding = decoder.decode(lines, EGYPTIAN, [rival(lines, 2, old, new, odds)])
        assert decoding.texts() == decoder.decode([*lines[:2], text, "hello"], EGYPTIAN).texts()
        assert len(decoding.taken()) == (odds > 0)


def test_context_decides_between_equal_rivals(decoder):
    for old, new in (("عم", "عام"), ("عام", "عم")):
        lines = [f"كل {old} وانت بخير"]
        decoding = decoder.decode(lines, EGYPTIAN, [rival(lines, 0, old, new, 0)])
        assert decoding.texts()[0].startswith("كل عام")


def test_any_rivals_leave_a_whole_path_and_spans_within_the_line(decoder):
    random = Random(0)
    words = ["انا", "ده", "الكتاب", "والراجل", "مش", "ما", "عايز", "خمسة", "و", "في البيت", "محمد"]
    lines, rivals = [], []
    for row in range(60):
        line = ""
        for word in random.choices(words, k=random.choice([1, 3, 8, 130])):
            for other in random.sample(words, random.randint(0, 2)):
                rivals.append(Rival(row, len(line), len(line) + len(word), other, random.gauss()))
            line += word + random.choice([" "] * 12 + [", ", " 😀 ", " ok "])
        lines.append(line)
    decoding = decoder.decode(lines, None, rivals)
    assert len(decoding.taken()) > 100
    for line, each in zip(lines, explain(decoding, 3), strict=True):
        assert [x for x in line if x in ",😀ok"] == [x for x in each.msa if x in ",😀ok"]
        covered = {at for span in each.spans for at in range(span.start, span.end)}
        assert covered >= {at for at, x in enumerate(line) if x not in " ,😀ok"}
        assert all(each.msa[x.msa_start : x.msa_end] == x.msa for x in each.spans)
