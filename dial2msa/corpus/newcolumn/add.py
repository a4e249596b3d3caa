"""Choosing how a table gets its new column, by the formats that are read and written."""

from pathlib import Path

from dial2msa.corpus.newcolumn.cells import NewColumns, Stream, new_cells
from dial2msa.corpus.newcolumn.parquet import extend_parquet
from dial2msa.corpus.newcolumn.text import extended_lines, extended_objects
from dial2msa.io.files import AnyPath, read_blocks, refuse_overwrite, write_text
from dial2msa.io.formats import JSON_SUFFIXES, PARQUET_SUFFIXES, TABLE_SUFFIXES, format_suffix
from dial2msa.io.omissions import quietly
from dial2msa.io.tables import check_table_format, holds_array, read_table, write_table
from dial2msa.io.workbooks import is_workbook
from dial2msa.text.varieties import MSA


def _needs_mark(path: AnyPath) -> bool:
    """Excel reads UTF-8 only after a byte order mark, so what it could open before gets one."""
    if not Path(path).is_file():
        return False
    head = next((block for block in read_blocks(path) if not block.isascii()), b"")
    try:
        return head.decode().startswith("\ufeff")
    except UnicodeDecodeError as error:
        return head.startswith("\ufeff".encode()) or error.end < len(head)


def _convert(path: AnyPath, output: AnyPath, column: str, added: NewColumns) -> None:
    table = read_table(path, [column])
    after, cells = table.column(column) + 1, new_cells(table, column, added)
    rows = ([*row.cells[:after], *new, *row.cells[after:]] for row, new in cells)
    write_table(output, list(map(str, next(rows))), rows)


def add_column(
    path: AnyPath, output: AnyPath, column: str, stream: Stream, name: str = MSA
) -> None:
    """Write the table with the translation of `column` beside it. `stream` is `Pipeline.stream`."""
    add_columns(path, output, column, NewColumns({name: str}, stream))


def add_columns(path: AnyPath, output: AnyPath, column: str, added: NewColumns) -> None:
    """Write the table with the new columns beside `column`.

    An output of another format than the input's gets the table's cells as text, and no more.
    """
    refuse_overwrite(output, [path])
    old, new = format_suffix(path), format_suffix(output)
    if old in PARQUET_SUFFIXES or new in PARQUET_SUFFIXES:
        extend_parquet(path, output, column, added)
        return
    check_table_format(output, [old] if old == ".xlsm" else [])
    is_array = old in ("", *JSON_SUFFIXES) and holds_array(path)
    is_json = old in JSON_SUFFIXES or is_array
    if old == new and old in (".xlsx", ".xlsm"):
        from dial2msa.corpus.newcolumn.workbook import extend_workbook

        extend_workbook(path, output, column, added)
    elif is_json and (new in JSON_SUFFIXES or new not in TABLE_SUFFIXES):
        as_array = new == ".json" if new in JSON_SUFFIXES and new != old else is_array
        with write_text(output) as file:
            if is_array or as_array:
                file.writelines(extended_objects(path, column, added, as_array))
            else:
                file.writelines(extended_lines(path, column, added))
    elif is_workbook(path) or (old != new and new in TABLE_SUFFIXES):
        _convert(path, output, column, added)
    else:
        with quietly(), write_text(output) as file:  # Titles are copied, not left out.
            pieces = extended_lines(path, column, added)
            file.write("\ufeff" * _needs_mark(path) + next(pieces))
            file.writelines(pieces)
