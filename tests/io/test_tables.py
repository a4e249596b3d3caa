import csv
import json
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dial2msa.io.errors import InputError
from dial2msa.io.jsonrows import MAX_NESTING
from dial2msa.io.tables import MAX_COLUMNS, read_table, write_table

ROWS = [["شو بدك", "ماذا تريد"], ["مش عارف", "لا أعرف"]]
OBJECTS = [{"dialect": dialect, "msa": msa} for dialect, msa in ROWS]


def rows_of(path, text=None):
    if text is not None:
        path.write_bytes(text.encode())
    table = read_table(path, ["msa"])
    columns = table.column("dialect"), table.column("msa")
    return [[row.cells[at] for at in columns] for row in table.rows]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".txt"])
@pytest.mark.parametrize(
    "form",
    [
        "dialect,msa\n{},{}\n{},{}",
        "dialect;msa\r\n{};{}\r\n{};{}\r\n",
        "dialect\tmsa\r{}\t{}\r{}\t{}\r",
        "sep=;\nMy corpus, 2024;\n\nDialect; MSA \n;\n{};{}\n\n{};{}\n;\n",
        '"dialect"\t"msa"\n"{}"\t"{}"\n"{}"\t"{}"\n',
        "dialect, msa\n{}, {}\n{}, {}\n",
        "id,dialect,msa,\n1,{},{},\n2,{},{}\n",
        "```csv\ndialect,msa\n{},{}\n{},{}\n```\n",
    ],
)
def test_tables_as_people_save_them(tmp_path, form, suffix):
    assert rows_of(tmp_path / f"a{suffix}", form.format(*ROWS[0], *ROWS[1])) == ROWS


@pytest.mark.parametrize("separator", [",", "\t"])
def test_a_quoted_line_break_stays_in_its_row(tmp_path, separator):
    (path := tmp_path / "a.csv").write_text('dialect,msa\n"a\nb",c\nd,e\n'.replace(",", separator))
    assert list(read_table(path).rows) == [(2, ["a\nb", "c"]), (4, ["d", "e"])]


def test_stray_quotation_marks_in_tsv_are_text(tmp_path):
    text = 'dialect\tmsa\n"a\tb\nc"\td\n"e"\tf\n'
    assert rows_of(tmp_path / "a.tsv", text) == [['"a', "b"], ['c"', "d"], ['"e"', "f"]]


@pytest.mark.parametrize(
    "text",
    ["\n\n".join(map(json.dumps, OBJECTS)), json.dumps(OBJECTS), json.dumps(OBJECTS, indent=2)],
)
def test_json_as_lines_or_as_an_array(tmp_path, text):
    assert rows_of(tmp_path / "a.json", "\ufeff" + text) == ROWS


def test_half_an_emoji_in_json_is_replaced(tmp_path):
    assert rows_of(tmp_path / "a.jsonl", r'{"dialect": "a\ud83d", "msa": 7}') == [["a\ufffd", "7"]]


def nested(depth):
    return '{"dialect": "a", "msa": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}"


def test_the_nesting_limit_is_exact(tmp_path):
    assert len(rows_of(tmp_path / "a.jsonl", nested(MAX_NESTING))) == 1
    for depth in (MAX_NESTING + 1, 100_000):
        with pytest.raises(InputError, match="line 1: nests more than 50"):
            rows_of(tmp_path / "a.jsonl", nested(depth))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "\n\n", "is empty"),
        ("a.json", "[]", "is empty"),
        ("a.csv", "x,msa\na,b\n", "line 1: has no column 'dialect'; its columns are 'x', 'msa'"),
        ("a.csv", "dialect,msa,MSA\na,b,c\n", "2 columns named 'msa'"),
        ("a.csv", "dialect,msa\na,b\nc,d,e\n", "line 3: has 3 cells"),
        ("a.csv", 'dialect,msa\na,b\n"c,d\ne,f\n', "line 3: is not valid CSV"),
        ("a.csv", "dialect,msa" + ",x" * MAX_COLUMNS, "over 16,384 columns"),
        ("a.jsonl", '{"msa": 1}\n{"msa": \n', "line 2: is not valid JSON"),
        ("a.json", '[{"msa": 1},\n{"msa": 2} {}]', "line 2: is not valid JSON"),
        ("a.json", '[{"msa": 1},\n3]', "line 2: is not a JSON object"),
        ("a.json", '[{"msa": 1}', "is not valid JSON"),
        ("a.xlsx", "dialect,msa\n", "is not a readable workbook"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_tables_are_refused_with_the_place(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        rows_of(tmp_path / name, text)


def test_a_workbook_with_a_cover_sheet_and_a_title(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["About", "this file"])
    sheet = workbook.create_sheet()
    for row in (["Title"], [], [None, "Dialect", " MSA "], *([None, *row] for row in ROWS)):
        sheet.append(row)
    workbook.save(path := tmp_path / "a.xlsx")
    assert rows_of(path) == ROWS
    sheet["XFD1048576"] = "stray"
    workbook.save(path)
    with pytest.raises(InputError, match="spans over 10,000,000 cells"):
        rows_of(path)


def test_repeats_in_an_open_document_count_only_where_they_are_filled(tmp_path):
    def sheet(*rows):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        body = "".join(
            f'<table:table-row table:number-rows-repeated="{repeat}">'
            + "".join(map(cell.format, cells))
            + '<table:table-cell table:number-columns-repeated="1000"/></table:table-row>'
            for repeat, cells in [(1, ["dialect", "msa"]), *rows]
        )
        with zipfile.ZipFile(tmp_path / "a.ods", "w") as archive:
            archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
            archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
            archive.writestr("content.xml", f'<table:table table:name="a">{body}</table:table>')
        return tmp_path / "a.ods"

    assert rows_of(sheet((2, ROWS[0]), (1_000_000, []))) == [ROWS[0]] * 2
    with pytest.raises(InputError, match="spans over"):
        rows_of(sheet((1_000_000, ["x"] * 11)))


def test_a_workbook_that_unpacks_without_end_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("dial2msa.io.files.UNPACKED_FLOOR_BYTES", 1000)
    with zipfile.ZipFile(path := tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(1_000_000))
    with pytest.raises(InputError, match="unpacks to over"):
        rows_of(path)


def test_formulas_stay_text_in_spreadsheets(tmp_path):
    rows = [["=1+1", "+a"], ["-b", "@c"]]
    write_table(tmp_path / "a.csv", ["dialect", "msa"], rows)
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        assert list(csv.reader(file))[1:] == [["'=1+1", "'+a"], ["'-b", "'@c"]]
    write_table(tmp_path / "a.xlsx", ["dialect", "msa"], rows)
    assert openpyxl.load_workbook(tmp_path / "a.xlsx").active["A2"].data_type == "s"
    assert rows_of(tmp_path / "a.csv") == rows_of(tmp_path / "a.xlsx") == rows


CELLS = st.text("\"',;\t\n =|aش", max_size=5)
FILLED_ROWS = st.lists(CELLS, min_size=2, max_size=2).filter(lambda row: "".join(row).strip())


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.jsonl.gz"])
@settings(max_examples=60)
@given(rows=st.lists(FILLED_ROWS, min_size=1, max_size=4))
def test_any_table_comes_back_as_written(tmp_path_factory, name, rows):
    rows = [*rows, ["", '"']]
    write_table(path := tmp_path_factory.getbasetemp() / name, ["dialect", "msa"], rows)
    assert rows_of(path) == rows


def test_columns_of_one_name_all_reach_json(tmp_path):
    write_table(path := tmp_path / "a.jsonl", ["note", "note", "", ""], [list("abcd")])
    assert json.loads(path.read_text()) == {"note": "a", "note-2": "b", "": "c", "-2": "d"}


def test_a_late_key_gets_a_column_or_in_a_pipe_is_named(tmp_path, caplog):
    lines = ['{"dialect": "a", "msa": "b"}'] * 100 + ['{"msa": "c", "MSA": "d", "note": "e"}']
    (path := tmp_path / "a.jsonl").write_text("\n".join(lines))
    table = read_table(path)
    assert table.header.cells == ["dialect", "msa", "msa-2", "note"]
    assert list(table.rows)[-1].cells == ["", "c", "d", "e"]
    list(read_table("-", lines=lines).rows)
    assert "2 keys that the first 100 objects lack: 'msa-2', 'note'" in caplog.text


def test_a_json_file_is_json(tmp_path):
    write_table(path := tmp_path / "a.json", ["dialect", "msa"], ROWS)
    assert json.loads(path.read_text("utf-8")) == OBJECTS
