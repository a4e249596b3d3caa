"""Each word is taken for MSA or dialect in its context, and right text stays."""

from itertools import product

import numpy as np
import pytest

from dial2msa.decode.features.changes import CHANGE_FEATURES
from dial2msa.decode.labels import CAREFUL, MARKED, NOT_MSA, Labels
from dial2msa.decode.switching import SWITCH_CHANCES, odds_in_context

NEWS = "أعلنت الوزارة أن نسبة البطالة تراجعت خلال العام الماضي بفضل المشاريع التي أطلقتها"


@pytest.mark.parametrize("seed", range(5))
def test_the_odds_in_context_are_those_of_all_paths(seed):
    random, firsts = np.random.default_rng(seed), [0, 4]
    own, breaks = random.normal(0, 4, 7), random.integers(len(SWITCH_CHANCES), size=7)
    switches = np.where(np.isin(np.arange(7), firsts), 0.5, SWITCH_CHANCES[breaks])
    paths = np.array(list(product((0, 1), repeat=7)))
    steps = np.where(np.diff(paths, prepend=0), switches, 1 - switches)
    chances = np.exp(paths @ own) * steps.prod(axis=1)
    expected = np.log(chances @ paths / (chances @ (1 - paths)))
    assert odds_in_context(own, breaks, np.array(firsts)) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("name", "expected"),
    {
        "dialect_surprisal": [np.log(2), 20, 0],
        "msa_chance": [0.5, 1, 0],
        "own_msa_odds": [2, -1, -1],
        "sure_dialect_in_msa": [0, 2, 0],
        "no_msa_word_in_msa": [0, 3, 0],
        "marked_spelling": [1, 1, 0],
        "marked_by_careless_writer": [0, 1, 0],
        "marked_by_careful_writer": [1, 0, 0],
    }.items(),
)
def test_change_feature(name, expected):
    spelling, nothing = (
        np.array([MARKED | CAREFUL, MARKED | NOT_MSA, CAREFUL | NOT_MSA]),
        np.zeros(3),
    )
    labels = Labels(
        nothing, nothing, np.array([2, -5, -9]), np.array([0, 20, -20]), spelling, nothing
    )
    assert CHANGE_FEATURES[name].measure(labels) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("dialect", ["مش عارف اعمل ايه", "شو بدك تعمل هلق", "واش كاين شي جديد"])
@pytest.mark.parametrize("join", ["{} {}", "{}. {}", "{1} {0}"])
def test_msa_stays_beside_dialect_which_is_translated(translator, dialect, join):
    translated = translator.translate(join.format(dialect, NEWS))
    assert NEWS in translated and dialect.split()[0] not in translated.split()


def test_one_dialect_word_in_msa_is_translated_alone(translator):
    assert translator.translate(f"{NEWS} دلوقتي") == f"{NEWS} الآن"


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("رجعت إلى البيت وما لقيت حدا", "إلى البيت"),
        ("الوضع مش حلو. عادةً ما يتم الدفع نقدا", "ما يتم الدفع نقدا"),
        ("ما بعرف ليش، بس نصف السكان سوري", "سوري"),
        ("أبي مريض وما اقدر اجي", "أبي مريض"),
        ("ضاعت بطاقتي مبارح وما بعرف شو اعمل", "بطاقتي"),
        ("توم مات.", "توم مات."),
        ("وصل الرسام الإيطالي ماركو دي بينيتو إلى العاصمة صباح اليوم", " دي "),
    ],
)
def test_what_was_right_stays(translator, line, kept):
    assert kept in translator.translate(line)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("هذا من أجمل الكتب الي قرأتها", "التي قرأتها"),
        ("ذهبت الى المكتبة لأستعير كتابا", "إلى المكتبة"),
    ],
)
def test_the_next_word_tells_a_relative_from_a_preposition(translator, line, expected):
    assert expected in translator.translate(line)


def test_msa_keeps_its_marks_beside_dialect(translator):
    assert translator.translate(f"مش عارف. {NEWS} أخيراً").endswith("أخيراً")


def test_no_loose_pair_can_teach_a_negation(train_bare, tmp_path):
    model = train_bare(
        tmp_path,
        more=[(f"سافر {word}", f"لم يسافر {word}") for word in ["أحمد", "خالد", "سعيد", "عمر"]],
    )
    assert "لم" not in model.translate("شو سافر هلق", "lev").split()


def test_the_grammar_pass_leaves_the_numerals_of_msa(translator):
    line = "وقد تأسست هذه المدينة في أواخر القرن الخامس عشر على يد تجار جاؤوا من الشمال"
    assert translator.translate(line) == line
