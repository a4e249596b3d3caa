"""Many lines as one array of characters, with the places of their Arabic words.

Nearly all text is plain: standard letters, their diacritics and common punctuation, between spaces.
A table tells its words, and all else is left to the one grammar of tokens, in `tokenize`.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeVar

import numpy as np

from dial2msa.arrays.hashing import number_keys
from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.memo import span_keys
from dial2msa.arrays.ragged import Ragged, gather, offsets_of, ranges
from dial2msa.text.letters import DIACRITICS, STANDARD_LETTERS
from dial2msa.text.tokenize import split_words

Sliced = TypeVar("Sliced", str, list[Any])

# Each is a token of its own wherever no digit, Latin letter, tag or emoji is near.
PUNCTUATION = "!\"'()*,-.:;=?[]\xab\xbb\u060c\u061b\u061f\u2013\u201c\u201d"
_OTHER, _BLANK, _MARK, _DIACRITIC, _LETTER = range(5)

_DOT, _ASCII = ord("."), 128
_KINDS = np.full(0x2020, _OTHER, np.uint8)
_KINDS[list(map(ord, " \n"))] = _BLANK
_KINDS[list(map(ord, PUNCTUATION))] = _MARK
_KINDS[list(map(ord, DIACRITICS))] = _DIACRITIC
_KINDS[list(map(ord, STANDARD_LETTERS))] = _LETTER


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

    def without(self, is_left_out: np.ndarray) -> "Passage":
        """The same text, in which the words marked are part of the gaps."""
        return self._replace(starts=self.starts[~is_left_out], stops=self.stops[~is_left_out])

    def within(self, spans: Sequence[tuple[int, int]] | np.ndarray) -> np.ndarray:
        """Whether each word starts in one of the spans of characters, which may overlap."""
        if not len(spans):
            return np.zeros(len(self.starts), bool)
        firsts, stops = np.searchsorted(self.starts, np.reshape(spans, (-1, 2))).T
        size = len(self.starts) + 1
        depths = np.bincount(firsts, minlength=size) - np.bincount(stops, minlength=size)
        return depths.cumsum()[:-1] > 0

    def rewritten(self, words: Sequence[str] | np.ndarray) -> list[str]:
        """The lines, with these in the place of their words."""
        pieces = np.empty(2 * len(words) + 1, object)
        gaps = slices(self.text, np.append(0, self.stops), np.append(self.starts, len(self.text)))
        pieces[::2], pieces[1::2] = gaps, words
        growth = offsets_of(np.fromiter(map(len, words), np.int64) - self.stops + self.starts)
        starts = self.lines + growth[np.searchsorted(self.starts, self.lines)]
        return slices("".join(pieces.tolist()), starts[:-1], starts[1:] - 1)

    def is_spaced(self) -> np.ndarray:
        """Whether one space, and nothing else, parts each word from the next."""
        return (self.stops + 1 == np.roll(self.starts, -1)) & (self.codes[self.stops] == ord(" "))


@tight_kernel
def _kind_after(code: int, before: int, before_kind: int) -> int:
    """The kind of a character, given the one before. A dot before a letter may be a domain's."""
    kind = _KINDS[min(code, len(_KINDS) - 1)]
    if kind == _LETTER:
        return _OTHER if before == _DOT else kind
    return _OTHER if kind == _DIACRITIC and before_kind < _DIACRITIC else kind


@tight_kernel
def _cut(codes: np.ndarray, bounds: np.ndarray, is_bare: np.ndarray) -> int:
    """Cut at spaces. A plain piece gives its bare words, ASCII none, and any other itself."""
    count = first = piece = word = before = 0
    kind, is_plain, is_ascii = _BLANK, True, True
    for at in range(len(codes)):
        kind, before = _kind_after(codes[at], before, kind), codes[at]
        is_ascii &= before < _ASCII
        if kind >= _DIACRITIC:
            continue
        is_plain &= kind != _OTHER
        if is_plain or kind == _BLANK:
            count, word = (count, word) if is_plain else (first, piece)
            bounds[0, count], bounds[1, count], is_bare[count] = word, at, is_plain
            count, word = count + (word < at and not is_ascii), at + 1
        if kind == _BLANK:
            first, piece, is_plain, is_ascii = count, at + 1, True, True
    return count


def _words_in(codes: np.ndarray, starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
    """The starts and the stops of the words in some pieces of text."""
    places = ranges(starts, stops + 1).values
    words, gaps = split_words(from_codes(codes[places]))
    ends = np.fromiter(map(len, chain.from_iterable(zip(gaps, words, strict=False))), np.int64)
    return places[ends.cumsum()].reshape(-1, 2).T


def find_words(lines: Sequence[str]) -> Passage:
    """What `split_words` finds in each line. It is spared the bare words."""
    text = "\n".join([*lines, ""])
    codes, room = to_codes(text), len(text) // 2 + 1
    bounds, is_bare = np.empty((2, room), np.int64), np.empty(room, bool)
    count = _cut(codes, bounds, is_bare)
    bounds, is_bare = bounds[:, :count], is_bare[:count]

    if not is_bare.all():
        found = _words_in(codes, *bounds.compress(~is_bare, axis=1))
        bounds = np.sort(np.hstack([bounds.compress(is_bare, axis=1), found]), kind="stable")
    line_starts = offsets_of(np.fromiter(map(len, lines), np.int64) + 1)
    return Passage(text, codes, line_starts, *bounds.copy())
