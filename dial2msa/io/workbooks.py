"""Reading and writing the sheets of a workbook. `tables` is the way in."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from dial2msa.io import files
from dial2msa.io.errors import InputError
from dial2msa.io.extras import require
from dial2msa.io.files import AnyPath
from dial2msa.io.formats import EXCEL_SUFFIXES, format_suffix
from dial2msa.io.jsonrows import cell_text

# A sheet is read as a full rectangle, so one stray cell in the far corner would take 500 GB.
MAX_SHEET_CELLS = 10_000_000
_MAX_ROWS, MAX_CELL_CHARACTERS = 1_048_576, 32_767

_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_CELL_PLACE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{0,9})(\d{1,12})["']""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*)")
_ODS_REPEAT = re.compile(rb"""-repeated\s*=\s*["'](\d{1,18})""")
_ODS_SPANNED = re.compile(rb"""rows-spanned\s*=\s*["'](\d{1,18})""")
_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Merge(NamedTuple):
    """A cell that covers several rows. All three count from 0."""

    column: int
    top: int
    bottom: int


class Sheet(NamedTuple):
    name: str
    rows: list[list[str]]
    merges: list[Merge]

    def fill_merged(self, first_row: int) -> None:
        """Give a merged cell's text to each of its rows, from this row down."""
        for column, top, bottom in self.merges:
            if first_row <= top < len(self.rows) and column < len(self.rows[top]):
                for row in self.rows[top + 1 : bottom + 1]:
                    row[column] = row[column] or self.rows[top][column]


def is_workbook(path: AnyPath) -> bool:
    """By its suffix, or by its first bytes if it has none."""
    if format_suffix(path) or not Path(path).is_file():
        return format_suffix(path) in EXCEL_SUFFIXES
    return next(files.read_blocks(path), b"").startswith(_SIGNATURES)


def _xlsx_span(sheet: bytes) -> int:
    letters, rows = set(), 0
    for place in _CELL_PLACE.finditer(sheet):
        letters.add(place[1].upper())
        rows = max(rows, int(place[2]))
    columns = (reduce(lambda n, code: 26 * n + code - 64, word, 0) for word in letters)
    return rows * max(columns, default=0)


def _ods_cells(content: bytes) -> Iterator[tuple[int, int, int, bytes]]:
    """Each cell's sheet, last row and last column, from 1, and its attributes. One may be many."""
    sheet = row = column = 0
    for tag in _ODS_TAG.finditer(content):
        repeat = int(found[1]) if (found := _ODS_REPEAT.search(tag[2])) else 1
        if tag[1] == b"table":
            sheet, row = sheet + 1, 0
        elif tag[1] == b"table-row":
            row, column = row + repeat, 0
        else:
            column += repeat
            yield sheet, row, column, tag[2]


def _ods_span(content: bytes) -> int:
    """The cells up to the last filled row and column, over all sheets."""
    corners: dict[int, tuple[int, int]] = {}
    for sheet, row, column, attributes in _ods_cells(content):
        if b"value" in attributes:
            corners[sheet] = row, max(corners.get(sheet, (0, 0))[1], column)
    return sum(rows * columns for rows, columns in corners.values())


def _ods_merges(content: io.BytesIO) -> dict[int, list[Merge]] | None:
    """By sheet, from 0, since calamine reads none from this format. None for any other."""
    if not zipfile.is_zipfile(content) or "content.xml" not in zipfile.ZipFile(content).namelist():
        return None
    merges: dict[int, list[Merge]] = {}
    for sheet, row, column, attributes in _ods_cells(zipfile.ZipFile(content).read("content.xml")):
        if spanned := _ODS_SPANNED.search(attributes):
            merge = Merge(column - 1, row - 1, row - 2 + int(spanned[1]))
            merges.setdefault(sheet - 1, []).append(merge)
    return merges


def _check_archive(content: io.BytesIO, path: AnyPath) -> None:
    archive = zipfile.ZipFile(content)
    unpacked = sum(member.file_size for member in archive.infolist())
    files.check_unpacked_size(unpacked, len(content.getbuffer()), path)
    for name in archive.namelist():
        span = _ods_span if name == "content.xml" else _xlsx_span
        if name.endswith(".xml") and span(archive.read(name)) > MAX_SHEET_CELLS:
            cause = f"has a sheet that spans over {MAX_SHEET_CELLS:,} cells"
            raise InputError(f"{cause}; delete stray cells, or save it as CSV", path)


def read_workbook(path: AnyPath) -> Iterator[Sheet]:
    from python_calamine import CalamineWorkbook

    content = io.BytesIO(b"".join(files.read_blocks(path)))
    try:
        if zipfile.is_zipfile(content):
            _check_archive(content, path)
        in_ods = _ods_merges(content)
        content.seek(0)
        workbook = CalamineWorkbook.from_filelike(content)
        for at, name in enumerate(workbook.sheet_names):
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=in_ods is None)
            rows = [list(map(cell_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            if in_ods is None:
                merges = [Merge(x, top, end) for (top, x), (end, _) in sheet.merged_cell_ranges]
            else:
                merges = in_ods.get(at, [])
            yield Sheet(name, rows, merges)
    except (InputError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    # Damage shows as any of a dozen errors, and a panic in the reader is not even an Exception.
    except BaseException as error:
        raise InputError(f"is not a readable workbook ({error}); save it again", path) from error


@contextmanager
def sheet_writer(path: AnyPath) -> Iterator[Callable[[Sequence[Any]], None]]:
    """A function that writes one row of an .xlsx file. Text is never taken for a formula."""
    openpyxl = require("openpyxl", "excel")
    workbook, lines = openpyxl.Workbook(write_only=True), count(1)
    sheet = workbook.create_sheet()

    def as_cell(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        cell = openpyxl.cell.WriteOnlyCell(sheet, _NOT_IN_XML.sub(" ", value))
        cell.data_type = "s"
        return cell

    def write(row: Sequence[Any]) -> None:
        line = next(lines)
        if line > _MAX_ROWS or any(len(str(value)) > MAX_CELL_CHARACTERS for value in row):
            raise InputError("is more than a sheet can hold; write .csv instead", path, line)
        sheet.append(list(map(as_cell, row)))

    try:
        yield write
    finally:
        sheet.close()
    with files.write_bytes(path) as file:
        workbook.save(file)
