"""Choosing how a table gets its new column, by the formats that are read and written."""

from pathlib import Path

from dial2msa.corpus.newcolumn.cells import Stream, new_cells
from dial2msa.corpus.newcolumn.parquet import PARQUET_SUFFIXES, extend_parquet
from dial2msa.corpus.newcolumn.text import extended_array, extended_lines
from dial2msa.io.files import AnyPath, read_blocks, refuse_overwrite, write_text
from dial2msa.io.tables import (
    EXCEL_SUFFIXES,
    JSON_SUFFIXES,
    TABLE_SUFFIXES,
    format_suffix,
    holds_array,
    read_table,
    write_table,
)
from dial2msa.text.varieties import MSA


def _needs_mark(path: AnyPath) -> bool:
    """Excel reads UTF-8 only after a byte order mark, so what it could open before gets one."""
    if not Path(path).is_file():
        return False
    head = next(read_blocks(path), b"")
    try:
        return head.decode().startswith("\ufeff")
    except UnicodeDecodeError as error:
        return head.startswith("\ufeff".encode()) or error.end < len(head)


def _convert(path: AnyPath, output: AnyPath, column: str, name: str, stream: Stream) -> None:
    table = read_table(path, [column])
    after, cells = table.column(column) + 1, new_cells(table, column, name, stream)
    rows = ([*row.cells[:after], new, *row.cells[after:]] for row, new in cells)
    write_table(output, next(rows), rows)


def add_column(
    path: AnyPath, output: AnyPath, column: str, stream: Stream, name: str = MSA
) -> None:
    """Write the table with the translation of `column` beside it. `stream` is `Pipeline.stream`.

    An output of another format than the input's gets the table's cells as text, and no more.
    """
    refuse_overwrite(output, [path])
    old, new = format_suffix(path), format_suffix(output)
    is_json = old in JSON_SUFFIXES
    if old in PARQUET_SUFFIXES or new in PARQUET_SUFFIXES:
        extend_parquet(path, output, column, name, stream)
    elif old == new and old in (".xlsx", ".xlsm"):
        from dial2msa.corpus.newcolumn.workbook import extend_workbook

        extend_workbook(path, output, column, name, stream)
    elif is_json and (new in JSON_SUFFIXES or new not in TABLE_SUFFIXES):
        extend = extended_array if holds_array(path) else extended_lines
        with write_text(output) as file:
            file.writelines(extend(path, column, name, stream))
    elif old in EXCEL_SUFFIXES or (old != new and new in TABLE_SUFFIXES):
        _convert(path, output, column, name, stream)
    else:
        pieces = extended_lines(path, column, name, stream)
        with write_text(output) as file:
            file.write("\ufeff" * _needs_mark(path) + next(pieces))
            file.writelines(pieces)
