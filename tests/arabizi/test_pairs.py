import pytest

from dial2msa import InputError
from dial2msa.arabizi.pairs import Pair, read_pairs, word_pairs
from dial2msa.arabizi.tables import rows_of


@pytest.mark.parametrize(
    ("latin", "arabic", "expected"),
    [
        ("Nchallah", "إن شاء الله", [("nchallah", "إن شاء الله")]),
        ("w el bet kbir!", "والبيت كبير!", [("bet", "بيت"), ("kbir", "كبير")]),
        ("ana fel meeting", "انا فال meeting", [("ana", "انا"), ("fel", "فال")]),
        ("la bas", "لا باس", [("la", "لا"), ("bas", "باس")]),
        ("ana mesh 3aref", "انا مش", []),
        ("ana mesh", "انا مش عارف", []),
        ("123", "مش", []),
        ("ana", "", []),
    ],
)
def test_sentences_are_matched_word_for_word(latin, arabic, expected):
    assert word_pairs(Pair(latin, arabic)) == expected


def test_every_shipped_word_can_be_learned_from():
    pairs = [Pair(x, arabic) for cell, arabic, _ in rows_of("words") for x in cell.split("|")]
    assert len(pairs) > 5000
    assert [pair for pair in pairs if not word_pairs(pair)] == []


@pytest.mark.parametrize(
    "text",
    [
        "arabizi,arabic\nbet,بيت\n7elo,حلو\n",
        "My words\n\nnote;Arabic;ARABIZI\nx;بيت;bet\n;;\n;حلو;7elo\n",
        "بيت,bet\nحلو,7elo\n",
        "source,target\nbet,بيت\n7elo,حلو\n",
        "عربيزي,عربي\nbet,بيت\n7elo,حلو\n",
    ],
)
def test_tables_as_people_save_them(tmp_path, text):
    (tmp_path / "x.csv").write_text(text, encoding="utf-8")
    assert read_pairs(tmp_path / "x.csv") == [("bet", "بيت"), ("7elo", "حلو")]


def test_private_things_are_masked_and_unmatched_rows_counted(tmp_path, caplog):
    rows = "arabizi\tarabic\n@mona 7elo 0791234567\t@mona حلو 0791234567\nana mesh\tانا\n"
    (tmp_path / "x.tsv").write_text(rows, encoding="utf-8")
    assert read_pairs(tmp_path / "x.tsv") == [("@ 7elo 0", "@ حلو 0")]
    assert "left out 1 row" in caplog.text


@pytest.mark.parametrize(
    ("text", "cause"), [("dialect,msa\nشو,ماذا\n", "no pair"), ("a,b,c\nx,y,z\n", "no column")]
)
def test_another_kind_of_table_is_refused(tmp_path, text, cause):
    (tmp_path / "x.csv").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        read_pairs(tmp_path / "x.csv")
