"""The one reader and the one writer of tables: CSV, TSV, JSON Lines and Excel."""

import csv
import io
import json
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from dial2msa.core import files
from dial2msa.core.delimited import Record, csv_records, keep_as_text, tsv_line, tsv_records
from dial2msa.core.errors import InputError
from dial2msa.core.files import AnyPath

EXCEL_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", *JSON_SUFFIXES, *EXCEL_SUFFIXES)

_SEPARATORS = "\t,;|\N{ARABIC SEMICOLON}"
_SAMPLE_LINES = 100
_NOT_IN_NAME = re.compile("[\ufeff\u200b-\u200f\u202a-\u202e]")

HeaderTest = Callable[[list[str]], bool]


class Row(NamedTuple):
    line: int
    cells: list[str]  # As many as the header has.


@dataclass(frozen=True)
class Table:
    """A table whose rows are read as they are iterated, once."""

    path: AnyPath
    header: Row  # As typed. In a table without a header, this is its first row.
    rows: Iterator[Row]
    separator: str | None = None  # Of CSV and TSV.

    @property
    def names(self) -> list[str]:
        return list(map(column_name, self.header.cells))

    def find(self, *names: str) -> int | None:
        """The position of the first of these columns that the table has."""
        present = self.names
        for name in map(column_name, names):
            if present.count(name) > 1:
                cause = f"has {present.count(name)} columns named {name!r}; rename all but one"
                raise InputError(cause, self.path, self.header.line)
            if name in present:
                return present.index(name)
        return None

    def column(self, *names: str) -> int:
        """Like `find`, for a column that must be there."""
        if (position := self.find(*names)) is None:
            cause = f"has no column {names[0]!r}; its columns are {self.describe_columns()}"
            raise InputError(cause, self.path, self.header.line)
        return position

    def describe_columns(self) -> str:
        return ", ".join(repr(cell[:40]) for cell in self.header.cells[:20])


def column_name(text: str) -> str:
    """Case and spacing do not tell columns apart: " MSA Verified" is "msa_verified"."""
    return "_".join(_NOT_IN_NAME.sub("", text).lower().split())


def format_suffix(path: AnyPath) -> str:
    """The suffix that says what a file holds: .csv for pairs.CSV.gz."""
    name = Path(Path(path).name.lower())
    return (Path(name.stem) if name.suffix in files.PACKERS else name).suffix


def read_table(
    path: AnyPath, columns: Collection[str] | HeaderTest = (), lines: Iterable[str] | None = None
) -> Table:
    """Open a table, passing over titles above its header and empty rows.

    The header is the first row that has one of `columns`, or whose names pass that test; failing
    that, the first row of the table's usual width. Give `lines` if the file is already being read.
    """
    is_header = columns if callable(columns) else _has_any(columns)
    if format_suffix(path) in EXCEL_SUFFIXES:
        return _read_workbook(path, is_header)
    lines = iter(files.read_lines(path) if lines is None else lines)
    sample = list(islice(lines, _SAMPLE_LINES))
    if len(sample) == 1:  # Excel for Mac ends rows with a bare CR.
        sample = sample[0].split("\r")
    start = next((line.lstrip() for line in sample if line.strip()), "")
    if format_suffix(path) in JSON_SUFFIXES or re.match(r'\{\s*"', start):
        return _read_json_lines(path, chain(sample, lines), start)
    return _read_delimited(path, sample, lines, is_header)


def _has_any(columns: Collection[str]) -> HeaderTest:
    wanted = set(map(column_name, columns))
    return lambda names: not wanted.isdisjoint(names)


def _width(cells: list[str]) -> int:
    return max((at for at, cell in enumerate(cells, 1) if cell.strip()), default=0)


class _Header(NamedTuple):
    merit: tuple[bool, int, int]  # Named as expected; rows that agree with it; columns.
    row: Row


def _find_header(records: Iterable[Record], is_header: HeaderTest) -> _Header | None:
    rows: list[Row] = []
    with suppress(InputError):  # A wrong separator, or a cell that the sample cuts in two.
        rows.extend(Row(*record) for record in records if _width(record[1]))
    if not rows:
        return None
    widths = Counter(_width(row.cells) for row in rows)
    usual = max(widths, key=lambda width: (widths[width] * (1 if width == 1 else 2), width))
    named = [row for row in rows if is_header(list(map(column_name, row.cells)))]
    full = (row for row in named or rows if _width(row.cells) >= min(usual, 2))
    header = next(full, (named or rows)[0])
    width = len(header.cells)
    agreeing = sum(len(row.cells) == width > 1 for row in rows)
    return _Header((bool(named), agreeing, width), header)


def _rows(records: Iterable[Record], width: int, path: AnyPath) -> Iterator[Row]:
    for line, cells in records:
        if len(cells) != width:
            if _width(cells) > width:
                cause = f"has {_width(cells)} cells, but the table has {width} columns"
                raise InputError(f"{cause}; quote any cell that holds the separator", path, line)
            cells = cells[:width] + [""] * (width - len(cells))
        if any(map(str.strip, cells)):
            yield Row(line, cells)


def _empty(path: AnyPath) -> InputError:
    return InputError("is empty; a table needs a header and rows", path)


def _read_delimited(
    path: AnyPath, sample: list[str], rest: Iterator[str], is_header: HeaderTest
) -> Table:
    suffix = format_suffix(path)
    usual = "," if suffix == ".csv" else "\t"
    headers = {}
    for separator in dict.fromkeys(usual + _SEPARATORS):
        records = tsv_records(sample) if separator == "\t" else csv_records(sample, separator, path)
        if header := _find_header(records, is_header):
            headers[separator] = header
    if not headers:
        raise _empty(path)
    separator = max(headers, key=lambda separator: headers[separator].merit)
    if "\t" in headers and headers["\t"].merit[:2] >= headers[separator].merit[:2] > (False, 0):
        separator = "\t"  # Sentences hold commas far more often than tabs.
    line, cells = headers[separator].row
    lines, typed = chain(sample[line - 1 :], rest), sample[line - 1]
    if separator == "\t":
        is_quoted = all(cell[:1] == '"' for cell in typed.split("\t") if cell)
        records = tsv_records(lines, line, len(cells), is_quoted)
    else:
        is_padded = typed.count(separator + " ") == len(cells) - 1 > 0
        records = csv_records(lines, separator, path, line, is_padded)
    first = Row(*next(records))
    return Table(path, first, _rows(records, len(first.cells), path), separator)


def cell_text(value: Any) -> str:
    """A JSON or spreadsheet value as it would be typed."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False)
    return str(value).removesuffix(".0")


def _json_objects(path: AnyPath, lines: Iterable[str]) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            value = json.loads(line)
        except (ValueError, RecursionError) as error:
            cause = f"is not valid JSON ({getattr(error, 'msg', 'too deep or too long')})"
            raise InputError(f"{cause}; write one object on each line", path, number) from error
        if not isinstance(value, dict):
            raise InputError("is not a JSON object; write one on each line", path, number)
        yield number, value


def _read_json_lines(path: AnyPath, lines: Iterable[str], start: str) -> Table:
    if not start:
        raise _empty(path)
    objects = _json_objects(path, lines)
    sample = list(islice(objects, _SAMPLE_LINES))
    keys = {column_name(key): key for _, value in sample for key in value}

    def records() -> Iterator[Record]:
        for line, value in chain(sample, objects):
            named = {column_name(key): cell for key, cell in value.items()}
            yield line, [cell_text(named.get(name)) for name in keys]

    return Table(path, Row(sample[0][0], list(keys.values())), _rows(records(), len(keys), path))


def _read_workbook(path: AnyPath, is_header: HeaderTest) -> Table:
    """The first sheet that has the header, else the first that has anything."""
    from python_calamine import CalamineError, CalamineWorkbook

    content = io.BytesIO(b"".join(files.read_blocks(path)))
    sheets = []
    try:
        if zipfile.is_zipfile(content):
            unpacked = sum(member.file_size for member in zipfile.ZipFile(content).infolist())
            files.check_unpacked_size(unpacked, len(content.getbuffer()), path)
        content.seek(0)
        workbook = CalamineWorkbook.from_filelike(content)
        for name in workbook.sheet_names:
            values = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
            records = [(line, list(map(cell_text, row))) for line, row in enumerate(values, 1)]
            if header := _find_header(records[:_SAMPLE_LINES], is_header):
                sheets.append((header, records))
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"is not a readable workbook ({error}); save it again", path) from error
    if not sheets:
        raise _empty(path)
    (_, first), records = max(sheets, key=lambda sheet: sheet[0].merit[0])
    return Table(path, first, _rows(records[first.line :], len(first.cells), path))


@contextmanager
def table_writer(
    path: AnyPath, header: Sequence[str], suffix: str | None = None
) -> Iterator[Callable[[Sequence[Any]], object]]:
    """A function that writes one row, in the format of the file's suffix; TSV if it has none."""
    suffix = suffix or format_suffix(path)
    if suffix in EXCEL_SUFFIXES:
        raise InputError("cannot be written as a workbook; use .csv, which Excel opens", path)
    with files.write_text(path) as file:
        if suffix in JSON_SUFFIXES:
            encode = json.JSONEncoder(ensure_ascii=False).encode
            yield lambda row: file.write(encode(dict(zip(header, row, strict=True))) + "\n")
            return
        writer = csv.writer(file)

        def write(row: Sequence[Any]) -> None:
            if suffix == ".csv":
                writer.writerow([keep_as_text(c) if isinstance(c, str) else c for c in row])
            else:
                file.write(tsv_line(["" if cell is None else str(cell) for cell in row]) + "\n")

        if suffix == ".csv" and path != "-":
            file.write("\ufeff")  # Without this mark, Excel misreads UTF-8.
        write(header)
        yield write


def write_table(
    path: AnyPath, header: Sequence[str], rows: Iterable[Sequence[Any]], suffix: str | None = None
) -> None:
    with table_writer(path, header, suffix) as write:
        for row in rows:
            write(row)
