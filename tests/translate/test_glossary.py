import pickle

import pytest

from dial2msa import Translator

ROWS = [
    "dialect,msa,pos,variety",
    "دلوقتي,في هذه اللحظة,,",
    "دلوقتي,حالا,,",
    "عربية,مركبة,,",
    "عربية نقل,شاحنة,,",
    "المدرسة,الكُتّاب,,",
    "واتس,WhatsApp,,",
    "ده,ذاك,,",
    "برشا,بوفرة,,tun",
    "زعبر/يزعبر,خدع/يخدع,verb,",
    "ok,حسنا,,",
    "حاجَة,غرض,,",
]


@pytest.fixture(scope="module")
def mine(starter, tmp_path_factory):
    path = tmp_path_factory.mktemp("glossary") / "terms.csv"
    path.write_text("\n".join(ROWS), encoding="utf-8")
    return Translator.load(starter, [path])


@pytest.mark.parametrize(
    ("line", "msa"),
    [
        ("فين دلوقتي؟", "أين في هذه اللحظة؟"),  # The first sense wins.
        ("دلوقتى، دلوقتـــي", "في هذه اللحظة، في هذه اللحظة"),
        ("ودلوقتي فين", "وفي هذه اللحظة أين"),
        ("عربية نقل", "شاحنة"),  # The longest term wins,
        ("عربية، نقل", "مركبة، نقل"),  # but crosses no mark.
        ("ذهب الطالب إلى المدرسة", "ذهب الطالب إلى الكُتّاب"),  # Even in MSA, and as written.
        ("فين واتس", "أين WhatsApp"),
        ("الكتاب ده", "الكتاب ذاك"),
        ("#دلوقتي ok", "#دلوقتي ok"),
        ("زعبرت", "خدعت"),
        ("يزعبر", "يخدع"),
        ("الحاجة", "الغرض"),
    ],
)
def test_an_entry_wins_over_the_model(mine, line, msa):
    assert mine.translate(line, "egy") == msa


def test_a_term_does_not_reach_into_the_next_line(mine):
    assert mine.translate(["عربية", "", "نقل"], "egy") == ["مركبة", "", "نقل"]


def test_a_term_is_found_wherever_a_long_line_is_cut(mine):
    translated = mine.translate(["ققغغظ " * count + "عربية نقل" for count in range(95, 105)], "egy")
    assert translated == ["ققغغظ " * count + "شاحنة" for count in range(95, 105)]


def test_an_entry_of_one_dialect_leaves_the_others_alone(mine, translator):
    assert mine.translate("برشا", "mgr") == mine.translate("برشا") == "بوفرة"
    assert mine.translate("برشا", "egy") == translator.translate("برشا", "egy")


def test_a_term_is_explained_and_is_in_every_version(mine):
    (found,) = mine.explain("مش عايز عربية نقل كبيرة", nbest=5)
    (span,) = (span for span in found.spans if span.msa == "شاحنة")
    assert (span.source, span.origin, span.confidence) == ("عربية نقل", "lexicon", 1)
    assert found.msa[span.msa_start : span.msa_end] == "شاحنة"
    assert len(found.nbest) > 1 and all("شاحنة" in version.msa for version in found.nbest)


def test_the_entries_travel_with_the_translator_and_not_with_the_model(mine, translator):
    assert pickle.loads(pickle.dumps(mine)).translate("عربية نقل") == "شاحنة"
    assert pickle.loads(pickle.dumps(translator)).translate("واتس") != "WhatsApp"
