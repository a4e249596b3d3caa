"""Many lines as one array of characters, with the places of their Arabic words."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeVar

import numpy as np

from dial2msa.core.hashing import number_keys
from dial2msa.core.kernels import tight_kernel
from dial2msa.core.memo import span_keys
from dial2msa.core.ragged import Ragged, gather, offsets_of, ranges
from dial2msa.text.letters import STANDARD_LETTERS
from dial2msa.text.tokenize import split_words

Sliced = TypeVar("Sliced", str, list[Any])

_FIRST_LETTER = ord(STANDARD_LETTERS[0])
_LETTER_BITS = sum(1 << ord(letter) - _FIRST_LETTER for letter in STANDARD_LETTERS)
_SPACE, _LINE_FEED = map(ord, " \n")


def to_codes(text: str) -> np.ndarray:
    return np.frombuffer(bytearray(text, "utf-32-le", "surrogatepass"), np.uint32)


def from_codes(codes: np.ndarray) -> str:
    return str(codes.data, "utf-32-le", "surrogatepass")


def slices(whole: Sliced, starts: np.ndarray, stops: np.ndarray) -> list[Sliced]:
    return [whole[start:stop] for start, stop in zip(starts.tolist(), stops.tolist(), strict=True)]


class Passage(NamedTuple):
    text: str  # with a line feed after each line
    codes: np.ndarray  # uint32, of the text's characters
    lines: np.ndarray  # (lines + 1,) where each starts
    starts: np.ndarray  # of each word
    stops: np.ndarray

    def words(self) -> tuple[Ragged, Ragged]:
        """Each line's words as rows of the distinct ones, and the uint16 letters of those."""
        numbers, firsts = number_keys(span_keys(self.codes, self.starts, self.stops))
        starts = self.starts[firsts]
        codes, offsets = gather(self.codes, starts, self.stops[firsts] - starts)
        lines = Ragged(numbers, np.searchsorted(self.starts, self.lines))
        return lines, Ragged(codes.astype(np.uint16), offsets)


@tight_kernel
def _cut_at_spaces(codes: np.ndarray, bounds: np.ndarray, is_bare: np.ndarray) -> int:
    count, start, bare = 0, 0, True
    for at in range(len(codes)):
        if codes[at] != _SPACE and codes[at] != _LINE_FEED:
            bare &= _LETTER_BITS >> min(int(np.uint32(codes[at] - _FIRST_LETTER)), 63) & 1 > 0
            continue
        bounds[0, count], bounds[1, count], is_bare[count] = start, at, bare
        count, start, bare = count + (start < at), at + 1, True
    return count


def find_words(lines: Sequence[str]) -> Passage:
    """What `split_words` finds in each line. It is spared the bare words between spaces."""
    text = "\n".join([*lines, ""])
    codes, room = to_codes(text), len(text) // 2 + 1
    bounds, is_bare = np.empty((2, room), np.int64), np.empty(room, bool)
    count = _cut_at_spaces(codes, bounds, is_bare)
    bounds, is_bare = bounds[:, :count], is_bare[:count]

    starts, stops = bounds.compress(~is_bare, axis=1)
    others = ranges(starts, stops + 1).values
    words, gaps = split_words(from_codes(codes[others]))
    ends = np.fromiter(map(len, chain.from_iterable(zip(gaps, words, strict=False))), np.int64)
    found = others[ends.cumsum()].reshape(-1, 2).T
    starts, stops = np.sort(np.hstack([bounds.compress(is_bare, axis=1), found]), kind="stable")
    line_starts = offsets_of(np.fromiter(map(len, lines), np.int64) + 1)
    return Passage(text, codes, line_starts, starts, stops)
