"""The time and sender before a message, as WhatsApp, Telegram and IRC export them."""

import re
from collections.abc import Iterator

import numpy as np

from dial2msa.text.passage import Passage

_GAP = r"[ \t\xa0\u202f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]{0,9}+"
_DATE = rf"\d{{1,4}}{_GAP}[-/.]{_GAP}(?:\d\d?|[A-Za-z]{{3}}){_GAP}(?:[-/.]{_GAP}\d{{1,4}})?"
_HALF_DAY = r"(?:[AaPp]\.? ?[Mm]\.?|صباحًا|صباحا|مساءً|مساء|ص|م)"
_TIME = rf"\d\d?[:.]\d\d(?:[:.]\d\d)?{_GAP}{_HALF_DAY}?"
_COMMA = f"{_GAP}[,\u060c]?{_GAP}"
_DATED = f"(?:{_DATE}{_COMMA}{_TIME}|{_TIME}{_COMMA}{_DATE})"
_BRACKETED = rf"\[{_GAP}(?:{_DATED}|{_TIME}){_GAP}\]"
_SENDER = r"[^:\n]{1,60}:(?!\S)"
_MINUTES = re.compile(r"[:.](?<=\d.)\d\d")
_HEADING = (
    rf"\n{_GAP}(?:(?:{_BRACKETED}|{_DATED}){_GAP}(?:<[^<>\n]{{1,60}}>|{_SENDER})"
    rf"|{_DATE}{_GAP}[,\u060c]{_GAP}{_TIME}{_GAP}- [^\n]*"  # WhatsApp's notice of who joined.
    rf"|{_BRACKETED}|{_DATED}"
    rf"|[^,\n]{{1,60}}+, {_BRACKETED}(?=:?{_GAP}\n))"  # Telegram's line above a message.
)


def _headings(text: str) -> Iterator[re.Match[str]]:
    """Few lines hold a time, and the pattern takes longer to compile than a line to translate."""
    stop = 0
    while time := _MINUTES.search(text, stop):
        if heading := re.compile(_HEADING).match(text, text.rindex("\n", 0, time.start())):
            yield heading
        stop = text.index("\n", time.end())


def is_chat_heading(passage: Passage) -> np.ndarray:
    headings = _headings("\n" + passage.text)
    return passage.within([(found.start(), found.end() - 1) for found in headings])


def heading_length(line: str) -> int:
    found = next(_headings(f"\n{line}\n"), None)
    return found.end() - 1 if found and not found.start() else 0
