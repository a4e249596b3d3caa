"""CommonMark with tables. Code, addresses, labels of links and front matter stay.

The parser gives the lines of a block but no places within them, so its inline rules are watched.
"""

import re
from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll
from markdown_it.rules_inline import StateInline

from dial2msa.io.errors import InputError
from dial2msa.translate.documents.html import HtmlReader
from dial2msa.translate.documents.prose import ENTITY, HELD, Paragraph, Run, escaped_run, wrap

MAX_DEPTH = 50

_TEXT, _MARKUP, _HELD, _BREAK, _TAG = b"tmhb<"  # What a character of a block is.
_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*[\r\n]+(?=[\w#\"'-]+\s*[:=]|#).*?[\r\n](?:\1|\.\.\.)\s", re.S
)
_LINE_END = re.compile(r"\r\n?|\n")
_PIECE = re.compile(r"[^\s|\ufffd]+(?: +[^\s|\ufffd]+)*|[^ \t\n\ufffd]")
_ESCAPE = re.compile(rf"\\[!-/:-@\[-`{{-~]|{ENTITY.pattern}")
# What common extensions add: footnote labels, wiki links, formulas and attributes.
_EXTENSION = re.compile(r"\[\^[^\[\]\s]+\]|\[\[[^\[\]\n]+\]\]|\$\$[^$]+\$\$|\{[#.][^{}\n]*\}")
_EMPHASIS = ("*", "_", "~")
_Rule = Callable[[StateInline, bool], bool]


def _extension(state: StateInline, silent: bool) -> bool:
    if found := _EXTENSION.match(state.src, state.pos, state.posMax):
        state.pos = found.end()
    return bool(found)


def _watched(name: str, rule: _Rule, state: StateInline, silent: bool) -> bool:
    """Run a rule, and note in `env["kinds"]` what it took. Text is what no rule claims."""
    if silent:
        return rule(state, silent)
    start, base, kinds = state.pos, state.env["base"], state.env["kinds"]
    state.env["base"] += 2 * (name == "image")  # Its description is parsed as a text of its own.
    is_taken = rule(state, silent)
    state.env["base"] = base
    if not is_taken:
        return False

    def mark(kind: int, first: int = start, last: int = state.pos) -> None:
        kinds[base + first : base + last] = bytes([kind]) * (last - first)

    if name in ("link", "image"):
        opening = start + (name == "image")
        closing = state.md.helpers.parseLinkLabel(state, opening)
        if state.src[closing : state.pos] in ("]", "][]"):  # The text is also the label.
            mark(_HELD)
        else:
            mark(_HELD if name == "image" else _MARKUP, last=opening + 1)
            mark(_HELD if name == "image" else _MARKUP, first=closing)
    elif name in ("emphasis", "strikethrough"):
        delimiter = state.scanDelims(start, state.src[start] != "_")
        mark(_MARKUP if delimiter.can_open or delimiter.can_close else _TEXT)
    elif name == "newline" or (name == "escape" and state.src[start + 1 : start + 2] == "\n"):
        mark(_BREAK)
    elif name != "escape":
        mark(_TAG if name == "html_inline" else _HELD)
    return True


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_DEPTH + 2})
    parser.enable(["table", "strikethrough"])
    parser.core.ruler.enableOnly(["normalize", "block"])
    ruler = parser.inline.ruler
    ruler.before("link", "extension", _extension)
    for name, rule in zip(ruler.get_active_rules(), ruler.getRules(""), strict=True):
        if name not in ("text", "entity"):
            ruler.at(name, partial(_watched, name, rule))
    return parser


def _run(source: str, start: int, end: int) -> Run:
    run = escaped_run(source, start, end, _ESCAPE, unescapeAll, "&<*_`[]|\\")
    write = run.write or str
    if source[start - 1 : start] not in _EMPHASIS or source[end : end + 1] not in _EMPHASIS:
        return run
    # Emphasis around nothing, or around a space, would show its stars.
    return run._replace(write=lambda text: write(text) if text.strip() else f"\u2060{text}")


def _places(content: str, source: str, at: int, end: int) -> tuple[list[int], int]:
    """Where each character of a block's content is in the source, or -1; and where it ends."""
    places = [-1] * len(content)
    for piece in _PIECE.finditer(content):
        if (found := source.find(piece[0], at, end)) >= 0:
            at = found + len(piece[0])
            places[piece.start() : piece.end()] = range(found, at)
    return places, at


def _read_inline(reader: HtmlReader, kinds: bytearray, places: list[int]) -> None:
    at = end = 0
    for kind, group in groupby(kinds):
        size = sum(1 for _ in group)
        found = [place for place in places[at : at + size] if place >= 0]
        at += size
        if kind == _TAG:
            reader.read(found[0], found[-1] + 1)
        elif kind == _HELD or (kind == _TEXT and reader.is_kept):
            reader.paragraphs[-1].append(HELD)
        elif kind == _BREAK:
            following = next((places[i] for i in range(at, len(places)) if places[i] >= 0), end)
            reader.paragraphs[-1].append(wrap(end, following))
        elif kind == _TEXT:
            runs = [_run(reader.source, found[0], found[-1] + 1)] if found else []
            before, after = ([wrap(-1, -1)] * (places[i] < 0) for i in (at - size, at - 1))
            reader.paragraphs[-1] += [*before, *runs, *after[: bool(found)]]
        end = found[-1] + 1 if found else end


def read_markdown(source: str) -> list[Paragraph]:
    at = front.end() if (front := _FRONT_MATTER.match(source)) else 0
    lines = [at, *(found.end() for found in _LINE_END.finditer(source, at)), len(source)]
    parser, reader = _parser(), HtmlReader(source)
    env: dict[str, Any] = {}
    for token in parser.parse(source[at:], env):
        if token.level > MAX_DEPTH:
            raise InputError(f"nests lists or quotations over {MAX_DEPTH} deep; flatten them")
        if token.map and token.type in ("inline", "html_block"):
            start, end = max(at, lines[token.map[0]]), lines[token.map[1]]
            reader.paragraphs.append([])
            if token.type == "html_block":
                reader.read(start, end)
                continue
            env |= {"base": 0, "kinds": bytearray([_TEXT]) * len(token.content)}
            parser.inline.parse(token.content, parser, env, [])
            places, at = _places(token.content, source, start, end)
            _read_inline(reader, env["kinds"], places)
    return reader.paragraphs
