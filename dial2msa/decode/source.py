"""A batch of lines as the decoder sees it: Arabic words as ids, and the rest as gaps to copy."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import number_keys
from dial2msa.arrays.memo import Memo, span_keys, text_keys
from dial2msa.arrays.ragged import Ragged, offsets_of, owners_of, take
from dial2msa.arrays.vocabulary import EncodedText, from_letters, to_letters
from dial2msa.decode.typed import Typed, read_typed
from dial2msa.decode.words import Words
from dial2msa.text.letters import INVISIBLES, WAW
from dial2msa.text.passage import Passage, slices
from dial2msa.text.protected import find_translatable

MAX_SEGMENT_WORDS = 100

# What comes before a token. No phrase crosses a PAUSE, and no history a STOP.
ATTACHED, SPACE, PAUSE, STOP = range(4)

_BLANK = re.compile(f"[ \xa0{INVISIBLES}]*")
_SENTENCE_END = re.compile(r"[.!?\u061f\u2026\t\n\r]\W*$")
_CONJUNCTION = to_letters([WAW])


class Tokens(NamedTuple):
    """A token is a word, or the conjunction و, or the word to which that was attached."""

    spelled: np.ndarray  # its row in `Source.spellings`
    breaks: np.ndarray  # uint8, before it
    in_question: np.ndarray
    gap_starts: np.ndarray  # in the passage, of the text before it
    starts: np.ndarray
    stops: np.ndarray


class Source(NamedTuple):
    passage: Passage
    lines: Ragged  # int32, each token's row in `types`
    tokens: Tokens
    types: Ragged  # the letters of the distinct words, normalised
    ids: np.ndarray  # of the types, in `Words`
    spellings: Ragged  # letters, plain but otherwise as typed
    line_ends: list[str]  # the text after each line's last token
    is_other: np.ndarray  # whether each line is not Arabic

    def normalized(self) -> EncodedText:
        return EncodedText(self.lines, from_letters(self.types))

    def spelled(self) -> EncodedText:
        lines = self.lines._replace(values=self.tokens.spelled)
        return EncodedText(lines, from_letters(self.spellings))

    def segments(self) -> np.ndarray:
        """The bounds of the tokens that are translated apart: sentences, or parts of a long one."""
        at = np.arange(len(self.lines.values))
        since_stop = at - np.maximum.accumulate(at * (self.tokens.breaks == STOP))
        return np.append(np.flatnonzero(since_stop % MAX_SEGMENT_WORDS == 0), len(at))

    def only(self, kept: np.ndarray) -> "Source":
        """The same lines and types, with only some tokens. A sentence starts after each hole."""
        tokens = take(self.tokens, kept)
        tokens.breaks[np.diff(kept, prepend=-1) > 1] = STOP
        lines = Ragged(self.lines.values[kept], np.searchsorted(kept, self.lines.offsets))
        return self._replace(lines=lines, tokens=tokens)


def _break_in(gap: str) -> int:
    return SPACE if _BLANK.fullmatch(gap) else STOP if _SENTENCE_END.search(gap[-20:]) else PAUSE


def _asks(gap: str) -> bool:
    return "\u061f" in gap or "? " in gap + " "


def _read_gaps(passage: Passage, offsets: np.ndarray) -> tuple[Tokens, list[str]]:
    """A token for each word, not yet spelled, and the end of each line. `offsets` count words."""
    count, is_filled = len(passage.starts), offsets[:-1] < offsets[1:]
    firsts, lasts = offsets[:-1][is_filled], offsets[1:][is_filled] - 1
    gap_starts, end_starts = np.roll(passage.stops, 1), passage.lines[:-1].copy()
    gap_starts[firsts], end_starts[is_filled] = end_starts[is_filled], passage.stops[lasts]
    starts = np.append(gap_starts, end_starts)
    stops = np.append(passage.starts, passage.lines[1:] - 1)
    numbers, distinct = number_keys(span_keys(passage.codes, starts, stops))
    gaps = slices(passage.text, starts[distinct], stops[distinct])

    breaks = np.fromiter(map(_break_in, gaps), np.uint8)[numbers[:count]]
    breaks[firsts] = STOP
    following = numbers[1 : count + 1].copy()
    following[lasts] = numbers[count:][is_filled]
    is_last = np.roll(breaks == STOP, -1)
    asks = np.fromiter(map(_asks, gaps), bool)[following[is_last]]
    in_question = asks[np.cumsum(breaks == STOP) - 1]
    tokens = Tokens(numbers[:count], breaks, in_question, gap_starts, passage.starts, passage.stops)
    return tokens, list(map(gaps.__getitem__, numbers[count:].tolist()))


def _split_conjunctions(words: Tokens, is_split: np.ndarray, row: int) -> tuple[Tokens, np.ndarray]:
    """The tokens, and the offsets of those of each word. `row` is that of و in the spellings."""
    parts = offsets_of(1 + is_split)
    tokens, at = take(words, owners_of(parts)), parts[:-1][is_split]
    tokens.spelled[at], tokens.breaks[at + 1] = row, ATTACHED
    tokens.stops[at] = tokens.gap_starts[at + 1] = tokens.starts[at + 1] = tokens.starts[at] + 1
    return tokens, parts


def read_source(lines: Sequence[str], words: Words, memo: Memo[Typed] | None = None) -> Source:
    (passage, is_other), read = find_translatable(lines), partial(read_typed, words)
    (numbers, offsets), letters = passage.words()
    typed = memo.of_words(letters, read) if memo else read(letters)
    whole, line_ends = _read_gaps(passage, offsets)
    tokens, parts = _split_conjunctions(
        whole._replace(spelled=numbers), typed.has_conjunction[numbers], letters.row_count()
    )
    spellings, normalized = (
        Ragged.concatenate([each, _CONJUNCTION]) for each in (typed.spelling, typed.normalized)
    )
    type_rows, firsts = number_keys(text_keys(normalized))
    types, rows = normalized.take(firsts), Ragged(type_rows[tokens.spelled], parts[offsets])
    return Source(passage, rows, tokens, types, words.ids(types), spellings, line_ends, is_other)
