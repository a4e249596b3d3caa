"""The analyser and its command. The words here are not among its labelled words."""

import json
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from dial2msa.arrays.ragged import Ragged
from dial2msa.cli.main import app
from dial2msa.io.errors import InputError
from dial2msa.io.tables import read_table
from dial2msa.morphology.analysis import builtin, listing, output
from dial2msa.morphology.analysis.analyzer import (
    Analyzer,
    default_analyzer,
    segment,
    shipped_labels,
)
from dial2msa.morphology.analysis.context import in_context
from dial2msa.morphology.analysis.labelled import read_labelled
from dial2msa.morphology.analysis.words import corpus_stems
from dial2msa.morphology.features import ALL_GROUPS
from dial2msa.morphology.lemmas import Lemma, shipped_lemmas
from dial2msa.text.tokenize import tokenize

SEGMENTED = [
    "ب+يرسم+وا",
    "ما+قل+ت+ل+هم+ش",
    "ع+ال+طاول+ة",
    "ه+ال+مشروع",
    "ل+ال+معلم+ين",
    "و+ب+سيار+ت+هم",
    "ك+يطبخ+و",
    "ه+نسافر",
    "فستان",
    "برتقال",
]


@pytest.fixture(scope="module")
def analyzer():
    return default_analyzer(None)


@pytest.fixture
def small_lexicon(monkeypatch):
    """A user's lemmas are compiled with the shipped ones, which takes seconds for them all."""
    monkeypatch.setattr(builtin, "shipped_lemmas", lambda: shipped_lemmas()[::50])


def best(analyzer, sentence, at):
    return analyzer.analyze([sentence.split()])[0][at][0]


@pytest.mark.parametrize("expected", SEGMENTED)
def test_unseen_words_are_segmented(expected):
    word = expected.replace("ل+ال+م", "للم").replace("+", "")
    assert word not in {labelled.word for sentence in shipped_labels() for labelled in sentence}
    assert "+".join(text for text, _ in segment(word)[0]) == expected


def test_everything_else_stays_as_typed(analyzer):
    lines = ["", "@عالبيت  عالبيتِ،‏ #بالبيت 😀 http://a.b/وال", "وبالكتـــاب\tحبيييبتي"]
    assert list(output.segment_lines(analyzer, lines)) == [
        "",
        "@عالبيت  ع+ال+بيتِ،‏ #بالبيت 😀 http://a.b/وال",
        "و+ب+ال+كتـــاب\tحبيييب+ت+ي",
    ]


@settings(max_examples=40)
@given(st.text("وابتشمنهيةَـ ﻻ،x", max_size=60))
def test_segments_spell_the_text(analyzer, line):
    (segmented,) = output.segment_lines(analyzer, [line])
    assert segmented.replace("+", "") == line
    assert json.loads(next(output.json_lines(analyzer, [line])))["text"] == line


def test_a_reading_has_features_and_glosses(analyzer):
    reading = best(analyzer, "بيشوفوها", 0)
    assert reading.tags == "PROG_PART+V+PRON+PRON"
    assert (reading.form, reading.person, reading.number) == ("imperfect", "3", "plural")
    assert (reading.lemma, reading.msa, reading.gloss) == ("شاف/يشوف", "يرونها", "see")


def test_neighbours_choose_the_person_and_the_part_of_speech(analyzer):
    assert best(analyzer, "احنا عايزين", 1).person == "1"
    assert best(analyzer, "هما عايزين", 1).person == "3"
    after_who, after_in = (
        sum(reading.probability for reading in words[1] if reading.pos == "V")
        for words in analyzer.analyze([["اللي", "رسم"], ["في", "رسم"]])
    )
    assert after_who > 2 * after_in


def test_context_agrees_with_summing_over_all_paths():
    random = np.random.default_rng(1)
    shares = Ragged.from_lengths(random.random(8), [2, 1, 3, 2])
    sides, affinities = random.integers(4, size=(8, 2)), random.random((4, 4))
    expected = np.zeros(8)
    for path in map(np.array, product([0, 1], [2], [3, 4, 5], [6, 7])):
        links = affinities[sides[path[:-1], 1], sides[path[1:], 0]]
        expected[path] += shares.values[path].prod() * links.prod()
    assert in_context(shares, sides, affinities) == pytest.approx(expected / expected[2])


def test_the_word_list_merges_spellings_and_reads_back(analyzer, tmp_path):
    from dial2msa.io.tables import write_table

    counts = listing.count_words(["فستان بالمدرسة بالمدرسه", "بالمدرسة @x"])
    rows = list(listing.list_words(analyzer, counts))
    assert [row[:5] for row in rows] == [
        ("بالمدرسة", 3, 0.75, "ب+ال+*+ه", "ب+ال+مدرس+ة"),
        ("فستان", 1, 1.0, "*", "فستان"),
    ]
    write_table(tmp_path / "list.csv", listing.COLUMNS, rows)
    assert [word.cut.tag for (word,) in read_labelled(tmp_path / "list.csv")] == ["NOUN", "NOUN"]


def test_a_corpus_shows_nouns_and_verbs():
    assert corpus_stems(["بالقرطوس طرمبة يقرطس نقرطسو تمام"]) == {
        "القرطوس": 1,
        "الطرمبه": 1,
        "يقرطس": 2,
    }


@pytest.mark.parametrize(
    ("row", "message"),
    [("بيتك\tبيت+ك\tNOUN+PRN", "unknown category 'PRN'"), ("بيتك\tبيت+ك\tNOUN", "has 2 segments")],
)
def test_bad_annotations_name_their_line(tmp_path, row, message):
    path = tmp_path / "words.tsv"
    path.write_text(f"word\tsegmentation\tpos\nبيت\t\t\n{row}\n", encoding="utf-8")
    with pytest.raises(InputError, match=f"words.tsv, line 3: {message}"):
        read_labelled(path)


def test_annotations_that_teach_nothing_are_not_passed_over(tmp_path, caplog):
    path, text = tmp_path / "words.tsv", "word\tsegmentation\tpos\nبيتك\tبنت+ك\tNOUN+PRON\n"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match="has no Arabic word"):
        read_labelled(path)
    path.write_text(text + "بيت\tبيت\tNOUN\n", encoding="utf-8")
    read_labelled(path)
    assert "line 2: the segments do not spell the word" in caplog.text


def test_a_word_with_a_stray_sign_is_reported_and_eos_may_be_small(tmp_path, caplog):
    rows = ["word\tsegmentation\tpos", "بيتك.\tبيت+ك\tNOUN+PRON", "بيت\tبيت\tnoun", "eos\t\t"]
    (tmp_path / "words.tsv").write_text("\n".join(rows), encoding="utf-8")
    assert list(map(len, read_labelled(tmp_path / "words.tsv"))) == [2]
    assert "line 2: the segments do not spell the word" in caplog.text


def test_the_command_uses_a_users_lemmas_stems_and_annotations(tmp_path, small_lexicon):
    files = {
        "lexicon": "dialect\tmsa\tpos\tgloss\nزعبط/يزعبط\tقفز/يقفز\tverb\tleap\n",
        "stems": "يقرطش تقرطش\n",
        "annotated": "word\tsegmentation\tpos\nبالبيت\tب+البيت\tPREP+NOUN\n",
    }
    flags = []
    for name, text in files.items():
        (tmp_path / f"{name}.tsv").write_text(text, encoding="utf-8")
        flags += f"--{name}", str(tmp_path / f"{name}.tsv")
    arguments = ["analyze", "بيزعبطوا بيقرطشوا بالبيت", "--format", "jsonl", "--top", "1", *flags]
    words = json.loads(CliRunner().invoke(app, arguments).stdout)["words"]
    lemma, stem, annotated = (reading for word in words for reading in word["readings"])
    assert (lemma["msa"], lemma["gloss"]) == ("يقفزون", "leap")
    assert (stem["origin"], stem["person"], stem["number"]) == ("word list", "3", "plural")
    assert annotated["segmentation"] == "ب+البيت"


@pytest.mark.parametrize(
    ("flags", "message"),
    [(["--segment", "--wordlist"], "only one of"), (["--dialect", "xx"], "unknown dialect")],
)
def test_the_command_refuses_bad_options(flags, message):
    error = CliRunner().invoke(app, ["analyze", "بيت", *flags]).exception
    assert isinstance(error, InputError) and message in str(error)


@pytest.mark.parametrize("top", [None, 1])
def test_tsv_has_the_rows_of_other_formats_even_with_quotes(tmp_path, top, small_lexicon):
    gloss = 'to "leap"\tabout'
    lemma = Lemma("زعبط/يزعبط", "قفز/يقفز", "verb", gloss, ALL_GROUPS, 0)
    analyzer, tables = Analyzer(lemmas=[lemma]), []
    for path in (tmp_path / "rows.tsv", tmp_path / "rows.csv"):
        output.write_readings(path, analyzer, [["هم بيزعبطوا، بالبيت"], ["", "x بالبيت"]], top)
        tables.append([row.cells for row in read_table(path).rows])
    assert tables[0] == tables[1]
    assert gloss in [row[-1] for row in tables[0]]
    assert tables[0][-1][:3] == ["3", "2", "بالبيت"]


def test_printed_readings_are_those_of_the_api_however_the_work_is_divided(
    analyzer, tmp_path, monkeypatch
):
    lines = ['وﻻ "واحده" \\ للبيت', "", "12 x", "هم بيكتبوا، وبالكتـــاب ما جربو"]
    expected = [
        {"line": line, "position": at, "word": token, "rank": rank}
        | {name: getattr(reading, name) for name in output.COLUMNS[4:]}
        | {"probability": round(reading.probability, 4)}
        for line, tokens in enumerate(map(tokenize, lines), 1)
        for at, (token, word) in enumerate(zip(tokens, *analyzer.analyze([tokens]), strict=True), 1)
        for rank, reading in enumerate(word, 1)
    ]
    monkeypatch.setattr("dial2msa.morphology.analysis.readings._TOKENS_AT_ONCE", 3)
    monkeypatch.setattr("dial2msa.morphology.analysis.analyzer.BATCH_WORDS", 2)
    monkeypatch.setattr(output, "_ROWS_AT_ONCE", 5)
    objects = list(map(json.loads, output.json_lines(analyzer, lines)))
    assert [each["text"] for each in objects] == lines
    assert expected == [
        {"line": line, "position": word["position"], "word": word["word"], "rank": rank} | reading
        for line, each in enumerate(objects, 1)
        for word in each["words"]
        for rank, reading in enumerate(word["readings"], 1)
    ]
    output.write_readings(tmp_path / "rows.tsv", analyzer, [lines[:2], lines[2:3], lines[3:]])
    rows = [row.cells for row in read_table(tmp_path / "rows.tsv").rows]
    assert rows == [list(map(str, row.values())) for row in expected]
