"""Objects of JSON Lines or of a JSON array, each with its line. `tables` is the way in."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath

MAX_NESTING = 50

JsonRow = tuple[int, dict[str, Any]]

# A post cut in the middle of an emoji leaves half a pair, which no encoding can write.
_SURROGATE = re.compile("[\ud800-\udfff]")
_AFTER_ITEM = re.compile(r"\s*(?:,\s*|(?=\]))")
_LINES_FIX = "write one object on each line"


def cell_text(value: Any) -> str:
    """A JSON or spreadsheet value as it would be typed."""
    if isinstance(value, dict | list):
        value = json.dumps(value, ensure_ascii=False)
    if isinstance(value, str):
        return _SURROGATE.sub("\ufffd", value)
    return "" if value is None else str(value).removesuffix(".0")


def too_deep(path: AnyPath, line: int | None = None) -> InputError:
    return InputError(f"nests more than {MAX_NESTING} levels deep; flatten it", path, line)


def _checked(value: Any, path: AnyPath, line: int) -> JsonRow:
    if not isinstance(value, dict):
        raise InputError(f"is not a JSON object; {_LINES_FIX}", path, line)
    level: list[Any] = [value]
    for _ in range(MAX_NESTING):
        inner = (part.values() if isinstance(part, dict) else part for part in level)
        if not (level := [x for parts in inner for x in parts if isinstance(x, dict | list)]):
            return line, value
    raise too_deep(path, line)


def _invalid(error: Exception, path: AnyPath, line: int, fix: str) -> InputError:
    if isinstance(error, RecursionError):
        return too_deep(path, line)
    cause = getattr(error, "msg", "a number is too long")
    return InputError(f"is not valid JSON ({cause}); {fix}", path, line)


def line_objects(lines: Iterable[str], path: AnyPath) -> Iterator[JsonRow]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                value = json.loads(line)
            except (ValueError, RecursionError) as error:
                raise _invalid(error, path, number, _LINES_FIX) from error
            yield _checked(value, path, number)


def array_objects(text: str, path: AnyPath) -> Iterator[JsonRow]:
    decode, text = json.JSONDecoder().raw_decode, text.rstrip()
    opening = re.match(r"[^\[]*\[\s*", text)
    position, counted, line = opening.end() if opening else 0, 0, 1
    while (position, text[-1:]) != (len(text) - 1, "]"):
        line, counted = line + text.count("\n", counted, position), position
        try:
            value, position = decode(text, position)
            if not (gap := _AFTER_ITEM.match(text, position)):
                raise json.JSONDecodeError("Expecting ',' or ']'", text, position)
        except (ValueError, RecursionError) as error:
            fix = f"write one array of objects, or {_LINES_FIX}"
            raise _invalid(error, path, getattr(error, "lineno", line), fix) from error
        yield _checked(value, path, line)
        position = gap.end()
