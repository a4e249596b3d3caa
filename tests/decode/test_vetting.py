"""Readings that the MSA lexicon, or the word before, rules out."""

import pytest

from dial2msa.arrays.vocabulary import to_letters
from dial2msa.decode.analyses import word_reader
from dial2msa.text.normalize import normalize


@pytest.fixture(scope="module")
def best(translator):
    words = translator.model.tables.words
    read = word_reader(translator.model.tables.morphology, words)

    def run(word):
        targets = read(to_letters([normalize(word)])).proposals.values.targets
        return " ".join(words.vocabulary.words(targets.row(0)))

    return run


@pytest.mark.parametrize(
    ("word", "msa"),
    [
        ("بيستعملهم", "يستعملهم"),  # The ل is the stem's.
        ("بيقولها", "يقول لها"),
        ("بتدفع", "تدفع"),  # Not "I am paid".
        ("بنلعب", "نلعب"),
        ("ماقول", "لا أقول"),
    ],
)
def test_the_cheapest_reading_keeps_the_persons(best, word, msa):
    assert best(word) == normalize(msa)


def test_a_perfect_becomes_a_jussive_only_after_its_negation(translator):
    alone, negated = translator.explain(["هما جربو الاكل ده", "هما ما جربو الاكل ده"], nbest=5)
    assert not any("يجرب" in each.msa for each in alone.nbest)
    assert "لم يجربوا" in negated.msa


def test_ma_joined_to_its_verb_does_not_negate_after_kull(translator):
    assert "لم" not in translator.translate("كل مارحت لهم القى زحمه").split()
