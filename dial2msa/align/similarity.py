"""How alike two words are spelt, with dialect sound changes and affixes cheap.

Similarity is the Dice coefficient of the heaviest common subsequence of letters: 1 for the same
word, 0 for nothing in common. Long vowels and affix letters weigh less than root letters.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import hash_rows
from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import to_letters
from dial2msa.text.buckwalter import from_buckwalter
from dial2msa.text.letters import STANDARD_LETTERS
from dial2msa.text.sounds import sound_changes

MAX_LETTERS = 30

_SOUND_CHANGE_MATCH = 0.7
_LETTER_WEIGHTS = {"A": 0.4, "wy'}&": 0.6, "hlt": 0.7, "bmn": 0.85}  # In Buckwalter.
_PIECE_FOUND, _WHOLE_FOUND = 0.6, 0.7
_PLAIN_MARKS = str.maketrans("\u061f\u060c\u061b", "?,;")


def _codes(buckwalter: str) -> list[int]:
    return [STANDARD_LETTERS.index(letter) for letter in from_buckwalter(buckwalter)]


def _match_weights() -> np.ndarray:
    weights = np.ones(len(STANDARD_LETTERS), np.float32)
    for letters, weight in _LETTER_WEIGHTS.items():
        weights[_codes(letters)] = weight
    match = np.eye(len(weights), dtype=np.float32)
    for pair in sound_changes():
        one, other = map(STANDARD_LETTERS.index, pair)
        match[one, other] = match[other, one] = _SOUND_CHANGE_MATCH
    return match * np.minimum.outer(weights, weights)


_MATCH = _match_weights()
_CODE_OF_UNIT = np.full(1 << 16, -1, np.int8)
_CODE_OF_UNIT[list(map(ord, STANDARD_LETTERS))] = range(len(STANDARD_LETTERS))


class Spellings(NamedTuple):
    letters: np.ndarray  # int8 positions in STANDARD_LETTERS
    offsets: np.ndarray  # a number, mark, Latin or overlong word has no letters
    hashes: np.ndarray
    weights: np.ndarray  # (words,) float32 sums of letter weights
    matches: np.ndarray  # (words,) int64 bit set of the letters that match one of the word's


def spell(words: Sequence[str]) -> Spellings:
    """Normalised words in the form that `similarity` compares."""
    units = to_letters([word.translate(_PLAIN_MARKS) if len(word) == 1 else word for word in words])
    codes, owners = _CODE_OF_UNIT[units.values], units.owners()
    is_arabic = units.lengths() <= MAX_LETTERS
    is_arabic[owners[codes < 0]] = False
    codes, owners = codes[is_arabic[owners]], owners[is_arabic[owners]]
    weights = np.bincount(owners, _MATCH.diagonal()[codes], len(words)).astype(np.float32)
    matches = np.zeros(len(words), np.int64)
    np.bitwise_or.at(matches, owners, ((_MATCH > 0) @ (1 << np.arange(len(_MATCH))))[codes])
    letters = Ragged.from_lengths(codes, units.lengths() * is_arabic)
    return Spellings(*letters, hash_rows(*units), weights, matches)


def new_scratch() -> np.ndarray:
    return np.empty(MAX_LETTERS, np.float32)


@tight_kernel
def _clear(right: Spellings, b: int, scratch: np.ndarray) -> None:
    for column in range(right.offsets[b + 1] - right.offsets[b]):
        scratch[column] = 0


@tight_kernel
def _extend(left: Spellings, a: int, right: Spellings, b: int, scratch: np.ndarray) -> np.float32:
    """The weight common to b and to a, after the words that `scratch` has already seen."""
    start, length = right.offsets[b], right.offsets[b + 1] - right.offsets[b]
    common = np.float32(0)
    for at in range(left.offsets[a], left.offsets[a + 1]):
        diagonal = common = np.float32(0)
        for column in range(length):
            matched = diagonal + _MATCH[left.letters[at], right.letters[start + column]]
            diagonal = scratch[column]
            common = matched if matched > common else common
            common = diagonal if diagonal > common else common
            scratch[column] = common
    return common


@tight_kernel
def is_piece(
    left: Spellings,
    piece: int,
    host: int,
    leads: bool,
    right: Spellings,
    b: int,
    scratch: np.ndarray,
) -> bool:
    """Whether `piece` spells a part of b that `host` leaves out: يا, which leads رب, of يارب."""
    if not left.weights[piece] or not left.weights[host]:
        return False
    _clear(right, b, scratch)
    alone = _extend(left, host, right, b, scratch)
    if leads:
        _clear(right, b, scratch)
        _extend(left, piece, right, b, scratch)
    joined = _extend(left, host if leads else piece, right, b, scratch)
    mean_weight = (left.weights[piece] + left.weights[host] + right.weights[b]) / 2
    return (
        joined - alone >= _PIECE_FOUND * left.weights[piece]
        and joined >= _WHOLE_FOUND * mean_weight
    )


@tight_kernel
def similarity(
    left: Spellings, a: int, right: Spellings, b: int, floor: float, scratch: np.ndarray
) -> float:
    """The similarity of word a of `left` and word b of `right`, or 0 if it is under `floor`."""
    if left.hashes[a] == right.hashes[b]:
        return 1.0
    mean_weight = (left.weights[a] + right.weights[b]) / 2
    at_most = 0.0
    for at in range(left.offsets[a], left.offsets[a + 1]):
        letter = left.letters[at]
        at_most += _MATCH[letter, letter] * (right.matches[b] >> letter & 1)
    if at_most <= floor * mean_weight:
        return 0.0
    _clear(right, b, scratch)
    common = _extend(left, a, right, b, scratch)
    return float(common / mean_weight) if common > floor * mean_weight else 0.0


@tight_kernel
def fill_similarities(
    left: Spellings,
    left_ids: np.ndarray,
    right: Spellings,
    right_ids: np.ndarray,
    floor: float,
    scratch: np.ndarray,
    result: np.ndarray,
) -> None:
    for at in range(len(result)):
        result[at] = similarity(left, left_ids[at], right, right_ids[at], floor, scratch)


def similarities(
    left: Spellings, left_ids: np.ndarray, right: Spellings, right_ids: np.ndarray, floor: float
) -> np.ndarray:
    """The similarity of each pair of int32 word ids; 0 where it is under `floor`."""
    result = np.empty(len(left_ids), np.float32)
    fill_similarities(left, left_ids, right, right_ids, floor, new_scratch(), result)
    return result
