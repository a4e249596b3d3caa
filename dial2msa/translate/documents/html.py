"""HTML: text, and the attributes that people read. Code and `translate="no"` stay."""

import re
from functools import partial
from html.parser import HTMLParser
from typing import NamedTuple

from dial2msa.io.errors import InputError
from dial2msa.translate.documents.prose import (
    HELD,
    SPACE,
    Paragraph,
    escaped_run,
    wrapped_runs,
)

MAX_DEPTH = 512  # As in browsers.
CHARSET = re.compile(r"""<meta\b[^<>]{0,200}?charset\s*=\s*["']?([\w-]+)""", re.IGNORECASE)


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_CODE = _names("code kbd math pre rp rt samp script style textarea tt var xmp")
_INLINE = _names(
    "a abbr b bdi bdo big br cite code data del dfn em font i img ins kbd mark math nobr q rp rt"
    " ruby s samp small span strike strong sub sup time tspan tt u var wbr"
)
_VOID = _names("area base br col embed hr img input link meta param source track wbr")
_BLOCKS = _names(
    "address article aside blockquote dd details div dl dt fieldset figure footer form h1 h2 h3 h4"
    " h5 h6 header hr li main nav ol p pre section table ul"
)
_ROWS = _names("tbody tfoot thead tr")
# An element whose end tag may be left out, and the start tags that end it.
_ENDED_BY = {
    "p": _BLOCKS | _ROWS | {"td", "th"},
    "li": {"li"},
    **dict.fromkeys(("dd", "dt"), _names("dd dt")),
    **dict.fromkeys(("td", "th"), _ROWS | {"td", "th"}),
    "tr": _ROWS,
    **dict.fromkeys(("tbody", "thead"), _ROWS - {"tr"}),
    "option": {"option", "optgroup"},
    **dict.fromkeys(("rp", "rt"), _names("rp rt")),
    "head": {"body"},
}
_KEPT_CLASSES = _names("notranslate from_name")  # The second is a sender in Telegram's exports.
_READ_ATTRIBUTES = _names("alt aria-label placeholder title")
_READ_META = _names("description og:description og:title twitter:description twitter:title")
_ATTRIBUTE = re.compile(r"""([^\s"'=<>/]++)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|[^\s>]*))?""")


class _Element(NamedTuple):
    name: str
    is_kept: bool


class HtmlReader(HTMLParser):
    """Reads pieces of one source, so that Markdown can share the elements that are open."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self.source = source
        self.paragraphs: list[Paragraph] = [[]]
        self._open = [_Element("", False)]
        self._lines, self._end = [0], 0

    @property
    def is_kept(self) -> bool:
        return self._open[-1].is_kept

    def read(self, start: int, end: int) -> None:
        """A tag or comment that is never closed takes the rest, as in a browser."""
        self.reset()
        piece, self._end = self.source[start:end], end
        self._lines = [start, *(start + found.end() for found in re.finditer("\n", piece))]
        try:
            self.feed(piece + "\n")
        except AssertionError as error:  # How the parser refuses a marked section.
            raise InputError(f"is not sound HTML ({error}); mend or remove that tag") from error

    def _place(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column

    def _close_implied(self, tag: str) -> None:
        at = len(self._open) - 1
        while (name := self._open[at].name) in _INLINE or name in _ENDED_BY:
            if tag in _ENDED_BY.get(name, ()):
                del self._open[at:]
            at -= 1

    def _read_attributes(self, tag: str, values: dict[str, str]) -> None:
        is_summary = tag == "meta" and values.get("name", values.get("property")) in _READ_META
        is_button = tag == "input" and values.get("type") in ("button", "reset")
        wanted = _READ_ATTRIBUTES | (
            {"content"} if is_summary else {"value"} if is_button else set()
        )
        start = self._place()
        for found in _ATTRIBUTE.finditer(
            self.source, start, start + len(self.get_starttag_text() or "")
        ):
            if found[1].lower() in wanted and (group := found.lastindex or 1) > 1:
                run = partial(escaped_run, special="&\"'")
                # Before the last paragraph, which is still being read.
                self.paragraphs.insert(-1, [*wrapped_runs(self.source, *found.span(group), run)])

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._close_implied(tag)
        values = {name: (value or "").strip().lower() for name, value in attrs}
        is_kept = (
            values["translate"] == "no"
            if values.get("translate") in ("no", "yes", "")
            else self.is_kept
            or tag in _CODE
            or not _KEPT_CLASSES.isdisjoint(values.get("class", "").split())
            or (tag == "option" and "value" not in values)  # Its text is what a form sends.
        )
        if not is_kept:
            self._read_attributes(tag, values)
        if tag not in _INLINE:
            self.paragraphs.append([])
        elif tag in ("br", "img"):
            self.paragraphs[-1].append(SPACE if tag == "br" else HELD)
        if tag not in _VOID:
            self._open.append(_Element(tag, is_kept))
        if len(self._open) > MAX_DEPTH:
            raise InputError(f"nests elements over {MAX_DEPTH} deep; close those left open")

    def handle_endtag(self, tag: str) -> None:
        for at in range(len(self._open) - 1, 0, -1):
            if self._open[at].name == tag:
                del self._open[at:]
                break
        if tag not in _INLINE:
            self.paragraphs.append([])

    def handle_data(self, data: str) -> None:
        if self.is_kept:
            self.paragraphs[-1].append(HELD)
        elif self.getpos()[0] <= len(self._lines) and (start := self._place()) < self._end:
            closer = f"</{self.cdata_elem}" if self.cdata_elem else "<"
            found = re.compile(closer, re.IGNORECASE).search(self.source, start + 1, self._end)
            end = start + 1 if data == "<" else found.start() if found else self._end
            self.paragraphs[-1] += wrapped_runs(self.source, start, end)


def read_html(source: str) -> list[Paragraph]:
    reader = HtmlReader(source)
    reader.read(0, len(source))
    return reader.paragraphs
