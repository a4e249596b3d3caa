"""The Arabic for what the package says in English: its reasons, and the API's descriptions."""

import re
from functools import cache, lru_cache

from dial2msa.io.build import DATA
from dial2msa.io.tables import read_table

_SEPARATORS = (("; ", "؛ "), (", ", "، "))


@cache
def _phrases() -> dict[str, str]:
    tables = (read_table(path, ["english"]) for path in sorted((DATA / "arabic").glob("*.tsv")))
    return {row.cells[0]: row.cells[1] for table in tables for row in table.rows}


@cache
def _patterns() -> list[tuple[re.Pattern[str], str]]:
    """In a phrase, {} stands for a number or for Arabic words, which are kept."""
    return [
        (re.compile("([^A-Za-z,;]+)".join(map(re.escape, english.split("{}")))), arabic)
        for english, arabic in _phrases().items()
        if "{}" in english
    ]


@lru_cache(4096)
def in_arabic(text: str) -> str:
    """Phrase by phrase. One that the tables lack stays in English."""
    if text in _phrases():
        return _phrases()[text]
    for pattern, arabic in _patterns():
        if match := pattern.fullmatch(text):
            return arabic.format(*match.groups())
    for separator, arabic in _SEPARATORS:
        if separator in text:
            return arabic.join(map(in_arabic, text.split(separator)))
    return text
