import zipfile

import openpyxl
import pytest

from dial2msa.corpus.newcolumn.add import add_column
from dial2msa.corpus.read import read_corpus
from dial2msa.io.tables import read_table
from dial2msa.lexicon.files import read_lexicon


def workbook(path, merged=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for cells in merged:
        book.worksheets[0].merge_cells(cells)
    book.save(path)
    return path


@pytest.fixture
def two_sheets(tmp_path):
    return workbook(
        tmp_path / "a.xlsx",
        About=[["Collected in 2024"]],
        egy=[["dialect", "msa"], ["دلوقتي", "الآن"]],
        Levantine=[["Second batch"], [" MSA", "note", "Dialect"], ["ماذا", "checked", "شو"]],
    )


def test_every_sheet_with_the_header_is_read_and_the_others_are_named(two_sheets, caplog):
    caplog.set_level("INFO")
    expected = [("دلوقتي", "الآن", "egy"), ("شو", "ماذا", "lev")]
    assert [pair[:3] for pair in read_corpus(two_sheets).pairs] == expected
    assert [entry[:3] for entry in read_lexicon(two_sheets)] == expected
    assert "left out 1 sheet without the expected columns: 'About'" in caplog.text
    assert "sheet 'Levantine': left out 1 row above the header: 'Second batch'" in caplog.text
    assert "left out 1 column that pairs do not use: 'note'" in caplog.text


def test_every_sheet_reaches_a_csv(two_sheets, tmp_path):
    def stream(batches):
        return ([line[::-1] for line in lines] for lines in batches)

    add_column(two_sheets, tmp_path / "b.csv", "dialect", stream, "new")
    assert (tmp_path / "b.csv").read_text("utf-8-sig").splitlines() == [
        "dialect,new,msa,note",
        "دلوقتي,يتقولد,الآن,",
        "شو,وش,ماذا,checked",
    ]


def test_a_merged_cell_belongs_to_each_of_its_rows(tmp_path):
    rows = [["My pairs"], [], ["dialect", "msa"], ["شو", "ماذا"], ["ايش"], ["وين"]]
    path = workbook(tmp_path / "a.xlsx", ["A1:B2", "B4:B5"], pairs=rows)
    assert [pair.target for pair in read_corpus(path).pairs] == ["ماذا", "ماذا", ""]


def test_a_merged_cell_of_an_open_document_does_too(tmp_path):
    cell = '<table:table-cell {} office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = [
        cell.format("", "dialect") + cell.format("", "msa"),
        cell.format("", "شو") + cell.format('table:number-rows-spanned="2"', "ماذا"),
        cell.format("", "ايش") + "<table:covered-table-cell/>",
    ]
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(path := tmp_path / "a.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="a">{body}</table:table>')
    assert [row.cells for row in read_table(path, ["msa"]).rows] == [
        ["شو", "ماذا"],
        ["ايش", "ماذا"],
    ]
