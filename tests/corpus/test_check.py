from importlib.resources import files

import pytest

from dial2msa.corpus.check import find_shifted_runs, warn_of_shifted_pairs
from dial2msa.corpus.pairs import Corpus, Pair
from dial2msa.corpus.read import read_corpus


@pytest.fixture(scope="module")
def pairs():
    return read_corpus(str(files("dial2msa") / "data/sentences/egy.tsv")).pairs[:800]


@pytest.mark.parametrize(("offset", "words"), [(1, "1 further down"), (-3, "3 further up")])
def test_a_slipped_run_is_placed_and_measured(pairs, offset, words, caplog):
    slipped = [
        pair._replace(target=pairs[at - offset].target) if 300 <= at < 400 else pair
        for at, pair in enumerate(pairs)
    ]
    sound = [pair._replace(dialect="glf") for pair in pairs]
    mixed = [pair for both in zip(slipped, sound, strict=True) for pair in both]
    [run] = warn_of_shifted_pairs(Corpus("mine", mixed, []))
    assert (run.dialect, run.offset) == ("egy", offset)
    assert (run.first, run.last) == pytest.approx((301, 400), abs=10)
    assert "mine: egy pairs" in caplog.text and words in caplog.text


def test_unrelated_sides_have_no_offset(pairs):
    turned = [a._replace(target=b.target) for a, b in zip(pairs, pairs[::-1], strict=True)]
    assert [run.offset for run in find_shifted_runs(turned)] == [None]


def test_sound_and_degenerate_corpora_pass(pairs):
    untranslated = [pair._replace(target="") for pair in pairs[:100]] + pairs[100:]
    for corpus in (pairs, untranslated, [], pairs[:1], pairs[:1] * 99, [Pair("", "", None)]):
        assert not find_shifted_runs(corpus)


@pytest.mark.parametrize("name", ["dial2msa/train", "padic/train.tsv", "emirati"])
def test_public_corpora_raise_no_alarm(shared_data, name):
    assert not find_shifted_runs(read_corpus(shared_data / name).pairs)
