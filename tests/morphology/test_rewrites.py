import numpy as np
import pytest

from dial2msa.arrays.vocabulary import Vocabulary, to_letters
from dial2msa.io.storage import freeze
from dial2msa.morphology.generate import WordList
from dial2msa.morphology.rewrites import count_rewrites, find_examples
from dial2msa.morphology.rewriting import describe_rewrite, rewrite

VERBS = ["كتب", "لعب", "شرب", "درس", "فتح", "سمع"]
PAIRS = [
    *((f"بي{verb}", f"ي{verb}") for verb in VERBS),
    *((f"{verb}و", f"{verb}وا") for verb in VERBS),
    *((f"عال{noun}", f"علي ال{noun}") for noun in ("باب", "سطح", "مكتب", "رف")),
    *[("كتير", "كثير"), ("اكتر", "اكثر"), ("متل", "مثل"), ("متال", "مثال")],
    ("زغير", "صغير"),
]
MSA = Vocabulary.from_words(["يرسم", "رسموا", "يرسموا", "علي", "الجدار", "تمثيل", "صغار"])


def rewritten(words, pairs=PAIRS, is_used=None):
    examples = find_examples(*(to_letters([pair[side] for pair in pairs]) for side in (0, 1)))
    rules = count_rewrites(examples, np.ones(len(pairs), bool) if is_used is None else is_used)
    known = freeze(WordList(MSA.lookup, np.full(MSA.word_count() + 1, 4, np.float32)))
    found = rewrite(rules, known, to_letters(words))
    return {
        (words[word], " ".join(MSA.words(found.values.targets.row(row)))): describe_rewrite(
            rules, used
        )
        for row, (word, used) in enumerate(zip(found.owners(), found.values.rules, strict=True))
    }


@pytest.mark.parametrize(
    ("word", "msa", "places"),
    [
        ("بيرسم", "يرسم", ["prefix"]),
        ("رسمو", "رسموا", ["suffix"]),
        ("بيرسمو", "يرسموا", ["prefix", "suffix"]),
        ("عالجدار", "علي الجدار", ["prefix"]),
        ("تمتيل", "تمثيل", ["letters"]),
    ],
)
def test_a_change_carries_over_to_a_new_word(word, msa, places):
    reason = rewritten([word])[word, msa]
    assert [edit.split()[0] for edit in reason.split(", ")] == places


def test_a_result_must_be_a_known_word():
    assert rewritten(["بيركض", "", "ب", "بي" * 500]) == {}


def test_one_example_makes_no_rule():
    assert rewritten(["زغار"]) == {}


def test_pairs_that_are_held_out_teach_nothing():
    is_used = np.array([not dialect.startswith("بي") for dialect, _ in PAIRS])
    assert list(rewritten(["بيرسم", "رسمو"], is_used=is_used)) == [("رسمو", "رسموا")]


@pytest.mark.parametrize("pairs", [[], [("شو", "ماذا")], [("بيت", "بيت")]])
def test_pairs_that_show_no_change_give_no_rules(pairs):
    assert rewritten(["بيرسم"], pairs) == {}


def test_only_the_commonest_few_results_are_kept_and_each_once():
    endings = "ابتثجح"
    pairs = [(f"{verb}و", verb + ending) for verb in VERBS for ending in endings]
    examples = find_examples(*(to_letters([pair[side] for pair in pairs * 3]) for side in (0, 1)))
    rules = count_rewrites(examples, np.ones(3 * len(pairs), bool))
    known = Vocabulary.from_words([f"سبب{ending}" for ending in endings])
    words = freeze(WordList(known.lookup, np.arange(len(endings), dtype=np.float32)))
    found = rewrite(rules, words, to_letters(["سببو", "سببو"]))
    assert found.owners().tolist() == [0] * 5 + [1] * 5
    assert found.values.targets.to_rows() == [[5], [4], [3], [2], [1]] * 2
