"""Lines as arrays of tokens, and back again with new marks."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import hash_rows, number_keys
from dial2msa.arrays.ragged import Ragged, Table, offsets_of, take
from dial2msa.arrays.vocabulary import from_letters, to_letters
from dial2msa.diacritize import units
from dial2msa.diacritize.units import FIRST_UNIT, LABELS, OTHER_LETTER
from dial2msa.text.passage import Passage, find_words, slices

_SPACE = ord(" ")
_CACHED_WORDS = 1 << 17
_word_units = lru_cache(_CACHED_WORDS)(units.word_units)
_write_marks = lru_cache(_CACHED_WORDS)(units.write_marks)


class Text(NamedTuple):
    """Words, and the signs between them."""

    tokens: Ragged  # uint16, the units of each token
    lines: np.ndarray  # (lines + 1,) int64, the tokens of each line

    def take(self, lines: np.ndarray) -> "Text":
        kept = Ragged(np.arange(self.tokens.row_count()), self.lines).take(lines)
        return Text(self.tokens.take(kept.values), kept.offsets)

    def line_count(self) -> int:
        return len(self.lines) - 1

    def without_marks(self) -> "Text":
        return Text(bare(self.tokens), self.lines)


def join(texts: Sequence[Text]) -> Text:
    tokens = Ragged.concatenate(text.tokens for text in texts)
    sizes = np.concatenate([np.diff(text.lines) for text in texts])
    return Text(tokens, offsets_of(sizes))


def letters_of(tokens: Ragged) -> Ragged:
    return Ragged(((tokens.values - FIRST_UNIT) // LABELS).astype(np.uint8), tokens.offsets)


def labels_of(tokens: Ragged) -> np.ndarray:
    return (tokens.values % LABELS).astype(np.uint8)


def bare(tokens: Ragged) -> Ragged:
    return Ragged(tokens.values - tokens.values % LABELS, tokens.offsets)


def are_words(tokens: Ragged) -> np.ndarray:
    return tokens.values[tokens.offsets[:-1]] < FIRST_UNIT + LABELS * (OTHER_LETTER + 1)


def keys_of(tokens: Ragged) -> np.ndarray:
    return hash_rows(*tokens)


def once_each(work: Callable[[Ragged], Table], tokens: Ragged) -> Table:
    """`work`, which is spared the repeats."""
    numbers, firsts = number_keys(keys_of(tokens))
    return take(work(tokens.take(firsts)), numbers)


def read_passage(passage: Passage) -> Text:
    """A gap before, between or after words is a token too, if it holds a sign."""
    (rows, firsts), spellings = passage.words()
    starts = np.insert(passage.stops, firsts[:-1], passage.lines[:-1])
    stops = np.insert(passage.starts, firsts[1:], passage.lines[1:] - 1)
    gaps = np.flatnonzero(
        (stops > starts) & ((stops > starts + 1) | (passage.codes[starts] != _SPACE))
    )
    signs = list(map(units.gap_unit, slices(passage.text, starts[gaps], stops[gaps])))
    distinct = to_letters([*map(_word_units, from_letters(spellings)), *signs])
    places = np.append(2 * passage.starts + 1, 2 * starts[gaps])
    rows = np.append(rows, spellings.row_count() + np.arange(len(gaps)))
    order = np.argsort(places, kind="stable")
    order = order[distinct.lengths()[rows[order]] > 0]
    return Text(distinct.take(rows[order]), np.searchsorted(places[order], 2 * passage.lines))


def read(lines: Iterable[str]) -> Text:
    return read_passage(find_words(list(lines)))


def write(passage: Passage, vowelled: Iterable[str]) -> list[str]:
    """The lines again, given the units of all their words in order."""
    typed = slices(passage.text, passage.starts, passage.stops)
    return passage.rewritten(list(map(_write_marks, typed, vowelled)))
