import kenlm
import numpy as np
import pytest

from dial2msa.arrays.ragged import Ragged
from dial2msa.lm.arpa import read_arpa
from dial2msa.lm.automaton import (
    END,
    advance,
    build_automaton,
    join_automata,
    knows,
    score_sentences,
)

IDS = {f"w{number}": 199 - number for number in range(200)}


def build(*paths, ids=IDS):
    models = list(map(read_arpa, paths))
    return build_automaton(models, [np.array([ids.get(w, -1) for w in m.words]) for m in models])


def assert_scores_as_kenlm(automaton, number, path, lines):
    reference = kenlm.Model(str(path))
    for line in lines:
        state, words = automaton.starts[number], [*map(IDS.get, line.split()), END]
        for word, (expected, _, is_unseen) in zip(words, reference.full_scores(line), strict=True):
            score, state = advance(automaton, state, word)
            assert score == pytest.approx(expected, abs=1e-5), line
            assert knows(automaton, number, word) != is_unseen
    sentences = Ragged.from_rows([list(map(IDS.get, line.split())) for line in lines])
    expected = list(map(reference.score, lines))
    assert score_sentences(automaton, number, sentences) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("order", range(1, 7))
@pytest.mark.parametrize("settings", [{}, {"smoothing": "wb"}, {"prune": [1]}, {"max_words": 9}])
def test_scores_as_kenlm_does(train, zipf_text, order, settings):
    lines = zipf_text(300)
    path = train(lines, order, **settings)
    assert_scores_as_kenlm(build(path), 0, path, lines[:30] + zipf_text(30, words=200, seed=1))


def test_models_share_a_table_and_keep_their_own_words(train, zipf_text):
    paths = [train(zipf_text(99, 30 * n, seed=n), n + 1, name=f"{n}.arpa") for n in (3, 1, 2)]
    for automaton in (build(*paths), join_automata(build(paths[0]), build(*paths[1:]))):
        for number, path in enumerate(paths):
            assert_scores_as_kenlm(automaton, number, path, zipf_text(50, words=200))


def test_an_ngram_whose_suffix_was_pruned(train, zipf_text):
    """SRILM can keep "a b c" and drop "b c"."""
    lines = ["w1 w2 w3", "w2 w3 w4", "w1 w2 w3 w4", "w4 w2"]
    path = train([*lines, *zipf_text(20, seed=3)], 4)
    rows = path.read_text().split("\n")
    kept = [row for row in rows if "\tw3 w4\t" not in row and "\tw3 w4 " not in row]
    for order in (2, 3, 4):
        size = sum(len(row.split("\t")[1].split()) == order for row in kept if "\t" in row)
        kept[order] = f"ngram {order}={size}"
    assert len(kept) < len(rows)
    path.write_text("\n".join(kept))
    assert_scores_as_kenlm(build(path), 0, path, [*lines, "w3 w4", "w2 w3 w4 w2"])


def test_a_word_without_an_id_is_unknown_and_a_shared_id_goes_to_the_likelier(train):
    path = train(["a b", "a b", "c b", "b d"], 2)
    automaton, reference = build(path, ids={"a": 0, "c": 0, "b": 1}), kenlm.Model(str(path))
    scores = score_sentences(automaton, 0, Ragged.from_rows([[0, 1], [1, 2], [1, -1]]))
    assert scores == pytest.approx(list(map(reference.score, ["a b", "b x", "b x"])), abs=1e-5)
