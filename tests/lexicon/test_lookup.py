import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dial2msa.io.errors import InputError
from dial2msa.lexicon.entries import Entry
from dial2msa.lexicon.lookup import Lexicon
from dial2msa.morphology.lemmas import PARTS_OF_SPEECH


@pytest.mark.parametrize(
    ("word", "headword", "side", "kind", "translation"),
    [
        ("دلوقتي", "دلوقتي", "dialect", "exact", ""),
        ("دِلوقـــتى؟", "دلوقتي", "dialect", "spelling", ""),
        ("عشانكده", "عشان كده", "dialect", "spelling", ""),
        ("عربيات", "عربية/عربيات", "dialect", "exact", ""),
        ("شافوا", "شاف/يشوف", "dialect", "inflection", "شاهدوا"),
        ("وعربيتك", "عربية/عربيات", "dialect", "clitics", "وسيارتك"),
        ("للعربية", "عربية/عربيات", "dialect", "clitics", "للسيارة"),
        ("مبنشوفهاش", "شاف/يشوف", "dialect", "clitics", "لا نشاهدها"),
        ("وجزمتك", "جزمة", "dialect", "clitics", ""),
        ("دلوئتي", "دلوقتي", "dialect", "near", ""),
        ("لذلك", "عشان كده", "msa", "exact", ""),
        ("يشاهدون", "شاف/يشوف", "msa", "inflection", ""),
        ("بسيارتهم", "عربية/عربيات", "msa", "clitics", ""),
        ("To see", "شاف/يشوف", "gloss", "exact", ""),
        ("$w", "شو", "dialect", "exact", ""),
    ],
)
def test_best_match(lexicon, word, headword, side, kind, translation):
    match = lexicon.lookup(word)[0]
    assert (match.entry.dialect, match.side, match.kind) == (headword, side, kind)
    assert match.translation == translation


def test_senses_keep_their_order_and_can_be_narrowed(lexicon):
    assert [match.entry.msa for match in lexicon.lookup("بس")] == ["لكن", "فقط"]
    assert len(lexicon.lookup("بس", limit=1)) == 1
    assert [match.entry.dialect for match in lexicon.lookup("الآن", variety="Syrian")] == ["هلق"]
    assert lexicon.lookup("لذلك", side="dialect") == []


@pytest.mark.parametrize("word", ["", " ", "؟", "استقلال", "ب" * 9 + "تث" * 5000])
def test_nothing_is_found(lexicon, word):
    assert lexicon.lookup(word) == []


@pytest.mark.parametrize("options", [{"side": "left"}, {"variety": "xx"}, {"limit": 0}])
def test_bad_options(lexicon, options):
    with pytest.raises(InputError):
        lexicon.lookup("بس", **options)


def test_json(lexicon):
    found = json.loads(json.dumps(lexicon.lookup("وعربيتك")[0].to_json()))
    assert (found["segments"], found["change"]) == ("و+عربيت+ك", "translation")
    assert found["msa_buckwalter"] == "syArp/syArAt"


cells = st.text("ايوةنلبكأى /_*{=a", min_size=1, max_size=7)


@settings(max_examples=80)
@given(cells, cells, st.sampled_from([*PARTS_OF_SPEECH, "", "own"]))
def test_any_entry_is_found_under_its_headword(dialect, msa, pos):
    entry = Entry("ك" + dialect, msa, "egy", pos)
    found = Lexicon([entry])
    assert entry in [match.entry for match in found.lookup(entry.dialect.split("/")[0])]


def test_a_verb_is_not_read_as_its_own_object(lexicon):
    assert {reading.form.slot.person[0] for reading in lexicon.forms.readings("شفتني")} == {"2"}


def test_a_lexicon_can_be_sent_to_another_process():
    lexicon = Lexicon.load(lazy=True)
    found = lexicon.lookup("وعربيتك")
    assert found and pickle.loads(pickle.dumps(lexicon)).lookup("وعربيتك") == found


def test_english_finds_its_senses_or_nothing_and_a_phrase_its_words():
    lexicon = Lexicon(
        [
            Entry("مروح", "عائد", gloss="going home"),
            Entry("در", "استدر", gloss="turn"),
            Entry("سه", "الآن"),
            Entry("بواب", "", gloss="doorman"),
        ]
    )

    def found(word):
        return [match.entry.dialect for match in lexicon.lookup(word)]

    assert [found(word) for word in ("home", "door", "sea", "", " ؟")] == [["مروح"], [], [], [], []]
    assert (found("dr"), found("بواب مروح")) == (["در"], ["بواب", "مروح"])
