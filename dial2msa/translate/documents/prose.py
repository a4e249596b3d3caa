"""What every format is read into: paragraphs of runs, each of which knows its place in the file.

A format only finds its prose. The file is never written anew: changed runs are spliced into it.
"""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from typing import AnyStr, NamedTuple

OBJECT = "\N{OBJECT REPLACEMENT CHARACTER}"
ENTITY = re.compile(r"&#?\w{1,32};")
_WRAP = re.compile(r"(?<![ \t])[ \t]*+[\r\n][ \t\r\n]*+")


class Run(NamedTuple):
    """Text with no markup in it. One with no `write` is only read, as context."""

    start: int
    end: int
    text: str
    write: Callable[[str], str] | None = None  # What the file gets for a new text.


Paragraph = list[Run]
Edit = tuple[int, int, str]
HELD = Run(-1, -1, OBJECT)  # Code, or anything else within a sentence that must stay.
SPACE = Run(-1, -1, " ")  # Markup that parts two words, such as <br>.


def wrap(start: int, end: int) -> Run:
    """A line end within a sentence. It goes only if the line beside it has no word left."""
    return Run(start, end, " ")


def escaped_run(
    source: str,
    start: int,
    end: int,
    escapes: re.Pattern[str] = ENTITY,
    unescape: Callable[[str], str] = html.unescape,
    special: str = "&<>",
) -> Run:
    """A run whose new text is escaped as the old was. `special` characters would be markup."""
    typed = source[start:end]

    def write(text: str) -> str:
        bare = escapes.sub("", typed)
        spellings = {ord(each): f"&#{ord(each)};" for each in special if each not in bare}
        for escape in escapes.findall(typed):
            if len(meant := unescape(escape)) == 1 and (meant in special or meant not in bare):
                spellings[ord(meant)] = escape
        text = text.translate(spellings)
        return text.encode("ascii", "xmlcharrefreplace").decode() if typed.isascii() else text

    return Run(start, end, escapes.sub(lambda found: unescape(found[0]), typed), write)


def wrapped_runs(
    source: str, start: int, end: int, run: Callable[[str, int, int], Run] = escaped_run
) -> Iterator[Run]:
    """The runs of a text that may go over several lines."""
    at = start
    for found in _WRAP.finditer(source[start:end]):
        yield run(source, at, start + found.start())
        yield wrap(start + found.start(), at := start + found.end())
    yield run(source, at, end)


def splice(source: AnyStr, edits: Iterable[tuple[int, int, AnyStr]]) -> AnyStr:
    parts: list[AnyStr] = []
    at = 0
    for start, end, new in sorted(edits):
        parts += [source[at:start], new]
        at = end
    parts.append(source[at:])
    return source[:0].join(parts)
