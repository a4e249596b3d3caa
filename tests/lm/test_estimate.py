import shutil
import subprocess
from collections import Counter
from pathlib import Path

import kenlm
import numpy as np
import pytest
from nltk.lm import WittenBellInterpolated

from dial2msa.io.errors import InputError
from dial2msa.lm import counts
from dial2msa.lm.estimate import kneser_ney_discounts

DATA = Path(__file__).parent / "data"


def ngrams_of(line, order):
    words = ["<s>", *line.split(), "</s>"]
    starts = [(n, at) for n in range(1, order + 1) for at in range(len(words) - n + 1)]
    return [tuple(words[at : at + n]) for n, at in starts]


def assert_same_model(ours, theirs):
    assert ours.keys() == theirs.keys()
    np.testing.assert_allclose([ours[key] for key in theirs], list(theirs.values()), atol=1e-4)


@pytest.mark.parametrize(("name", "prune"), [("lmplz.arpa", ()), ("lmplz-pruned.arpa", (0, 1))])
def test_kneser_ney_equals_stored_output_of_lmplz(train, entries, name, prune):
    """The files are `lmplz -o 3` and `lmplz -o 3 --prune 0 1` on text.txt, which is random."""
    lines = (DATA / "text.txt").read_text("utf-8").splitlines()
    assert_same_model(entries(train(lines, 3, "kn", prune)), entries(DATA / name))


@pytest.mark.skipif(not shutil.which("lmplz"), reason="lmplz is not on the PATH")
@pytest.mark.parametrize("order", [2, 5])
def test_kneser_ney_equals_lmplz_on_real_text(train, entries, shared_data, tmp_path, order):
    text, theirs = shared_data / "msa" / "tatoeba.txt", tmp_path / "lmplz.arpa"
    command = ["lmplz", "-o", str(order), "-S", "100M", "--text", text, "--arpa", theirs]
    subprocess.run(command, check=True, capture_output=True)
    lines = text.read_text("utf-8").removesuffix("\n").split("\n")
    assert_same_model(entries(train(lines, order)), entries(theirs))


@pytest.mark.parametrize("order", [2, 3, 6])
def test_witten_bell_equals_nltk_given_the_same_unigrams(train, zipf_text, order):
    """NLTK leaves unigrams unsmoothed, so it gets ours; the next test checks those."""
    lines = zipf_text(150)
    ours, theirs = kenlm.Model(str(train(lines, order, "wb"))), WittenBellInterpolated(order)
    theirs.fit(
        [ngrams_of(line, order) for line in lines], ["<s>", "</s>", *" ".join(lines).split()]
    )
    theirs.estimator.unigram_score = lambda word: 10 ** ours.score(word, bos=False, eos=False)
    for line in lines[:20] + zipf_text(40, seed=1):
        words = ["<s>", *line.split(), "</s>"]
        for at, (score, _, _) in enumerate(ours.full_scores(line), 1):
            expected = theirs.score(words[at], words[max(at - order + 1, 0) : at])
            assert 10**score == pytest.approx(expected, rel=1e-4)


def test_witten_bell_unigrams_by_hand(train, entries):
    # 4 tokens of 3 types; the 3/7 set free is shared by a, b, </s> and <unk>.
    found = entries(train(["a a b"], 1, "wb"))
    for word, count in {"a": 2, "b": 1, "</s>": 1, "<unk>": 0}.items():
        assert 10 ** found[word,][0] == pytest.approx((count + 3 / 4) / 7, rel=1e-5)


TEXTS = {
    "three sentences": ["أنا هنا", "أنا لا أعرف", "هو لا يعرف"],
    "one sentence 1,000 times": ["أنا لا أعرف ماذا أفعل الآن"] * 1000,
    "one word": ["نعم"],
    "one word repeated": ["لا " * 50],
    "blank lines": ["", ""],
    "markers": ["<s> a </s> <unk>", "||| [X] &amp; ((( <s>", r"<UNK> <s>\ \end\ \data\ a"],
    "zipf": None,
}


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("smoothing", ["kn", "wb"])
@pytest.mark.parametrize(
    ("order", "settings"),
    [
        *((order, {}) for order in range(1, 7)),
        (4, {"prune": (0, 0, 1)}),
        (3, {"prune": (1, 2)}),
        (3, {"prune": (5000,)}),
        (3, {"max_words": 2}),
    ],
)
def test_probabilities_sum_to_one(train, entries, zipf_text, text, smoothing, order, settings):
    path = train(TEXTS[text] or zipf_text(40, words=25), order, smoothing, **settings)
    model, ngrams = kenlm.Model(str(path)), entries(path)
    words = [ngram[0] for ngram in ngrams if len(ngram) == 1 and ngram != ("<s>",)]
    for context in [(), ("unseen", words[-1]), *(n for n in ngrams if len(n) < max(order, 2))]:
        state = kenlm.State()
        model.NullContextWrite(state)
        for word in context:
            model.BaseScore(state, word, state := kenlm.State())
        total = sum(10 ** model.BaseScore(state, word, kenlm.State()) for word in words)
        assert total == pytest.approx(1, abs=1e-5), context


def test_discounts():
    adjusted = np.repeat([1, 2, 3, 4, 9], [8, 4, 2, 1, 3])  # Y is 1/2.
    assert kneser_ney_discounts(adjusted) == pytest.approx((0, 0.5, 1.25, 2))
    for odd in ([1, 1, 1], [1000, 1000], [1, 2, *[3] * 50]):
        assert kneser_ney_discounts(np.array(odd)) == (0, 0.5, 1, 1.5)


def test_pruning_keeps_what_was_seen_often_enough(train, entries, zipf_text):
    lines, thresholds = zipf_text(400), (1, 1, 2, 2)
    seen = Counter(ngram for line in lines for ngram in ngrams_of(line, 4))
    kept = {ngram for ngram, count in seen.items() if count > thresholds[len(ngram) - 1]}
    assert entries(train(lines, 4, prune=thresholds[:3])).keys() == kept | {("<unk>",)}


def test_a_vocabulary_limit_counts_rare_words_as_unknown(train, entries):
    found = entries(train(["a x b", "a y b", "a b"], 2, "wb", max_words=2))
    assert {word for ngram in found for word in ngram} == {"a", "b", "<unk>", "<s>", "</s>"}
    assert found["a", "<unk>"][0] > found["a", "b"][0]


@pytest.mark.parametrize("settings", [{}, {"max_words": 30}, {"prune": (0, 1)}])
def test_threads_and_chunks_change_no_byte(train, zipf_text, monkeypatch, settings):
    lines = zipf_text(500)
    whole = train(lines, 5, jobs=1, **settings).read_bytes()
    monkeypatch.setattr(counts, "_BRANCH_POSITIONS", 50)
    assert train(lines, 5, jobs=3, **settings).read_bytes() == whole


@pytest.mark.parametrize(
    ("lines", "settings", "cause"),
    [
        ([], {}, "at least one sentence"),
        (["a"], {"order": 0}, "from 1 to 6"),
        (["a"], {"order": 7}, "from 1 to 6"),
        (["a"], {"smoothing": "gt"}, "kn or wb"),
        (["a"], {"prune": (0, 0, 0, 1)}, "too many"),
        (["a"], {"prune": (1, 0)}, "never fall"),
        (["a"], {"max_words": -1}, "at least 1"),
    ],
)
def test_bad_settings_are_refused(train, lines, settings, cause):
    with pytest.raises(InputError, match=cause):
        train(lines, **settings)
