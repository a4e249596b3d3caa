import pickle

import pytest

from dial2msa import Translator
from dial2msa.io.errors import InputError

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
        ("ودلوقتي", "وفي هذه اللحظة"),
        ("عربية نقل", "شاحنة"),  # The longest term wins,
        ("عربية، نقل", "مركبة، نقل"),  # but crosses no mark.
        ("ذهب الطالب إلى المدرسة", "ذهب الطالب إلى الكُتّاب"),  # Even in MSA, and as written.
        ("فين واتس", "أين WhatsApp"),
        ("الكتاب ده", "الكتاب ذاك"),
        ("#دلوقتي ok", "#دلوقتي حسنا"),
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


MORE_ROWS = [
    "dialect,msa,pos",
    *("فودافون كاش,محفظة فودافون,", "كوفيد 19,فيروس كورونا,", "wifi,شبكة لاسلكية,"),
    *("سي في,سيرة ذاتية,", "منى,منى,", "أوضة,حجرة,", "موبايل,هاتف محمول,", "بس,فحسب,"),
    *("واتس,WhatsApp,", "زعبر/يزعبر,خدع/يخدع,verb", "شنطة/شنط,حقيبة/حقائب,noun"),
]


@pytest.fixture(scope="module")
def more(starter, tmp_path_factory):
    path = tmp_path_factory.mktemp("glossary") / "terms.csv"
    path.write_text("\n".join(MORE_ROWS), encoding="utf-8")
    return Translator.load(starter, path)


def terms_in(translator, line):
    spans = translator.explain([line])[0].spans
    return [span.msa for span in spans if span.reason in ("in your lexicon", "a name")]


@pytest.mark.parametrize(
    ("line", "msa"),
    [
        *[("بأوضة", "بحجرة"), ("وللأوضة", "للحجرة"), ("فالاوضه", "في الحجرة")],
        *[("أوضتي", "حجرتي"), ("باوضتهم", "بحجرتهم"), ("هالأوضة", "هذه الحجرة")],
        *[("عالأوضة", "الحجرة"), ("شنطهم", "حقائبهم"), ("بالشنط", "بالحقائب")],
        *[("الموبايل", "الهاتف المحمول"), ("موبايلك", "الهاتف المحمول الخاص بك|هاتفك المحمول")],
        *[("بالواتس", "بـWhatsApp"), ("واتسها", "WhatsApp الخاص بها")],
        *[
            ("بيزعبرهم", "يخدعهم"),
            ("هنزعبر", "سنخدع"),
            ("ومش هيزعبر", "لن يخدع"),
            ("ما زعبروش", "لم يخدعوا"),
        ],
        *[("لفودافون كاش", "لمحفظة فودافون"), ("بكوفيد 19", "بفيروس كورونا")],
        *[("كوفيد-١٩", "فيروس كورونا"), ("في WiFi", "شبكة لاسلكية")],
        *[("الـ wifi", "الشبكة اللاسلكية"), ("بالwi-fi", "بالشبكة اللاسلكية")],
        *[("السي في", "السيرة الذاتية"), ("لمنى", "لمنى")],
    ],
)
def test_a_whole_entry_wins_under_any_clitic(more, line, msa):
    (found,) = terms_in(more, line)
    assert found in msa.split("|")


@pytest.mark.parametrize(
    "line",
    ["خُصم مني مبلغ", "كوفيد 20", "كوفيد 190", "كاش", "لبس", "`wifi`", "#wifi", "wifi.example.org"],
)
def test_an_entry_leaves_other_words_alone(more, line):
    assert terms_in(more, line) == []


def test_the_grammar_goes_on_around_a_term(more):
    assert more.translate(["الأوضة دي", "والشنطة دي"], "egy") == ["هذه الحجرة", "وهذه الحقيبة"]


def test_a_term_does_not_make_a_line_dialect(more):
    (found,) = more.explain(["اشترى الرجل أوضة في هذه المدينة"])
    assert (found.dialect, found.msa) == ("msa", "اشترى الرجل حجرة في هذه المدينة")


def test_only_entries_without_a_probability_are_forced(starter, translator, tmp_path):
    path = tmp_path / "built.csv"
    rows = ["dialect,msa,probability", "فين,برتقال,0.02", "قظقظغ,حجر,0.9", "غظغظق,شجر,0.1"]
    path.write_text("\n".join(rows), encoding="utf-8")
    offered = Translator.load(starter, path)
    assert offered.translate(["انت فين", "قظقظغ", "غظغظق"]) == [
        translator.translate("انت فين"),
        "حجر",
        "غظغظق",
    ]


def test_an_offered_sense_can_win(starter, translator, tmp_path):
    path = tmp_path / "built.csv"
    path.write_text("dialect,msa,probability\nالهايلايتر,القلم,0.9", encoding="utf-8")
    line = "عايز الهايلايتر دلوقتي"
    assert "القلم" not in translator.translate(line)
    assert "القلم" in Translator.load(starter, path).translate(line)


@pytest.mark.parametrize(
    ("name", "text"),
    [("names.txt", "\nبرشا\r\nدار زين\n"), ("a.csv", "id,Name\n1,برشا\n2,دار زين")],
)
def test_kept_names_stay_under_any_clitic(starter, tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    keeping = Translator.load(starter, keep=tmp_path / name)
    lines = ["فين برشا", "ولبرشا", "بدار زين"]
    assert keeping.translate(lines, "egy") == ["أين برشا", "ولبرشا", "بدار زين"]


def test_the_command_keeps_names_and_refuses_an_empty_list(cli, starter, tmp_path):
    (path := tmp_path / "names.txt").write_text("برشا", encoding="utf-8")
    assert cli("translate", "برشا", "--keep", path).stdout == "برشا\n"
    path.write_text("\n \n", encoding="utf-8")
    done = cli("translate", "برشا", "--keep", path)
    assert done.returncode and "names.txt" in done.stderr and "no names" in done.stderr


def test_a_table_of_names_must_say_which_column_holds_them(starter, tmp_path):
    (path := tmp_path / "people.csv").write_text("id,city\n1,برشا", encoding="utf-8")
    with pytest.raises(InputError, match="name"):
        Translator.load(starter, keep=path)
