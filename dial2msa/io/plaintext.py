"""Text with a sentence on each line. A table is never taken for it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath, read_batches
from dial2msa.io.formats import JSON_SUFFIXES, PARQUET_SUFFIXES, TABLE_SUFFIXES, format_suffix
from dial2msa.io.omissions import quietly
from dial2msa.io.reading import current_reading
from dial2msa.io.tables import holds_array, read_table
from dial2msa.io.workbooks import is_workbook

_BATCH_ROWS = 2048
_SAMPLE_LINES = 20
_COLUMN_TITLE = re.compile(r"[A-Za-z_][\w .:-]{0,30}|\d?", re.ASCII)


def _has_columns(path: AnyPath, sample: list[str]) -> bool:
    """Whether every row is as wide as the first. With no suffix, that must also be a header."""
    with quietly(), suppress(InputError):
        table = read_table(path, lines=sample)
        if table.separator is None:
            return True
        titles, rows = table.header.cells, list(table.rows)
        is_titled = all(_COLUMN_TITLE.fullmatch(title.strip()) for title in titles)
        is_full = all(table.separator in line for line in sample[table.header.line :] if line)
        is_named = format_suffix(path) in TABLE_SUFFIXES
        if is_titled and is_named:
            return len(titles) > 1
        return len(titles) > 1 and bool(rows) and is_full and (is_titled or is_named)
    return False


def _is_a_table(path: AnyPath) -> InputError:
    fix = "name the column that holds the text with --column"
    return InputError(f"is a table, not plain text; {fix}", path)


def check_plain(path: AnyPath, sample: list[str]) -> None:
    """Refuse a table by its first lines. Standard input and names such as .txt are trusted."""
    if path != "-" and format_suffix(path) in ("", *TABLE_SUFFIXES) and _has_columns(path, sample):
        raise _is_a_table(path)


def text_batches(path: AnyPath, pauses: bool = False) -> Iterator[list[str]]:
    """`read_batches` for a user's sentences, which may be the cells of the reading's `column`."""
    suffix, column = format_suffix(path), current_reading().column
    if suffix in PARQUET_SUFFIXES:
        raise InputError("is Parquet, which only `translate --column` reads", path)
    is_table = suffix in JSON_SUFFIXES or is_workbook(path) or (not suffix and holds_array(path))
    if column is not None and (is_table or suffix in ("", *TABLE_SUFFIXES)):
        table = read_table(path, [column])
        at = table.column(column)
        cells = (" ".join(row.cells[at].splitlines()) for row in table.rows)
        yield from iter(lambda: list(islice(cells, _BATCH_ROWS)), [])
        return
    if is_table:
        raise _is_a_table(path)
    batches = read_batches(path, pauses=pauses)
    for first in islice(batches, 1):
        check_plain(path, first[:_SAMPLE_LINES])
        yield first
    yield from batches


def text_lines(path: AnyPath) -> Iterator[str]:
    return chain.from_iterable(text_batches(path))
