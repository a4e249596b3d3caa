"""CSV, TSV and JSON: the new cell is put into each row as typed, which is never written anew."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, tee
from typing import Any

from dial2msa.corpus.newcolumn.cells import Cells, NewColumns, new_cells, new_names, with_cells
from dial2msa.io.delimited import keep_as_text
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath, read_batches, read_lines, read_text
from dial2msa.io.jsonrows import JsonRow, array_objects, cell_text, line_objects
from dial2msa.io.tables import Table, column_name, holds_array, read_table

_QUOTED = re.compile(r' *"((?:[^"]|"")*+)"')


def _typed_lines(path: AnyPath) -> Iterator[str]:
    """Lines with their ends, numbered as `read_table` numbers them."""
    typed = chain.from_iterable(read_batches(path, keep_ends=True))
    lines = (line if line[-1] in "\r\n" else line + "\n" for line in typed)
    start = list(islice(lines, 2))
    if len(start) == 1 and "\r" in start[0].rstrip():  # As in `read_table`.
        start = re.findall("[^\r]*\r", start[0].rstrip("\r\n") + "\r")
    return chain(start, lines)


def _bare(line: str) -> str:
    return line.removesuffix("\n").removesuffix("\r")


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'


def _cell_span(record: str, cells: list[str], separator: str) -> tuple[int, int, bool]:
    """Where the last of a record's first cells is typed, and whether it is in quotes.

    The reader has already decided which marks are quotes, so its cells are the guide.
    """
    end = -1
    for cell in cells:
        start = end + 1
        quoted = _QUOTED.match(record, start)
        inner = quoted and quoted[1].replace('""', '"').replace("\r\n", "\n")
        if quoted and (is_quoted := inner in (cell, f"'{cell}", cell.replace("\n", "\r"))):
            end = quoted.end()
        else:
            is_quoted, end = False, record.find(separator, start)
            end = len(record) if end < 0 else end
    return start, end, is_quoted


def _with_cells(record: str, cells: list[str], separator: str, added: Cells) -> str:
    """The new cells follow the last of `cells`, and are padded, quoted and guarded as that is."""
    start, end, is_quoted = _cell_span(record, cells, separator)
    if start > len(record):  # The row stops short of the column.
        return record
    typed = record[start:end]
    content = typed.lstrip(" ")[1:] if is_quoted else typed
    is_padded = typed[:1] == " " != cells[-1][:1]

    def written(new: str) -> str:
        if separator != "\t" and content[:1] != new[:1]:
            new = keep_as_text(new)
        if is_quoted or any(mark in new and mark not in typed for mark in (separator, '"', "\n")):
            new = _quoted(new)
        return separator + " " * is_padded + new

    return record[:end] + "".join(written(cell_text(new)) for new in added) + record[end:]


def _delimited(
    table: Table, separator: str, lines: Iterator[str], column: str, added: NewColumns
) -> Iterator[str]:
    at, width, taken = table.column(column), len(table.header.cells), 0

    def widened(line: str) -> str:
        """A title or an empty row that was as wide as the table stays so."""
        is_full = _bare(line).count(separator) == width - 1 > 0 and line[:4].lower() != "sep="
        return _bare(line) + separator * is_full * len(added.kinds) + line[len(_bare(line)) :]

    for (line, cells), new in new_cells(table, column, added):
        yield from map(widened, islice(lines, line - 1 - taken))
        height = 1 + sum(cell.count("\n") for cell in cells)
        typed, taken = "".join(islice(lines, height)), line - 1 + height
        record = _bare(typed)
        end = typed[len(record) :]
        if width == 1 and separator != "\t" and {separator, '"'} & set(record):
            record = _quoted("'" * record.lstrip('"').startswith(f"'{cells[0][:1]}") + cells[0])
        yield _with_cells(record, cells[: at + 1], separator, new) + end
    yield from map(widened, lines)


def _json(value: Any) -> str:
    # Half an emoji can only be written as an escape.
    return json.dumps(value, ensure_ascii=False).encode("utf-8", "backslashreplace").decode()


def _new_members(
    table: Table, objects: Iterable[JsonRow], column: str, added: NewColumns
) -> Iterator[tuple[JsonRow, dict[str, Any]]]:
    """Each object with the members to add, which are null where the object has no text."""
    wanted, names = table.names[table.column(column)], new_names(table, column, added)

    def value_of(row: JsonRow) -> Any:
        return next((value for key, value in row[1].items() if column_name(key) == wanted), None)

    for row, new in with_cells(objects, lambda row: cell_text(value_of(row)), added):
        if name := next(filter(row[1].__contains__, names), None):
            raise InputError(f"already has the key {name!r}; rename it", table.path, row[0])
        members = dict(zip(names, new, strict=True))
        yield row, dict.fromkeys(names) if value_of(row) is None else members


def _json_lines(
    table: Table, typed: Iterator[str], column: str, added: NewColumns
) -> Iterator[str]:
    (ahead, lines), taken = tee(typed), 0
    objects = line_objects(ahead, table.path)
    for (number, members), new in _new_members(table, objects, column, added):
        *blanks, line = islice(lines, number - taken)
        head, _, tail = line.rpartition("}")
        yield "".join([*blanks, head, ", " * bool(members), _json(new)[1:], tail])
        taken = number
    yield from lines


def extended_objects(
    path: AnyPath, column: str, added: NewColumns, as_array: bool
) -> Iterator[str]:
    """The objects keep their values and their order, and are laid out one on each line."""
    table = read_table(path, [column])
    is_array = holds_array(path)
    objects = (
        array_objects(read_text(path), path) if is_array else line_objects(read_lines(path), path)
    )
    for at, ((_, members), new) in enumerate(_new_members(table, objects, column, added)):
        line = _json(members | new)
        yield (",\n" if at else "[\n") + line if as_array else line + "\n"
    yield "\n]\n" * as_array


def extended_lines(path: AnyPath, column: str, added: NewColumns) -> Iterator[str]:
    """The text of a CSV, TSV or JSON Lines file with the new column, piece by piece."""
    ahead, lines = tee(_typed_lines(path))
    table = read_table(path, [column], map(_bare, ahead))
    if table.separator:
        return _delimited(table, table.separator, lines, column, added)
    # The objects are read afresh, and an unread `tee` would hold the whole file.
    return _json_lines(Table(path, table.header, iter(())), lines, column, added)
