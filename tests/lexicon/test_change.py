import pytest

from dial2msa.lexicon.change import kind_of_change, with_change
from dial2msa.lexicon.entries import Entry
from dial2msa.lexicon.patterns import find_patterns, rewrites


@pytest.mark.parametrize(
    ("dialect", "msa", "kind"),
    [
        # The four examples of Maamouri et al. (2006), section 7.2.
        ("طاولت", "طاولة", "orthographic"),
        ("غنيا", "أغنياء", "word form"),
        ("بشرب", "أشرب", "morphological"),
        ("كمان", "أيضا", "translation"),
        ("مدرسه", "مدرسة", "orthographic"),
        ("كتبو", "كتبوا", "orthographic"),
        ("يارب", "يا رب", "orthographic"),
        ("كتير", "كثير", "word form"),
        ("مبيكتبش", "لا يكتب", "morphological"),
        ("عربية", "سيارة", "translation"),
        ("كِتَاب", "كتاب", "none"),
    ],
)
def test_kind_of_change(dialect, msa, kind):
    assert kind_of_change(dialect, msa) == kind


def test_a_verb_cited_in_one_tense_is_compared_in_that_tense():
    assert with_change(Entry("كتب/يكتب", "يكتب", pos="verb")).change == "none"
    assert with_change(Entry("كتير", "كثير", change="own")).change == "own"


@pytest.mark.parametrize(
    ("dialect", "msa", "expected"),
    [
        ("هيكتبو", "سيكتبون", [("prefix", "ه", "س"), ("suffix", "", "ن")]),
        ("تاني", "ثاني", [("letters", "ت", "ث")]),
        ("راجل", "رجل", [("letters", "ا", "")]),
        ("مبيكتبش", "لا يكتب", [("circumfix", "مب…ش", "لا …")]),
        ("شاف", "نظر", []),
    ],
)
def test_rewrites(dialect, msa, expected):
    assert rewrites(dialect, msa) == expected


def test_patterns_are_ranked_by_words_within_each_variety():
    entries = [
        Entry("تلج", "ثلج", "egy", count=90),
        Entry("بيكتب", "يكتب", "egy", count=2),
        Entry("بيلعب", "يلعب", "egy", count=5),
        Entry("بيلعب", "سيلعب", "egy", count=1),
        Entry("كيكتب", "يكتب", "mgr"),
    ]
    egy, mgr = find_patterns(entries, top=1)
    assert egy == ("egy", ("prefix", "ب", ""), 2, 7, [("بيلعب", "يلعب"), ("بيكتب", "يكتب")])
    assert mgr[:3] == ("mgr", ("prefix", "ك", ""), 1)
