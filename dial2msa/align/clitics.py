"""Small words that one side writes apart and the other fuses with their neighbour.

مبنعملهاش is لا نفعلها, and عالبيت is على البيت.
Counts cannot teach this, since each fused form is rare.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.kernels import tight_kernel
from dial2msa.text.buckwalter import from_buckwalter

# In normalised Buckwalter: the words written apart, and what stands for them in a fused word.
# All of these but the first may follow the conjunction w.
_PROCLITICS = {
    "w": "w",
    "lA lm ln mA m lys lyst lst m$ mw": "m lA",
    "fy f b": "f b",
    "Ely E EA": "E",
    "l Aly Hty lky E$An m$An": "l",
    "mn": "mAl mn",
    "Al": "Al",
    "yA y": "yA",
    "swf rH rAH H gAdy": "s H h",
    "Em": "y t n A",
    "h*A h*h hA": "hAl hl",
    "mA mA*A": "$",
}
_ENCLITICS = {
    "ly": "ly",
    "lk lky": "lk lky lj",
    "lh": "lh lw",
    "lhA": "lhA",
    "lnA": "lnA",
    "lkm": "lkm lkw lkn",
    "lhm": "lhm lhn",
}
_LONGEST = 4
_FACES_NEXT = (1 << len(_PROCLITICS)) - 1


class Clitics(NamedTuple):
    """For each word, bit sets over the rows of _PROCLITICS and then _ENCLITICS."""

    apart: np.ndarray  # int64: the clitics that the word is
    fused: np.ndarray  # int64: the clitics that it may hold


def _forms(buckwalter: str, with_conjunction: bool) -> list[str]:
    forms = buckwalter.split()
    return [from_buckwalter(form) for form in forms + ["w" + f for f in forms] * with_conjunction]


def _packed(pieces: Sequence[str]) -> np.ndarray:
    """The first _LONGEST letters of each in one number, 16 bits apiece from the lowest up."""
    letters = np.array(pieces, f"U{_LONGEST}").view(np.uint32)
    return np.minimum(letters, 0xFFFF).astype("<u2").view("<u8")


def find_clitics(words: Sequence[str]) -> Clitics:
    heads, tails = _packed([word[:-1] for word in words]), _packed([word[:1:-1] for word in words])
    bits_of: dict[str, int] = {}
    fused = np.zeros(len(words), np.int64)
    for bit, (apart, joined) in enumerate([*_PROCLITICS.items(), *_ENCLITICS.items()]):
        leads = bit < len(_PROCLITICS)
        for form in _forms(apart, leads and bit > 0):
            bits_of[form] = bits_of.get(form, 0) | 1 << bit
        for form in _forms(joined, leads and bit > 0):
            ends, start = (heads, form) if leads else (tails, form[::-1])
            fused[ends & ((1 << 16 * len(start)) - 1) == _packed([start])] |= 1 << bit
    return Clitics(np.array([bits_of.get(word, 0) for word in words], np.int64), fused)


@tight_kernel
def is_fused(side: Clitics, word: int, host: int, leads: bool, other: Clitics, whole: int) -> bool:
    """Whether `word`, just before `host` if it `leads` and else just after, is inside `whole`."""
    facing = _FACES_NEXT if leads else ~_FACES_NEXT
    return side.apart[word] & other.fused[whole] & ~side.fused[host] & facing != 0
