"""The one reader and the one writer of tables: CSV, TSV, JSON Lines and Excel."""

import csv
import json
import logging
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from dial2msa.io import files
from dial2msa.io.delimited import Record, csv_records, keep_as_text, tsv_line, tsv_records
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath
from dial2msa.io.jsonrows import JsonRow, array_objects, cell_text, line_objects
from dial2msa.io.names import distinct_names

EXCEL_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", *JSON_SUFFIXES, *EXCEL_SUFFIXES)
MAX_COLUMNS = 16_384  # As in Excel.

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
        return next(iter(read_sheets(path, is_header).values()))
    if lines is None and format_suffix(path) in JSON_SUFFIXES and holds_array(path):
        return _read_json(path, array_objects(files.read_text(path), path))
    lines = iter(files.read_lines(path) if lines is None else lines)
    sample = list(islice(lines, _SAMPLE_LINES))
    if len(sample) == 1:  # Excel for Mac ends rows with a bare CR.
        sample = sample[0].split("\r")
    start = next((line.lstrip() for line in sample if line.strip()), "")
    if format_suffix(path) in JSON_SUFFIXES or re.match(r'\{\s*"', start):
        return _read_json(path, line_objects(chain(sample, lines), path))
    return _read_delimited(path, sample, lines, is_header)


def holds_array(path: AnyPath) -> bool:
    """An array is often one endless line, so this looks at bytes: past any mark and spaces."""
    return next(files.read_blocks(path), b"").lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1] == b"["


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


def _table(
    path: AnyPath, header: Row, records: Iterable[Record], separator: str | None = None
) -> Table:
    if len(header.cells) > MAX_COLUMNS:
        cause = f"has over {MAX_COLUMNS:,} columns; put each row on a line of its own"
        raise InputError(cause, path, header.line)
    return Table(path, header, _rows(records, len(header.cells), path), separator)


def _rows(records: Iterable[Record], width: int, path: AnyPath) -> Iterator[Row]:
    for line, cells in records:
        if len(cells) != width:
            if cells == ["```"]:  # The end of a table pasted from Markdown.
                continue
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
    return _table(path, Row(*next(records)), records, separator)


def _warn_of_lost_key(path: AnyPath, line: int, keys: list[str], columns: Collection[str]) -> None:
    kept = {column_name(key): key for key in keys if column_name(key) in columns}
    lost = next(key for key in keys if key not in kept.values())
    rule = f"the columns are the keys of the first {_SAMPLE_LINES} objects, whatever their case"
    note = "%s, line %d: passing over the key %r and any like it; %s."
    logging.getLogger(__name__).warning(note, path, line, lost[:40], rule)


def _read_json(path: AnyPath, objects: Iterator[JsonRow]) -> Table:
    """The columns are the keys of the first objects."""
    if not (sample := list(islice(objects, _SAMPLE_LINES))):
        raise _empty(path)
    keys = {column_name(key): key for _, value in sample for key in value}

    def records() -> Iterator[Record]:
        has_warned = False
        for line, value in chain(sample, objects):
            named = {column_name(key): cell for key, cell in value.items()}
            if not has_warned and (len(named) < len(value) or not named.keys() <= keys.keys()):
                has_warned = True
                _warn_of_lost_key(path, line, list(value), keys)
            yield line, [cell_text(named.get(name)) for name in keys]

    return _table(path, Row(sample[0][0], list(map(cell_text, keys.values()))), records())


def read_sheets(path: AnyPath, is_header: HeaderTest) -> dict[int, Table]:
    """By position, the sheets that have the header, or failing that, all that have anything."""
    from dial2msa.io.workbooks import sheet_records

    sheets = [
        (at, header, records)
        for at, records in enumerate(sheet_records(path))
        if (header := _find_header(records[:_SAMPLE_LINES], is_header))
    ]
    if not sheets:
        raise _empty(path)
    named = [sheet for sheet in sheets if sheet[1].merit[0]]
    return {at: _table(path, row, records[row.line :]) for at, (_, row), records in named or sheets}


@contextmanager
def table_writer(
    path: AnyPath, header: Sequence[str], suffix: str | None = None
) -> Iterator[Callable[[Sequence[Any]], object]]:
    """A function that writes one row, in the format of the file's suffix; TSV if it has none."""
    suffix = suffix or format_suffix(path)
    if suffix == ".xlsx":
        from dial2msa.io.workbooks import sheet_writer

        with sheet_writer(path) as write_row:
            write_row(header)
            yield write_row
        return
    if suffix in EXCEL_SUFFIXES:
        raise InputError(f"cannot be written as {suffix}; use .xlsx or .csv", path)
    with files.write_text(path) as file:
        if suffix in JSON_SUFFIXES:
            encode = json.JSONEncoder(ensure_ascii=False).encode
            keys = distinct_names(header)  # A repeated key would lose a column.
            yield lambda row: file.write(encode(dict(zip(keys, row, strict=True))) + "\n")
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
