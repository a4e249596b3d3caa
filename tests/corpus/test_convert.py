import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dial2msa.corpus.columns import PAIR_COLUMNS
from dial2msa.corpus.convert import parse_shares, split_rows, transliterated
from dial2msa.corpus.pairs import Pair
from dial2msa.corpus.read import read_corpus
from dial2msa.corpus.rows import Rows, read_rows, write_rows
from dial2msa.io.errors import InputError
from dial2msa.io.tables import write_table
from dial2msa.text.buckwalter import from_buckwalter

PAIRS = [
    Pair("=شو <s> &amp; بدك", 'ماذا, "تريد"', "lev"),
    Pair("عايز ايه", 'ماذا, "تريد"', "egy"),
    Pair("عاوز ايه", 'ماذا, "تريد"', "egy"),
    Pair("بزاف", "كثيرا", "alg"),
]


def rows_of(pairs):
    return Rows("pairs", PAIR_COLUMNS, iter(pairs), files=["a"])


@pytest.mark.parametrize("name", ["a.csv", "a.tsv.gz", "a.jsonl", "a.xlsx", "a.xml", "madar"])
def test_labelled_layouts_keep_every_pair(tmp_path, name):
    write_rows(tmp_path / name, rows_of(PAIRS), "madar" if name == "madar" else None)
    assert sorted(read_corpus(tmp_path / name).pairs) == sorted(PAIRS)


@pytest.mark.parametrize("name", ["a.txt", "a.src", "a.src.gz"])
def test_line_layouts_keep_a_pair_on_one_line(tmp_path, name):
    write_rows(tmp_path / name, rows_of([Pair("شو\r\nبدك", "", None), *PAIRS]))
    expected = [("شو بدك", ""), *(pair[:2] for pair in PAIRS)]
    assert [row[:2] for row in read_rows(tmp_path / name).rows] == expected


@pytest.mark.parametrize(
    ("name", "message"), [("a.txt", "use a table"), ("a.xml", "give it with --dialect")]
)
def test_what_a_layout_cannot_hold_is_refused(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        write_rows(tmp_path / name, rows_of([*PAIRS, Pair("a ||| b", "c", None)]))
    assert not list(tmp_path.iterdir())


def test_buckwalter_changes_both_texts_and_no_label():
    [row] = transliterated(rows_of(PAIRS[3:])).rows
    assert row == ("bzAf", "kvyrA", "alg", 1)
    assert list(transliterated(rows_of([row]), to_ascii=False).rows) == PAIRS[3:]


def test_posts_that_look_a_little_like_a_table_are_lines(tmp_path):
    lines = ['"شو, بدك', "هيك, يعني", "لا,\tأبدا"]
    (tmp_path / "lev.txt").write_text("\n".join(lines), encoding="utf-8")
    (tmp_path / "msa.txt").write_text("نص آخر", encoding="utf-8")
    assert list(read_rows(tmp_path / "lev.txt").texts()) == lines


def test_a_split_keeps_each_sentence_in_one_part():
    words = [from_buckwalter(a + b) for a in "btjdrsfqkl" for b in "btjdrsfqkl"]
    # Each word makes three rows, tied by a source in two spellings and by a target.
    forms = [("أنا {}", "قال {}"), ("انا {}!", "كتب {}"), ("هو {}", "كتب {}")]
    pairs = [Pair(a.format(word), b.format(word), None) for a, b in forms for word in words]

    def split(seed):
        parts = split_rows(rows_of(pairs), parse_shares("80,10,10"), seed)
        return [list(part.rows) for part in parts.values()]

    assert list(map(len, split(0))) == [240, 30, 30]
    assert [len({pair.target[-2:] for pair in part}) for part in split(0)] == [80, 10, 10]
    assert split(0) == split(0) != split(1)
    with pytest.raises(InputError, match="too few"):
        split_rows(rows_of(PAIRS[:3]), parse_shares("1,1"))


@pytest.mark.parametrize("text", ["80", "80,x", "1,0", "nan,1", "1,1,1,1"])
def test_bad_shares_are_refused(text):
    with pytest.raises(InputError, match="80,10,10"):
        parse_shares(text)


NOTES = st.text("\"',;\t\n =|aش1", max_size=4)
ARABIC = st.text("شوبدك\"', =\n", max_size=5).map("م{}ن".format)
LABELLED = st.tuples(ARABIC, ARABIC, st.sampled_from(["egy", "tun", ""]), NOTES, NOTES)


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".jsonl", ".json", ".xlsx"])
@settings(max_examples=15)
@given(st.lists(LABELLED, min_size=1, max_size=4), st.lists(LABELLED, min_size=1, max_size=4))
def test_converting_a_folder_loses_no_cell(tmp_path_factory, suffix, first, second):
    folder, output = tmp_path_factory.mktemp("in"), tmp_path_factory.mktemp("out")
    write_table(folder / "a.csv", ["source", "msa", "dialect", "id", "note"], first)
    write_table(folder / "b.jsonl", ["dialect", "msa", "variety", "note", "tweet"], second)
    expected = [(a, b, code or None, 1.0, x, y, "") for a, b, code, x, y in first]
    expected += [(a, b, code or None, 1.0, "", x, y) for a, b, code, x, y in second]
    write_rows(output / f"once{suffix}", read_rows(folder))
    write_rows(output / "twice.jsonl", read_rows(output / f"once{suffix}"))
    found = read_rows(output / "twice.jsonl")
    assert found.header == (*PAIR_COLUMNS, "id", "note", "tweet")
    assert list(found.rows) == expected


@pytest.mark.parametrize(("name", "lost"), [("b.txt", "'variety', 'id'"), ("b.xml", "'id'")])
def test_a_layout_names_the_columns_that_it_cannot_hold(tmp_path, caplog, name, lost):
    write_table(tmp_path / "a.csv", ["id", "dialect", "msa", "variety"], [[7, "شو", "ماذا", "lev"]])
    write_rows(tmp_path / name, read_rows(tmp_path / "a.csv"))
    assert f"cannot hold: {lost}." in caplog.text


def test_buckwalter_keeps_links_and_counts_the_rows_that_would_not_come_back(caplog):
    lines = ["شو @sami https://example.org/a", "ok تمام"]
    rows = Rows("lines", ["text"], zip(lines), files=["a"])
    assert next(iter(list(transliterated(transliterated(rows), False).texts()))) == lines[0]
    assert "1 row with Latin" in caplog.text
