"""The one reader and the one writer of tables: CSV, TSV, JSON Lines and Excel."""

import csv
import json
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any, NamedTuple

from dial2msa.io import files
from dial2msa.io.delimited import Record, as_typed, csv_records, keep_as_text, tsv_line, tsv_records
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath
from dial2msa.io.formats import JSON_SUFFIXES, check_format, format_suffix
from dial2msa.io.jsonrows import JsonRow, array_objects, cell_text, line_objects
from dial2msa.io.names import distinct_names
from dial2msa.io.omissions import left_out
from dial2msa.io.workbooks import is_workbook, read_workbook, sheet_writer

MAX_COLUMNS = 16_384  # As in Excel.

_SEPARATORS = "\t,;|\N{ARABIC SEMICOLON}"
_SAMPLE_LINES = 100
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?\1*', re.IGNORECASE)  # A first line, for Excel.
_WRITTEN_SUFFIXES = (".tsv", ".csv", ".xlsx", *JSON_SUFFIXES)
_NOT_IN_NAME = re.compile("[\ufeff\u200b-\u200f\u202a-\u202e]")

HeaderTest = Callable[[list[str]], bool]
WriteRow = Callable[[Sequence[Any]], object]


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
    sheet: str | None = None  # Of a workbook that has several.
    titles: Sequence[str] = ()  # What stands above the header.

    @property
    def place(self) -> str:
        """For messages."""
        return str(self.path) if self.sheet is None else f"{self.path}, sheet {self.sheet!r}"

    @property
    def names(self) -> list[str]:
        return list(map(column_name, self.header.cells))

    def find(self, *names: str) -> int | None:
        """The position of the first of these columns that the table has."""
        present = self.names
        for name in map(column_name, names):
            if present.count(name) > 1:
                cause = f"has {present.count(name)} columns named {name!r}; rename all but one"
                raise InputError(cause, self.place, self.header.line)
            if name in present:
                return present.index(name)
        return None

    def column(self, *names: str) -> int:
        """Like `find`, for a column that must be there."""
        if (position := self.find(*names)) is None:
            cause = f"has no column {names[0]!r}; its columns are {self.describe_columns()}"
            raise InputError(cause, self.place, self.header.line)
        return position

    def peek(self, count: int) -> tuple[list[Row], "Table"]:
        """The first rows, and a table that still has them."""
        first = list(islice(self.rows, count))
        return first, replace(self, rows=chain(first, self.rows))

    def describe_columns(self) -> str:
        return ", ".join(repr(cell[:40]) for cell in self.header.cells[:20])


def column_name(text: str) -> str:
    """Case and spacing do not tell columns apart: " MSA Verified" is "msa_verified"."""
    return "_".join(_NOT_IN_NAME.sub("", text).lower().split())


def read_table(
    path: AnyPath, columns: Collection[str] | HeaderTest = (), lines: Iterable[str] | None = None
) -> Table:
    """Open a table, passing over titles above its header and empty rows.

    The header is the first row that has one of `columns`, or whose names pass that test; failing
    that, the first row of the table's usual width. Give `lines` if the file is already being read.
    The sheets of a workbook are one table, with the columns of them all.
    """
    first, *others = read_tables(path, columns, lines)
    return _joined([first, *others]) if others else first


def read_tables(
    path: AnyPath, columns: Collection[str] | HeaderTest = (), lines: Iterable[str] | None = None
) -> list[Table]:
    """`read_table`, with a table for each sheet that has the header."""
    is_header = columns if callable(columns) else _has_any(columns)
    if lines is None and is_workbook(path):
        return list(read_sheets(path, is_header).values())
    if lines is None and format_suffix(path) in ("", *JSON_SUFFIXES) and holds_array(path):
        text = files.read_text(path)
        return [_read_json(path, array_objects(text, path), array_objects(text, path))]
    can_read_twice = lines is None and Path(path).is_file()
    lines = iter(files.read_lines(path) if lines is None else lines)
    sample = list(islice(lines, _SAMPLE_LINES))
    if len(sample) == 1:  # Rows that end in CR, and then one LF from an editor.
        sample = sample[0].split("\r")
    start = next((line.lstrip() for line in sample if line.strip()), "")
    if format_suffix(path) in JSON_SUFFIXES or re.match(r'\{\s*"', start):
        is_long = can_read_twice and len(sample) == _SAMPLE_LINES
        again = line_objects(files.read_lines(path), path) if is_long else None
        return [_read_json(path, line_objects(chain(sample, lines), path), again)]
    return [_read_delimited(path, sample, lines, is_header)]


def _joined(tables: list[Table]) -> Table:
    names = [distinct_names(table.names) for table in tables]
    titles: dict[str, str] = {}
    for own, table in zip(names, tables, strict=True):
        for name, title in zip(own, table.header.cells, strict=True):
            titles.setdefault(name, title)

    def rows() -> Iterator[Row]:
        for own, table in zip(names, tables, strict=True):
            for line, cells in table.rows:
                named = dict(zip(own, cells, strict=True))
                yield Row(line, [named.get(name, "") for name in titles])

    return Table(tables[0].path, Row(tables[0].header.line, list(titles.values())), rows())


def holds_array(path: AnyPath) -> bool:
    """An array is often one endless line, so this looks at bytes: past any mark and spaces."""
    if not Path(path).is_file():  # A look would take the start away from a pipe.
        return False
    start = next(files.read_blocks(path), b"")[:4096].translate(
        None, b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"
    )
    return start.startswith(b"[" if format_suffix(path) else b'[{"')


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


def _table(head: Table, records: Iterable[Record]) -> Table:
    """`head` with these rows."""
    if len(head.header.cells) > MAX_COLUMNS:
        cause = f"has over {MAX_COLUMNS:,} columns; put each row on a line of its own"
        raise InputError(cause, head.place, head.header.line)
    return replace(head, rows=_rows(head, records))


def _rows(head: Table, records: Iterable[Record]) -> Iterator[Row]:
    left_out(head.place, "row", "above the header", head.titles, usual=True)
    width = len(head.header.cells)
    for line, cells in records:
        if cells == ["```"]:  # The end of a table pasted from Markdown.
            continue
        if len(cells) != width:
            if _width(cells) > width:
                cause = f"has {_width(cells)} cells, but the table has {width} columns"
                fix = "quote any cell that holds the separator"
                raise InputError(f"{cause}; {fix}", head.place, line)
            cells = cells[:width] + [""] * (width - len(cells))
        if any(map(str.strip, cells)):
            yield Row(line, cells)


def _empty(path: AnyPath) -> InputError:
    return InputError("is empty; a table needs a header and rows", path)


def _best_header(path: AnyPath, sample: list[str], is_header: HeaderTest) -> tuple[str, Row]:
    """The separator that gives the best header, and that header."""
    usual = "," if format_suffix(path) == ".csv" else "\t"
    separators = usual + _SEPARATORS
    if declared := _DECLARED_SEPARATOR.fullmatch("".join(sample[:1])):
        separators, sample = declared[1], ["", *sample[1:]]
    headers = {}
    for separator in dict.fromkeys(separators):
        records = tsv_records(sample) if separator == "\t" else csv_records(sample, separator, path)
        if header := _find_header(records, is_header):
            headers[separator] = header
    if not headers:
        raise _empty(path)
    separator = max(headers, key=lambda separator: headers[separator].merit)
    if "\t" in headers and headers["\t"].merit[:2] >= headers[separator].merit[:2] > (False, 0):
        separator = "\t"  # Sentences hold commas far more often than tabs.
    row = headers[separator].row
    return separators[0] if len(row.cells) == 1 else separator, row


def _read_delimited(
    path: AnyPath, sample: list[str], rest: Iterator[str], is_header: HeaderTest
) -> Table:
    separator, (line, cells) = _best_header(path, sample, is_header)
    lines, typed = chain(sample[line - 1 :], rest), sample[line - 1]
    if separator == "\t" or len(cells) == 1:  # In a lone column, a comma needs no quotes.
        is_quoted = all(cell[:1] == '"' for cell in typed.split("\t") if cell)
        records = tsv_records(lines, line, len(cells), is_quoted)
        if separator != "\t":
            records = ((number, [as_typed("\t".join(parts))]) for number, parts in records)
    else:
        is_padded = typed.count(separator + " ") == len(cells) - 1 > 0
        records = csv_records(lines, separator, path, line, is_padded)
    above = (text for text in sample[: line - 1] if not _DECLARED_SEPARATOR.fullmatch(text))
    titles = [title for text in above if (title := text.strip(f' "{separator}'))]
    return _table(Table(path, Row(*next(records)), iter(()), separator, titles=titles), records)


@lru_cache(256)
def _key_names(keys: tuple[str, ...]) -> list[str]:
    """Keys that differ only in case are one column, unless one object has both."""
    return distinct_names(list(map(column_name, keys)))


def _read_json(path: AnyPath, objects: Iterator[JsonRow], again: Iterator[JsonRow] | None) -> Table:
    """The columns are the keys of the objects read `again`; in a pipe, of the first objects."""
    if not (sample := list(islice(objects, _SAMPLE_LINES))):
        raise _empty(path)
    titles: dict[str, str] = {}
    for keys in dict.fromkeys(tuple(value) for _, value in again or sample):
        for name, key in zip(_key_names(keys), keys, strict=True):
            titles.setdefault(name, cell_text(key if name == column_name(key) else name))

    def records() -> Iterator[Record]:
        late: set[str] = set()
        for line, value in chain(sample, objects):
            named = dict(zip(_key_names(tuple(value)), value.values(), strict=True))
            late |= named.keys() - titles.keys()
            yield line, [cell_text(named.get(name)) for name in titles]
        left_out(path, "key", f"that the first {_SAMPLE_LINES} objects lack", sorted(late))

    return _table(Table(path, Row(sample[0][0], list(titles.values())), iter(())), records())


def read_sheets(path: AnyPath, is_header: HeaderTest) -> dict[int, Table]:
    """By position, the sheets that have the header, or failing that, all that have anything."""
    sheets = [
        (at, sheet, header)
        for at, sheet in enumerate(read_workbook(path))
        if (header := _find_header(enumerate(sheet.rows[:_SAMPLE_LINES], 1), is_header))
    ]
    if not sheets:
        raise _empty(path)
    is_any_named = any(header.merit[0] for *_, header in sheets)
    tables, others = {}, []
    for at, sheet, ((is_named, *_), row) in sheets:
        if is_any_named and not is_named:
            others.append(sheet.name)
            continue
        sheet.fill_merged(row.line if is_named else row.line - 1)
        titles = [
            title for cells in sheet.rows[: row.line - 1] if (title := " ".join(cells).strip())
        ]
        head = Table(path, row, iter(()), None, sheet.name if len(sheets) > 1 else None, titles)
        tables[at] = _table(head, enumerate(sheet.rows[row.line :], row.line + 1))
    left_out(path, "sheet", "without the expected columns", others)
    return tables


def check_table_format(path: AnyPath | None, others: Collection[str] = ()) -> None:
    """Refuse a name that promises neither a table that can be written, nor one of `others`."""
    check_format(path, "a table", (*_WRITTEN_SUFFIXES, *others))


@contextmanager
def _json_writer(path: AnyPath, header: Sequence[str], is_array: bool) -> Iterator[WriteRow]:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    keys = distinct_names(header)  # A repeated key would lose a column.
    starts = chain(["\n"], repeat(",\n")) if is_array else repeat("")
    end = "" if is_array else "\n"
    with files.write_text(path) as file:
        file.write("[" * is_array)
        yield lambda row: file.write(next(starts) + encode(dict(zip(keys, row, strict=True))) + end)
        file.write("\n]\n" * is_array)


@contextmanager
def table_writer(
    path: AnyPath, header: Sequence[str], suffix: str | None = None
) -> Iterator[WriteRow]:
    """A function that writes one row, in the format of the file's suffix; TSV if it has none."""
    if suffix and suffix != format_suffix(path):
        check_format(
            path, suffix[1:].upper(), JSON_SUFFIXES if suffix in JSON_SUFFIXES else [suffix]
        )
    check_table_format(path)
    suffix = suffix or format_suffix(path)
    if suffix in JSON_SUFFIXES:
        with _json_writer(path, header, is_array=suffix == ".json") as write_object:
            yield write_object
        return
    if suffix == ".xlsx":
        with sheet_writer(path) as write_row:
            write_row(header)
            yield write_row
        return
    with files.write_text(path) as file:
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
