import json
from itertools import product
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dial2msa.diacritize.candidates import Vowellings
from dial2msa.diacritize.diacritizer import Diacritizer
from dial2msa.diacritize.scores import error_rates, strip_marks
from dial2msa.diacritize.train import train
from dial2msa.diacritize.views import VIEWS
from dial2msa.io.errors import InputError
from dial2msa.lm.automaton import join_automata

ROOTS = ["".join(root) for root in product("حخ", "دذرز", "صضطع")]


def doer(root):
    return "ال\u0652{}\u064eا{}\u0650{}".format(*root)


def sentences(roots):
    """A toy language whose case endings depend on the words before."""
    for first, second in product(roots, repeat=2):
        yield f"رَأَى {doer(first)}\u064f {doer(second)}\u064e ."
        yield f"مَرَّ {doer(first)}\u064f عَلَى {doer(second)}\u0650 ."
    yield from ["كَتَبَ الْوَلَدُ", "هَذِهِ كُتُبٌ"] * 10


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    path = tmp_path_factory.mktemp("vowels") / "text.txt"
    path.write_text("\n".join([*sentences(ROOTS[:20]), *["كتب الولد"] * 99]), "utf-8")
    return path


@pytest.fixture(scope="module")
def model(text):
    return train([text], jobs=1)


def test_context_chooses_among_seen_forms(model):
    lines = ["كَتَبَ الْوَلَدُ", "", "هَذِهِ كُتُبٌ"]
    assert model.apply(map(strip_marks, lines)) == lines


def test_unseen_words_get_their_pattern_and_case(model):
    lines = list(sentences(ROOTS[-3:]))
    assert error_rates(model.apply(map(strip_marks, lines)), lines).der == 0


def test_it_is_tuned_on_held_out_lines(model):
    assert model.description["training"]["held_out_lines"] == 205
    assert model.description["training"]["held_out_der"] < 1


def test_typed_marks_stay_and_steer(model):
    assert model.apply(["كُتب", "كَتب", "مرّ", "مرُ"]) == ["كُتُبٌ", "كَتَبَ", "مَر\u0651\u064e", "مَرُ"]


def test_what_is_not_a_word_comes_through_as_typed(model):
    other = "https://example.org/كتب @user_1 #يوم_حلو ﷺ ٢٠٢٤ <s> 👨‍👩‍👧"
    lines = [other, f"كتـــب\u200f الولد {other}"]
    assert model.apply(lines) == [other, f"كَتَـــبَ\u200f الْوَلَدُ {other}"]


@settings(max_examples=60)
@given(st.text("كتبالوگﻻﷲآـ\u064e\u064f\u0651\u0652\u0654\u0670\u200f\ufe71 .a1#\n\0", max_size=30))
def test_only_marks_are_added(model, line):
    (written,) = model.apply([line])
    assert strip_marks(written) == strip_marks(line)
    rest = iter(written)
    assert all(character in rest for character in line)


def test_a_very_long_word_or_line_stays_one_line(model):
    assert model.apply([]) == []
    lines = ["كتب" * 5000, "كتب الولد " * 10_000]
    assert list(map(strip_marks, model.apply(lines))) == lines


def test_a_position_is_not_confused_with_a_sign_of_the_same_number(model):
    line = "، ب " * 441 + ". ب " * 20  # Token 880 is unit 896, and token 896 is unit 880.
    assert strip_marks(model.apply([line])[0]) == line


def test_results_do_not_depend_on_jobs_or_a_reload(model, text, tmp_path):
    model.save(tmp_path / "one")
    train([text], jobs=2).save(tmp_path / "two")
    one, two = ((tmp_path / name / "manifest.json").read_text() for name in ("one", "two"))
    assert one == two
    lines = list(map(strip_marks, sentences(ROOTS))) * 2
    assert Diacritizer.load(tmp_path / "two").apply(lines, jobs=2) == model.apply(lines, jobs=1)


def test_one_line_is_enough_and_the_first_text_sets_the_conventions(tmp_path):
    (tmp_path / "a").write_text("قَالَ", "utf-8")
    (tmp_path / "b").write_text("قالَ", "utf-8")
    for first, second in ("ab", "ba"):
        model = train([tmp_path / first, tmp_path / second])
        assert model.apply(["قال"]) == [(tmp_path / first).read_text("utf-8")]


@pytest.mark.parametrize("content", ["", "كتب الولد\nabc"])
def test_text_without_marks_is_refused(tmp_path, content):
    (tmp_path / "bare.txt").write_text(content, "utf-8")
    with pytest.raises(InputError, match=r"bare\.txt: has no vowelled"):
        train([tmp_path / "bare.txt"])


def test_the_commands_train_apply_and_evaluate(cli, text, tmp_path):
    folder, reference = tmp_path / "model", tmp_path / "reference.txt"
    assert "skipped 99 lines" in cli("diacritize", "train", text, "-o", folder).stderr
    run = cli("diacritize", "apply", "-m", folder, stdin="كتب الولد\r\n\r\nx")
    assert run.stdout == "كَتَبَ الْوَلَدُ\n\nx\n"
    reference.write_text("كَتَبَ الْوَلَدَ", "utf-8")
    run = cli("diacritize", "evaluate", reference, "-m", folder, "--json")
    assert json.loads(run.stdout)["der"] == 100 / 8


def test_a_single_text_gives_one_model_that_serves_as_two(model):
    arrays, lines = model.arrays, list(map(strip_marks, sentences(ROOTS[-4:])))
    assert len(arrays.words.automaton.starts) == 1
    views = {name: getattr(arrays, name) for name in VIEWS}
    twice = {
        name: own._replace(automaton=join_automata(own.automaton, own.automaton))
        for name, own in views.items()
    }
    with patch.object(Vowellings, "text_count", return_value=2):
        expected = Diacritizer(arrays._replace(**twice), model.description).apply(lines)
    assert model.apply(lines) == expected


def test_a_stream_answers_before_it_waits(model):
    def batches():
        yield from (["كتب الولد"], [])
        raise AssertionError("read past the pause")

    assert next(model.stream(batches(), jobs=2)) == ["كَتَبَ الْوَلَدُ"]
