import numpy as np
from bs4 import BeautifulSoup

from dial2msa.dialects.comparison import Comparison
from dial2msa.dialects.matrix import Distances
from dial2msa.dialects.report import render_report
from dial2msa.dialects.verdict import judge


def metric(name, *runs, **more):
    """Each run gives the distances a-b, a-c and b-c."""
    matrices = [[[0, ab, ac], [ab, 0, bc], [ac, bc, 0]] for ab, ac, bc in runs]
    return Distances(name, "1 minus something.", list("abc"), np.array(matrices), **more)


def comparison(*results, words=(5000, 5000, 5000)):
    sizes = {name: {"words": count} for name, count in zip("abc", words, strict=True)}
    return Comparison(list(results), sizes, [], {})


def test_pairs_are_ranked_and_metrics_in_doubt_have_no_vote():
    verdict = judge(
        comparison(
            metric("jaccard", (0.5, 0.7, 0.6)),
            metric("cosine", (0.4, 0.3, 0.2)),
            metric("hellinger", (0.1, 0.5, 0.2), (0.3, 0.5, 0.25)),
            metric("pearson", (0.1, 0.2, 0.3), points=9),
            words=(5000, 5000, 20_000),
        )
    )
    assert verdict.pairs == [(0, 1, [1, 3, 1, 1]), (1, 2, [2, 1, 2, 3]), (0, 2, [3, 2, 3, 2])]
    assert (verdict.favourite[:2], verdict.voters, verdict.votes) == ((1, 2), ["cosine"], 1)
    doubts = [" ".join(each.doubts) for each in verdict.trust]
    assert "4.0 times" in doubts[0] and "seeds" in doubts[2] and "9 words" in doubts[3]


def test_the_report_starts_with_the_answer_and_follows_similarity():
    result = comparison(metric("jaccard", (0.5, 0.7, 0.125), has_similarity=True))
    page = BeautifulSoup(render_report(result, similarity=True), "html.parser")
    assert page.p.text.startswith("b and c are the closest")
    assert page.select_one("#closest td").text == "0.875 (1)"
    assert "0.125" not in page.select_one(".scroll").text
