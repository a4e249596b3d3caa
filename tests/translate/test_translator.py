"""What translation promises, for any text."""

import pickle
import re
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from dial2msa import InputError, Translator
from dial2msa.arrays.ragged import ranges
from dial2msa.corpus.read import read_corpus
from dial2msa.io.files import MAX_LINE_CHARACTERS
from dial2msa.lexicon.sources import SHIPPED_SENTENCES
from dial2msa.text.letters import INVISIBLES, LETTERS, MARKS, TATWEEL
from dial2msa.text.protected import find_translatable
from dial2msa.text.tokenize import split_words

PROTECTED = [
    *["ﷺ", "٢٠٢٤", "3.5", "10:30", "1,000", "👨‍👩‍👧", "🇪🇬", "👍🏽", "iPhone", "café"],
    *["https://example.org/a?b=1&c=2", "https://example.org/مش_عارف", "@user_1", "#يوم_حلو"],
    *["<s>", "</s>", "<unk>", "|||", "[X]", "&amp;", "(((", "<script>", "\0", "\ud83d"],
]
SENTENCE = "مش عارف اعمل ايه الكتاب ده و ف يا عم رح ما والله وبدي هالشي في الى انا ققغغظ"
WORDS = SENTENCE.split()
_ARABIC = st.text(LETTERS + MARKS + INVISIBLES + TATWEEL + "او" * 40, min_size=1, max_size=5)
_PARTS = st.sampled_from(WORDS) | st.sampled_from(PROTECTED) | _ARABIC | st.text(max_size=3)
_GAPS = st.sampled_from([" "] * 6 + ["", "  ", "، ", "؟", ". ", "\t", "\r", "\xa0", "\u2028"])
LINES = st.lists(st.tuples(_PARTS, _GAPS).map("".join), max_size=12).map(
    lambda parts: "".join(parts).replace("\n", "")
)


def without_arabic(text):
    return re.sub(f"[{LETTERS}{MARKS}{INVISIBLES}{TATWEEL} \xa0]", "", text)


@pytest.fixture(scope="module")
def lines():
    """Dialect that the model has not seen whole: halves of different sentences."""
    words = [pair.source.split() for pair in read_corpus(SHIPPED_SENTENCES).pairs[::10]]
    return [" ".join(one[:3] + other[3:]) for one, other in pairwise(words)]


@settings(max_examples=40)
@given(st.lists(LINES, max_size=8), st.sampled_from(["auto", "egy", "mgr"]))
@example([], "auto")
@example(["", " ", "abc", "😀"], "lev")
@example(["و", "و و", "وو", "ف و ف"], "egy")
def test_any_text_keeps_its_lines_and_all_that_is_no_word(translator, lines, dialect):
    translated = translator.translate(lines, dialect)
    assert list(map(without_arabic, translated)) == list(map(without_arabic, lines))
    for line, msa in zip(lines, translated, strict=True):
        words, gaps = split_words(line)
        assert bool(words) == bool(split_words(msa)[0]) and (words or msa == line)
        rest = msa
        for gap in (gap.strip(f" \xa0{INVISIBLES}") for gap in gaps):
            assert gap in rest
            rest = rest.split(gap, 1)[1] if gap else rest


@settings(max_examples=40)
@given(st.lists(LINES, max_size=6))
@example([])
@example(["", "abc"])
@example(["وبدي الكتاب ده 😀", "ذهب الى المدرسه", "عم بكتب"])
def test_spans_of_any_text_point_at_the_right_characters(translator, lines):
    explained = translator.explain(lines, nbest=3)
    assert [each.msa for each in explained] == translator.translate(lines)
    for line, each in zip(lines, explained, strict=True):
        assert each.text == line and each.nbest[0] == (each.msa, 0)
        left, written, end = list(line), list(each.msa), 0
        for span in each.spans:
            assert "".join(left[span.start : span.end]) == span.source != ""
            assert each.msa[span.msa_start : span.msa_end] == span.msa
            assert end <= span.msa_start <= span.msa_end and 0 <= span.confidence <= 1
            end = span.msa_end
            left[span.start : span.end] = " " * len(span.source)
            written[span.msa_start : end] = " " * len(span.msa)
        passage = find_translatable([line]).passage
        outside = "".join(
            np.delete(list(passage.text), ranges(passage.starts, passage.stops).values)
        )
        for rest in (left, written):
            assert re.findall(f"[{LETTERS}]", "".join(rest)) == re.findall(f"[{LETTERS}]", outside)
        assert {without_arabic(version.msa) for version in each.nbest} == {without_arabic(line)}


@pytest.mark.parametrize("span", PROTECTED, ids=ascii)
def test_a_protected_span_comes_through_as_typed(translator, span):
    first, middle, last, alone = translator.translate(
        [f"{span} فين", f"دلوقتي {span} فين", f"فين {span}", span], "egy"
    )
    assert (first, middle, last, alone) == (f"{span} أين", f"الآن {span} أين", f"أين {span}", span)


@pytest.mark.parametrize(
    "typed",
    ["كتِّير", "كتـــير", "كتييييير", "ﻛﺘﻴﺮ", "کتیر", "كت\u200fير", "كت\u200dي\u200bر", "كتي\ufeffر"],
    ids=ascii,
)
def test_decoration_does_not_change_a_translation(translator, typed):
    plain, decorated = translator.translate([f"بدي مي {word}" for word in ("كتير", typed)])
    assert decorated == plain and "كتير" not in plain


@pytest.mark.parametrize("kept", ["484 ق.م", "1950 م", "٣٠ هـ", "ش. محمد", "ع.م."])
def test_initials_and_units_are_kept(translator, kept):
    assert translator.translate(f"دلوقتي {kept} دلوقتي", "egy") == f"الآن {kept} الآن"


def test_a_one_letter_word_is_still_a_word(translator):
    assert translator.translate("الساعة 5 ع الباب", "egy") == "الساعة 5 على الباب"


def test_what_was_met_before_changes_nothing(starter, lines, monkeypatch):
    fresh = [Translator.load(starter).explain(line, nbest=2)[0] for line in lines[:100:10]]
    for megabytes in (0.05, 100):
        monkeypatch.setattr("dial2msa.decode.decoder._OPTION_MEGABYTES", megabytes)
        used = Translator.load(starter)
        for dialect in ("glf", "auto"):
            used.translate(lines[::-1], dialect)
        assert [used.explain(line, nbest=2)[0] for line in lines[:100:10]] == fresh


def test_a_ligature_is_its_letters(translator):
    assert translator.translate("ﻻزم نروح هلق") == translator.translate("لازم نروح هلق")


def test_a_mark_stays_attached_to_the_translated_word(translator):
    assert translator.translate(["شو؟", "هيك، شو؟"], "lev") == ["ماذا؟", "هكذا، ماذا؟"]


def test_only_a_line_feed_parts_a_text(translator):
    text = "فين\r\n\nفين\u2028فين\x0bفين\x85فين\n"
    assert translator.translate(text, "egy") == text.replace("فين", "أين")
    assert translator.translate(["فين\nفين", ""], "egy") == ["أين\nأين", ""]


def test_msa_stays_as_it_is(translator):
    msa = [
        "أعلنت وزارة الصحة أمس عن افتتاح ثلاثة مستشفيات جديدة في العاصمة.",
        "لم يتمكن الباحثون من تحديد سبب الظاهرة، لكنهم سيواصلون دراستها.",
        "ذَهَبَ الطَّالِبُ إِلَى المَكْتَبَةِ لِيَسْتَعِيرَ كِتَابًا.",
        "وقعت دول المنطقة اتفاقية للتعاون في مجال الطاقة",
        "ما زال النقاش مستمرا حول مشروع القانون الذي قدمته الحكومة",
        "هل تعلم أن الحوت الأزرق أكبر الحيوانات؟",
    ]
    for dialect in ("auto", "egy", "mgr"):
        assert translator.translate(msa, dialect) == msa


def test_the_output_is_in_standard_spelling(translator):
    words = translator.translate("انا دلوقتي فى مدرسه جديده ورايح الى البيت", "egy").split()
    assert {"أنا", "في", "مدرسة", "جديدة", "إلى"} <= set(words)


def test_no_word_is_dropped_for_being_unknown(translator, lines):
    unknown = "ققغغظث"
    for msa in translator.translate([line.replace(" ", f" {unknown} ", 1) for line in lines]):
        assert msa.count(unknown) == 1


def test_batches_threads_and_reloading_change_nothing(translator, starter, lines):
    expected = translator.translate(lines, jobs=1)
    assert [translator.translate(line) for line in lines[::12]] == expected[::12]
    assert translator.translate(lines[::-1]) == expected[::-1]
    padding = " " * 1000  # Enough for several chunks.
    padded = translator.stream((line + padding for line in lines), jobs=3)
    assert list(padded) == [msa + padding for msa in expected]
    for copy in (Translator.load(starter), pickle.loads(pickle.dumps(translator))):
        assert copy.translate(lines) == expected


def test_explanations_do_not_depend_on_the_batch(translator, lines):
    together = translator.explain(lines[:100], nbest=3)
    assert [translator.explain(line, nbest=3)[0] for line in lines[:100:10]] == together[::10]


@pytest.mark.parametrize("gap", [" ", ". "])
def test_a_very_long_line_is_translated_as_one(translator, gap):
    line = gap.join(["دلوقتي ققغغظث"] * 7200)
    assert len(line) > 100_000
    assert translator.translate(line, "egy") == line.replace("دلوقتي", "الآن")


def test_a_very_long_word_is_kept(translator):
    word = "بتكلم" * 20_000
    assert translator.translate(f"فين {word}", "egy") == f"أين {word}"


def test_a_dialect_is_named_in_any_case_or_by_a_finer_code(translator, lines):
    assert translator.translate(lines, " TUN ") == translator.translate(lines, "mgr")
    assert translator.translate(lines, "mgr") != translator.translate(lines, "egy")


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        (["فين", None], {}, "strings, not NoneType"),
        (None, {}, "strings, not NoneType"),
        (float("nan"), {}, "strings, not float"),
        ("فين".encode(), {}, "strings, not bytes"),
        ("ب" * (MAX_LINE_CHARACTERS + 1), {}, "longer than 2,000,000"),
        ("فين", {"dialect": "klingon"}, "unknown dialect 'klingon'"),
        ("فين", {"jobs": 0}, "at least 1"),
    ],
    ids=range(7),
)
def test_a_bad_argument_is_named(translator, texts, options, message):
    for method in (translator.translate, translator.explain):
        with pytest.raises(InputError, match=message):
            method(texts, **options)
