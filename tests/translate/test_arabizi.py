import json
import pickle
import re
import subprocess
import sys
from itertools import cycle, islice, pairwise
from random import Random
from string import ascii_lowercase, digits

import pytest
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st

from dial2msa import Translator, train
from dial2msa.lexicon.lookup import Lexicon
from dial2msa.text.normalize import normalize
from dial2msa.web.app import create_app

LINE, ARABIC = "ana mesh 3aref", "انا مش عارف"
NOT_ARABIZI = [
    "I will see you at 3am, or maybe 7pm, about the B2B mp3 deal.",
    "We ate koshari and molokhia with Abdel Fattah al-Masri.",
    "Je ne sais pas quoi faire, on se voit a 7h chez Karim",
    "slt cv bien et toi mdr",
    "Mohamed Salah",
    "ahmed ben ali",
    "Khaled bin Abdulaziz Al Saud",
    "la casa de mi hermana es bonita",
    "bu akşam eve geliyorum",
    "saya tidak tahu apa yang kamu mau",
    "for k in range(3): tab[k] = el.mesh(k)",
    "git checkout 3fa7b2e && ls -la",
    *["2ì", "3å7ø"],
    "heeyyy c u 2morrow b4 8",
]


@pytest.mark.parametrize(
    ("typed", "arabic"),
    [
        ("el mat7af ma2fool", "المتحف مقفول"),
        ("l9it lmefta7", "لقيت المفتاح"),
        ("el 9a7en 3al 6awleh", "الصحن عالطاولة"),
        ("7elwaaaa awiiii", "حلوة اوي"),
        ("w el-3arabeya fel share3", "والعربية فالشارع"),
        ("da el ana 3ayzo", "ده اللي انا عايزه"),
        ("el modarres ma geh", "المدرس ما جه"),
        ("9al li ghadi yji", "قال لي غادي يجي"),
        ("hadak li ja lbare7", "هداك اللي جا البارح"),
        ("ANA MESH 3AREF", ARABIC),
    ],
)
def test_transliteration(translator, typed, arabic):
    assert normalize(translator.transliterate(typed)) == normalize(arabic)


@pytest.mark.parametrize(
    "kept",
    [
        "mp3",
        "7pm",
        "B2B",
        "iPhone",
        "Talabat",
        "Ahmed",
        "the meeting",
        "les vacances",
        "5kg",
        "@ana",
    ],
)
def test_foreign_words_names_and_codes_stay_amid_arabizi(translator, kept):
    assert translator.transliterate(f"ana 3ayez {kept} delwa2ty") == f"انا عايز {kept} دلوقتي"


def test_other_languages_names_and_code_come_through(translator):
    assert translator.translate(NOT_ARABIZI) == translator.transliterate(NOT_ARABIZI) == NOT_ARABIZI


def test_junk_is_not_taken_for_arabizi(translator):
    random = Random(0)
    words = (
        "".join(random.choices(ascii_lowercase + digits, k=size)) for size in cycle(range(1, 9))
    )
    lines = [" ".join(islice(words, count)) for count in [1, 2, 4] * 300]
    assert sum(map(str.__ne__, lines, translator.translate(lines))) < len(lines) / 100


def test_it_translates_as_its_arabic_does_unless_latin_is_kept(translator):
    lines = [LINE, "shu badak", "bghit n3ref", "مش عارف ya3ni"]
    arabic = [ARABIC, "شو بدك", "بغيت نعرف", lines[-1]]
    assert translator.translate(lines) == translator.translate(arabic, keep_latin=True)
    assert [each.dialect for each in translator.identify(lines[:3])] == ["egy", "lev", "mgr"]
    assert translator.translate(LINE, keep_latin=True) == LINE
    assert translator.explain([LINE], keep_latin=True)[0].spans == []
    assert translator.identify([LINE], keep_latin=True)[0].dialect == "other"


def test_a_users_names_stay(starter, tmp_path):
    (tmp_path / "keep.txt").write_text("Yalla Habibi\n", encoding="utf-8")
    own = Translator.load(starter, keep=tmp_path / "keep.txt")
    assert own.transliterate("ana 3ayez yalla habibi") == "انا عايز yalla habibi"


_WORDS = "w el fel b l la wana 3ayez mabaddi nchallah bet ktab da wkan fen hhh the 7pm $ 3' x é مش"
_PARTS = st.sampled_from(_WORDS.split()) | st.text("ab37'e$", max_size=40) | st.text(max_size=2)
_GAPS = st.sampled_from([" "] * 6 + ["-", "  ", ", ", "? ", "\t", " 😀 "])
_LINES = st.lists(st.tuples(_PARTS, _GAPS).map("".join), max_size=10).map(
    lambda parts: f"{LINE} {''.join(parts)}".replace("\n", "")
)


@settings(max_examples=60)
@given(st.lists(_LINES, min_size=1, max_size=3))
def test_spans_lie_in_the_line_as_typed_and_no_line_depends_on_another(translator, lines):
    for line, result in zip(lines, translator.explain(lines), strict=True):
        assert (result.text, result.msa) == (line, translator.translate(line))
        assert line.count("😀") == result.msa.count("😀")
        for span in result.spans:
            assert span.source == line[span.start : span.end] != ""
            assert span.msa == result.msa[span.msa_start : span.msa_end]
            assert ("Arabizi" in span.reason) == bool(re.search("[A-Za-z\xc0-\u024f]", span.source))
        bounds = sorted((span.start, span.end) for span in result.spans)
        assert all(one[1] <= other[0] for one, other in pairwise(bounds))


def test_other_spellings_are_alternatives(translator):
    (result,) = translator.explain(["ana 3ayez 7mam"])
    assert result.spans[-1].source == "7mam" and result.spans[-1].reason.startswith(
        "Arabizi for حم"
    )
    spans = translator.explain(["da el 3aml w da el 7aml"])[0].spans
    assert any(span.alternatives and span.confidence < 1 for span in spans)


def test_versions_differ_in_spelling_and_the_reason_names_the_one_taken(translator):
    (result,) = translator.explain(["da el 3aml"], nbest=5)
    assert {"العمل", "العامل"} <= {version.msa.split()[-1] for version in result.nbest}
    spelled = translator.transliterate("da el 3aml").split()[-1]
    assert re.match(f"Arabizi for [^;]*{spelled};", result.spans[-1].reason)


def test_a_long_line_is_read_whole(translator):
    assert translator.transliterate(f"{LINE} " * 3000) == f"{ARABIC} " * 3000


def test_spellings_are_learned_and_kept_in_the_model(translator, train_bare, tmp_path):
    """These writers type ش as x."""
    words = {"xams": "شمس", "xare3": "شارع", "maxi": "ماشي", "xuft": "شفت", "3axa": "عشا"}
    words |= {"xabab": "شباب", "xahr": "شهر", "maxro3": "مشروع", "xar7": "شرح", "xa3r": "شعر"}
    rows = ["arabizi,arabic", *map(",".join, words.items()), "zb6,مزبوط"]
    (tmp_path / "words.csv").write_text("\n".join(rows), encoding="utf-8")
    trained = train_bare(tmp_path, spellings=tmp_path / "words.csv")
    (tmp_path / "words.csv").unlink()
    more = train(tmp_path / "lev.tsv", tmp_path / "more", base=trained.folder)
    typed, arabic = ["xar7o", "zb6"], ["شرحه", "مزبوط"]
    assert not set(translator.transliterate(typed)) & set(arabic)
    for each in (trained, more, pickle.loads(pickle.dumps(trained))):
        unseen, listed = each.transliterate(typed)
        assert (unseen[:3], listed) == ("شرح", "مزبوط")


def test_arabic_script_imports_nothing_of_it(starter):
    code = (
        "import sys; from dial2msa import Translator;"
        "Translator.load('starter').explain(['مش عارف ال app https://example.org/long/path', '']);"
        "print([name for name in sys.modules if 'arabizi' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_the_commands(cli, starter):
    assert cli("transliterate", stdin=f"{LINE}\n\nhello\n").stdout == f"{ARABIC}\n\nhello\n"
    assert cli("translate", LINE, "--keep-latin").stdout == LINE + "\n"
    assert cli("identify", LINE, "--keep-latin").stdout == "other\n"
    assert json.loads(cli("lexicon", "lookup", "delwa2ti", "--json").stdout)[0]["msa"] == "الآن"
    assert "--spellings" in cli("train", "-o", "nowhere").stderr


def test_the_api(translator):
    client = TestClient(create_app(translator, Lexicon.load(lazy=True)))

    def post(path, **body):
        return client.post(path, json=body).json()

    assert post("/translate", text=LINE) == {"msa": translator.translate(ARABIC)}
    assert post("/translate", text=LINE, keep_latin=True) == {"msa": LINE}
    assert post("/identify", text=LINE, keep_latin=True)["dialect"] == "other"
    spans = post("/translate", text=LINE, explain=True, arabic=True)["lines"][0]["spans"]
    assert spans and not any(re.search("[A-Za-z]", span["reason_ar"]) for span in spans)
    assert "بزاف" in post("/lookup", word="bezzaf")["matches"][0]["dialect"]
    assert post("/lookup", word="now")["matches"][0]["side"] == "gloss"
    assert post("/lookup", word="dlwqty")["matches"][0]["msa"] == "الآن"
    as_buckwalter = post("/lookup", word="delwa2ti", keep_latin=True)["matches"]
    assert "الآن" not in [match["msa"] for match in as_buckwalter]
