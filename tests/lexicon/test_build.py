from collections import defaultdict

import pytest

from dial2msa.corpus.pairs import Corpus, Pair
from dial2msa.io.errors import InputError
from dial2msa.lexicon.build import build_lexicon
from dial2msa.lexicon.senses import Thresholds

PEOPLE = ["الطالب", "المعلم", "الطبيب", "المهندس", "الوزير", "الكاتب", "اللاعب", "التاجر"]
PLACES = ["المدرسة", "المكتبة", "الحديقة", "الجامعة", "المدينة", "القرية", "المزرعة", "الغابة"]


def sentences(dialect, msa, rows, variety="egy"):
    frames = [f"{PEOPLE[row]} {{}} في {PLACES[row]}" for row in rows]
    return [Pair(frame.format(dialect), frame.format(msa), variety) for frame in frames]


# زغلف and طنبش are made up, so only the pairs can teach them.
PAIRS = [
    *sentences("زغلف", "سافر", range(6)),
    *sentences("زغلف", "نام", range(6, 8)),
    *sentences("زغلف", "سافر", range(2)),  # Second translations of two sentences.
    *sentences("رحل", "سافر", range(2)),
    *sentences("طنبش", "ضحك", [3]),
    *sentences("دلوقتي", "الان", [1]),
    *sentences("ودلوقتي", "والآن", [2]),
    *sentences("مبيكتبش", "يكتب", range(4)),
    *sentences("عشان كده", "لذلك", range(3)),
    *sentences("زغلف", "أكل", range(4), "lev"),
    Pair("", "فارغ", "egy"),
    Pair("<s> ||| 3.5", "<s> ||| 3.5", "egy"),
    Pair("كلمة " * 1000, "لفظ " * 1000, "egy"),
]


def build(thresholds=None, pairs=PAIRS, **options):
    senses = defaultdict(list)
    for entry in build_lexicon([Corpus("toy", pairs, [])], thresholds, **options):
        senses[entry.dialect, entry.variety].append(entry)
    return senses


@pytest.fixture(scope="module")
def built():
    return build()


def test_figures_count_sentences_not_rows(built):
    figures = [(e.msa, e.count, e.probability, e.reverse_probability) for e in built["زغلف", "egy"]]
    assert figures == [("سافر", 6, 0.75, 0.75), ("نام", 2, 0.25, 1.0)]
    assert [entry.msa for entry in built["زغلف", "lev"]] == ["أكل"]


def test_an_entry_has_an_example_and_an_origin(built):
    entry = built["زغلف", "egy"][1]
    assert (entry.example, entry.example_msa) in [pair[:2] for pair in PAIRS]
    assert ("نام" in entry.example_msa, entry.origin, entry.change) == (True, "toy", "translation")


def test_conjunctions_and_spellings_are_counted_together(built):
    assert [(entry.msa, entry.count) for entry in built["دلوقتي", "egy"]] == [("الآن", 2)]


def test_only_sound_entries_that_differ_from_msa_are_kept(built):
    words = {word for word, _ in built}
    assert {"زغلف", "دلوقتي", "عشان كده"} <= words
    assert words.isdisjoint({"الطالب", "طنبش", "مبيكتبش", "ودلوقتي", "زغلف في", "كلمة", "<s>"})


def test_thresholds():
    assert build(Thresholds(keep_doubtful=True))["طنبش", "egy"][0].msa == "ضحك"
    assert build(Thresholds(keep_same=True))["الطالب", "egy"][0].change == "none"
    for limit in ({"min_count": 3}, {"min_probability": 0.3}, {"max_senses": 1}):
        assert [entry.msa for entry in build(Thresholds(**limit))["زغلف", "egy"]] == ["سافر"]


def test_jobs_do_not_change_the_result(built):
    assert build(jobs=1) == build(jobs=3) == built


def test_consensus_outvotes_a_stray_translation():
    pairs = 2 * sentences("زغلف", "سافر", range(4)) + sentences("زغلف", "نام", range(4))
    assert [entry.msa for entry in build(pairs=pairs)["زغلف", "egy"]] == ["سافر", "نام"]
    assert [entry.msa for entry in build(pairs=pairs, consensus=True)["زغلف", "egy"]] == ["سافر"]


def test_corpora_with_nothing_to_learn():
    assert build(pairs=[Pair("hello", "hi", None)]) == {}
    assert build(pairs=[Pair("\u200f", "\u200f", None)]) == {}
    with pytest.raises(InputError, match="no pair has both"):
        build(pairs=[Pair("", "نص", None)])


def built_from(*rows, **thresholds):
    corpus = Corpus("mine", [Pair(source, target, "alg") for source, target in rows], [])
    return build_lexicon([corpus], Thresholds(keep_doubtful=True, **thresholds), jobs=1)


def test_regional_letters_stay_in_headwords():
    rows = [(f"ڤال {who}", f"قال {who}") for who in ("الولد", "الرجل", "الطبيب")]
    entries = built_from(*rows, ("فال الخير", "فأل الخير"), ("شريت پيجامة", "اشتريت منامة"))
    assert {("ڤال", "قال"), ("پيجامة", "منامة")} <= {entry[:2] for entry in entries}


def test_examples_name_nobody():
    private = "@sami_1 0555 123 456 sami@example.org https://example.org/sami"
    entries = built_from((f"نخلص دروك 20 {private}", f"أدفع الآن 20 {private}"))
    assert {entry.example for entry in entries} == {"نخلص دروك 20 [USER] [NUMBER] [EMAIL] [URL]"}
    assert {entry.example_msa for entry in entries} == {
        "أدفع الآن 20 [USER] [NUMBER] [EMAIL] [URL]"
    }


def test_a_word_is_no_sense_of_itself_unless_that_is_asked_for():
    rows = [(f"دار {word}", f"منزل {word}") for word in ("جدي", "عمي", "خالي")]
    rows += [(f"دار {word}", f"دار {word}") for word in ("النشر", "الكتب")]
    for keep_same, senses in ((False, ["منزل"]), (True, ["منزل", "دار"])):
        entries = built_from(*rows, keep_same=keep_same)
        assert [entry.msa for entry in entries if entry.dialect == "دار"] == senses


def test_forms_stand_together_under_their_lemma():
    rows = [("بيشوف", "يرى"), ("العربية", "السيارة"), ("شفت", "رأيت"), ("بتكتب", "تكتب")]
    pairs = [pair for at, row in enumerate(rows) for pair in sentences(*row, range(at, 8))]
    assert [(e.dialect, e.lemma, e.msa_lemma, e.pos) for e in build_lexicon(pairs)] == [
        ("بيشوف", "شاف", "رأى", "verb"),
        ("شفت", "شاف", "رأى", "verb"),
        ("العربية", "عربية", "سيارة", "noun"),
        ("بتكتب", "كتب", "كتب", "verb"),
    ]
    assert build(pairs=pairs)["العربية", "egy"][0].gloss == "car"
