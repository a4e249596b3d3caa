"""Each word is taken for MSA or dialect in its context, and right text stays."""

from itertools import product

import numpy as np
import pytest

from dial2msa.arrays.network import outputs
from dial2msa.decode.edits import NEW_TEXT, SWITCH_CHANCES, surround
from dial2msa.decode.features.changes import CHANGE_FEATURES
from dial2msa.decode.labels import CAREFUL, MARKED, Labels
from dial2msa.decode.switching import WordFeatures
from dial2msa.training.edits import fit_network

NEWS = "أعلنت الوزارة أن نسبة البطالة تراجعت خلال العام الماضي بفضل المشاريع التي أطلقتها"


@pytest.mark.parametrize("seed", range(5))
def test_the_odds_in_context_are_those_of_all_paths(seed):
    random = np.random.default_rng(seed)
    words, breaks = random.normal(0, 4, (7, len(WordFeatures._fields))), random.integers(4, size=7)
    breaks[[0, 4]] = NEW_TEXT
    own, switches = WordFeatures(*words.T).msa_odds, SWITCH_CHANCES[breaks]
    paths = np.array(list(product((0, 1), repeat=7)))
    steps = np.where(np.diff(paths, prepend=0), switches, 1 - switches)
    chances = np.exp(paths @ own) * steps.prod(axis=1)
    expected = np.log(chances @ paths / (chances @ (1 - paths)))
    assert surround(words, breaks).msa_odds() == pytest.approx(expected, abs=1e-4)


def test_a_text_is_seen_alike_in_any_batch():
    random = np.random.default_rng(0)
    words, breaks = random.normal(0, 4, (9, len(WordFeatures._fields))), random.integers(4, size=9)
    breaks[[0, 3, 7]] = NEW_TEXT
    alone = surround(words[3:7], breaks[3:7]).features
    assert np.array_equal(surround(words, breaks).features[:, 3:7], alone)


def test_the_network_learns_what_no_single_feature_tells():
    random = np.random.default_rng(0)
    examples = random.normal(5, 2, (2000, 2)).astype(np.float32)
    labels = (examples[:, 0] > 5) != (examples[:, 1] > 5)
    odds = outputs(fit_network(examples, labels, random), examples.T)
    assert np.mean((odds > 0) == labels) > 0.95


@pytest.mark.parametrize(
    ("name", "expected"),
    {
        "edit_surprisal": [np.log(2), 20, 0],
        "edit_certainty": [0, 0, 6],
        "msa_chance": [0.5, 1, 0],
        "marked_spelling": [1, 1, 0],
        "marked_by_careless_writer": [0, 1, 0],
        "marked_by_careful_writer": [1, 0, 0],
    }.items(),
)
def test_change_feature(name, expected):
    spelling, nothing = (
        np.array([MARKED | CAREFUL, MARKED, CAREFUL]),
        np.zeros(3),
    )
    labels = Labels(
        nothing, nothing, np.array([0, -20, 20]), np.array([0, 20, -20]), spelling, nothing
    )
    assert CHANGE_FEATURES[name].measure(labels) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("dialect", ["مش عارف اعمل ايه", "شو بدك تعمل هلق", "واش كاين شي جديد"])
@pytest.mark.parametrize("join", ["{} {}", "{}. {}", "{1} {0}"])
def test_msa_stays_beside_dialect_which_is_translated(translator, dialect, join):
    translated = translator.translate(join.format(dialect, NEWS))
    assert NEWS in translated and dialect.split()[0] not in translated.split()


@pytest.mark.parametrize(
    ("line", "slip"),
    [
        ("القرار جيد لكن التوقيت مش مناسب والناس تحتاج الى وقت اطول", "مش"),
        ("الوزاره تتحدث عن حلول كثيره والحلول هذي لم تصل الى المواطن", "هذي"),
        ("الخطه الدفاعيه ماتنجح امام فريق يملك افضل هجوم في الدوري", "ماتنجح"),
        ("اين الرقابه رفعتوا الاسعار والمواطن لا يجد ثمن الدواء", "رفعتوا"),
    ],
)
def test_a_comment_that_slips_into_dialect_for_a_word_is_mended(translator, line, slip):
    assert slip not in translator.translate(line).split()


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


def test_one_pair_cannot_turn_a_stray_prefix_into_a_word(train_bare, tmp_path):
    model = train_bare(tmp_path, more=[("وين ب", "أين بسيارة")])
    assert "بسيارة" not in model.translate("ليش ب هلق", "lev")


def test_a_message_of_a_word_or_two_is_translated(translator):
    assert translator.translate(["فين", "وين الطلب", "ليش"]) == ["أين", "أين الطلب", "لماذا"]
