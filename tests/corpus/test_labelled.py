import pytest

from dial2msa.corpus.labelled import read_labelled
from dial2msa.io.errors import InputError

LINES = [("شو بدك تاكل", "leb"), ("ماذا تريد أن تأكل", "msa"), ("داير تاكل شنو", "sdn")]


def write(tmp_path, *rows):
    (tmp_path / "lines.csv").write_text("\n".join(rows), encoding="utf-8")
    return tmp_path / "lines.csv"


@pytest.mark.parametrize(
    ("header", "layout", "labels"),
    [
        ("text,label", "{0},{1}", "leb|msa|sdn"),
        ("Export\n\nid;Country;Tweet", "7;{1};{0}", "Lebanon|MSA|Sudan"),
        ("النص,اللهجة", "{0},{1}", "لبنانية|الفصحى|السودان"),
        ("body,label,dialect", "{0},positive,{1}", "ar-LB|arb|apd"),
        ("user,comment,variety", "أبو سمير,{0},{1}", "LB|msa|SD"),
        ("", "{1}\t{0}", "leb|msa|sdn"),
    ],
)
def test_tables_as_people_keep_them(tmp_path, header, layout, labels):
    rows = map(layout.format, (text for text, _ in LINES), labels.split("|"))
    assert read_labelled(write(tmp_path, header, *rows)) == LINES


def test_rows_that_teach_nothing_are_counted(tmp_path, caplog):
    path = write(tmp_path, "text,label", *map(",".join, LINES), "شو,", "hello,egy", "است,other")
    assert read_labelled(path) == LINES
    assert "3 rows with no dialect or no Arabic text, by line: 5, 6, 7" in caplog.text


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["text,label", "شو بدك,positive"], "line 2: unknown dialect 'positive'.*mgr, msa"),
        (["text,stars", "شو بدك,5"], "no one of them is the label"),
        (["a,b,label", "شو بدك,وين رايح,lev"], "no one of them is the text"),
        (["text,label"], "no Arabic line with a label"),
    ],
)
def test_a_table_that_will_not_do_is_refused(tmp_path, rows, cause):
    with pytest.raises(InputError, match=cause):
        read_labelled(write(tmp_path, *rows))
