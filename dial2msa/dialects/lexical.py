"""The five distances between corpora of Abu Kwaik et al. (2018), section 4.

Cosine, LSI and Hellinger compare parallel text sentence by sentence, and other text as a whole.
"""

import logging
from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np
from scipy import sparse

from dial2msa.dialects.counts import Corpora
from dial2msa.dialects.matrix import Distances, pairwise
from dial2msa.dialects.options import Options
from dial2msa.io.errors import InputError
from dial2msa.io.progress import track

LSI_DIMENSIONS = 100
LDA_TOPICS = 20
LDA_PASSES = 10
_log = logging.getLogger(__name__)


def _level(corpora: Corpora) -> str:
    return "averaged over parallel sentences" if corpora.is_parallel else "of whole corpora"


def _documents(corpora: Corpora) -> list[sparse.csr_matrix]:
    """What is compared: each variety's sentences, or its whole text as one document."""
    if corpora.is_parallel:
        return corpora.counts
    return [sparse.csr_matrix(row, dtype=float) for row in corpora.totals]


def _compare(
    corpora: Corpora, vectors: list[Any], distance: Callable[[Any, Any], np.ndarray]
) -> np.ndarray:
    def mean(a: int, b: int) -> float:
        left, right = corpora.shared_rows[a, b] if corpora.is_parallel else ([0], [0])
        return distance(vectors[a][left], vectors[b][right]).mean()

    return pairwise(len(vectors), mean)


def _cosine_distances(left: Any, right: Any) -> np.ndarray:
    from sklearn.preprocessing import normalize

    left, right = normalize(left), normalize(right)
    products = left.multiply(right) if sparse.issparse(left) else left * right
    return 1 - np.asarray(products.sum(axis=1))


def _over_seeds(run: Callable[[int], np.ndarray], options: Options, step: str) -> np.ndarray:
    seeds = range(options.seed, options.seed + options.seeds)
    return np.array([run(seed) for seed in track(seeds, step)])


def _describe_seeds(options: Options) -> str:
    last = options.seed + options.seeds - 1
    return f"mean of seeds {options.seed} to {last}" if options.seeds > 1 else f"seed {last}"


def jaccard(corpora: Corpora, options: Options) -> Distances:
    has = corpora.totals > 0
    matrix = pairwise(len(has), lambda a, b: 1 - (has[a] & has[b]).sum() / (has[a] | has[b]).sum())
    method = "1 minus the Jaccard index of the vocabularies."
    return Distances("jaccard", method, corpora.names, matrix[None], has_similarity=True)


def cosine(corpora: Corpora, options: Options) -> Distances:
    from sklearn.feature_extraction.text import TfidfTransformer

    def distance(left: sparse.csr_matrix, right: sparse.csr_matrix) -> np.ndarray:
        weigh = TfidfTransformer().fit(sparse.vstack([left, right])).transform
        return _cosine_distances(weigh(left), weigh(right))

    matrix = _compare(corpora, _documents(corpora), distance)
    method = f"1 minus the tf-idf cosine {_level(corpora)}, with idf from each pair alone."
    return Distances("cosine", method, corpora.names, matrix[None], has_similarity=True)


def lsi(corpora: Corpora, options: Options) -> Distances:
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.utils.extmath import randomized_svd

    weights = TfidfTransformer()
    sentences = weights.fit_transform(sparse.vstack(corpora.counts))
    documents = [weights.transform(counts) for counts in _documents(corpora)]
    dimensions = min(options.topics or LSI_DIMENSIONS, *sentences.shape)

    def run(seed: int) -> np.ndarray:
        _, strengths, axes = randomized_svd(sentences, dimensions, n_iter=4, random_state=seed)
        axes = axes[strengths > 1e-9 * strengths[0]]  # Past the matrix's rank, axes are arbitrary.
        return _compare(corpora, [rows @ axes.T for rows in documents], _cosine_distances)

    method = f"1 minus the cosine in {dimensions} LSI dimensions {_level(corpora)}"
    method += f"; {_describe_seeds(options)}."
    runs = _over_seeds(run, options, "Fitting LSI")
    return Distances("lsi", method, corpora.names, runs, has_similarity=True)


def hellinger_distances(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Between distributions, row by row: 0 if they are equal, 1 if they never overlap."""
    return np.linalg.norm(np.sqrt(left) - np.sqrt(right), axis=1) / np.sqrt(2)


def hellinger(corpora: Corpora, options: Options) -> Distances:
    from sklearn.decomposition import LatentDirichletAllocation

    topics, documents = options.topics or LDA_TOPICS, _documents(corpora)
    share = max(1, options.sample // len(corpora.names))
    filled = [counts[counts.getnnz(axis=1) > 0] for counts in corpora.counts]

    def run(seed: int) -> np.ndarray:
        # Equal seeds pick the same rows of parallel texts, whose translations tie the topics.
        picks = (np.random.default_rng(seed).permutation(c.shape[0])[:share] for c in filled)
        sample = sparse.vstack([counts[rows] for counts, rows in zip(filled, picks, strict=True)])
        known = np.flatnonzero(sample.getnnz(axis=0))
        model = LatentDirichletAllocation(topics, max_iter=LDA_PASSES, random_state=seed)
        model.fit(sample[:, known])
        mixtures = [model.transform(counts[:, known]) for counts in documents]
        return _compare(corpora, mixtures, hellinger_distances)

    method = f"Hellinger distance over {topics} LDA topics {_level(corpora)}, fitted on up to"
    method += f" {share:,} sentences of each variety; {_describe_seeds(options)}."
    return Distances("hellinger", method, corpora.names, _over_seeds(run, options, "Fitting LDA"))


def pearson(corpora: Corpora, options: Options) -> Distances:
    def commonest(totals: np.ndarray) -> set[int]:
        used = np.flatnonzero(totals).tolist()
        ranked = sorted(used, key=lambda at: (-totals[at], corpora.words[at]))
        return set(ranked[: options.top])

    shared = sorted(set.intersection(*map(commonest, corpora.totals)))
    fix = "raise --top, or use another metric"
    if len(shared) < 3:  # Two points always lie on a line.
        found = ("no word", "only one word", "only two words")[len(shared)]
        cause = f"the varieties have {found} in common among their {options.top} commonest"
        raise InputError(f"{cause}, and a correlation needs three; {fix}")
    counts = corpora.totals[:, shared]
    for name, row in zip(corpora.names, counts, strict=True):
        if row.min() == row.max():
            cause = f"the {len(shared)} shared words are all equally frequent in {name}"
            raise InputError(f"{cause}, so they have no correlation; {fix}")
    correlations = np.corrcoef(counts)
    matrix = pairwise(len(counts), lambda a, b: 1 - correlations[a, b])
    method = f"1 minus the Pearson correlation of the counts of the {len(shared)} words that are"
    method += f" among the {options.top} commonest of every variety."
    return Distances(
        "pearson", method, corpora.names, matrix[None], has_similarity=True, points=len(shared)
    )


METRICS = {metric.__name__: metric for metric in (jaccard, cosine, lsi, hellinger, pearson)}


def warn_if_unrelated(corpora: Corpora) -> None:
    has = corpora.totals > 0
    for a, b in combinations(range(len(has)), 2):
        if not (has[a] & has[b]).any():
            notice = "%s and %s have no word in common; check that they are in the same script."
            _log.warning(notice, corpora.names[a], corpora.names[b])
