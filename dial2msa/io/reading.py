"""What the user says of their files: `--encoding`, `--columns` and `--column`.

The readers ask here, so the functions between them and a command need no argument for it.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from dial2msa.io.errors import InputError


@dataclass
class Reading:
    encoding: str | None = None
    columns: tuple[str, ...] = ()
    column: str | None = None
    are_columns_found: bool = False  # In any table so far.


_current: ContextVar[Reading] = ContextVar("reading")


def current_reading() -> Reading:
    return _current.get(Reading())


def _checked_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError) as error:
        fix = "use a name such as cp1256, iso-8859-6, mac-arabic, cp720 or utf-16-le"
        raise InputError(f"unknown encoding {name!r}; {fix}") from error
    return name


def _checked_columns(columns: str | Sequence[str | int]) -> tuple[str, ...]:
    parts = (
        columns.replace("\N{ARABIC COMMA}", ",").split(",") if isinstance(columns, str) else columns
    )
    names = tuple(str(part).strip() for part in parts)
    if len(names) not in (2, 3) or not all(names) or len(set(names)) < len(names):
        fix = "give DIALECT,MSA or DIALECT,MSA,VARIETY, as names or as positions from 1"
        raise InputError(f"cannot read the columns {columns!r}; {fix}")
    return names


@contextmanager
def reading(
    encoding: str | None = None,
    columns: str | Sequence[str | int] | None = None,
    column: str | None = None,
) -> Iterator[None]:
    """Say how the files that are read inside this block were saved.

    `encoding` is of those that are not UTF-8 and have no byte order mark. `columns` are the
    dialect text, the MSA and perhaps the label of pairs. `column` is a table's plain text.
    """
    outer = current_reading()
    token = _current.set(
        Reading(
            outer.encoding if encoding is None else _checked_encoding(encoding),
            outer.columns if columns is None else _checked_columns(columns),
            outer.column if column is None else column,
        )
    )
    try:
        yield
    finally:
        _current.reset(token)


def call_with(encoding: str | None, work: Callable[..., None], *arguments: object) -> None:
    """For another process, which a `reading` block does not reach."""
    with reading(encoding):
        work(*arguments)
