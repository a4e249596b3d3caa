"""What the text between two clauses says of the one that it ends, and of the one that it opens."""

import re
from functools import lru_cache

from dial2msa.grammar import words as w

_REMEMBERED = 1 << 12
# A number, a foreign word, a bracket or a quotation is part of the clause, but cannot be read.
_GOES_ON = re.compile(r"\s*(?!http|www)[\w(\[«\"“$/]")
_GOES_BACK = re.compile(r"(?:^|\s)(?!http|www)[^\s@#]*[\w()\[\]«»\"“”%$/]\s*$")
_MANY = re.compile(r"(?<!\S)(?:1[1-9]|[2-9][0-9]|١[١-٩]|[٢-٩][٠-٩]) $")
_ASKS = re.compile(r"\W*[?\u061f]")
REACH = 40  # So many characters of a gap are read.


@lru_cache(_REMEMBERED)
def closing_hints(gap: str) -> int:
    return w.OPAQUE * bool(_GOES_ON.match(gap)) | w.ASKED * bool(_ASKS.match(gap))


@lru_cache(_REMEMBERED)
def opening_hints(gap: str) -> int:
    return w.OPAQUE * bool(_GOES_BACK.search(gap)) | w.MANY * bool(_MANY.search(gap))
