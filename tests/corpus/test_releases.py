import random
import unicodedata
from xml.sax.saxutils import escape

import pytest

from dial2msa.corpus.read import read_corpus
from dial2msa.corpus.realign import without_repeats
from dial2msa.text.buckwalter import to_buckwalter

TAGS = ("ALGIERS", "MODERN-STANDARD-ARABIC", "SYRIAN")


def padic(path, rows):
    cells = (zip(TAGS, map(to_buckwalter, row), strict=True) for row in rows)
    body = ("".join(f"<{tag}>{escape(text)}</{tag}>" for tag, text in row) for row in cells)
    text = "".join(f"<sentence>{row}</sentence>" for row in body)
    path.write_text(f"<padic>{text}</padic>", encoding="utf-8")
    return [pair[:3] for pair in read_corpus(path).pairs]


def with_repeats(column, place, size=9):
    blocks = (column[at : at + size - 1] for at in range(0, len(column), size - 1))
    cuts = ((block, place()) for block in blocks)
    return [text for block, at in cuts for text in block[: at + 1] + block[at:]]


def test_repeats_are_dropped_and_the_rows_realigned(tmp_path, caplog):
    rows = [[f"{word} {at}" for word in ("واش", "ماذا", "شو")] for at in range(40)]
    rows[21] = rows[20]  # Said twice in earnest.
    columns = [
        with_repeats(list(column), lambda place=place: place)
        for column, place in zip(zip(*rows, strict=True), (0, 3, 7), strict=True)
    ]
    clean = padic(tmp_path / "a.xml", rows)
    assert len(clean) == 80 and not caplog.text
    assert padic(tmp_path / "a.xml", zip(*columns, strict=True)) == clean
    assert "left out 15 repeated sentences" in caplog.text


@pytest.mark.parametrize("size", [5, 9])
@pytest.mark.parametrize("seed", range(5))
def test_repeats_may_fall_anywhere_in_their_block(seed, size):
    chance, clean = random.Random(seed), [[f"{c}{at}" for at in range(240)] for c in "abcd"]
    damaged = [with_repeats(each, lambda: chance.randrange(size - 1), size) for each in clean]
    assert without_repeats(damaged) == clean


def test_several_translations_of_a_sentence_are_no_fault():
    columns = [[f"m{at // 2}" for at in range(90)], [f"d{at}" for at in range(90)]]
    assert without_repeats(columns) == columns


def test_buckwalter_may_hold_arabic_signs(tmp_path):
    found = padic(tmp_path / "a.xml", [("ڨال لي، واش", "قال لي ماذا", "قلي شو؟")])
    assert found == [("ڨال لي، واش", "قال لي ماذا", "alg"), ("قلي شو؟", "قال لي ماذا", "syr")]


def test_a_detached_hamza_is_transliterated_with_its_letter():
    assert to_buckwalter(unicodedata.normalize("NFD", "الآن أَين سؤال")) == "Al|n >ayn s&Al"
