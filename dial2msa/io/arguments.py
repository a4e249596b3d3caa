"""What a Python caller may give in place of a file: pairs, dicts and data frames, as tables."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeGuard

from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath
from dial2msa.io.jsonrows import cell_text
from dial2msa.io.tables import HeaderTest, Row, Table, column_name

# A path, or rows in memory. Data frames share no type, so they are known by their columns.
Source = Any

_KINDS = "a path, a list of pairs or of dicts, a dict or a data frame"
_MISSING = ("None", "nan", "<NA>", "NaT")


def wrong_type(name: str, wanted: str, value: object) -> InputError:
    shown = " ".join(f"{value!r:.40}".split())
    return InputError(f"{name} must be {wanted}, not {type(value).__name__} ({shown})")


def is_path(value: object) -> TypeGuard[AnyPath]:
    return isinstance(value, str | os.PathLike)


def is_missing(value: object) -> bool:
    """None, or what a data frame has in an empty cell."""
    return not isinstance(value, str) and str(value) in _MISSING


def is_several(value: object) -> TypeGuard[Iterable[Any]]:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def has_columns(value: Any) -> bool:
    """Whether iterating would give something other than the rows, as of a dict or data frame."""
    return isinstance(value, Mapping) or any(
        hasattr(type(value), name) for name in ("columns", "column_names")
    )


def check_path(value: object, name: str) -> None:
    if value is not None and not is_path(value):
        raise wrong_type(name, "a path", value)


def paths(given: AnyPath | Iterable[AnyPath] | None, name: str) -> list[AnyPath]:
    """One path or several, as a list."""
    found: list[Any] = list(given) if is_several(given) else [] if given is None else [given]
    for each in found:
        if not is_path(each):
            raise wrong_type(name, "a path or several", each)
    return found


def _is_row(item: object) -> bool:
    if isinstance(item, Mapping):
        return True
    if not is_several(item) or has_columns(item) or isinstance(item, Iterator):
        return False
    return any(not is_several(cell) for cell in item)


def sources(given: Source, name: str, *whole: type) -> list[Source]:
    """One source or several, as a list. An object of a type in `whole` is one, and stays as it is.

    A list of strings is of paths, and a list that holds only tuples or dicts is of rows.
    """
    if given is None:
        return []
    if not is_several(given) or has_columns(given) or isinstance(given, whole):
        items = [given]
    elif (items := list(given)) and all(map(_is_row, items)):
        return [items]
    for item in items:
        if not (is_path(item) or is_several(item) or has_columns(item) or isinstance(item, whole)):
            raise wrong_type(name, _KINDS, item)
    return items


def _by_columns(frame: Any, name: str) -> tuple[list[Any], list[Any]]:
    titles = list(getattr(frame, "column_names", getattr(frame, "columns", frame)))
    if len(set(titles)) < len(titles):
        raise InputError("has two columns of one name; rename one", name)
    columns = [frame[title] for title in titles]
    columns = [each.to_pylist() if hasattr(each, "to_pylist") else each for each in columns]
    columns = [list(each) if is_several(each) else [each] for each in columns]
    if len(sizes := sorted(set(map(len, columns)))) > 1:
        raise InputError(f"has columns of {sizes[0]:,} and {sizes[-1]:,} rows; even them", name)
    return titles, list(zip(*columns, strict=True))


def _by_position(items: Sequence[Any], name: str, titles: Sequence[str]) -> list[Any]:
    rows = []
    for number, item in enumerate(items, 1):
        cells = list(item) if is_several(item) and not has_columns(item) else []
        if not 2 <= len(cells) <= len(titles):
            wanted = f"({titles[0]}, {titles[1]}), and then perhaps {', '.join(titles[2:])}"
            raise wrong_type(f"row {number} of {name}", wanted, item)
        for cell in cells[:2]:
            if not (isinstance(cell, str) or is_missing(cell)):
                raise wrong_type(f"each text in row {number} of {name}", "a string", cell)
        rows.append(cells + [None] * (len(titles) - len(cells)))
    return rows


def _cell(value: object, name: str, number: int) -> str:
    if isinstance(value, bytes):
        raise wrong_type(f"each text in row {number} of {name}", "a string", value)
    return "" if is_missing(value) else cell_text(value if isinstance(value, str) else str(value))


def _names(keys: Iterable[object]) -> list[str]:
    return [column_name(str(key)) for key in keys]


def _pairs(mapping: Mapping[Any, Any]) -> list[tuple[Any, Any]]:
    return [
        (key, each)
        for key, value in mapping.items()
        for each in (value if is_several(value) and not has_columns(value) else [value])
    ]


def as_table(source: Source, name: str, titles: Sequence[str], is_header: HeaderTest) -> Table:
    """Rows in memory, for the readers of files. Tuples have the columns `titles`.

    A dict is of columns if its keys are a header, and else gives each key its value or values.
    """
    if isinstance(source, Mapping) and not is_header(_names(source)):
        source = _pairs(source)
    if has_columns(source):
        header, rows = _by_columns(source, name)
    elif not is_several(source):
        raise wrong_type(name, _KINDS, source)
    elif (items := list(source)) and all(isinstance(item, Mapping) for item in items):
        header = list({key: None for item in items for key in item})
        if not any(str(key).isascii() for key in header) and not is_header(_names(header)):
            pairs = [pair for item in items for pair in _pairs(item)]
            return as_table(pairs, name, titles, is_header)
        rows = [[item.get(key) for key in header] for item in items]
    else:
        header, rows = list(titles), _by_position(items, name, titles)
    typed = (Row(at, [_cell(cell, name, at) for cell in row]) for at, row in enumerate(rows, 1))
    filled = (row for row in typed if any(map(str.strip, row.cells)))
    return Table(name, Row(0, list(map(str, header))), filled)
