"""Each dense feature, on candidates of a model whose counts can be worked out by hand."""

from math import exp, log, log1p

import numpy as np
import pytest

from dial2msa.decode.analyses import WordAnalyzer
from dial2msa.decode.candidates import find_candidates
from dial2msa.decode.features.dense import FEATURES, measure
from dial2msa.decode.source import read_source
from dial2msa.decode.spans import DistinctPhrases, read_phrases
from dial2msa.text.normalize import fold
from dial2msa.text.varieties import GROUPS

LEXICON = """dialect,msa,pos,variety
شاف/يشوف,رأى/يرى,verb,lev
على طول,فورا,phrase,lev
خضرة,خضار,noun,mgr
موتر,سيارة,noun,lev
"""
# شو is ماذا in 16 more pairs, and هلق is الآن in 16.
MORE = [
    *[("شو", "ما")] * 4,
    ("بيروح", "يذهب إلى"),
    ("موترك", "سيارتي"),
    ("بكير", "لن"),
    ("موتر", "لن"),
    ("موتر", "سوف"),
    ("عم بحكي", "بحكي"),
]
COUNT, OTHER = 16, 4 / 2  # Four copies of a sentence weigh as much as two sentences.
SHARE = COUNT / (COUNT + OTHER + 0.5)
SMOOTHED = (COUNT + 0.5 * SHARE) / (COUNT + OTHER + 1)
WHAT, COPIED, SEEN, FIXED = ("شو", "ماذا"), ("شو", "شو"), ("شافوا", "رأوا"), ("على طول", "فورا")
PRESENT, NEGATED, UNKNOWN = ("بيشوف", "يرى"), ("ما شافش", "لم ير"), ("ققغغظ", "ققغغظ")


def above(least):
    return lambda value: value > least


def below(most):
    return lambda value: value < most


EXPECTED = {
    "is_copy": {COPIED: 1, WHAT: 0},
    "copy_despite_reading": {("شافوا", "شافوا"): above(0.3), SEEN: 0, UNKNOWN: 0},
    "is_phrase": {WHAT: 1, SEEN: 0},
    "log_direct_probability": {WHAT: log(SHARE)},
    "log_inverse_probability": {WHAT: log(COUNT / (COUNT + 0.5))},
    "log_phrase_count": {WHAT: log1p(COUNT + OTHER)},
    "unlinked_source_words": {("عم بحكي", "بحكي"): 1, WHAT: 0},
    "unlinked_target_words": {("بيروح", "يذهب إلى"): below(1.01), WHAT: 0},
    "log_pair_count": {WHAT: log1p(COUNT), ("شو", "ما"): log1p(OTHER)},
    "share": {WHAT: SMOOTHED},
    "log_main_count": {WHAT: log1p(COUNT)},
    "main_share": {WHAT: SMOOTHED},
    "log_shipped_count": {WHAT: 0},
    "shipped_share": {WHAT: 0.5 * SHARE},
    "log_group_count": {WHAT: log1p(COUNT), (*WHAT, "egy"): 0},
    "group_share": {WHAT: SMOOTHED, (*WHAT, "egy"): 0.5 * SHARE},
    "is_expression": {FIXED: 1, WHAT: 0},
    "expression_weight": {FIXED: 1},
    "expression_in_group": {FIXED: 1, (*FIXED, "egy"): 0},
    "is_reading": {SEEN: 1, WHAT: 0},
    "reading_chance": {("موتر", "سيارة"): exp(0), WHAT: 0},
    "reading_behind_best": {("موتر", "سيارة"): 0, ("بشوف", "يرى"): above(0)},
    "reading_in_group": {("خضرة", "خضار"): 0, ("خضرة", "خضار", "mgr"): 1},
    "reading_chance_in_group": {("موتر", "سيارة"): 1, ("موتر", "سيارة", "egy"): 0},
    "reading_from_lexicon": {SEEN: 1, ("بيكتب", "يكتب"): 0},
    "reading_without_clitics": {SEEN: 1, PRESENT: 0},
    "reading_needs_context": {("يشوف", "سيرى"): 1, SEEN: 0},
    "reading_joins_ma": {NEGATED: 1, SEEN: 0},
    "source_words": {FIXED: 2, WHAT: 1},
    "source_is_one_word": {FIXED: 0, WHAT: 1},
    "source_least_zipf": {UNKNOWN: 0, FIXED: above(5)},
    "source_least_count": {WHAT: log1p(COUNT + OTHER), SEEN: 0},
    "source_dialect_share": {WHAT: (COUNT + OTHER) / (COUNT + OTHER + 1)},
    "source_best_reading": {("موتر", "موتر"): 1, UNKNOWN: 0},
    "source_in_lexicon": {SEEN: 1, PRESENT: 0},
    "source_is_tagged": {FIXED: 1, UNKNOWN: 0},
    "source_is_common_msa": {("في", "في"): 1, UNKNOWN: 0},
    "is_other_domain": {WHAT: 0, (*WHAT, "lev", 1): 1},
    **{f"is_{code}": {(*WHAT, each): int(each == code) for each in GROUPS} for code in GROUPS},
    "target_words": {NEGATED: 2, FIXED: 1},
    "target_is_empty": {("عم", ""): 1, WHAT: 0},
    "target_rarity": {UNKNOWN: 8, WHAT: below(3)},
    "target_least_zipf": {UNKNOWN: 0, WHAT: above(5)},
    "target_least_count": {WHAT: log1p(COUNT), SEEN: 0},
    "target_listed_as_dialect": {("شافوا", "شافوا"): 1, SEEN: 0},
    "target_listed_as_msa": {SEEN: 1, UNKNOWN: 0},
    "target_is_tagged": {SEEN: 1, UNKNOWN: 0},
    "leftover_dialect": {COPIED: (COUNT + OTHER) / (COUNT + OTHER + 1), WHAT: 0},
    "direct_lexical_weight": {WHAT: log(SHARE), SEEN: log(1e-3)},
    "least_explained_target_word": {WHAT: log(COUNT / (COUNT + 0.5))},
    "inverse_lexical_weight": {WHAT: log(COUNT / (COUNT + 0.5))},
    "least_explained_source_word": {WHAT: log(SHARE)},
    "lost_negation": {("لم", "لم"): 0, ("مش", "مش"): above(0.5), NEGATED: 0},
    "added_negation": {("بكير", "لن"): 1 / 3, NEGATED: 0},
    "lost_marker": {("موترك", "سيارتي"): 1, ("موترك", "سيارتك"): 0},
    "added_marker": {("موتر", "سوف"): 1, ("موتر", "سيارة"): 0},
    "flipped_negation": {("موتر", "لن"): 1, NEGATED: 0},
    "dropped_word": {("عم بحكي", "بحكي"): 1, FIXED: 0},
    "source_letters_kept": {COPIED: 1, ("بيكتب", "يكتب"): 4 / 6},
    "target_letters_copied": {COPIED: 1, ("بيكتب", "يكتب"): 4 / 5},
    "source_letters": {WHAT: 2, FIXED: 6},
    "letters_added": {WHAT: 2, FIXED: -2},
}


@pytest.fixture(scope="module")
def features_of(train_bare, tmp_path_factory):
    folder = tmp_path_factory.mktemp("features")
    (folder / "lexicon.csv").write_text(LEXICON, encoding="utf-8")
    tables = train_bare(folder, more=MORE, lexicon=folder / "lexicon.csv").model.tables
    analyzer = WordAnalyzer(tables)

    def find(text, target, dialect="lev", domain=0):
        source = read_source([text], tables.words)
        whole = 0, 0, len(text.split()), GROUPS.index(dialect), domain
        distinct = DistinctPhrases(*np.array(whole)[:, None])
        phrases = read_phrases(tables.words, source, analyzer.analyze(source.types), distinct)
        candidates = find_candidates(analyzer, phrases)
        wanted = read_source([fold(target)], tables.words)
        at = candidates.targets.to_rows().index(wanted.ids[wanted.lines.values].tolist())
        return dict(zip(FEATURES, measure(candidates)[:, at].tolist(), strict=True))

    return find


@pytest.mark.parametrize("name", FEATURES)
def test_feature(features_of, name):
    for candidate, expected in EXPECTED[name].items():
        value = features_of(*candidate)[name]
        is_right = (
            expected(value) if callable(expected) else value == pytest.approx(expected, abs=1e-3)
        )
        assert is_right, (candidate, value)
