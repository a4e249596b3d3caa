"""The words of many lines at once, against `split_words` on each."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from dial2msa.arrays.vocabulary import from_letters
from dial2msa.text.passage import find_words, from_codes, slices
from dial2msa.text.tokenize import split_words

PARTS = [
    *["شو", "ب", "ال", "وال", "م", "ء", "ي", "گلت", "ﻻ", "كِتَاب", "ـ", "\u0620", "\u063b", "\u064b"],
    *[" ", " ", " ", "\t", "\n", "\xa0", "\u200d", "\u200f", "\0", "\ud83d", "\ude00", "😂"],
    *["@", "#", "http://", "www.", "a", "/", "100", "٥", ".", "؟", "_", "-", "(", "،", ":"],
]
LINES = st.lists(st.lists(st.sampled_from(PARTS), max_size=12).map("".join), max_size=5)


@settings(max_examples=1000)
@given(LINES)
@example([])
def test_the_words_are_those_of_each_line(lines):
    passage = find_words(lines)
    rows, letters = passage.words()
    words, expected = from_letters(letters), [split_words(line)[0] for line in lines]
    assert [[words[at] for at in row] for row in rows.to_rows()] == expected
    assert len(words) == len(set(words))
    assert slices(passage.text, passage.starts, passage.stops) == [w for e in expected for w in e]
    assert slices(from_codes(passage.codes), passage.lines[:-1], passage.lines[1:] - 1) == lines
