"""The one error that users are meant to see."""

import errno
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from os import PathLike, fspath


class InputError(ValueError):
    """Bad input. The message gives the place, the cause and the fix."""

    def __init__(
        self, message: str, path: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        name = "standard input" if str(path) == "-" else path
        place = f"{name}, line {line}" if line else name
        super().__init__(message if path is None else f"{place}: {message}")


def check_choice(kind: str, name: str, choices: Collection[str]) -> None:
    if name not in choices:
        raise InputError(f"unknown {kind} {name!r}; use one of {', '.join(choices)}")


@contextmanager
def naming_full_disk(path: str | PathLike[str]) -> Iterator[None]:
    """A failed write names no file, or only a staging one. This names the destination."""
    try:
        yield
    except OSError as error:
        is_unnamed = error.filename is None or ".partial" in str(error.filename)
        if is_unnamed and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            error.filename = fspath(path)
        raise
