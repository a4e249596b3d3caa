"""Lines as arrays of tokens, and back again with new marks."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import hash_rows
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import encode, to_letters
from dial2msa.diacritize import units
from dial2msa.diacritize.units import FIRST_UNIT, LABELS, OTHER_LETTER
from dial2msa.text.tokenize import split_words

SplitLine = tuple[list[str], list[str]]  # As from `split_words`.

_CACHED_WORDS = 1 << 17
_word_units = lru_cache(_CACHED_WORDS)(units.word_units)
_gap_unit = lru_cache(_CACHED_WORDS)(units.gap_unit)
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
    return Text(tokens, Ragged.from_lengths(sizes, sizes).offsets)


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


def _tokens(line: SplitLine) -> list[str]:
    words, gaps = line
    tokens = [""] * (len(words) + len(gaps))
    tokens[::2], tokens[1::2] = map(_gap_unit, gaps), map(_word_units, words)
    return list(filter(None, tokens))


def read_split(lines: Iterable[SplitLine]) -> Text:
    sentences, distinct = encode(map(_tokens, lines))
    return Text(to_letters(distinct).take(sentences.values), sentences.offsets)


def read(lines: Iterable[str]) -> Text:
    return read_split(map(split_words, lines))


def write(lines: Iterable[SplitLine], vowelled: Iterable[str]) -> list[str]:
    """The lines again, given the units of all their words in order."""
    written, remaining = [], iter(vowelled)
    for words, gaps in lines:
        pieces = [""] * (len(words) + len(gaps))
        pieces[::2], pieces[1::2] = gaps, map(_write_marks, words, remaining)
        written.append("".join(pieces))
    return written
