"""Reading and writing lexicons. Columns are found by name, so any but two may be missing."""

import logging
import re
from collections.abc import Iterable, Iterator
from itertools import chain, product
from pathlib import Path

from dial2msa.corpus.columns import SOURCES_OR_LABELS, TARGETS, dialect_in, parse_label
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath
from dial2msa.io.tables import Row, Table, read_table, write_table
from dial2msa.lexicon.entries import Entry
from dial2msa.text.buckwalter import to_buckwalter
from dial2msa.text.letters import LETTERS

# Stored lexicons depend on these names: add to them, and never rename or reuse one.
COLUMNS = (*Entry._fields, "dialect_buckwalter", "msa_buckwalter")
_OTHER_NAMES = {
    "dialect": ("word", "headword", "source", "src", "da", *SOURCES_OR_LABELS),
    "msa": TARGETS,
    "variety": ("variety", "dialect_code"),
    "pos": ("pos", "part_of_speech"),
    "gloss": ("gloss", "english", "gloss_en"),
}
_TEXT_FIELDS = ("gloss", "change", "example", "example_msa", "origin")
_ARABIC = re.compile(f"[{LETTERS}]")
_WHOLE_NUMBER = re.compile(r"(\d{1,3}(?:[,.\s\u066c]\d{3})+|\d{1,15})(?:[.,]0{1,2})?")
MAX_ALTERNATIVES = 50
_LINES_NAMED = 10
_log = logging.getLogger(__name__)


def read_lexicon(path: AnyPath) -> list[Entry]:
    """One entry for each spelling and sense, in the file's order, which puts the best first."""
    entries = read_entries(path)
    translated = [entry for entry in entries if entry.msa]
    if not translated:
        raise InputError("has English glosses but no MSA; `lexicon merge` can bridge them", path)
    if missing := len(entries) - len(translated):
        note = (
            "%s: passing over %d entries with only an English gloss; `lexicon merge` bridges them."
        )
        _log.warning(note, path, missing)
    return translated


def read_entries(path: AnyPath) -> list[Entry]:
    """`read_lexicon`, with the entries that have an English gloss in place of their MSA."""
    return table_entries(read_table(path, is_header))


def table_entries(table: Table) -> list[Entry]:
    path = table.path
    columns, rows = _columns(table)
    variety = dialect_in(Path(path).name)
    entries: list[Entry] = []
    faults: list[tuple[int, str]] = []
    for line, cells in rows:
        try:
            entries += _row_entries({name: cells[at] for name, at in columns.items()}, variety)
        except InputError as error:
            faults.append((line, str(error)))
    if faults:
        raise _bad_rows(faults, path)
    if not entries:
        raise InputError("holds no entries; add rows of a dialect word and its MSA", path)
    return entries


def is_header(names: list[str]) -> bool:
    return len(names) > 1 and not {*TARGETS, *_OTHER_NAMES["gloss"]}.isdisjoint(names)


def _columns(table: Table) -> tuple[dict[str, int], Iterable[Row]]:
    """The position of each field, and the rows that hold entries."""
    found = {name: table.find(*_OTHER_NAMES.get(name, (name,))) for name in Entry._fields}
    first = table.header.cells
    if found["dialect"] is None and found["msa"] is None:
        if all(map(_ARABIC.search, first[:2])) and len(first) > 1 and not "".join(first[2:]):
            return {"dialect": 0, "msa": 1}, chain([table.header], table.rows)
    elif found["dialect"] is not None and (found["msa"], found["gloss"]) != (None, None):
        if found["variety"] is None and table.find("dialect") != found["dialect"]:
            found["variety"] = table.find("dialect")
        return {name: at for name, at in found.items() if at is not None}, table.rows
    cause = f"has the columns {table.describe_columns()}; name two of them dialect and msa"
    raise InputError(cause, table.path, table.header.line)


def _row_entries(cells: dict[str, str], variety: str | None) -> Iterator[Entry]:
    texts = {name: cells.get(name, "").strip() for name in _TEXT_FIELDS}
    spellings, senses = (_alternatives(cells.get(side, ""), side) for side in ("dialect", "msa"))
    if not spellings or not (senses or texts["gloss"]):
        side = "msa" if spellings else "dialect"
        raise InputError(f"the {side} cell is empty; fill it or delete the row")
    if not any(map(_ARABIC.search, spellings + senses)):
        cause = f"{spellings[0][:40]!r} has no Arabic letter"
        raise InputError(f"{cause}; if a spreadsheet lost them, save it as CSV UTF-8 or .xlsx")
    variety = parse_label(cells.get("variety", ""), None) or variety  # type: ignore[arg-type]
    pos, count = cells.get("pos", "").strip().lower(), _count(cells.get("count", ""))
    forward, reverse = (_share(cells, name) for name in ("probability", "reverse_probability"))
    for dialect, msa in product(spellings, senses or [""]):
        yield Entry(
            dialect, msa, variety, pos,
            probability=forward, reverse_probability=reverse, count=count, **texts,
        )  # fmt: skip


def _alternatives(cell: str, column: str) -> list[str]:
    parts = [text for part in cell.split("|") if (text := " ".join(part.split()))]
    if len(parts) > MAX_ALTERNATIVES:
        raise InputError(f"the {column} cell has over {MAX_ALTERNATIVES} parts; use several rows")
    return parts


def _share(cells: dict[str, str], column: str) -> float | None:
    text = cells.get(column, "").strip()
    return parse_share(text, column) if text else None


def parse_share(text: str, column: str) -> float:
    number = text.replace(",", ".").replace("\N{ARABIC DECIMAL SEPARATOR}", ".")
    try:
        value = float(number[:-1]) / 100 if number[-1] == "%" else float(number)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise InputError(f"{column} {text[:40]!r} is not a number from 0 to 1")
    return value


def _count(cell: str) -> int | None:
    if not cell.strip():
        return None
    if not (number := _WHOLE_NUMBER.fullmatch(cell.strip())):
        raise InputError(f"count {cell[:40]!r} is not a whole number; mend it or leave it empty")
    return int(re.sub(r"\D", "", number[1]))


def _bad_rows(faults: list[tuple[int, str]], path: AnyPath) -> InputError:
    (line, cause), *others = faults
    notes = [cause, *(f"  line {line}: {cause}" for line, cause in others[:_LINES_NAMED])]
    if len(others) > _LINES_NAMED:
        notes.append(f"  and {len(others) - _LINES_NAMED:,} more bad rows")
    return InputError("\n".join(notes), path, line)


def write_lexicon(path: AnyPath, entries: Iterable[Entry]) -> None:
    """Write TSV, CSV or JSON Lines, by the file's suffix."""
    rows = ((*entry, to_buckwalter(entry.dialect), to_buckwalter(entry.msa)) for entry in entries)
    write_table(path, COLUMNS, rows)
