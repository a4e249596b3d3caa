"""Pairs from a table: which columns hold the texts, the dialect and the confidence."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from dial2msa.corpus.labels import dialect_in, is_label, parse_label
from dial2msa.corpus.pairs import NotedPair, Pair
from dial2msa.corpus.sides import SAMPLE_PAIRS, SUGGESTED, UNTITLED, is_msa_first
from dial2msa.corpus.titles import (
    ARABIC_LETTER,
    FIRST_SIDES,
    LABELS,
    SECOND_SIDES,
    SOURCES,
    TARGETS,
    TEXTS,
    given_columns,
    in_english,
    is_header,
)
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath
from dial2msa.io.names import distinct_names
from dial2msa.io.omissions import left_out
from dial2msa.io.tables import Row, Table
from dial2msa.text.varieties import find_code

PAIR_COLUMNS = ("dialect", "msa", "variety", "confidence")

_CONFIDENCE = re.compile(r"(?:\w+:)?confidence")
_NUMBER_SIGNS = str.maketrans(",\u066b\uff0e\u066a", "...%")
_NO_VALUE = ("", "-", "na", "n/a", "#n/a", "nan", "null", "none")


class UnknownColumnsError(InputError):
    """Nothing says which of a table's columns are the two texts."""


class Columns(NamedTuple):
    sources: dict[int, str | None]  # Each with the dialect that its title names.
    target: int
    label: int | None = None
    confidence: int | None = None
    margins: Sequence[int] = ()  # With no title, and nothing in the first rows.

    def others(self, table: Table) -> list[int]:
        used = (*self.sources, self.target, self.label, self.confidence, *self.margins)
        return [at for at in range(len(table.names)) if at not in used]


def parse_share(text: str, name: str, path: AnyPath | None = None, line: int = 0) -> float:
    """As 0.5, 0,5 or 50%."""
    number = text.strip().translate(_NUMBER_SIGNS)
    try:
        value = float(number[:-1]) / 100 if number.endswith("%") else float(number)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise InputError(f"{name} {text[:40]!r} is not a number from 0 to 1", path, line)
    return value


def _filled(sample: Sequence[Row], column: int) -> list[str]:
    return [cell for row in sample if (cell := row.cells[column].strip())]


def mostly(sample: Sequence[Row], column: int, fits: Callable[[str], object]) -> bool:
    cells = _filled(sample, column)
    return 2 * sum(map(bool, map(fits, cells))) > len(cells)


def _holds_labels(sample: Sequence[Row], column: int) -> bool:
    return mostly(sample, column, is_label)


def holds_arabic(sample: Sequence[Row], column: int) -> bool:
    return mostly(sample, column, ARABIC_LETTER.search) and not _holds_labels(sample, column)


def _unknown_columns(table: Table) -> InputError:
    cause = f"has the columns {table.describe_columns()}"
    fix = "name the two texts dialect and msa, or give --columns DIALECT,MSA (or --column for one)"
    return UnknownColumnsError(f"{cause}; {fix}", table.place, table.header.line)


def _oriented(
    table: Table, sample: Sequence[Row], first: int, second: int, enough: float = UNTITLED
) -> tuple[int, int]:
    texts = [(row.cells[first], row.cells[second]) for row in sample]
    return (second, first) if is_msa_first(texts, table.place, enough) else (first, second)


def _titled_columns(table: Table, sample: Sequence[Row]) -> Columns:
    english = in_english(table)
    names, target = english.names, english.column(*TARGETS)
    sides = [english.column(name) for name in (*SOURCES, *TEXTS, "dialect") if name in names]
    if "variety" in names and "dialect" in names:
        sides.insert(0, english.column("dialect"))
    # A column `dialect` may hold labels, and one called `source` the name of a site.
    sides = [at for at in sides if not _holds_labels(sample, at)]
    source = next((at for at in sides if holds_arabic(sample, at)), next(iter(sides), None))
    if source is None:
        codes = map(find_code, names)
        if named := {at: code for at, code in enumerate(codes) if code and at != target}:
            return Columns(dict(named), target)
        raise _unknown_columns(table)
    if names[source] in (*FIRST_SIDES, *TEXTS) and names[target] in SECOND_SIDES:
        source, target = _oriented(table, sample, source, target, SUGGESTED)
    return Columns({source: None}, target, _label_column(english, [source, target]))


def _label_column(english: Table, texts: Sequence[int]) -> int | None:
    return next((at for name in LABELS if (at := english.find(name)) not in (None, *texts)), None)


def _untitled_columns(table: Table, sample: Sequence[Row]) -> Columns:
    """Two columns of Arabic need no titles, even beside numbers and labels."""
    every = range(len(table.names))
    texts = [at for at in every if holds_arabic(sample, at)]
    label = next((at for at in every if _holds_labels(sample, at)), None)
    rest = (cell for at in every if at not in (*texts, label) for cell in _filled(sample, at))
    if len(texts) != 2 or not all(map(str.isdigit, rest)):
        raise _unknown_columns(table)
    source, target = _oriented(table, sample, *texts)
    return Columns({source: None}, target, label)


def is_untitled(table: Table) -> bool:
    """Whether the first row is two Arabic texts, neither of which is a known title."""
    names = in_english(table).names
    return sum(bool(ARABIC_LETTER.search(name)) for name in names) > 1 and not is_header(
        table.names
    )


def without_header(table: Table) -> Table:
    """The first row is one of the rows, and the columns are numbered."""
    numbers = [f"column {at}" for at in range(1, len(table.names) + 1)]
    return replace(
        table, header=Row(table.header.line, numbers), rows=chain([table.header], table.rows)
    )


def _margins(table: Table, sample: Sequence[Row]) -> list[int]:
    return [at for at, name in enumerate(table.names) if not name and not _filled(sample, at)]


def find_columns(table: Table) -> tuple[Table, Columns]:
    """The columns, and the table to read them from."""
    given = given_columns(table)
    if tuple(table.names[:4]) == PAIR_COLUMNS and not given:
        sample, table = table.peek(SAMPLE_PAIRS)
        return table, Columns({0: None}, 1, 2, 3, _margins(table, sample))
    typed, is_numbered = table, all(name.isdigit() for name in table.names if name)
    if is_headless := is_untitled(table):
        table = without_header(table)
    sample, table = table.peek(SAMPLE_PAIRS)
    if given:
        label = _label_column(in_english(table), given)
        label = None if label is None or not _holds_labels(sample, label) else label
        columns = Columns({given[0]: None}, given[1], given[2] if len(given) > 2 else label)
    elif is_header(table.names):
        columns = _titled_columns(table, sample)
    elif is_headless or is_numbered:
        columns = _untitled_columns(replace(table, header=typed.header), sample)
    else:
        raise _unknown_columns(table)
    weights = (at for at, name in enumerate(table.names) if _CONFIDENCE.fullmatch(name))
    return table, columns._replace(confidence=next(weights, None), margins=_margins(table, sample))


def own_titles(table: Table, columns: Sequence[int], taken: Sequence[str]) -> dict[str, int]:
    """The user's own columns, by titles that differ from each other and from those `taken`."""
    titles = [table.header.cells[at].strip() or f"column {at + 1}" for at in columns]
    titles = [title.lower() if title.lower() in taken else title for title in titles]
    return dict(zip(distinct_names([*taken, *titles])[len(taken) :], columns, strict=True))


def note_columns(table: Table, columns: Columns) -> dict[str, int]:
    return own_titles(table, columns.others(table), PAIR_COLUMNS)


def column_pairs(
    table: Table, columns: Columns, dialect: str | None, notes: Sequence[str] | None = None
) -> Iterator[Pair]:
    """`dialect` is for rows that name none. With `notes`, the pairs carry those other cells."""
    (sources, target, label, weight, margins), place = columns, table.place
    others, textless, strays = note_columns(table, columns), [], []
    titles = " ".join(table.header.cells[at] for at in sources)
    dialect = dialect_in(table.sheet or "") or dialect or dialect_in(titles)
    if notes is None:
        left_out(place, "column", "that pairs do not use", list(others), usual=True)
    for line, cells in table.rows:
        code = dialect if label is None else parse_label(cells[label], place, line) or dialect
        given = "" if weight is None else cells[weight]
        is_blank = given.strip().lower() in _NO_VALUE
        confidence = 1.0 if is_blank else parse_share(given, "confidence", place, line)
        filled = [at for at in sources if cells[at].strip() or cells[target].strip()]
        if not filled:
            textless.append(line)
        strays += [cells[at] for at in margins if cells[at].strip()]
        for source in filled:
            pair = Pair(cells[source], cells[target], sources[source] or code, confidence)
            if notes:
                pair = NotedPair(*pair)
                pair.notes = {name: cells[others[name]] if name in others else "" for name in notes}
            yield pair
    left_out(place, "row", "with neither text, by line", textless)
    left_out(place, "cell", "in a column with no title", strays)


def table_pairs(
    tables: Sequence[Table], dialect: str | None, noted: bool = False
) -> Iterator[Pair]:
    """The pairs of a table, or of all the sheets that have any."""
    found, unknown = [], {}
    for table in tables:
        try:
            found.append(find_columns(table))
        except UnknownColumnsError as error:
            unknown[table.sheet] = error
    if not found:
        raise next(iter(unknown.values()))
    left_out(tables[0].path, "sheet", "without pairs", list(unknown))
    notes = list({name: None for each in found for name in note_columns(*each)}) if noted else None
    for table, columns in found:
        yield from column_pairs(table, columns, dialect, notes)
