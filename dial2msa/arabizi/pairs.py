"""Pairs of spellings: an Arabizi word or sentence, and the same in Arabic script."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from dial2msa.arabizi.tables import conventions_of, particles, rows_of
from dial2msa.arabizi.words import MAX_LETTERS, Word, find_words
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath
from dial2msa.io.omissions import left_out
from dial2msa.io.tables import Table, read_tables
from dial2msa.text.addresses import mask
from dial2msa.text.normalize import plain

_LATIN_COLUMNS, _ARABIC_COLUMNS = ("arabizi", "latin"), ("arabic", "arabic_script")
_ARABIC_WORD = re.compile("[\u0621-\u063a\u0641-\u064a]+")
_REGIONAL = str.maketrans("\u06a8\u06af\u06a4\u06a5\u067e\u0686", "ققففبج")
_MOST_WORDS_FOR_ONE = 3  # As inshallah has.
_SAMPLE_ROWS = 200


class Pair(NamedTuple):
    latin: str
    arabic: str


def _arabic_words(text: str) -> list[str]:
    return _ARABIC_WORD.findall(plain(text).translate(_REGIONAL))


def _hosts(words: list[Word], arabic: list[str]) -> Iterator[Pair]:
    """Match word for word, where a particle may have joined the next word in Arabic script."""
    at, taken = 0, 0
    for word, following in zip(words, [*words[1:], None], strict=False):
        rest = "".join(arabic[at : at + 1])[taken:]
        readings = particles().get(word.key, []) if following and following.is_joined else []
        if rest not in (each.arabic for each in readings):
            prefixes = (x.arabic for x in readings if x.joins and rest.startswith(x.arabic))
            if prefix := max(prefixes, key=len, default=""):
                taken += len(prefix)
                continue
        yield Pair(word.key, rest)
        at, taken = at + 1, 0
    if at != len(arabic):
        yield Pair("", "")


def word_pairs(pair: Pair) -> list[Pair]:
    """The keys of its words, each with its Arabic. None if the two sides cannot be matched."""
    arabic, copied = _arabic_words(pair.arabic), {word.key for word in find_words(pair.arabic)}
    words = [word for word in find_words(pair.latin) if word.key not in copied]
    if len(words) == 1 and len(arabic) <= _MOST_WORDS_FOR_ONE:
        found = [Pair(words[0].key, " ".join(arabic))]
    else:
        found = list(_hosts(words, arabic))
    return found if all(0 < len(side) <= MAX_LETTERS for each in found for side in each) else []


@cache
def shipped_pairs() -> list[tuple[Pair, int]]:
    """The package's words, and then those of its sentences, each with its convention."""
    return [
        (pair, conventions_of(group)[0])
        for spellings, arabic, group in rows_of("words") + rows_of("sentences")
        for latin in spellings.split("|")
        for pair in word_pairs(Pair(latin, arabic))
    ]


def _columns(table: Table, sample: list[list[str]]) -> tuple[int, int]:
    """By their names; or in a table of two columns, by their scripts."""
    latin, arabic = table.find(*_LATIN_COLUMNS), table.find(*_ARABIC_COLUMNS)
    if latin is not None and arabic is not None:
        return latin, arabic
    if len(table.names) == 2:
        counts = [sum(bool(_arabic_words(row[at])) for row in sample) for at in (0, 1)]
        return (1, 0) if counts[0] > counts[1] else (0, 1)
    return table.column(*_LATIN_COLUMNS), table.column(*_ARABIC_COLUMNS)


def _table_pairs(table: Table) -> Iterable[Pair]:
    sample, table = table.peek(_SAMPLE_ROWS)
    latin, arabic = _columns(table, [list(row.cells) for row in (table.header, *sample)])
    has_header = not word_pairs(Pair(table.header.cells[latin], table.header.cells[arabic]))
    rows = table.rows if has_header else [table.header, *table.rows]
    return (Pair(mask(cells[latin].strip()), mask(cells[arabic].strip())) for _, cells in rows)


def read_pairs(path: AnyPath) -> list[Pair]:
    """The rows of a table that can be learned from, without mentions, links and numbers."""
    tables = read_tables(path, [*_LATIN_COLUMNS, *_ARABIC_COLUMNS])
    usable: list[Pair] = []
    unmatched: list[str] = []
    for pair in (pair for table in tables for pair in _table_pairs(table)):
        if word_pairs(pair):
            usable.append(pair)
        else:
            unmatched.append(pair.latin)
    if not usable:
        cause = "holds no pair of spellings"
        raise InputError(f"{cause}; give the columns arabizi and arabic, word for word", path)
    left_out(str(path), "row", "whose two sides do not match word for word", unmatched)
    return usable
