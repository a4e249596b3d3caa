"""Telling the user what was read and left out, in the same words everywhere."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from os import PathLike

from dial2msa.io.build import DATA

_NAMED = 10
_is_quiet = ContextVar("is_quiet", default=False)
_log = logging.getLogger(__name__)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def left_out(
    place: str | PathLike[str], noun: str, why: str, names: Sequence[object], usual: bool = False
) -> None:
    """Count the things and name the first few. What is `usual` is a note, and not a warning."""
    if not names or _is_quiet.get() or str(place).startswith(str(DATA)):
        return
    shown = ", ".join(
        repr(name[:40]) if isinstance(name, str) else str(name) for name in names[:_NAMED]
    )
    more = f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else ""
    note(place, f"left out {counted(len(names), noun)} {why}: {shown}{more}", usual)


def note(place: str | PathLike[str], message: str, usual: bool = False) -> None:
    if not _is_quiet.get():
        name = "standard input" if str(place) == "-" else place
        _log.log(logging.INFO if usual else logging.WARNING, "%s: %s.", name, message)


@contextmanager
def quietly() -> Iterator[None]:
    """For a look ahead at files that are then read in earnest."""
    token = _is_quiet.set(True)
    try:
        yield
    finally:
        _is_quiet.reset(token)
