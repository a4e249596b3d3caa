"""What the text between two clauses says of the one that it ends, and of the one that it opens."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from dial2msa.grammar import words as w

_REMEMBERED = 1 << 12
# A number, a foreign word, a bracket or a quotation is part of the clause, but cannot be read.
_GOES_ON = re.compile(r"\s*(?!http|www)[\w(\[«\"“$/]")
_GOES_BACK = re.compile(r"(?:^|\s)(?!http|www)[^\s@#]*[\w()\[\]«»\"“”%$/]\s*$")
_NUMBER = re.compile(r"(?<!\S)(\d+) $")
_ASKS = re.compile(r"\W*[?\u061f]")
_CLAUSE = re.compile("([\u0621-\u064a]+(?: [\u0621-\u064a]+)*)")
_YEAR_DIGITS = 4
REACH = 40  # So many characters of a gap are read.


@lru_cache(_REMEMBERED)
def closing_hints(gap: str) -> int:
    return w.OPAQUE * bool(_GOES_ON.match(gap)) | w.ASKED * bool(_ASKS.match(gap))


@lru_cache(_REMEMBERED)
def opening_hints(gap: str) -> int:
    number = _NUMBER.search(gap)
    is_many = number and len(number[1]) < _YEAR_DIGITS and int(number[1]) % 100 > 10
    return (
        w.OPAQUE * bool(_GOES_BACK.search(gap))
        | w.MANY * bool(is_many)
        | w.PAUSED * ("،" in gap or "," in gap)
    )


class Clauses(NamedTuple):
    words: list[list[str]]
    openings: list[int]
    closings: list[int]


def split_clauses(sentences: Iterable[str]) -> Clauses:
    """Each stretch of Arabic words, in text without vowel marks."""
    clauses = Clauses([], [], [])
    for parts in map(_CLAUSE.split, sentences):
        clauses.words.extend(map(str.split, parts[1::2]))
        clauses.openings.extend(map(opening_hints, parts[:-1:2]))
        clauses.closings.extend(map(closing_hints, parts[2::2]))
    return clauses
