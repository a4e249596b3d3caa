import random

import numpy as np
import pytest

from dial2msa.align import em
from dial2msa.align.aligner import SCHEDULES, align
from dial2msa.align.pairs import align_pairs
from dial2msa.arrays.vocabulary import encode
from dial2msa.corpus.pairs import Pair
from dial2msa.io.errors import InputError


def cipher(count):
    """Pairs whose words share no spelling, with two neighbours swapped, and their true links."""
    chance, sources, targets, links = random.Random(0), [], [], []
    for _ in range(count):
        words, order = chance.sample(range(40), 7), list(range(7))
        at = chance.randrange(6)
        order[at : at + 2] = at + 1, at
        sources.append([f"s{word}" for word in words])
        targets.append([f"t{words[i]}" for i in order])
        links.append([[i, order.index(i)] for i in range(7)])
    return encode(sources), encode(targets), links


def linked_words(source, target, method="hmm", **options):
    links = align_pairs([Pair(source, target, None)], method, **options).row(0)
    return [(source.split()[i], target.split()[j]) for i, j in links]


@pytest.mark.parametrize("method", SCHEDULES)
def test_learns_a_cipher_for_any_number_of_jobs(method, monkeypatch):
    monkeypatch.setattr(em, "_CHUNK_CELLS", 500)
    source, target, expected = cipher(300)
    one, four = (align(source, target, method, jobs=jobs).to_rows() for jobs in (1, 4))
    assert one == four
    assert np.mean([a == b for a, b in zip(one, expected, strict=True)]) > 0.95


@pytest.mark.parametrize("method", SCHEDULES)
def test_empty_and_overlong_pairs_keep_their_place(method, caplog):
    texts = [("", "بيت"), ("كلام " * 1000, "كلام"), ("بيت كبير", "بيت كبير"), ("بيت", " ")]
    links = align_pairs([Pair(*text, None) for text in texts], method)
    assert links.to_rows() == [[], [], [[0, 0], [1, 1]], []]
    assert "3 of 4 pairs" in caplog.text
    assert align_pairs([Pair("", "", None)], method).to_rows() == [[]]
    assert align_pairs([], method).to_rows() == []


@pytest.mark.parametrize("method", ["hmm", "smith-waterman"])
@pytest.mark.parametrize(
    ("fused", "apart"),
    [("عالطاولة", "على الطاولة"), ("مبكتبش", "لا أكتب"), ("عبدالكريم", "عبد الكريم")],
)
def test_a_fused_word_links_to_all_its_parts_on_either_side(method, fused, apart):
    one, two = (f"اليوم {middle} صباحا" for middle in (fused, apart))
    expected = [("اليوم", "اليوم"), *((fused, part) for part in apart.split()), ("صباحا", "صباحا")]
    assert linked_words(one, two, method) == expected
    assert linked_words(two, one, method) == [link[::-1] for link in expected]


@pytest.mark.parametrize("method", SCHEDULES)
def test_punctuation_links_only_to_punctuation(method):
    assert linked_words("وصل بدري", "وصل .", method) == [("وصل", "وصل")]
    assert linked_words("وصل ?", "وصل ؟", method) == [("وصل", "وصل"), ("?", "؟")]


def test_spelling_and_attached_marks_do_not_change_the_links():
    plain = align_pairs([Pair("المدرسه كتير بعيده", "المدرسه بعيده جدا", None)])
    typed = align_pairs([Pair("«المدرسة» كتـــير بعيدة!", "المَدرسة، بعيدة جدًا.", None)])
    assert typed.to_rows() == plain.to_rows() == [[[0, 0], [2, 1]]]


def test_bad_arguments_are_named():
    with pytest.raises(InputError, match=r"'ibm4'.*hmm"):
        align(encode([["a"]]), encode([["b"]]), "ibm4")
    with pytest.raises(InputError, match="1 sentences with 2"):
        align(encode([["a"]]), encode([["b"], ["c"]]))
