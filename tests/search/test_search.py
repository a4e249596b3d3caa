"""The search against a list of every path, each scored by KenLM."""

import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from scipy.special import softmax

from dial2msa.arrays.ragged import Ragged
from dial2msa.io.storage import freeze
from dial2msa.lm.arpa import write_arpa
from dial2msa.lm.automaton import score_sentences
from dial2msa.lm.scoring import load_kenlm
from dial2msa.model.export import word_model
from dial2msa.search.beam import NO_EDGE, LanguageModels, Lattice, search
from dial2msa.search.paths import arc_posteriors, best_paths, join_sentences

SENTENCE = "لا اريد ان اذهب الي البيت في هذا اليوم"
WORDS = SENTENCE.split()
UNKNOWN = "ققغغظ"
WORD_MODEL, LM_WEIGHT, SENTENCES = 1, 0.5, 25


@pytest.fixture(scope="module")
def kenlm(translator, tmp_path_factory):
    path = tmp_path_factory.mktemp("lm") / "lm.arpa"
    write_arpa(word_model(translator.folder, translator.description), path)
    return load_kenlm(path)


@pytest.fixture(scope="module")
def encode(translator):
    vocabulary = translator.model.tables.words.vocabulary

    def rows(sentences):
        ids = vocabulary.ids([word for words in sentences for word in words])
        ids = np.where(ids < 0, vocabulary.word_count() + 3, ids).astype(np.int32)
        return Ragged.from_lengths(ids, list(map(len, sentences)))

    return rows


@pytest.fixture(scope="module")
def problem(translator, kenlm, encode):
    """A way to search random lattices, each one's paths as {edges: score}, and the lattices."""
    draw, edges, offsets, everything = random.Random(1), [], [0], []
    for _ in range(SENTENCES):
        paths = [[()]]
        for end in range(1, draw.randint(1, 5) + 1):
            paths.append([])
            for _ in range(draw.randint(1, 4)):
                start = max(0, end - draw.choice((1, 1, 1, 2, 3)))
                words = draw.choices([*WORDS, UNKNOWN], k=draw.choice((0, 1, 1, 2, 3)))
                paths[end] += [(*path, len(edges)) for path in paths[start]]
                edges.append((start, end, words, draw.uniform(-2, 0) + len(words)))
        offsets.append(len(edges))
        everything.append(paths[-1])
    starts, ends, targets, scores = zip(*edges, strict=True)
    columns = np.array([starts, ends, range(len(edges))], np.int32)
    lattice = Lattice(*columns, np.array(offsets), encode(targets))
    automaton = translator.model.automaton
    models = freeze(
        LanguageModels(automaton, automaton.starts[[WORD_MODEL]], np.float32([LM_WEIGHT]))
    )

    def score(path):
        text = " ".join(word for edge in path for word in targets[edge])
        return sum(scores[edge] for edge in path) + LM_WEIGHT * kenlm.score(text)

    def run(beam=500, margin=np.inf):
        return search(lattice, np.float32(scores), models, beam, margin)

    return run, [{path: score(path) for path in paths} for paths in everything], lattice


def test_the_stored_arpa_scores_in_kenlm_as_in_the_decoder(translator, kenlm, encode):
    draw = random.Random(0)
    sentences = [WORDS[start:stop] for stop in range(len(WORDS) + 1) for start in range(stop + 1)]
    sentences += [draw.choices([*WORDS, UNKNOWN], k=6) for _ in range(200)]
    ours = score_sentences(translator.model.automaton, WORD_MODEL, encode(sentences))
    assert ours == pytest.approx([kenlm.score(" ".join(each)) for each in sentences], abs=1e-3)
    assert all(word in kenlm for word in WORDS) and UNKNOWN not in kenlm
    assert max(length for _, length, _ in kenlm.full_scores(" ".join(WORDS))) == kenlm.order


def test_the_best_path_is_the_best_of_all(problem):
    run, paths, lattice = problem
    assert max(map(len, paths)) > 50
    found = best_paths(run(), lattice).edges.to_rows()
    assert found == [list(max(each, key=each.get)) for each in paths]


def ranked(graph, lattice, count):
    """For each sentence, {edges: score} in order."""
    edges, scores, offsets = best_paths(graph, lattice, count)
    found = list(zip(map(tuple, edges.to_rows()), scores.tolist(), strict=True))
    return [dict(found[start:stop]) for start, stop in pairwise(offsets)]


def distinct_best(scores, lattice, count):
    targets, best = lattice.targets.to_rows(), {}
    for path in sorted(scores, key=scores.get, reverse=True):
        best.setdefault(tuple(word for edge in path for word in targets[edge]), path)
    return {path: scores[path] for path in list(best.values())[:count]}


@pytest.mark.parametrize("count", [2, 7, 2000])
def test_the_next_best_paths_write_other_words_in_order(problem, count):
    run, paths, lattice = problem
    assert any(len(distinct_best(each, lattice, len(each))) < len(each) for each in paths)
    for found, scores in zip(ranked(run(), lattice, count), paths, strict=True):
        expected = distinct_best(scores, lattice, count)
        assert found == pytest.approx(expected, abs=1e-3)
        assert list(found.values()) == pytest.approx(list(expected.values()), abs=1e-3)


def test_joined_sentences_have_every_pairing_of_their_paths(problem):
    run, paths, lattice = problem
    bounds = np.array([0, 0, *range(2, SENTENCES, 2), SENTENCES])
    joined = ranked(join_sentences(run(), bounds), lattice, 5)
    for found, (start, stop) in zip(joined, pairwise(bounds), strict=True):
        scores = {(): 0}
        for more in paths[start:stop]:
            scores = {a + b: scores[a] + more[b] for a in scores for b in more}
        assert found == pytest.approx(distinct_best(scores, lattice, 5), abs=1e-3)


def test_posteriors_are_sums_over_all_paths(problem):
    run, paths, _ = problem
    expected, graph = Counter({NO_EDGE: SENTENCES}), run()
    for scores in paths:
        for path, chance in zip(scores, softmax(list(scores.values())), strict=True):
            expected.update(dict.fromkeys(path, chance))
    found = np.bincount(graph.edges - NO_EDGE, arc_posteriors(graph))
    assert found == pytest.approx([expected[at + NO_EDGE] for at in range(len(found))], abs=1e-3)


def test_posteriors_survive_scores_that_overflow_exp(problem):
    graph = problem[0]()
    graph = graph._replace(scores=graph.scores * 1e6)
    taken = graph.edges[(arc_posteriors(graph) > 0.99) & (graph.edges != NO_EDGE)]
    assert taken.tolist() == best_paths(graph, problem[2]).edges.values.tolist()


@pytest.mark.parametrize(("beam", "margin"), [(1, np.inf), (2, 1.0), (50, 0.0)])
def test_a_narrow_search_keeps_real_paths_with_their_true_scores(problem, beam, margin):
    run, paths, lattice = problem
    graph = run(beam, margin)
    assert len(graph.edges) < len(run().edges) / 2
    for found, expected in zip(ranked(graph, lattice, 2000), paths, strict=True):
        assert found and found == pytest.approx({path: expected[path] for path in found}, abs=1e-3)
