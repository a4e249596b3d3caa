import numpy as np
import pytest

from dial2msa.arrays.ragged import Ragged
from dial2msa.diacritize import guess
from dial2msa.diacritize.classifier import STEP, letter_scores
from dial2msa.diacritize.evidence import FEATURE_COUNT, context_rows, gather_evidence, own_rows
from dial2msa.diacritize.models import estimate_models
from dial2msa.diacritize.text import distinct_words, read
from dial2msa.diacritize.units import LABELS
from dial2msa.search.beam import LanguageModels, Lattice, search
from dial2msa.search.paths import best_paths


def random_words(random, count):
    return read(
        " ".join("".join(random.choice(list("كتبل"), size)) for size in sizes)
        for sizes in random.integers(1, 8, (count, 5))
    )


def test_guesses_are_the_best_paths_of_the_general_search():
    random = np.random.default_rng(0)
    units, offsets = random_words(random, 200).tokens
    labelled = (units + random.integers(0, 5, len(units))).astype(np.int32)
    model = estimate_models([Ragged(labelled, offsets)], 4, 1)
    tokens = random_words(random, 20).tokens
    steps = (random.integers(-60, 0, (len(tokens.values), LABELS)) * 7).astype(np.int16)
    everything = np.arange(tokens.row_count())
    found = guess.guess(model, distinct_words(tokens), Ragged(steps, tokens.offsets), everything)

    letters, labels = np.nonzero(steps >= steps.max(axis=1, keepdims=True) - 6 / STEP)
    starts = (letters - tokens.offsets[tokens.owners()[letters]]).astype(np.int32)
    options = (tokens.values[letters] + labels).astype(np.int32)
    targets = Ragged(np.arange(2000, dtype=np.int32), np.arange(2001))
    lattice = Lattice(starts, starts + 1, options, letters.searchsorted(tokens.offsets), targets)
    models = LanguageModels(model, model.starts.copy(), np.ones(1, np.float32))
    graph = search(lattice, (STEP * steps[letters, labels]).astype(np.float32), models, 8, 6)
    paths = best_paths(graph, lattice, 10)
    owners = np.repeat(everything, np.diff(paths.offsets))
    is_near = paths.scores >= paths.scores[paths.offsets[owners]] - 6
    assert found.counts.tolist() == np.bincount(owners[is_near]).tolist()
    assert found.scores == pytest.approx(paths.scores[is_near])
    edges = paths.edges.take(paths.offsets[:-1])
    best = found.forms.take(found.counts.cumsum() - found.counts)
    assert best.values.tolist() == options[edges.values].tolist()
    assert len(set(zip(owners[is_near], map(tuple, found.forms.to_rows()), strict=True))) == len(
        found.scores
    )


def test_letter_scores_are_the_sums_of_their_features():
    random = np.random.default_rng(0)
    text, weights = random_words(random, 6), random.integers(-127, 128, (64, LABELS), np.int8)
    words, rows, expected = distinct_words(text.tokens), np.empty(FEATURE_COUNT, np.int64), []
    evidence = gather_evidence(words, text.lines)
    for token, word in enumerate(words.rows):
        for at in range(*words.units.offsets[word : word + 2]):
            own_rows(evidence, token, at, 63, rows)
            context_rows(evidence, token, at, 63, rows)
            expected.append(weights[rows].sum(axis=0))
    weights.flags.writeable = False
    assert len(np.unique(letter_scores(weights, words, text.lines).values - expected)) == 1
