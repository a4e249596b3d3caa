import numpy as np

from dial2msa.grammar import tags as t
from dial2msa.grammar.cases import features, is_counted
from dial2msa.grammar.learning import examples, learn, shipped_msa, stripped


def test_only_case_endings_are_stripped():
    words = ["كتابا", "شيئا", "المعلمون", "جدا", "روسيا", "قانون", "يكتبون", "دنيا"]
    assert stripped(words[:3]) == ["كتاب", "شيء", "المعلمين"]
    assert stripped(words[3:]) == words[3:]


def test_the_classifier_halves_the_errors_of_the_rules_on_unseen_sentences():
    sentences = shipped_msa()
    weights = learn(sentences[1::2]).weights
    words, at, is_written = examples(sentences[::10])
    marks = np.where(is_counted(words[at]), t.NOMINATIVE, t.ACCUSATIVE)
    by_rules = words["form"][at] & t.CASE == marks
    learned = weights[features(words, at)].sum(axis=1) > 0
    assert is_written.sum() > 300
    assert 2 * (learned != is_written).sum() < (by_rules != is_written).sum()
