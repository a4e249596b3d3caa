import pytest

from dial2msa.arabizi.words import find_words, key_of
from dial2msa.text.latin import latin_lines


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("3'ali, ma9'boo6! 'shu'", ["3'ali", "ma9'boo6", "shu"]),
        ("el-bet $ams 12 3.5", ["el", "bet", "$ams"]),
        ("shuf https://a.b/ya @ana #ya_rab ya@x.org a.txt /usr/ya $HOME", ["shuf"]),
        ("ya `ana mesh` {{ya}} <b>hek</b> &amp;", ["ya", "hek"]),
        ("msa = tab(ya)", []),
        ("ya " * 6 + "my_ya", ["ya"] * 6),
        ("[12/03/2024, 10:30] Mona Ali: tab", ["tab"]),
        ("الapp ya\u0645", []),
    ],
)
def test_only_what_is_said_is_a_word(line, words):
    found = find_words(line)
    assert [word.text for word in found] == [line[w.start : w.stop] for w in found] == words


@pytest.mark.parametrize(
    ("typed", "key"),
    [("AWIIII", "awi"), ("kteeeer", "kteer"), ("béhi", "behi"), ("3\u2019ali", "3'ali")],
)
def test_a_key_has_no_case_accents_or_stretching(typed, key):
    assert key_of(typed) == key


def test_only_lines_with_more_latin_letters_than_arabic_ones_are_considered():
    lines = ["مش عارف ya3ni", "", "ana mesh عارف", "مش https://example.org/long @somebody", "12"]
    assert latin_lines(lines) == [2]
    assert latin_lines([]) == latin_lines(["مش"]) == []
