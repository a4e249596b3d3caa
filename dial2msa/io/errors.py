"""The one error that users are meant to see."""

from os import PathLike


class InputError(ValueError):
    """Bad input. The message gives the place, the cause and the fix."""

    def __init__(
        self, message: str, path: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        name = "standard input" if str(path) == "-" else path
        place = f"{name}, line {line}" if line else name
        super().__init__(message if path is None else f"{place}: {message}")
