import csv
import datetime
import gzip
import io
import json
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font

from dial2msa import InputError
from dial2msa.corpus.newcolumn.add import add_column
from dial2msa.io.tables import read_table


def shout(batches):
    for lines in batches:
        assert not any("\n" in line for line in lines)
        yield [line.upper().replace("شو", "ماذا") for line in lines]


def extended(folder, name, content, output=None):
    source, result = folder / name, folder / (output or f"new-{name}")
    source.write_bytes(content if isinstance(content, bytes) else content.encode())
    add_column(source, result, "text", shout)
    return result.read_bytes()


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.csv", "id,text,n\n007,a,1.50\n", "id,text,msa,n\n007,a,A,1.50\n"),
        ("a.csv", "\ufeffid;Text \r\n1;a, b\r\n", "\ufeffid;Text ;msa\r\n1;a, b;A, B\r\n"),
        ("a.csv", "id,text\r1,a\r", "id,text,msa\r1,a,A\r"),
        ("a.csv", 'id, text\n1, "a, b"\n', 'id, text, msa\n1, "a, b", "A, B"\n'),
        (
            "a.csv",
            'Posts,,\r\n\r\nnote,text,n\r\n"x\r\ny","a\n""b""",1\r\n,,\r\nz,,2\r\nshort\r\n',
            'Posts,,,\r\n\r\nnote,text,msa,n\r\n"x\r\ny","a\n""b""","A\n""B""",1\r\n,,,\r\n'
            "z,,,2\r\nshort\r\n",
        ),
        ("a.csv", "text,n\n'=a,=1\n@b,-2\n", "text,msa,n\n'=a,'=A,=1\n@b,@B,-2\n"),
        ("a.csv", "text,msa\na,b\n", "text,text_msa,msa\na,A,b\n"),
        ("a.tsv", 'text\tn\n"a" b\t"1\n"c"\t2\n', 'text\tmsa\tn\n"a" b\t"A" B\t"1\n"c"\t"C"\t2\n'),
        (
            "a.jsonl",
            '{"n":1.10,"text":"a\\nb","o":{"p":[]}}\r\n\n{}\n{"text": "\\ud83d c"} \n',
            '{"n":1.10,"text":"a\\nb","o":{"p":[]}, "msa": "A\\nB"}\r\n\n{"msa": null}\n'
            '{"text": "\\ud83d c", "msa": "\ufffd C"} \n',
        ),
        ("a.json", '[{"text": "a", "n": [1]}]', '[\n{"text": "a", "n": [1], "msa": "A"}\n]\n'),
    ],
)
def test_only_the_new_cells_differ(tmp_path, name, before, after):
    assert extended(tmp_path, name, before).decode() == after


@pytest.mark.parametrize("encoding", ["utf-16", "cp1256"])
def test_other_encodings_become_utf8_that_excel_opens(tmp_path, encoding):
    result = extended(tmp_path, "a.csv", "id,text\n1,شو بدك\n".encode(encoding))
    assert result.decode() == "\ufeffid,text,msa\n1,شو بدك,ماذا بدك\n"


def test_rows_keep_their_own_translations_across_batches(tmp_path):
    rows = "".join(f'{n},"a{n}\nb"\n' for n in range(10_003))
    result = gzip.decompress(extended(tmp_path, "a.csv", "id,text\n" + rows, "b.csv.gz"))
    _, *found = csv.reader(io.StringIO(result.decode()))
    assert found == [[str(n), f"a{n}\nb", f"A{n}\nB"] for n in range(10_003)]


@given(
    st.lists(st.lists(st.text('ab ,;"\n\t', max_size=6), min_size=2, max_size=2), max_size=5),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_the_csv_module_reads_back_any_cells(tmp_path_factory, rows, quoting):
    def table(text):
        return list(csv.reader(io.StringIO(text)))

    file = io.StringIO()
    csv.writer(file, quoting=quoting).writerows([["a", "text", "id"], *([*r, "1"] for r in rows)])
    result = extended(tmp_path_factory.getbasetemp(), "any.csv", file.getvalue())
    assert table(result.decode())[1:] == [[a, text, text.upper(), "1"] for a, text in rows]


def test_another_suffix_converts(tmp_path):
    result = extended(tmp_path, "a.csv", "text,n\na,1\n", "b.jsonl")
    assert json.loads(result) == {"text": "a", "msa": "A", "n": "1"}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,post\n1,a\n", "no column 'text'; its columns are 'id', 'post'"),
        ("a.csv", "id,text\n1,a\n2,b,c\n", "line 3: has 3 cells"),
        ("a.jsonl", '{"text": "a"}\n' * 100 + '{"msa": "b"}\n', "line 101: already has"),
        ("a.xlsx", "not a workbook", "not a readable workbook"),
    ],
)
def test_a_refusal_leaves_the_old_output(tmp_path, name, content, message):
    (tmp_path / f"new-{name}").write_text("old")
    with pytest.raises(InputError, match=message):
        extended(tmp_path, name, content)
    assert (tmp_path / f"new-{name}").read_text() == "old"


def saved(workbook):
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def test_a_plain_sheet_gets_the_column_beside_the_text(tmp_path):
    workbook, day = openpyxl.Workbook(), datetime.datetime(2024, 5, 1)
    workbook.active.append(["no table here"])
    for sheet in map(workbook.create_sheet, ("one", "two")):
        for row in (["Posts"], [], ["id", "text", "day"], [7, "=<a> & b", day], [8, None, 1.5]):
            sheet.append(row)
        sheet["B4"].data_type, sheet["B3"].font = "s", Font(bold=True)
        sheet.column_dimensions["B"].width, sheet.column_dimensions["C"].width = 60, 20
    other, *sheets = openpyxl.load_workbook(
        io.BytesIO(extended(tmp_path, "a.xlsx", saved(workbook)))
    )
    assert list(other.values) == [("no table here",)]
    for sheet in sheets:
        assert list(sheet.values)[2:] == [
            ("id", "text", "msa", "day"),
            (7, "=<a> & b", "=<A> & B", day),
            (8, None, None, 1.5),
        ]
        assert (sheet["A1"].value, sheet["C4"].data_type, sheet["C3"].font.b) == (
            "Posts",
            "s",
            True,
        )
        widths = [(each.min, each.max, each.width) for each in sheet.column_dimensions.values()]
        assert widths == [(2, 3, 60), (4, 4, 20)]
    assert next(read_table(tmp_path / "new-a.xlsx", ["msa"]).rows).cells[2] == "=<A> & B"


def test_columns_stay_put_where_formulas_and_charts_name_them(tmp_path):
    workbook = openpyxl.Workbook()
    for row in (["text", "n"], ["a", 2, "=B2*2"]):
        workbook.active.append(row)
    chart = BarChart()
    chart.add_data(Reference(workbook.active, 2, 2))
    workbook.active.add_chart(chart)
    before = saved(workbook)
    after = extended(tmp_path, "a.xlsx", before)
    rows = list(openpyxl.load_workbook(io.BytesIO(after)).active.values)
    assert rows == [("text", "n", None, "msa"), ("a", 2, "=B2*2", "A")]
    old, new = (zipfile.ZipFile(io.BytesIO(content)) for content in (before, after))
    changed = [part for part in old.namelist() if old.read(part) != new.read(part)]
    assert changed == ["xl/worksheets/sheet1.xml"]


def reversed_lines(batches):
    return ([line[::-1] for line in lines] for lines in batches)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ('text\nab\n"c, d"\ne, f\n', 'text,msa\nab,ba\n"c, d","d ,c"\n"e, f","f ,e"\n'),
        ("id,text\r\r\n1,ab\r\r\n2,cd\r\r\n", "id,text,msa\r\n1,ab,ba\r\n2,cd,dc\r\n"),
        ("id,text\r1,ab\r2,cd\r", "id,text,msa\r1,ab,ba\r2,cd,dc\r"),
        ("sep=;\nid;text\n1;a,b\n", "sep=;\nid;text;msa\n1;a,b;b,a\n"),
        ("sep=;\ntext\na,b\n", "sep=;\ntext;msa\na,b;b,a\n"),
    ],
)
def test_a_csv_comes_out_as_a_sound_csv(tmp_path, typed, written):
    (tmp_path / "a.csv").write_bytes(typed.encode())
    add_column(tmp_path / "a.csv", tmp_path / "b.csv", "text", reversed_lines)
    assert (tmp_path / "b.csv").read_bytes().decode() == written


def test_json_is_written_as_its_name_says(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "ab", "n": 1}\n')
    add_column(tmp_path / "a.jsonl", tmp_path / "b.json", "text", reversed_lines)
    assert json.loads((tmp_path / "b.json").read_text()) == [{"text": "ab", "n": 1, "msa": "ba"}]
    add_column(tmp_path / "b.json", tmp_path / "c.jsonl", "msa", reversed_lines, "back")
    assert json.loads((tmp_path / "c.jsonl").read_text())["back"] == "ab"
