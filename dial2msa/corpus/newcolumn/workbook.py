"""Excel: the cells go into the sheet's own XML, and every other part is copied unchanged.

Loading and saving with openpyxl would lose charts, pictures and the values of formulas.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from functools import reduce
from itertools import count
from xml.sax.saxutils import escape

from defusedxml import ElementTree

from dial2msa.corpus.newcolumn.cells import Cells, NewColumns, new_cells
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath, read_blocks, write_bytes
from dial2msa.io.tables import MAX_COLUMNS, column_name, read_sheets
from dial2msa.io.workbooks import MAX_CELL_CHARACTERS

# Groups: the namespace prefix, the attributes and the content.
_ROW = re.compile(r"<(\w+:|)row\b([^>]*?)(?:/>|>(.*?)</\1row>)", re.DOTALL)
_CELL = re.compile(r"<(\w+:|)c\b([^>]*?)(?:/>|>(.*?)</\1c>)", re.DOTALL)
_PLACE = re.compile(r"""\sr=["']([A-Z]*)(\d+)["']""")
_STYLE = re.compile(r"""\ss=["']\d+["']""")
_SPANS = re.compile(r"""\sspans=["'][^"']*["']""")
_DIMENSION = re.compile(r"<(\w+:|)dimension\b[^>]*/>")
_WIDTHS = re.compile(r"<(?:\w+:|)col\b[^>]*>")
_BOUND = re.compile(r"""\b(min|max)=["'](\d+)["']""")
_NEEDS_CODE = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
# These name cells by their place, and would point to the wrong ones if columns moved.
_REFERENCE = re.compile(
    rb"<(\w+:|)(f|definedName|mergeCell|autoFilter|hyperlink|conditionalFormatting|dataValidation"
    rb"|tablePart|drawing|legacyDrawing|pivotCache|protectedRange|colBreaks)[\s/>]"
)


def _letters(column: int) -> str:
    """1 is A, and 27 is AA."""
    return _letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column else ""


def _cells(row: re.Match[str]) -> Iterator[tuple[int, re.Match[str]]]:
    """Each cell with its column, from 1. One that gives no place follows the one before."""
    column = 0
    for cell in _CELL.finditer(row[3] or ""):
        place = _PLACE.search(cell[2])
        column = reduce(lambda n, c: 26 * n + ord(c) - 64, place[1], 0) if place else column + 1
        yield column, cell


def _new_cell(prefix: str, value: str | float) -> tuple[str, str]:
    """The attribute for its type, and its content."""
    if not isinstance(value, str):
        return "", f"<{prefix}v>{value}</{prefix}v>"
    text = escape(_NEEDS_CODE.sub(lambda found: f"_x{ord(found[0]):04X}_", value))
    content = f'<{prefix}is><{prefix}t xml:space="preserve">{text}</{prefix}t></{prefix}is>'
    return ' t="inlineStr"', content


def _with_columns(sheet: str, added: dict[int, Cells], source: int, may_move: bool) -> str:
    """`added` has the new cells of each row. They follow column `source`, or else the last."""
    filled = (column for row in _ROW.finditer(sheet) for column, cell in _cells(row) if cell[3])
    last, width = max(filled, default=0), max(map(len, added.values()))
    target, numbers, number = source + 1 if may_move else last + 1, count(1), 0

    def shift(column: int) -> int:
        return width * (may_move and column >= target)

    def new_row(row: re.Match[str]) -> str:
        nonlocal numbers, number
        if place := _PLACE.search(row[2]):
            numbers = count(int(place[2]))
        prefix, number = row[1], next(numbers)
        cells = {
            column + shift(column): (_PLACE.sub("", cell[2]), cell[3] or "")
            for column, cell in _cells(row)
        }
        style = _STYLE.search(cells.get(source, ("",))[0])
        for column, value in enumerate(added.get(number, ()), target):
            if value is not None and value != "":
                kind, inner = _new_cell(prefix, value)
                cells[column] = (style[0] if style and kind else "") + kind, inner
        content = "".join(
            f'<{prefix}c r="{_letters(column)}{number}"{attributes}>{value}</{prefix}c>'
            for column, (attributes, value) in sorted(cells.items())
            if column <= MAX_COLUMNS
        )
        return f"<{prefix}row{_SPANS.sub('', row[2])}>{content}</{prefix}row>"

    def moved(bound: re.Match[str]) -> str:
        """The new column joins the range of widths that its source is in."""
        column = int(bound[2]) + width * (
            int(bound[2]) >= (target if bound[1] == "min" else source)
        )
        return f'{bound[1]}="{min(column, MAX_COLUMNS)}"'

    sheet = _ROW.sub(new_row, sheet)
    sheet = _DIMENSION.sub(rf'<\1dimension ref="A1:{_letters(last + width)}{number}"/>', sheet, 1)
    return _WIDTHS.sub(lambda tag: _BOUND.sub(moved, tag[0]), sheet) if may_move else sheet


def _sheet_parts(parts: dict[str, bytes]) -> list[str]:
    """The name in the archive of each sheet, in the workbook's order."""
    links = ElementTree.fromstring(parts["xl/_rels/workbook.xml.rels"])
    targets = {link.get("Id"): link.get("Target") for link in links}
    sheets = ElementTree.fromstring(parts["xl/workbook.xml"]).iterfind("{*}sheets/{*}sheet")
    ids = (value for sheet in sheets for key, value in sheet.items() if key.endswith("}id"))
    return [posixpath.normpath(posixpath.join("/xl", targets[each]))[1:] for each in ids]


def extend_workbook(path: AnyPath, output: AnyPath, column: str, added: NewColumns) -> None:
    """Every sheet that has the column gets the new one."""
    tables = read_sheets(path, lambda names: column_name(column) in names)
    try:
        with zipfile.ZipFile(io.BytesIO(b"".join(read_blocks(path)))) as archive:
            parts = {part: archive.read(part) for part in archive.namelist()}
        names = _sheet_parts(parts)
        sheets = {at: parts[names[at]].decode() for at in tables}
    except (zipfile.BadZipFile, LookupError, ValueError, SyntaxError) as error:
        fix = "save it again as .xlsx, or write .csv"
        raise InputError(f"is not a usual .xlsx workbook ({error}); {fix}", path) from error
    may_move = not any(
        _REFERENCE.search(parts.get(part, b"")) for part in [*names, "xl/workbook.xml"]
    )
    for at, table in tables.items():
        rows = {row.line: cells for row, cells in new_cells(table, column, added)}
        for line, cells in rows.items():
            if any(len(str(cell)) > MAX_CELL_CHARACTERS for cell in cells):
                raise InputError("translates to more than a cell can hold; write .csv", path, line)
        sheet = _with_columns(sheets[at], rows, table.column(column) + 1, may_move)
        parts[names[at]] = sheet.encode()
    with write_bytes(output) as file, zipfile.ZipFile(file, "w") as archive:
        for part, content in parts.items():
            archive.writestr(zipfile.ZipInfo(part), content, zipfile.ZIP_DEFLATED)
