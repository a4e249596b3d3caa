import pandas as pd
import pytest

from dial2msa import InputError, Translator, benchmark, train

BARE = {"shipped_sentences": False, "shipped_lexicon": False, "jobs": 1}
# زغلف is made up, and means another thing in each dialect.
PAIRS = [
    (f"{who} زغلف", f"{who} {verb}", variety)
    for variety, verb in (("egy", "سافر"), ("mgr", "ضحك"))
    for who in ("الطالب", "المعلم", "الطبيب", "الوزير", "الكاتب", "التاجر", "اللاعب", "الولد")
]


@pytest.fixture(scope="module")
def mine():
    return train(PAIRS, **BARE)


def test_a_data_frame_trains_the_model_that_its_file_does(tmp_path):
    frame = pd.DataFrame(PAIRS, columns=["dialect", "msa", "variety"])
    frame.to_csv(tmp_path / "pairs.csv", index=False)
    lines = [source for source, *_ in PAIRS]
    one, other = (train(each, **BARE) for each in (frame, tmp_path / "pairs.csv"))
    assert one.explain(lines, nbest=2) == other.explain(lines, nbest=2)


def test_a_translator_is_a_base_whether_saved_or_not(mine, tmp_path):
    saved = train({"طنبش": "نام"}, tmp_path / "model", base=mine, lexicon={"كركب": "رتب"}, jobs=1)
    last = train({"شنكل": "ركض"}, base=saved, dev=PAIRS[:2], jobs=1)
    assert last.translate(["طنبش", "شنكل", "كركب"]) == ["نام", "ركض", "رتب"]
    assert "زغلف" not in last.translate("الولد زغلف")


def test_each_text_may_have_its_own_dialect(starter):
    translator = Translator.load(starter, [("زغلف", "سافر", "egy"), ("زغلف", "ضحك", "mgr")])
    texts, dialects = ["زغلف"] * 4, ["mgr", "egy", None, "Morocco"]
    alone = [translator.translate(texts[0], dialect) for dialect in dialects]
    assert (alone[0], alone[1], alone[3]) == ("ضحك", "سافر", "ضحك")
    assert translator.translate(texts, pd.Series(dialects)) == alone
    assert list(translator.stream(iter(texts), iter(dialects))) == alone
    assert [each.msa for each in translator.explain(texts, dialects)] == alone


def test_a_memory_in_a_dict(starter):
    assert Translator.load(starter, memory={"شو بدك": "ما مرادك"}).translate("شو بدك") == "ما مرادك"


def test_a_rejected_sense_is_not_forced_by_any_lexicon(starter):
    words = {"زغلف": "سافر"}
    verdicts = [{"dialect": "زغلف", "msa": "سافر", "status": "Rejected"}]
    assert Translator.load(starter, [words]).translate("زغلف") == "سافر"
    assert Translator.load(starter, [verdicts, words]).translate("زغلف") == "زغلف"


def test_benchmark_takes_translators_and_lines(mine):
    perfect = {code: [msa for _, msa, own in PAIRS if own == code] for code in ("egy", "mgr")}
    systems = benchmark(PAIRS, mine, {"perfect": perfect}, jobs=1).to_json()["systems"]
    chrf = {name: sets["mean"]["chrf"] for name, sets in systems.items()}
    assert chrf["copy"] < chrf["model"] <= chrf["perfect"] == 100


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda model: model.translate(["شو"], ["lev", "egy"]), "1 texts but 2 dialects"),
        (lambda model: list(model.stream(["شو"], ["lev", "egy"])), "more dialects than texts"),
        (lambda model: model.translate(["شو"], [1]), "each dialect must be"),
        (lambda model: model.translate("شو", 1), "dialect must be"),
        (lambda model: model.translate(pd.DataFrame({"text": ["شو"]})), "one column"),
        (lambda model: model.translate("شو", jobs="2"), "jobs must be"),
        (lambda model: model.explain(["شو"], nbest="2"), "nbest must be"),
        (lambda model: Translator.load(3), "must be a path"),
        (lambda model: train(model), "not Translator"),
        (lambda model: train(PAIRS, 3), "output must be a path"),
        (lambda model: train(PAIRS, base=3), "base must be a path"),
        (lambda model: train(PAIRS, mono=[3]), "mono must be a path"),
        (lambda model: train(PAIRS, ordre=3), "unknown setting 'ordre'"),
        (lambda model: benchmark(PAIRS, [3]), "must be a path"),
        (lambda model: benchmark(PAIRS[:2], (), [["نص"]]), "has 1 lines, not 2"),
        (lambda model: benchmark([], model), "nothing to test on"),
    ],
)
def test_wrong_values_get_an_input_error(mine, call, message):
    with pytest.raises(InputError, match=message):
        call(mine)
