"""A batch of lines as the decoder sees it: Arabic words as ids, and the rest as gaps to copy."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, Protocol

import numpy as np

from dial2msa.arrays.hashing import MISSING, number_keys
from dial2msa.arrays.memo import Memo, span_keys, text_keys
from dial2msa.arrays.ragged import Ragged, offsets_of, owners_of, ranges, take
from dial2msa.arrays.vocabulary import EncodedText, change_each, from_letters, to_letters
from dial2msa.decode.constraints.wording import FREE, SPLIT_CLITICS, TERM, Constraints, Wording
from dial2msa.decode.typed import Typed, read_typed
from dial2msa.decode.words import Words
from dial2msa.text.letters import INVISIBLES
from dial2msa.text.normalize import normalize
from dial2msa.text.passage import Passage, slices
from dial2msa.text.protected import find_translatable

MAX_SEGMENT_WORDS = 100

# What comes before a token. No phrase crosses a PAUSE, and no history a STOP.
ATTACHED, SPACE, PAUSE, STOP = range(4)

_BLANK = re.compile(f"[ \xa0{INVISIBLES}]*")
_SENTENCE_END = re.compile(r"[.!?\u061f\u2026\t\n\r]\W*$")
_CLITICS = to_letters(list(SPLIT_CLITICS))


class Tokens(NamedTuple):
    """A token is a word or a constrained span, or a clitic that was split from one, such as و."""

    spelled: np.ndarray  # its row in `Source.spellings`
    breaks: np.ndarray  # uint8, before it
    in_question: np.ndarray
    gap_starts: np.ndarray  # in the passage, of the text before it
    starts: np.ndarray
    stops: np.ndarray
    kinds: np.ndarray  # uint8: FREE, or the kind of its constraint
    fixed: np.ndarray  # its row in `Source.fixed`, or MISSING


class Source(NamedTuple):
    passage: Passage
    lines: Ragged  # int32, each token's row in `types`
    tokens: Tokens
    types: Ragged  # the letters of the distinct words, normalised
    ids: np.ndarray  # of the types, in `Words`
    spellings: Ragged  # letters, plain but otherwise as typed
    line_ends: list[str]  # the text after each line's last token
    is_other: np.ndarray  # whether each line is not Arabic
    fixed: list[str]  # the MSA of the constrained tokens, whose type is its first word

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

    def is_apart(self) -> np.ndarray:
        """The tokens that no phrase may hold: a term, or one that stands for several words."""
        is_long = np.array([" " in text for text in self.fixed] + [False])
        return (self.tokens.kinds == TERM) | is_long[self.tokens.fixed]

    def only(self, kept: np.ndarray) -> "Source":
        """The same lines and types, with only some tokens. A sentence starts after each hole."""
        tokens = take(self.tokens, kept)
        tokens.breaks[np.diff(kept, prepend=-1) > 1] = STOP
        lines = Ragged(self.lines.values[kept], np.searchsorted(kept, self.lines.offsets))
        return self._replace(lines=lines, tokens=tokens)


class Constrainer(Protocol):
    def join_terms(self, passage: Passage) -> Passage: ...

    def find(self, wording: Wording) -> Constraints | None: ...


def _break_in(gap: str) -> int:
    return SPACE if _BLANK.fullmatch(gap) else STOP if _SENTENCE_END.search(gap[-20:]) else PAUSE


def _asks(gap: str) -> bool:
    return "\u061f" in gap or "? " in gap + " "


def _read_gaps(passage: Passage, offsets: np.ndarray) -> tuple[Tokens, list[str]]:
    """A token for each word, not yet spelled, and the end of each line. `offsets` count words."""
    count, is_filled = len(passage.starts), offsets[:-1] < offsets[1:]
    firsts, lasts = offsets[:-1][is_filled], offsets[1:][is_filled] - 1
    gap_starts, end_starts = np.append(0, passage.stops)[:-1], passage.lines[:-1].copy()
    gap_starts[firsts], end_starts[is_filled] = end_starts[is_filled], passage.stops[lasts]
    starts = np.append(gap_starts, end_starts)
    stops = np.append(passage.starts, passage.lines[1:] - 1)
    numbers, distinct = number_keys(span_keys(passage.codes, starts, stops))
    gaps = slices(passage.text, starts[distinct], stops[distinct])

    breaks = np.fromiter(map(_break_in, gaps), np.uint8)[numbers[:count]]
    breaks[firsts] = STOP
    following = numbers[1 : count + 1].copy()
    following[lasts] = numbers[count:][is_filled]
    is_last = np.append(breaks == STOP, True)[1:]
    asks = np.fromiter(map(_asks, gaps), bool)[following[is_last]]
    in_question = asks[np.cumsum(breaks == STOP) - 1]
    free = np.full(count, FREE, np.uint8), np.full(count, MISSING, np.int32)
    places = gap_starts, passage.starts, passage.stops
    tokens = Tokens(numbers[:count], breaks, in_question, *places, *free)
    return tokens, list(map(gaps.__getitem__, numbers[count:].tolist()))


def _constrain(
    words: Tokens, clitics: np.ndarray, found: Constraints
) -> tuple[np.ndarray, list[str]]:
    """Make the first word of each constraint stand for all. Returns those left, and the texts."""
    is_left = np.ones(len(clitics), bool)
    starts, stops, kinds, texts, splits = found
    rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    words.kinds[starts], words.fixed[starts] = kinds, list(map(rows.__getitem__, texts))
    words.stops[starts] = words.stops[stops - 1]
    clitics[starts] = splits
    is_left[ranges(starts + 1, stops).values] = False
    return np.flatnonzero(is_left), list(rows)


def _split_clitics(words: Tokens, clitics: np.ndarray, row: int) -> tuple[Tokens, np.ndarray]:
    """The tokens, and the offsets of each word's. The clitics are spelled from `row` on."""
    owners, columns = np.nonzero(clitics)
    parts = offsets_of(1 + np.bincount(owners, minlength=len(clitics)))
    tokens, at = take(words, owners_of(parts)), owners + np.arange(len(owners))
    tokens.spelled[at], tokens.breaks[at + 1] = row + columns, ATTACHED
    tokens.kinds[at], tokens.fixed[at] = FREE, MISSING
    cuts = words.starts[owners] + 1 + at - parts[owners]
    tokens.stops[at] = tokens.gap_starts[at + 1] = tokens.starts[at + 1] = cuts
    return tokens, parts


def read_source(
    lines: Sequence[str],
    words: Words,
    memo: Memo[Typed] | None = None,
    constrainer: Constrainer | None = None,
) -> Source:
    (passage, is_other), read = find_translatable(lines), partial(read_typed, words)
    passage = constrainer.join_terms(passage) if constrainer else passage
    (numbers, offsets), letters = passage.words()
    typed = memo.of_words(letters, read) if memo else read(letters)
    whole, line_ends = _read_gaps(passage, offsets)
    whole = whole._replace(spelled=numbers, stops=whole.stops.copy())
    fixed: list[str] = []
    clitics = np.zeros((len(numbers), len(SPLIT_CLITICS)), bool)
    clitics[:, 0] = typed.has_conjunction[numbers]
    wording = Wording(passage, numbers, typed, whole.breaks == SPACE)
    if constrainer and (found := constrainer.find(wording)):
        left, fixed = _constrain(whole, clitics, found)
        whole, clitics = take(whole, left), take(clitics, left)
        offsets = np.searchsorted(left, offsets)
    tokens, parts = _split_clitics(whole, clitics, letters.row_count())
    spellings = Ragged.concatenate([typed.spelling, _CLITICS])
    heads = [change_each(normalize, to_letters([x.split(" ")[0] for x in fixed]))] if fixed else []
    normalized = Ragged.concatenate([typed.normalized, _CLITICS, *heads])
    type_rows, firsts = number_keys(text_keys(normalized))
    own = np.where(tokens.fixed == MISSING, tokens.spelled, spellings.row_count() + tokens.fixed)
    types, rows = normalized.take(firsts), Ragged(type_rows[own], parts[offsets])
    ids = words.ids(types)
    return Source(passage, rows, tokens, types, ids, spellings, line_ends, is_other, fixed)
