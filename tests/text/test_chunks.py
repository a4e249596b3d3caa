from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from dial2msa.text import chunks
from dial2msa.text.chunks import normalize_chunks
from dial2msa.text.letters import DIACRITICS, STANDARD_LETTERS
from dial2msa.text.passage import PUNCTUATION
from dial2msa.text.tokenize import normalized_tokens

SIMPLE = STANDARD_LETTERS + DIACRITICS + PUNCTUATION


def check(texts):
    assert list(map(str.split, normalize_chunks(texts))) == list(map(normalized_tokens, texts))


def test_all_short_chunks_of_the_table():
    # Of three in a row, letters differ only if they fold, stretch in their own way or take hamza.
    telling = "اأإآىيةهلوب" + DIACRITICS + PUNCTUATION
    check(["".join(units) for length in range(3) for units in product(SIMPLE, repeat=length)])
    check(list(map("".join, product(telling, repeat=3))))


@given(st.lists(st.text("اأآلهةبَّـ.(:1a@\u200d\u0654\ud800😀", max_size=8)))
def test_simple_and_hard_chunks_side_by_side(texts):
    check(texts)


def test_only_hard_chunks_are_tokenised_one_by_one(monkeypatch):
    monkeypatch.setattr(chunks, "normalized_tokens", lambda chunk: ["hard"])
    lines = normalize_chunks(["(إلَى)،", "جمييييل", "ب100", "مدرسة"])
    assert list(map(str.split, lines)) == [["(", "الي", ")", "،"], ["جميل"], ["hard"], ["مدرسه"]]
