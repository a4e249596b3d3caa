"""What a comparison comes to: the closest pairs, and how far each metric can be trusted."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from dial2msa.dialects.comparison import Comparison
from dial2msa.dialects.matrix import Distances

MOST_PAIRS = 10
# Rules of thumb, which the report states where they apply.
_FEWEST_CORRELATED = 20
_FEWEST_WORDS, _FEWEST_ITEMS = 1000, 30
_MOST_SIZE_RATIO = 2

_LIMITS = {
    "jaccard": "Counts shared spellings, rare and common alike, so it follows topic and size too.",
    "cosine": "Weighs words by use. Unless the texts are parallel, it follows topic too.",
    "lsi": "Merges words that occur together, so it understates differences of wording.",
    "hellinger": "Compares topics more than dialects, and varies with the seed.",
    "pearson": "Sees only the frequent words that all share, and none that sets a dialect apart.",
    "levenshtein": "Compares the listed words only, and follows how they were transcribed.",
}


class Trust(NamedTuple):
    limit: str  # Of the metric, on any input.
    doubts: list[str]  # Of this input.


class ClosePair(NamedTuple):
    first: int
    second: int
    ranks: list[int]  # Among all pairs, by each metric; 1 is the closest.


class Verdict(NamedTuple):
    trust: list[Trust]  # For each metric.
    pairs: list[ClosePair]  # Closest first, by the chosen metric.
    favourite: ClosePair  # The pair that most of the voters put first.
    voters: list[str]  # The metrics with no doubt, or else all.
    votes: int


def _doubts(distances: Distances, sizes: dict[str, dict[str, int]]) -> list[str]:
    doubts = []
    unit, fewest = ("words", _FEWEST_WORDS)
    if "items" in next(iter(sizes.values())):
        unit, fewest = "items", _FEWEST_ITEMS
    counts = [size[unit] for size in sizes.values()]
    if min(counts) < fewest:
        doubts.append(f"The smallest variety has only {min(counts):,} {unit}.")
    if distances.metric == "jaccard" and max(counts) > _MOST_SIZE_RATIO * min(counts):
        doubts.append(f"One text is {max(counts) / min(counts):.1f} times as long as another.")
    if distances.points is not None and distances.points < _FEWEST_CORRELATED:
        doubts.append(f"A correlation over {distances.points} words is no evidence; raise --top.")
    firsts, seconds = np.triu_indices(len(distances.names), 1)
    if len(set(distances.runs[:, firsts, seconds].argmin(axis=1))) > 1:
        doubts.append("The seeds disagree on the closest pair.")
    return doubts


def judge(comparison: Comparison) -> Verdict:
    results = comparison.results
    firsts, seconds = np.triu_indices(len(results[0].names), 1)
    values = np.array([each.matrix[firsts, seconds] for each in results])  # (metrics, pairs)
    ranks = np.array([np.searchsorted(np.sort(row), row) + 1 for row in values])
    trust = [Trust(_LIMITS[each.metric], _doubts(each, comparison.sizes)) for each in results]
    voters = [at for at, each in enumerate(trust) if not each.doubts] or list(range(len(results)))
    ((favourite, votes),) = Counter(np.nonzero(ranks[voters] == 1)[1].tolist()).most_common(1)

    def pair(at: int) -> ClosePair:
        return ClosePair(int(firsts[at]), int(seconds[at]), ranks[:, at].tolist())

    closest = np.argsort(values[0], kind="stable")[:MOST_PAIRS].tolist()
    names = [results[at].metric for at in voters]
    return Verdict(trust, list(map(pair, closest)), pair(favourite), names, votes)
