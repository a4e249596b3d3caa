"""Partial credit, as chrF gives it: the right stem with a wrong affix beats another word."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.ragged import Ragged
from dial2msa.search.beam import Lattice

PAIR_GAIN = 0.14
PAIR_PRICE = 0.025
_LEAST_PAIRS = 3  # Fewer are shared by chance.


class Spelled(NamedTuple):
    """The words of references, with a row for all those of each sentence."""

    pairs: Ragged  # as in `Shapes`
    places: np.ndarray


@tight_kernel
def _count_bits(bits: int) -> int:
    count = 0
    while bits:
        bits, count = bits & (bits - 1), count + 1
    return count


@tight_kernel
def _fill_gains(
    lattice: Lattice, places: np.ndarray, pairs: np.ndarray, references: Spelled, gains: np.ndarray
) -> None:
    wanted, offsets = references.pairs, lattice.targets.offsets
    for sentence in range(len(lattice.offsets) - 1):
        for edge in range(lattice.offsets[sentence], lattice.offsets[sentence + 1]):
            place, option = places[edge], lattice.options[edge]
            for word in range(offsets[option], offsets[option + 1]):
                best = 0
                for at in range(wanted.offsets[sentence], wanted.offsets[sentence + 1]):
                    if references.places[at] & place:
                        best = max(best, _count_bits(pairs[word] & wanted.values[at]))
                gains[edge] += PAIR_GAIN * best * (best >= _LEAST_PAIRS)
                gains[edge] -= PAIR_PRICE * _count_bits(pairs[word])


def likeness_gains(
    lattice: Lattice, places: np.ndarray, pairs: np.ndarray, references: Spelled
) -> np.ndarray:
    """The gain of each edge, given the letter pairs of each word of the lattice's targets."""
    gains = np.zeros(len(lattice.starts))
    _fill_gains(lattice, places, pairs, references, gains)
    return gains
