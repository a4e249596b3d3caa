"""Variants of a word: spellings that differ only in the letters that `fold` merges."""

import numpy as np

from dial2msa.arrays.hashing import hash_rows
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import among, reduce_rows
from dial2msa.arrays.vocabulary import to_letters
from dial2msa.text.letters import ALIF, ALIF_MAQSURA, HA, HAMZA_ALIFS, TA_MARBUTA, YA
from dial2msa.text.normalize import fold

_ARABIC_BLOCK = slice(0x0600, 0x0700)
_LOW_BYTE = 0xFF  # It tells the standard letters apart.
_HAMZA_ABOVE, _HAMZA_BELOW = HAMZA_ALIFS[1], HAMZA_ALIFS[2]


def _codes(letters: str) -> list[int]:
    return [ord(letter) & _LOW_BYTE for letter in letters]


_FOLDED = np.arange(1 << 16, dtype=np.uint16)
_FOLDED[_ARABIC_BLOCK] = to_letters([fold("".join(map(chr, _FOLDED[_ARABIC_BLOCK])))]).values

# The web drops these marks so often that a variant with one counts for more than its frequency.
# But it also adds إ where none belongs.
_BOOSTS = np.zeros(_LOW_BYTE + 1, np.float32)
_BOOSTS[_codes(HAMZA_ALIFS + TA_MARBUTA)] = np.log([3, 3, 1.5, 1.3])

# log P(typed letter | standard letter).
_SLIPS = np.where(np.eye(_LOW_BYTE + 1), 0, np.log(0.03)).astype(np.float32)
for _typed, _standards, _chance in (
    (ALIF, HAMZA_ALIFS, 0.6),
    (HA, TA_MARBUTA, 0.4),
    (ALIF_MAQSURA, YA, 0.15),
    (YA, ALIF_MAQSURA, 0.08),
    (_HAMZA_ABOVE, ALIF, 0.015),
    (_HAMZA_BELOW, ALIF, 0.15),
    (_HAMZA_BELOW, _HAMZA_ABOVE, 0.005),
):
    _SLIPS[_codes(_typed), _codes(_standards)] = np.log(_chance)


def folded(words: Ragged) -> Ragged:
    return words._replace(values=_FOLDED.take(words.values))


def folded_keys(words: Ragged) -> np.ndarray:
    """A hash that the variants of a word share."""
    return hash_rows(*folded(words))


def boosts(words: Ragged) -> np.ndarray:
    return reduce_rows(np.add, words._replace(values=_BOOSTS[words.values & _LOW_BYTE]))


def _has_any(words: Ragged, letters: str) -> np.ndarray:
    is_found = among(words.values, np.array(list(map(ord, letters)), np.uint16))
    return reduce_rows(np.maximum, words._replace(values=is_found))


def has_hamza(words: Ragged) -> np.ndarray:
    return _has_any(words, HAMZA_ALIFS)


def is_telling(words: Ragged) -> np.ndarray:
    """The words with a letter that tells them from a dialect twin, as إلى from الي."""
    return _has_any(words, HAMZA_ALIFS + ALIF_MAQSURA)


def slip_scores(typed: Ragged, standard: Ragged) -> np.ndarray:
    """The log chance that a careless writer types each variant for the other; 0 if they agree."""
    slips = _SLIPS[typed.values & _LOW_BYTE, standard.values & _LOW_BYTE]
    return reduce_rows(np.add, typed._replace(values=slips))
