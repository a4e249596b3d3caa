"""The parts of the channel, each against a plain computation."""

from itertools import product
from random import Random

import numpy as np
import pytest

from dial2msa.arabizi.detect import best_path
from dial2msa.arabizi.graphones import cut_pairs, respell
from dial2msa.arabizi.pairs import Pair
from dial2msa.arabizi.tables import EGYPTIAN, FRENCH
from dial2msa.arabizi.vocabulary import build_trie
from dial2msa.arabizi.walk import walk
from dial2msa.arrays.vocabulary import from_letters, to_letters
from dial2msa.lm.automaton import score_sentences


def test_a_pair_is_cut_at_its_sounds():
    cut, wrong = cut_pairs([Pair("sha3'leh", "شغله"), Pair("brb", "ثواني")])
    assert [":".join(each) for each in cut] == ["sh:ش", "a:", "3':غ", "l:ل", "eh:ه"]
    assert wrong == ()


def test_respelling_changes_the_convention_and_keeps_the_arabic():
    (cut,), random = cut_pairs([Pair("sho2", "شوق")]), Random(0)
    cuts = [respell(cut, (EGYPTIAN, FRENCH), random) for _ in range(50)]
    assert {"".join(each.arabic for each in cut) for cut in cuts} == {"شوق"}
    assert "chou9" in {"".join(each.latin for each in cut) for cut in cuts}


def test_the_trie_has_the_share_of_each_prefix():
    random = Random(0)
    words = list({"".join(random.choices("abc", k=random.randint(1, 4))): 0 for _ in range(40)})
    shares = np.arange(1.0, len(words) + 1)
    trie, found = build_trie(to_letters(words), shares), {0: ""}
    for node in range(len(trie.letters)):
        for child in range(*trie.children[node : node + 2]):
            found[child] = found[node] + chr(trie.letters[child])
    assert sorted(found.values()) == sorted({word[:n] for word in words for n in range(5)})
    for node, prefix in found.items():
        below = sum(shares[[word.startswith(prefix) for word in words]])
        own = sum(shares[[word == prefix for word in words]])
        assert (10 ** trie.below[node], 10 ** trie.own[node]) == pytest.approx((below, own), 1e-5)


def test_each_path_spells_its_word_with_the_score_of_the_letter_model(translator):
    speller, words = translator.arabizi.speller, ["a", "mab7ebesh", "3'a9'ab", "x" * 30, "9alb"]
    paths = walk(speller.letters, EGYPTIAN, speller.words.trie, to_letters(words))
    latin = from_letters(speller.letters.graphones.latin)
    spelled = ["".join(latin[step] for step in path) for path in paths.graphones.to_rows()]
    assert spelled == np.repeat(words, np.diff(paths.offsets)).tolist()
    assert set(spelled) == set(words)
    expected = score_sentences(speller.letters.joint, EGYPTIAN, paths.graphones)
    assert paths.scores == pytest.approx(expected, abs=1e-3)


def test_viterbi_finds_the_best_of_all_paths():
    random = np.random.default_rng(0)
    for _ in range(30):
        scores, prices = -3 * random.random((5, 3)), random.random(5)
        totals = {
            path: scores[range(5), path].sum() - prices[1:] @ (np.diff(path) != 0)
            for path in product(range(3), repeat=5)
        }
        score, path = best_path(scores.tolist(), prices.tolist())
        assert score == pytest.approx(max(totals.values())) == totals[tuple(path)]
