from collections import Counter, defaultdict

import numpy as np
import pytest

from dial2msa.arrays.hashing import find_all, hash_rows
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import reduce_rows
from dial2msa.phrases.extract import extract_phrases
from dial2msa.phrases.links import count_links, lexical_weights
from dial2msa.phrases.table import MAX_TARGETS, TOTAL, collect_pairs, count_phrases


@pytest.fixture(scope="module")
def weights(aligned):
    weights = np.random.default_rng(0).integers(3, size=(len(aligned), 2)).astype(np.float32)
    weights[:, 1] *= weights[:, TOTAL] / 4
    return weights


def table_of(arrays, weights, limits):
    return count_phrases(collect_pairs(*arrays[:2], extract_phrases(*arrays, *limits)), weights)


def pairs_of(table):
    sources = table.sources.take(Ragged(table.counts, table.offsets).owners())
    return list(
        zip(*(map(tuple, side.to_rows()) for side in (sources, table.targets)), strict=True)
    )


def test_counts_agree_with_plain_counting(aligned, as_arrays, brute_force, weights):
    expected, sources, targets = defaultdict(float), defaultdict(float), Counter()
    for pair, weight in zip(aligned, weights, strict=True):
        for here, there in brute_force(*pair, (3, 4)) if weight[TOTAL] else ():
            source, target = tuple(pair[0][i] for i in here), tuple(pair[1][j] for j in there)
            expected[source, target] += weight
            sources[source] += weight
            targets[target] += weight[TOTAL]
    table = table_of(as_arrays(aligned), weights, (3, 4))
    pairs = pairs_of(table)
    assert np.allclose(table.counts, [expected[pair] for pair in pairs])
    assert np.allclose(table.target_counts, [targets[target] for _, target in pairs])

    rows = find_all(table.lookup, hash_rows(*Ragged.from_rows(list(sources))))
    rivals = Counter(source for source, _ in expected)
    assert sorted(rows) == list(range(len(table.source_counts)))
    assert np.allclose(table.source_counts[rows], list(sources.values()))
    assert max(rivals.values()) > MAX_TARGETS
    assert np.diff(table.offsets)[rows].tolist() == [min(rivals[s], MAX_TARGETS) for s in sources]


def test_each_conditional_distribution_sums_to_one(aligned, as_arrays, weights):
    table = table_of(as_arrays(aligned), weights, (2, 1))  # Too few targets for any to be pruned.
    sums = reduce_rows(np.add, Ragged(table.counts, table.offsets))
    assert np.allclose(sums, table.source_counts)
    given_target = Counter()
    shares = table.counts[:, TOTAL] / table.target_counts
    for (_, target), share in zip(pairs_of(table), shares, strict=True):
        given_target[target] += share
    assert list(given_target.values()) == pytest.approx([1] * 5)


def test_in_a_trained_model_only_pruning_takes_from_the_sum(translator):
    table = translator.model.tables.phrases
    sums = reduce_rows(np.add, Ragged(table.counts, table.offsets))
    is_whole = np.diff(table.offsets) < MAX_TARGETS
    assert is_whole.sum() > 1000
    assert np.allclose(sums[is_whole], table.source_counts[is_whole], rtol=1e-4)
    assert (sums <= table.source_counts * 1.0001).all()
    assert (table.counts[:, TOTAL] <= table.target_counts * 1.0001).all()


def test_lexical_weights_notice_a_dropped_or_invented_word(as_arrays):
    arrays = as_arrays([([0, 1], [2, 3], [(0, 0), (1, 1)])] * 50)
    links = count_links(*arrays, np.ones(50, np.float32), 4)
    sources, targets = ([0, 1], [0, 1], [0]), ([2, 3], [2], [2, 3])
    whole, dropped, invented = lexical_weights(links, *map(Ragged.from_rows, (sources, targets)))
    assert (whole > -0.1).all()
    assert (dropped[:2] > -0.1).all() and (dropped[2:] < -3).all()
    assert (invented[2:] > -0.1).all() and (invented[:2] < -3).all()
