"""Reading the running text of several varieties: plain files, wide tables, or pairs."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dial2msa.corpus import titles
from dial2msa.corpus.pairs import Pair
from dial2msa.corpus.read import aligned_lines, stream_pairs
from dial2msa.corpus.releases import MADAR_NAME
from dial2msa.dialects.sources import REMARK_COLUMNS, file_names, is_variety_name
from dial2msa.io.errors import InputError
from dial2msa.io.formats import TABLE_SUFFIXES, format_suffix
from dial2msa.io.omissions import left_out
from dial2msa.io.plaintext import text_lines
from dial2msa.io.tables import Table, read_table
from dial2msa.text.varieties import MSA

_TEXT_COLUMNS = (*titles.TEXTS, *titles.SOURCES)
_LABEL_COLUMNS = (*titles.LABELS, "label", "lang")
_NOTE_COLUMNS = ("", "id", "index", "line", "no", "category", "topic", "split")

# A variety, a line of it, and a key that the line shares with its translations, if it has any.
Entry = tuple[str, str, Hashable | None]


@dataclass
class Text:
    name: str
    path: Path | None = None
    lines: list[str] = field(default_factory=list)
    rows: dict[Hashable, int] = field(default_factory=dict)  # From a key to a position in lines.


def read_texts(paths: Sequence[Path], line_aligned: bool = False) -> list[Text]:
    """One text for each variety. Tables that name the same variety add to one text."""
    plain = [path for path in paths if format_suffix(path) not in (*TABLE_SUFFIXES, ".xml")]
    lines: dict[Path, Iterable[str]] = {path: text_lines(str(path)) for path in plain}
    if line_aligned:
        rows = list(aligned_lines(*map(str, plain)))
        lines = {path: [row[at] for row in rows] for at, path in enumerate(plain)}
    names = file_names(paths)
    texts: dict[str, Text] = {}
    seen: dict[tuple[str, str], int] = {}
    for path in paths:
        is_empty = True
        entries = _lines(lines[path], names[path], line_aligned) if path in plain else None
        for name, line, key in entries or _table_entries(path, names[path]):
            if not line.strip():
                continue
            is_empty = False
            text = texts.get(name) or texts.setdefault(name, Text(name, path))
            position = len(text.lines)
            if isinstance(key, str):  # Pairs repeat a sentence for each of its translations.
                position = seen.setdefault((name, line), position)
            if position == len(text.lines):
                text.lines.append(line)
            if key is not None:
                text.rows.setdefault(key, position)
        if is_empty and not MADAR_NAME.fullmatch(path.name):
            raise InputError("is empty; each variety needs some text", path)
    return list(texts.values())


def _lines(lines: Iterable[str], name: str, line_aligned: bool) -> Iterator[Entry]:
    for number, line in enumerate(lines):
        yield name, line, number if line_aligned else None


def _is_header(names: list[str]) -> bool:
    known = (*titles.TARGETS, *_TEXT_COLUMNS)
    return titles.is_header(names) or any(name in known or is_variety_name(name) for name in names)


def _table_entries(path: Path, name: str) -> Iterable[Entry]:
    if madar := MADAR_NAME.fullmatch(path.name):  # Each city's file brings the MSA side.
        return () if madar["city"].lower() == MSA else _pair_entries(stream_pairs(path), name)
    if format_suffix(path) == ".xml":
        return _pair_entries(stream_pairs(path), name)
    table = read_table(path, _is_header)
    english, sides = titles.in_english(table), (*_TEXT_COLUMNS, "dialect")
    has_pairs = english.find(*titles.TARGETS) is not None and english.find(*sides) is not None
    if has_pairs or titles.has_given_columns(table.names):
        return _pair_entries(stream_pairs(path), name)
    if (column := table.find(*_TEXT_COLUMNS)) is not None:
        return _labelled_entries(table, column, name)
    return _wide_entries(table)


def _pair_entries(pairs: Iterable[Pair], name: str) -> Iterator[Entry]:
    for pair in pairs:
        key = pair.target.strip() or None
        yield MSA, pair.target.strip(), key
        yield pair.dialect or name, pair.source, key


def _labelled_entries(table: Table, column: int, name: str) -> Iterator[Entry]:
    label = table.find(*_LABEL_COLUMNS)
    for line, cells in table.rows:
        if label is not None and not cells[label].strip():
            cause = f"has no {table.names[label]}; fill it in, or remove the row"
            raise InputError(cause, table.path, line)
        yield name if label is None else cells[label].strip().lower(), cells[column], None


def _wide_entries(table: Table) -> Iterator[Entry]:
    """A column for each variety, and a row for each sentence. Numbers and topics are left out."""
    rows, others = list(table.rows), []
    for name, title in zip(table.names, table.header.cells, strict=True):
        if name in (*_NOTE_COLUMNS, *REMARK_COLUMNS) or name.endswith("_id"):
            others.append(title)
            continue
        at = table.column(name)
        if any(letter.isalpha() for row in rows for letter in row.cells[at]):
            yield from ((title.strip(), cells[at], (str(table.path), line)) for line, cells in rows)
        elif is_variety_name(name):
            raise InputError(f"the column {name} is empty; add text, or remove it", table.path)
        else:
            others.append(title)
    left_out(table.path, "column", "of numbers or remarks", others, usual=True)
