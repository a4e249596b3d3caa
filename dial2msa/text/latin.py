"""The lines that are mostly in Latin letters. Only those can be Arabizi."""

import re
from collections.abc import Sequence

import numpy as np

from dial2msa.text.addresses import ADDRESS

_LATIN = re.compile("[A-Za-z]")
_ARABIC = re.compile("[\u0621-\u064a]")
_ARABIC_BLOCK = 0x06


def has_latin(text: str) -> bool:
    return bool(_LATIN.search(text))


def _is_latin(line: str) -> bool:
    said = ADDRESS.sub("", line)
    return _LATIN.subn("", said)[1] > _ARABIC.subn("", said)[1]


def latin_lines(lines: Sequence[str]) -> list[int]:
    """The rows with more Latin letters than Arabic ones, links and mentions aside.

    Every batch passes through here, so arrays rule out nearly all lines of Arabic script at once.
    """
    if not lines:
        return []
    codes = np.frombuffer("\n".join([*lines, ""]).encode("utf-32-le", "surrogatepass"), np.uint32)
    votes = ((codes | 0x20) - ord("a") < 26).view(np.int8)
    if not votes.any():
        return []
    votes -= (codes >> 8 == _ARABIC_BLOCK).view(np.int8)
    sizes = np.fromiter(map(len, lines), np.int64, len(lines)) + 1
    sums = np.add.reduceat(votes, sizes.cumsum() - sizes, dtype=np.int32)
    return [row for row in np.flatnonzero(sums > 0).tolist() if _is_latin(lines[row])]
