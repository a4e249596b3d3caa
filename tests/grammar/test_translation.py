"""The pass as translation runs it."""

from pathlib import Path

import pytest

from dial2msa import Translator
from dial2msa.grammar.revise import describe
from dial2msa.grammar.words import ORDER, REASONS
from dial2msa.morphology.rows import read_rows

SOURCES = [
    row.text("source") for row in read_rows(Path(__file__).parent / "data/constructions.tsv")
]


@pytest.fixture(scope="module")
def explained(translator):
    return translator.explain(
        [*SOURCES, "ما جيناش عشان احنا تعبانين", "ما رحت لان انا مريض", "بدي إنتخاباتكم تخلص"],
        nbest=2,
    )


def test_spans_cut_the_revised_text(explained):
    for each in explained:
        assert all(each.msa[span.msa_start : span.msa_end] == span.msa for span in each.spans)
        assert all(each.text[span.start : span.end] == span.source for span in each.spans)
        written = "".join(span.msa for span in each.spans).replace(" ", "")
        assert written == "".join(filter(str.isalpha, each.msa))
        assert each.nbest[0].msa == each.msa


def test_every_reason_is_given(explained):
    reasons = {
        part for each in explained for span in each.spans for part in span.reason.split("; ")
    }
    assert {describe(1 << bit) for bit in range(len(REASONS))} <= reasons


def test_a_moved_word_keeps_its_source(translator):
    first = translator.explain(["الدوام بيخلص امتى؟"])[0].spans[0]
    assert (first.source, first.msa) == ("امتى", "متى")
    assert first.reason.endswith("; " + describe(ORDER))


@pytest.mark.parametrize(
    ("line", "denies"),
    [
        ("ماهو المطلوب مني؟", False),
        ("ماهو لونك المفضل؟", False),
        ("الجو ماهو بارد", True),
        ("ماهو في المكتب", True),
    ],
)
def test_a_joined_ma_huwa_asks_or_denies(translator, line, denies):
    msa = translator.translate(line)
    assert ("ليس" in msa, "ما هو" in msa) == (denies, not denies)


def test_a_line_owes_nothing_to_its_neighbours(translator):
    assert translator.translate(SOURCES[::9]) == list(map(translator.translate, SOURCES[::9]))


def test_a_forced_term_stays_and_others_agree_with_it(starter, tmp_path):
    terms = tmp_path / "terms.tsv"
    terms.write_text("dialect\tmsa\nالطلبية\tأمر الشراء\nاوردر\tطلب\n", encoding="utf-8")
    translator = Translator.load(starter, terms)
    assert translator.translate("الطلبية مش جاهزة").split()[-1] in ("جاهز", "جاهزا")
    assert translator.translate("هلق بعتت اوردر").endswith(" طلب")
