"""Reading and writing lexicons. Columns are found by name, so any but two may be missing."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from pathlib import Path

from dial2msa.corpus import titles
from dial2msa.corpus.columns import (
    holds_arabic,
    is_untitled,
    own_titles,
    parse_share,
    without_header,
)
from dial2msa.corpus.labels import dialect_in, parse_label
from dial2msa.corpus.sides import SAMPLE_PAIRS, is_msa_first
from dial2msa.io.arguments import Source, as_table, is_path
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath
from dial2msa.io.formats import HTML_SUFFIXES, format_suffix
from dial2msa.io.omissions import left_out, note
from dial2msa.io.tables import Table, read_tables, write_table
from dial2msa.lexicon.entries import CHECKED, REJECTED, Entry
from dial2msa.lexicon.marks import without_rejected
from dial2msa.text.buckwalter import to_buckwalter
from dial2msa.text.letters import LETTERS

_FIELDS = tuple(name for name in Entry._fields if name != "notes")
# Stored lexicons depend on these names: add to them, and never rename or reuse one.
# New ones come last, so that the others keep their places.
_LATER, _BUCKWALTER = ("lemma", "msa_lemma", "status"), ("dialect_buckwalter", "msa_buckwalter")
COLUMNS = (*(name for name in _FIELDS if name not in _LATER), *_BUCKWALTER, *_LATER)
_OTHER_NAMES = {
    "dialect": ("word", "headword", "source", "src", "da", "colloquial", "dialect", "input"),
    "msa": titles.TARGETS,
    "variety": ("variety", "dialect_code"),
    "pos": ("pos", "part_of_speech"),
    "gloss": ("gloss", "english", "gloss_en"),
}
_TEXT_FIELDS = ("gloss", "change", "example", "example_msa", "origin", *_LATER)
_ARABIC = re.compile(f"[{LETTERS}]")
_WHOLE_NUMBER = re.compile(r"(\d{1,3}(?:[,.\s\u066c]\d{3})+|\d{1,15})(?:[.,]0{1,2})?")
IN_MEMORY = "lexicon"  # The name of entries that have no file.
MAX_ALTERNATIVES = 50
_LINES_NAMED = 10


def read_lexicon(*sources: Source) -> list[Entry]:
    """One entry for each spelling and sense that is not rejected, in the files' order."""
    return without_rejected([entry for source in sources for entry in _translated(source)])


def _translated(source: Source) -> list[Entry]:
    entries, path = read_entries(source), source if is_path(source) else IN_MEMORY
    translated = [entry for entry in entries if entry.msa]
    if not translated:
        raise InputError("has English glosses but no MSA; `lexicon merge` can bridge them", path)
    glossed = [entry.dialect for entry in entries if not entry.msa]
    left_out(path, "word", "with only an English gloss, which `lexicon merge` bridges", glossed)
    return translated


def annotated_rows(path: AnyPath) -> list[Entry]:
    """Of a lexicon table that is about to be replaced; none if the file is anything else."""
    if path == "-" or not Path(path).is_file() or format_suffix(path) in HTML_SUFFIXES:
        return []
    try:
        tables = read_tables(path, is_header)
    except InputError:
        return []
    has_status = any("status" in table.names and is_header(table.names) for table in tables)
    return table_entries(tables) if has_status else []


def read_entries(source: Source) -> list[Entry]:
    """A lexicon's rows, with the rejected ones and those with only an English gloss."""
    if is_path(source):
        return table_entries(read_tables(source, is_header))
    if isinstance(source, list) and source and all(isinstance(each, Entry) for each in source):
        return list(source)
    return table_entries([as_table(source, IN_MEMORY, _FIELDS[:5], is_header)])


def table_entries(tables: Sequence[Table]) -> list[Entry]:
    """The entries of a table, or of all the sheets that have any."""
    found = [_columns(table) for table in tables]
    if not any(columns for _, columns in found):
        cause = f"has the columns {tables[0].describe_columns()}"
        fix = "name two of them dialect and msa, or give --columns DIALECT,MSA"
        raise InputError(f"{cause}; {fix}", tables[0].place, tables[0].header.line)
    others = [table.sheet for table, columns in found if not columns]
    left_out(tables[0].path, "sheet", "without entries", others)
    entries = [entry for table, columns in found if columns for entry in _entries(table, columns)]
    if not entries:
        fix = "add rows of a dialect word and its MSA"
        raise InputError(f"holds no entries; {fix}", tables[0].path)
    return entries


def _entries(table: Table, columns: dict[str, int]) -> list[Entry]:
    variety = dialect_in(table.sheet or "") or dialect_in(Path(table.path).name)
    own = [
        at
        for at, name in enumerate(table.names)
        if at not in columns.values() and name not in _BUCKWALTER
    ]
    noted = own_titles(table, own, COLUMNS)
    titled = list(map(bool, table.names))
    entries: list[Entry] = []
    faults: list[tuple[int, str]] = []
    for line, cells in table.rows:
        notes = tuple((title, cells[at]) for title, at in noted.items() if cells[at] or titled[at])
        try:
            entries += _row_entries(
                {name: cells[at] for name, at in columns.items()}, variety, notes
            )
        except InputError as error:
            faults.append((line, str(error)))
    if faults:
        raise _bad_rows(faults, table.place)
    if other := next((entry for entry in entries if entry.status and not entry.is_marked()), None):
        cause = f"the status {other.status[:40]!r} is kept but has no effect"
        note(table.place, f"{cause}; {CHECKED} and {REJECTED} have")
    return entries


def is_header(names: list[str]) -> bool:
    is_glossed = len(names) > 1 and not set(_OTHER_NAMES["gloss"]).isdisjoint(names)
    return is_glossed or titles.is_header(names)


def _columns(table: Table) -> tuple[Table, dict[str, int]]:
    """The table to read, and the position of each field; none if it holds no entries."""
    given = titles.given_columns(table, needed=False)
    if is_untitled(table) and not is_header(table.names):
        is_narrow = not "".join(table.header.cells[2:])
        sample, table = without_header(table).peek(SAMPLE_PAIRS)
        if is_narrow and not given:
            given = (
                [1, 0] if is_msa_first([row.cells[:2] for row in sample], table.place) else [0, 1]
            )
    english = titles.in_english(table)
    found = {name: english.find(*_OTHER_NAMES.get(name, (name,))) for name in _FIELDS}
    sample, table = table.peek(SAMPLE_PAIRS)
    if given:
        found = {name: at for name, at in found.items() if at not in given}
        found |= dict(zip(_FIELDS, given, strict=False))
    elif found["dialect"] is None or (found["msa"], found["gloss"]) == (None, None):
        return table, {}
    if (label := english.find("dialect")) is not None and label not in found.values():
        # Beside `word`, the column `dialect` is a label. Beside `source`, it may be the word.
        if not given and holds_arabic(sample, label):
            found["dialect"] = label
        elif found.get("variety") is None and not holds_arabic(sample, label):
            found["variety"] = label
    return table, {name: at for name, at in found.items() if at is not None}


def _row_entries(
    cells: dict[str, str], variety: str | None, notes: tuple[tuple[str, str], ...]
) -> Iterator[Entry]:
    texts = {name: cells.get(name, "").strip() for name in _TEXT_FIELDS}
    if texts["status"].lower() in (CHECKED, REJECTED):
        texts["status"] = texts["status"].lower()
    spellings, senses = (_alternatives(cells.get(side, ""), side) for side in ("dialect", "msa"))
    if not spellings or not (senses or texts["gloss"]):
        side = "msa" if spellings else "dialect"
        raise InputError(f"the {side} cell is empty; fill it or delete the row")
    if not any(map(_ARABIC.search, spellings + senses)):
        cause = f"{spellings[0][:40]!r} has no Arabic letter"
        raise InputError(f"{cause}; if a spreadsheet lost them, save it as CSV UTF-8 or .xlsx")
    variety = parse_label(cells.get("variety", "")) or variety
    pos, count = cells.get("pos", "").strip().lower(), _count(cells.get("count", ""))
    forward, reverse = (_share(cells, name) for name in ("probability", "reverse_probability"))
    for dialect, msa in product(spellings, senses or [""]):
        yield Entry(
            dialect, msa, variety, pos,
            probability=forward, reverse_probability=reverse, count=count, notes=notes, **texts,
        )  # fmt: skip


def _alternatives(cell: str, column: str) -> list[str]:
    parts = [text for part in cell.split("|") if (text := " ".join(part.split()))]
    if len(parts) > MAX_ALTERNATIVES:
        raise InputError(f"the {column} cell has over {MAX_ALTERNATIVES} parts; use several rows")
    return parts


def _share(cells: dict[str, str], column: str) -> float | None:
    text = cells.get(column, "").strip()
    return parse_share(text, column) if text else None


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
    """Write a table, by the file's suffix. The user's own columns come last."""
    entries = list(entries)
    own = list({title: None for entry in entries for title, _ in entry.notes})

    def cells(entry: Entry) -> list[object]:
        notes, fields = dict(entry.notes), entry._asdict()
        fields.update(zip(_BUCKWALTER, map(to_buckwalter, entry[:2]), strict=True))
        return [*map(fields.get, COLUMNS), *(notes.get(title, "") for title in own)]

    write_table(path, (*COLUMNS, *own), map(cells, entries))
