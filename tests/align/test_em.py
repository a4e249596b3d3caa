import itertools
import random

import numpy as np
import pytest
from nltk.translate import AlignedSent, IBMModel1

from dial2msa.align import em, posteriors
from dial2msa.align.grid import build_grid
from dial2msa.align.posteriors import BACK, FIRST_JUMPS, LEAP
from dial2msa.arrays.vocabulary import encode

# No word repeats in a sentence: there, NLTK departs from the textbook.
chance = random.Random(0)
SIDES = [
    [chance.sample(letters, chance.randint(1, 5)) for _ in range(30)]
    for letters in ("abcdefgh", "pqrstuvwxy")
]
TEXTS = list(map(encode, SIDES))


def train(rounds, settings, pseudo_count):
    grid = build_grid(*TEXTS)
    parameters = em.first_parameters(grid, np.full(len(grid.entry_sources), 1e-9, np.float32))
    prior = np.full(len(grid.entry_sources), pseudo_count, np.float32)
    for model in rounds:
        parameters = em.improve(grid, parameters, prior, model, settings)
    return grid, parameters


@pytest.mark.parametrize("direction", [0, 1])
def test_ibm1_matches_nltk(direction):
    grid, found = train([em.IBM1] * 4, em.Settings(reserve=0.0, agreement=False), 0)
    bitext = list(map(AlignedSent, SIDES[1 - direction], SIDES[direction]))
    expected = IBMModel1(bitext, 4).translation_table
    origins, observed = TEXTS[direction].words, TEXTS[1 - direction].words
    entries = zip(
        grid[3 + direction], grid[4 - direction], found.weights[:, direction], strict=True
    )
    for origin, word, weight in entries:
        probability = weight * found.scales[direction][origin]
        assert probability == pytest.approx(expected[observed[word]][origins[origin]], rel=1e-4)
    assert found.nulls[direction] == pytest.approx([expected[w][None] for w in observed], rel=1e-4)


@pytest.mark.parametrize("model", [em.IBM1, em.IBM2, em.HMM])
def test_distributions_sum_to_one_with_the_share_of_unseen_words(model):
    settings = em.Settings()
    grid, found = train([model] * 2, settings, 0.01)
    for direction, origins in enumerate([grid.entry_sources, grid.entry_targets]):
        totals = np.bincount(origins, found.weights[:, direction]) + settings.reserve
        assert totals * found.scales[direction] == pytest.approx(1)
        assert found.nulls[direction].sum() == pytest.approx(1)
        assert found.jumps[direction].sum() == pytest.approx(1)


def random_links(m, n):
    return np.random.default_rng(m + n).uniform(0.01, 1, (m, n + 1))


def test_diagonal_posteriors_match_the_formula():
    m, n, links = 4, 7, random_links(4, 7)
    distances = np.subtract.outer((np.arange(m) + 0.5) / m, (np.arange(n) + 0.5) / n)
    prior = np.exp(-4 * abs(distances))
    joint = links * np.column_stack([0.9 * prior / prior.sum(1, keepdims=True), [0.1] * m])
    posteriors.diagonal_posteriors(links, m, n, 0.1, 4.0)
    assert links == pytest.approx(joint / joint.sum(1, keepdims=True))


@pytest.mark.parametrize(("m", "n"), [(1, 1), (4, 2), (3, 8)])
def test_hmm_posteriors_match_a_sum_over_all_paths(m, n):
    links, null = random_links(m, n), 0.2

    def jump(old, new):
        step = new - old + BACK
        return FIRST_JUMPS[LEAP] / n + (FIRST_JUMPS[step] if 0 <= step < LEAP else 0)

    expected = np.zeros_like(links)
    for path in itertools.product(range(n + 1), repeat=m):
        probability, latest = links[range(m), path].prod(), -1
        for origin in path:
            if origin == n:
                probability *= null
            else:
                exits = sum(jump(latest, other) for other in range(n))
                probability *= (1 - null) * jump(latest, origin) / exits
                latest = origin
        expected[range(m), path] += probability
    expected /= expected.sum(1, keepdims=True)
    counts, trellis = np.zeros(LEAP + 1), posteriors.new_trellis(max(m, n))
    posteriors.hmm_posteriors(links, m, n, null, np.array(FIRST_JUMPS), counts, trellis)
    assert links == pytest.approx(expected)
    assert counts.sum() == pytest.approx(expected[:, :n].sum())
