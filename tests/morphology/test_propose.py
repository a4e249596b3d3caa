"""Each construction, on a small lexicon of its own so that the shipped one may change."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dial2msa.arrays.vocabulary import Vocabulary, to_letters
from dial2msa.io.storage import freeze
from dial2msa.morphology.features import ALL_GROUPS, GROUP_BITS, MARKS
from dial2msa.morphology.inflect import inflect, msa_words
from dial2msa.morphology.lemmas import Lemma
from dial2msa.morphology.propose import MAX_PROPOSALS, describe_rule, propose, rule_count
from dial2msa.morphology.tables import compile_morphology
from dial2msa.text.normalize import normalize

LEMMAS = [
    ("راح/يروح", "ذهب/يذهب", "verb"),
    ("شاف/يشوف", "رأى/يرى", "verb"),
    ("جاب/يجيب", "أحضر/يحضر", "verb"),
    ("هدر/يهدر", "تكلم/يتكلم", "verb"),
    ("دور/يدور", "بحث/يبحث عن", "verb"),
    ("استنى/يستنى", "انتظر/ينتظر", "verb"),
    ("عايز", "أراد/يريد", "participle"),
    ("بد", "أراد/يريد", "pseudoverb"),
    ("شي", "شيء/أشياء", "noun"),
    ("عربية", "سيارة", "noun"),
    ("زعلان", "غاضب", "adj"),
]
MSA_WORDS = "يرسم أرسم ترسمون يرسمون سيرسم البيت رأيتني رأيته رأيتها أحضرتها سيارتي سيارته ينتظرونك"
MSA_WORDS += " سيذهب سأذهب سنذهب سيذهبون سيتكلم عنه عندي الحديقة أراها مصر بهذه بهذا"


class Proposer:
    def __init__(self):
        forms = inflect(Lemma(*lemma, "", ALL_GROUPS, 0) for lemma in LEMMAS)
        self.words = list(dict.fromkeys(map(normalize, [*msa_words(forms), *MSA_WORDS.split()])))
        self.morphology = compile_morphology(forms)
        self.known = freeze(Vocabulary.from_words(self.words))
        self.zipf = freeze(np.full(len(self.words), 4, np.float32))

    def __call__(self, *words):
        return propose(
            self.morphology, self.known, self.zipf, to_letters(list(map(normalize, words)))
        )

    def ranked(self, phrase, group):
        """The options that suit the group and the neighbours, for the word in brackets."""
        at = next((at for at, word in enumerate(phrase.split()) if word[0] == "["), 0)
        proposals, all_marks = self(*(word.strip("[]") for word in phrase.split()))
        found = proposals.values
        before, _, after = [0, *all_marks, MARKS["not_imperfect"] | MARKS["nominal"]][at : at + 3]
        fitting = np.flatnonzero(
            (proposals.owners() == at) & (found.groups & GROUP_BITS[group] != 0)
        )
        costs = found.cost.copy()
        for wanted, marks in ((found.wants_before, before), (found.wants_after, after)):
            costs += np.where(wanted & marks, -0.5, wanted != 0)
        fitting = sorted(fitting, key=costs.__getitem__)
        return [" ".join(self.words[word] for word in found.targets.row(row)) for row in fitting]


@pytest.fixture(scope="module")
def proposer():
    return Proposer()


@pytest.mark.parametrize(
    ("group", "phrase", "msa"),
    [
        # The present.
        ("egy", "بيروح", "يذهب"),
        ("egy", "بشوف", "أرى"),
        ("lev", "منروح", "نذهب"),
        ("lev", "عمبيروح", "يذهب"),
        ("lev", "[عم] يروح", ""),
        ("mgr", "كيهدر", "يتكلم"),
        ("irq", "ديروح", "يذهب"),
        # The future.
        ("egy", "هيروح", "سيذهب"),
        ("egy", "هروح", "سأذهب"),
        ("lev", "حنروح", "سنذهب"),
        ("glf", "بيروحون", "سيذهبون"),
        ("glf", "ابروح", "سأذهب"),
        ("lev", "[رح] يروح", "سوف"),
        ("mgr", "[غادي] يهدر", "سوف"),
        ("mgr", "غيهدر", "سيتكلم"),
        # Negation, by tense.
        ("egy", "مبيروحش", "لا يذهب"),
        ("egy", "ماراحش", "لم يذهب"),
        ("egy", "ماشافوش", "لم يروا"),
        ("egy", "ماحيروحش", "لن يذهب"),
        ("egy", "متروحيش", "لا تذهبي"),
        ("egy", "معنديش", "ليس عندي"),
        ("mgr", "ماكيهدرش", "لا يتكلم"),
        ("egy", "[مش] هيروح", "لن"),
        ("egy", "[مش] زعلان", "ليس"),
        ("lev", "[ما] بيروح", "لا"),
        ("glf", "ماشوفها", "لا أراها"),
        ("mgr", "تهدرشي", "هل تتكلم"),
        # Object and dative suffixes.
        ("egy", "قلتله", "قلت له"),
        ("egy", "شفتها", "رأيتها"),
        ("egy", "جبتهالك", "أحضرتها لك"),
        ("egy", "بيستنوك", "ينتظرونك"),
        ("egy", "بيدوره", "يبحث عنه"),
        ("egy", "ماقلتليش", "لم تقل لي"),
        ("lev", "عربيتو", "سيارته"),
        # Maghrebi persons, and the plural.
        ("mgr", "نهدر", "أتكلم"),
        ("mgr", "نهدرو", "نتكلم"),
        ("mgr", "انهدرو", "نتكلم"),
        ("lev", "يروحو", "يذهبون"),
        ("lev", "راحو", "ذهبوا"),
        ("egy", "شوفتها", "رأيتها"),
        # Participles and pseudoverbs.
        ("egy", "انا [عايز] اروح", "أريد أن"),
        ("egy", "هو [عايز] عربية", "يريد"),
        ("egy", "[عايز] تروح", "تريد أن"),
        ("egy", "هما [عايزين] عربية", "يريدون"),
        ("lev", "[بدي] اروح", "أريد أن"),
        ("lev", "بدها", "تريد"),
        # Fused words.
        ("lev", "عالبيت", "على البيت"),
        ("lev", "هالشي", "هذا الشيء"),
        ("lev", "هالعربية", "هذه السيارة"),
        ("lev", "بهالحديقة", "بهذه الحديقة"),
        ("mgr", "فالبيت", "في البيت"),
        ("egy", "فمصر", "في مصر"),
        # A stem that no lexicon has, vouched for by the word list.
        ("egy", "بيرسموا", "يرسمون"),
        ("egy", "هيرسم", "سيرسم"),
    ],
)
def test_the_cheapest_fitting_option_is_the_msa(proposer, group, phrase, msa):
    assert proposer.ranked(phrase, group)[0] == normalize(msa)


def test_both_cases_of_a_plural_and_the_accusative_are_offered(proposer):
    assert proposer.ranked("زعلانين", "egy")[:2] == ["غاضبين", "غاضبون"]
    assert proposer.ranked("زعلان", "egy")[:2] == ["غاضب", "غاضبا"]


def test_a_subject_is_not_its_own_object(proposer):
    assert "لم تقل لي" in proposer.ranked("ماقلتليش", "egy")
    assert "لم اقل لي" not in proposer.ranked("ماقلتليش", "egy")


def test_a_stem_that_nothing_attests_has_no_options(proposer):
    assert not proposer("بيقرطسوا").proposals.lengths().any()


def test_the_reason_names_each_part(proposer):
    reason = describe_rule(proposer.morphology, proposer("بيستنوك").proposals.values.rule[0])
    assert reason == "b- present, 3rd plural, object suffix"


@given(st.lists(st.text("ابتشلمنهويرحx😀", max_size=30), max_size=5))
def test_any_words_give_sorted_distinct_options(proposer, words):
    proposals, marks = proposer(*words)
    found = proposals.values
    assert len(marks) == proposals.row_count() == len(words)
    assert (found.rule < rule_count(proposer.morphology)).all()
    for word in range(len(words)):
        rows = np.flatnonzero(proposals.owners() == word)
        assert len({tuple(found.targets.row(row)) for row in rows}) == len(rows) <= MAX_PROPOSALS
        assert (np.diff(found.cost[rows]) >= 0).all()
