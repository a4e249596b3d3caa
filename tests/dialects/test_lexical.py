import random
import statistics

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from dial2msa.dialects import lexical
from dial2msa.dialects.counts import count_words, word_splitter
from dial2msa.dialects.histogram import edit_histograms
from dial2msa.dialects.options import Options
from dial2msa.dialects.texts import Text
from dial2msa.io.errors import InputError

LEFT, RIGHT = ["a b b c", "c d", "a a e"], ["a b f", "d d g", "e a"]


def corpora(*varieties, parallel=False):
    texts = [
        Text(f"v{at}", None, lines, {row: row for row in range(len(lines))})
        for at, lines in enumerate(varieties)
    ]
    return count_words(texts, parallel=parallel)


def topical(seed, letters):
    pick = random.Random(seed).choices
    return [" ".join(pick(letters, k=8)) for _ in range(20)]


def test_cleaning_keeps_stop_words_and_drops_what_is_no_word():
    line = "إلى المدرسةِ، يا @user https://a.org/b 12 OK؟"
    assert word_splitter(True)(line) == ["الي", "المدرسه", "يا", "ok"]
    assert word_splitter(False)(line) == line.split()


def test_jaccard():
    assert lexical.jaccard(corpora(LEFT, RIGHT), Options()).matrix[0, 1] == pytest.approx(3 / 7)


@pytest.mark.parametrize("parallel", [False, True])
def test_cosine_equals_that_of_the_vectorizer_whatever_else_is_compared(parallel):
    documents = LEFT + RIGHT if parallel else [" ".join(LEFT), " ".join(RIGHT)]
    left, right = np.split(
        TfidfVectorizer(analyzer=str.split).fit_transform(documents).toarray(), 2
    )
    result = lexical.cosine(corpora(LEFT, RIGHT, ["b", "b", "z"], parallel=parallel), Options())
    assert result.similarity[0, 1] == pytest.approx((left * right).sum(axis=1).mean())


def test_a_blank_line_leaves_only_its_own_row_out():
    result = lexical.cosine(corpora(["a", "", "b"], ["a", "c", "b"], parallel=True), Options())
    assert result.matrix[0, 1] == 0


def test_lsi_equals_an_exact_decomposition():
    vectors = TfidfVectorizer(analyzer=str.split).fit_transform(LEFT + RIGHT).toarray()
    reduced = vectors @ np.linalg.svd(vectors)[2][:2].T
    left, right = np.split(reduced / np.linalg.norm(reduced, axis=1, keepdims=True), 2)
    result = lexical.lsi(corpora(LEFT, RIGHT, parallel=True), Options(topics=2))
    assert result.similarity[0, 1] == pytest.approx((left * right).sum(axis=1).mean())


def test_hellinger_formula():
    left, right = np.array([[1, 0], [1, 0]]), np.array([[0, 1], [0.25, 0.75]])
    assert lexical.hellinger_distances(left, right) == pytest.approx([1, 0.5**0.5])


def test_lda_finds_planted_topics_and_follows_its_seed():
    texts = corpora(topical(1, "abcd"), topical(2, "abcd"), topical(3, "wxyz"))
    result = lexical.hellinger(texts, Options(topics=3, seeds=2))
    assert result.matrix[0, 1] < 0.2 and result.matrix[0, 2] > 0.8
    second = lexical.hellinger(texts, Options(topics=3, seed=1, seeds=1))
    assert (second.matrix == result.runs[1]).all() and second.spread is None
    assert result.spread[0, 1] == pytest.approx(statistics.stdev(result.runs[:, 0, 1]))
    assert result.spread.any()


def test_pearson_uses_the_words_in_every_top_list():
    texts = corpora(["a " * 9 + "b " * 5 + "c c x x z"], ["a a b b b c c c c c y y z"])
    expected = statistics.correlation([9, 5, 2], [2, 3, 5])
    assert lexical.pearson(texts, Options(top=4)).similarity[0, 1] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("right", "message"), [("x y z", "no word in common"), ("a b c", "equally frequent in v1")]
)
def test_an_undefined_correlation_is_refused(right, message):
    with pytest.raises(InputError, match=message):
        lexical.pearson(corpora(LEFT, [right]), Options())


@pytest.mark.parametrize("parallel", [False, True])
@pytest.mark.parametrize("metric", ["jaccard", "cosine", "lsi", "hellinger"])
def test_one_word_corpora_are_at_zero_from_a_copy_and_far_from_another(metric, parallel):
    texts = corpora(["a"], ["a"], ["b"], parallel=parallel)
    matrix = lexical.METRICS[metric](texts, Options(seeds=1)).matrix
    assert matrix[0, 1] == 0 and 0.4 < matrix[0, 2] <= 1


def test_the_histogram_counts_edits_between_translations():
    words = {"كتاب": "كتاب", "كتير": "كثير", "شو": "ماذا", "بيت": "بيت"}
    rows = [(a, b) for a in words for b in words if a != b]
    dialect, msa = [" ".join(row) for row in rows], [f"{words[a]} {words[b]}" for a, b in rows]
    (histogram,) = edit_histograms(corpora(msa, dialect, parallel=True), "v0")
    assert histogram.names == ("v1", "v0")
    assert histogram.tokens.tolist() == [12, 6, 0, 0, 6, 0, 0, 0]
    assert histogram.percentages()["types"].tolist() == [50, 25, 0, 0, 25, 0, 0, 0]
    assert histogram.nearest.tolist() == [2, 1, 0, 1, 0, 0, 0, 0]  # شو is 3 from بيت.
    with pytest.raises(InputError, match="needs parallel text"):
        edit_histograms(corpora(msa, dialect))
