"""Lines as arrays of tokens, and back again with new marks."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import hash_rows, number_keys
from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.ragged import Ragged, offsets_of
from dial2msa.arrays.ranking import reduce_rows
from dial2msa.arrays.vocabulary import encode, from_letters, to_letters
from dial2msa.diacritize import units
from dial2msa.diacritize.affixes import Affixes, find_affixes
from dial2msa.diacritize.units import CLOSED, FIRST_UNIT, LABELS, MARKS, OTHER_LETTER
from dial2msa.text.letters import STANDARD_LETTERS
from dial2msa.text.passage import Passage, find_words, from_codes, slices

_SPACE = ord(" ")
_SORTED_UNITS, _UNIT_BITS = 5, 11
_read_word = lru_cache(1 << 17)(units.read_word)

# Most words are standard letters alone, and each of their letters is one unit.
_PLAIN_UNITS = np.zeros(1 << 16, np.uint16)
_PLAIN_UNITS[list(map(ord, STANDARD_LETTERS))] = [ord(_read_word(x)[0]) for x in STANDARD_LETTERS]
_MARK_CODES = np.array([list(map(ord, marks.ljust(2, "\0"))) for marks in MARKS], np.uint32)
_MARK_COUNTS = np.array(list(map(len, MARKS)), np.int32)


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


class Words(NamedTuple):
    """The distinct tokens of a text. Those that start alike stand together."""

    units: Ragged
    affixes: Affixes
    samples: np.ndarray  # A token of each.
    rows: np.ndarray  # (tokens,) the word of each


def distinct_words(tokens: Ragged) -> Words:
    numbers, firsts = number_keys(keys_of(tokens))
    starts, stops, key = tokens.offsets[firsts], tokens.offsets[firsts + 1], firsts * 0
    for at in range(_SORTED_UNITS):
        key = key << _UNIT_BITS | tokens.values[np.minimum(starts + at, stops - 1)]
    order = np.argsort(key)
    rows = np.empty_like(order)
    rows[order] = np.arange(len(order))
    distinct = tokens.take(firsts[order])
    return Words(distinct, find_affixes(letters_of(distinct)), firsts[order], rows[numbers])


class _Spelled(NamedTuple):
    units: np.ndarray  # uint16
    places: np.ndarray  # int32, where in the typed word a unit's new marks go; or CLOSED


def _spell(spellings: Ragged, signs: list[str]) -> Ragged:
    """The `_Spelled` of each typed word, and then of each sign."""
    plain = _PLAIN_UNITS[spellings.values]
    places = np.arange(1, len(plain) + 1) - spellings.offsets[spellings.owners()]
    odd = np.flatnonzero(reduce_rows(np.minimum, spellings._replace(values=plain)) == 0)
    read = list(map(_read_word, from_letters(spellings.take(odd))))
    others = to_letters([*(own for own, _ in read), *signs])
    other_places = [*chain.from_iterable(own for _, own in read), *[CLOSED] * len("".join(signs))]
    every = _Spelled(np.append(plain, others.values), np.append(places, other_places).astype("i4"))
    rows = np.append(np.arange(spellings.row_count()), -np.arange(len(signs), 0, -1))
    rows[odd] = spellings.row_count() + np.arange(len(odd))
    lengths = np.append(spellings.lengths(), others.lengths())
    return Ragged.from_lengths(every, lengths).take(rows % max(len(lengths), 1))


def read_passage(passage: Passage) -> tuple[Text, np.ndarray]:
    """Also where in the passage the new marks of each unit go; negative if it takes none.

    A gap before, between or after words is a token too, if it holds a sign.
    """
    (rows, firsts), spellings = passage.words()
    starts = np.insert(passage.stops, firsts[:-1], passage.lines[:-1])
    stops = np.insert(passage.starts, firsts[1:], passage.lines[1:] - 1)
    gaps = np.flatnonzero(
        (stops > starts) & ((stops > starts + 1) | (passage.codes[starts] != _SPACE))
    )
    kinds, signs = encode([slices(passage.text, starts[gaps], stops[gaps])])
    distinct = _spell(spellings, list(map(units.gap_unit, signs)))
    places = np.append(2 * passage.starts + 1, 2 * starts[gaps])
    rows = np.append(rows, spellings.row_count() + kinds.values)
    order = np.argsort(places, kind="stable")
    order = order[distinct.lengths()[rows[order]] > 0]
    spelled, offsets = distinct.take(rows[order])
    text = Text(Ragged(spelled.units, offsets), np.searchsorted(places[order], 2 * passage.lines))
    return text, spelled.places + np.repeat(places[order] // 2, np.diff(offsets))


def read(lines: Iterable[str]) -> Text:
    return read_passage(find_words(list(lines)))[0]


@tight_kernel
def _insert_marks(
    codes: np.ndarray, places: np.ndarray, labels: np.ndarray, out: np.ndarray
) -> int:
    """Returns the new length."""
    at = end = 0
    for unit in range(len(places) + 1):
        while at < (places[unit] if unit < len(places) else len(codes)):
            out[end], at, end = codes[at], at + 1, end + 1
        if unit < len(places):
            for mark in _MARK_CODES[labels[unit]]:
                out[end], end = mark, end + (mark != 0)
    return end


def write(passage: Passage, text: Text, places: np.ndarray, vowelled: Ragged) -> list[str]:
    """The lines again, given what `read_passage` found and a form for each token."""
    labels = (labels_of(vowelled) & ~labels_of(text.tokens)) * (places >= 0)
    out = np.empty(len(passage.codes) + 2 * len(labels) + 1, np.uint32)
    written = from_codes(out[: _insert_marks(passage.codes, places, labels, out)])
    added = Ragged(_MARK_COUNTS.take(labels), text.tokens.offsets[text.lines])
    starts = passage.lines + offsets_of(reduce_rows(np.add, added))
    return slices(written, starts[:-1], starts[1:] - 1)
