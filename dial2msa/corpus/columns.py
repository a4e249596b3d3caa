"""Pairs from a table: which columns hold the texts, the dialect and the confidence."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain

from dial2msa.corpus.pairs import Pair
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath
from dial2msa.io.tables import Table, column_name
from dial2msa.text.varieties import GROUPS, find_code

# Each in order of preference.
SOURCES = ("source", "src", "cleanedtweet2", "cleanedtweet", "uae_tweet_cleaned", "tweet", "da")
SOURCES_OR_LABELS = ("dialect", "اللهجة", "العامية", "عامية")
TARGETS = ("msa_verified", "msa", "target", "tgt", "msa_translation", "arb", "الفصحى", "فصحى")
LABELS = ("variety", "dialect_code", "dialect")

_ARABIC_LETTER = re.compile("[\u0621-\u064a]")
_CONFIDENCE = re.compile(r"(?:\w+:)?confidence")
_NUMBER_SIGNS = str.maketrans(",\u066b\uff0e\u066a", "...%")
_NO_VALUE = ("", "-", "na", "n/a", "#n/a", "nan", "null", "none")


def is_header(names: list[str]) -> bool:
    return len(names) > 1 and any(name in TARGETS for name in names)


def dialect_in(name: str) -> str | None:
    """The dialect that a name such as egy_train.csv or EGY2MSA.xls mentions, if just one."""
    codes = {code for word in re.findall("[A-Za-z]+", name) if (code := find_code(word))}
    return codes.pop() if len(codes) == 1 else None


@cache
def _find_label(label: str) -> str | None:
    return find_code(label) or dialect_in(label)


def parse_label(label: str, path: AnyPath, line: int | None = None) -> str | None:
    if (code := _find_label(label)) or not label.strip():
        return code
    cause = f"unknown dialect {label[:40]!r}; use one of {', '.join(GROUPS)}, or leave it empty"
    raise InputError(cause, path, line)


def _parse_confidence(text: str, path: AnyPath, line: int) -> float:
    number = text.strip().lower().translate(_NUMBER_SIGNS)
    if number in _NO_VALUE:
        return 1.0
    try:
        value = float(number[:-1]) / 100 if number[-1] == "%" else float(number)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise InputError(f"confidence {text[:40]!r} is not a number from 0 to 1", path, line)
    return value


def _text_columns(table: Table, target: int) -> tuple[dict[int, str | None], int | None]:
    """The columns of dialect text, each with the dialect that it names, and that of labels."""
    if (source := table.find(*SOURCES)) is not None:
        return {source: None}, table.find(*LABELS)
    if table.find("text", "sentence") is not None and table.find("variety") is None:
        return {table.column("text", "sentence"): None}, table.find(*LABELS)
    if (source := table.find(*SOURCES_OR_LABELS)) is not None:
        return {source: None}, table.find(*LABELS[:-1])
    codes = (find_code(name.removesuffix("_arab")) for name in table.names)
    if named := {at: code for at, code in enumerate(codes) if code and at != target}:
        return dict(named), None
    raise _no_columns(table)


def _no_columns(table: Table) -> InputError:
    cause = f"has the columns {table.describe_columns()}"
    fix = "name the two texts dialect and msa, or source and target"
    return InputError(f"{cause}; {fix}", table.path, table.header.line)


def _headless_pairs(table: Table, dialect: str | None) -> Iterator[Pair]:
    """Two columns of sentences need no header, but two Arabic titles are not a pair."""
    cells = table.header.cells
    is_text = len(cells) == 2 and all(map(_ARABIC_LETTER.search, cells))
    if not is_text or not {*SOURCES_OR_LABELS, *TARGETS}.isdisjoint(map(column_name, cells)):
        raise _no_columns(table)
    return (Pair(row.cells[0], row.cells[1], dialect) for row in chain([table.header], table.rows))


def table_pairs(table: Table, dialect: str | None) -> Iterator[Pair]:
    """The pairs of a table. `dialect` is for rows that name none."""
    if (target := table.find(*TARGETS)) is None:
        yield from _headless_pairs(table, dialect)
        return
    sources, label = _text_columns(table, target)
    weight = next((at for at, name in enumerate(table.names) if _CONFIDENCE.fullmatch(name)), None)
    dialect = dialect or dialect_in(" ".join(table.names[at] for at in sources))
    for line, cells in table.rows:
        code = dialect if label is None else parse_label(cells[label], table.path, line) or dialect
        confidence = 1.0 if weight is None else _parse_confidence(cells[weight], table.path, line)
        for source, named in sources.items():
            if cells[source].strip() or cells[target].strip():
                yield Pair(cells[source], cells[target], named or code, confidence)
