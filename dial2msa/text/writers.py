"""Kinds of writer, by how often they make each slip of spelling, as in data/text/writers.tsv.

Slips come together: one who writes مدرسة means the ه of طعمه, and one who writes لة may not mean
the ة of عيبة. So the other words of a line tell how far to trust each.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.loglinear import softmax
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import sum_rows
from dial2msa.io.build import DATA
from dial2msa.io.tables import read_table

# Each column's slips: what is meant, what is typed, and the share of the column's chance.
_SLIPS = {
    "hamza_left_out": (("أ", "ا", 1), ("إ", "ا", 1), ("آ", "ا", 0.8), ("آ", "أ", 0.15)),
    "hamza_added": (("ا", "إ", 3), ("ا", "أ", 1), ("إ", "أ", 2), ("أ", "إ", 0.3)),
    "madda_added": (("ا", "آ", 1), ("أ", "آ", 0.8), ("إ", "آ", 0.8)),
    "ha_for_ta": (("ة", "ه", 1),),
    "ta_for_ha": (("ه", "ة", 1),),
    "ya_for_alif": (("ى", "ي", 1),),
    "alif_for_ya": (("ي", "ى", 1),),
}
_LETTERS = "اأإآهةيى"
_PLACES = np.full(1 << 16, len(_LETTERS))
_PLACES[list(map(ord, _LETTERS))] = range(len(_LETTERS))
_LEAST_CHANCE, _LEAST_KEPT = 1e-4, 0.03
_INNER_SLIPS = 0.02  # ة and ى end a word, so elsewhere few type them.


class _Writers(NamedTuple):
    shares: np.ndarray  # (writers,) log
    chances: np.ndarray  # (inside or last, meant, typed, writers) float32, log


@cache
def _writers() -> _Writers:
    table = read_table(DATA / "text" / "writers.tsv", ("share",))
    rows = np.array([cells[1:] for _, cells in table.rows], np.float64)
    columns, size = dict(zip(table.names[1:], rows.T, strict=True)), len(_LETTERS) + 1
    chances = np.full((2, size, size, len(rows)), _LEAST_CHANCE)
    for name, slips in _SLIPS.items():
        for meant, typed, share in slips:
            chances[:, _LETTERS.index(meant), _LETTERS.index(typed)] = share * columns[name]
    chances[0, _LETTERS.index("ه") :] *= _INNER_SLIPS
    same = np.arange(size)
    chances[:, same, same] = np.maximum(1 - chances.sum(axis=2), _LEAST_KEPT)
    return _Writers(np.log(columns["share"]), np.log(chances).astype(np.float32))


def typing_chances(typed: Ragged, meant: Ragged) -> np.ndarray:
    """(words, writers): the log chance that each would type the one variant for the other."""
    at = np.flatnonzero(_PLACES[meant.values] < len(_LETTERS))
    is_last = np.zeros(len(meant.values) + 1, np.int8)
    is_last[meant.offsets] = 1
    places = is_last[at + 1], _PLACES[meant.values[at]], _PLACES[typed.values[at]]
    table = _writers().chances
    slips = Ragged(
        np.ravel_multi_index(places, table.shape[:-1]), np.searchsorted(at, meant.offsets)
    )
    return sum_rows(table.reshape(-1, table.shape[-1]), slips)


def writer_chances(likelihoods: np.ndarray, lines: Ragged) -> np.ndarray:
    """(lines, writers): who typed each line of rows of the (words, writers) `likelihoods`."""
    return softmax(_writers().shares + sum_rows(np.log(likelihoods).astype(np.float32), lines))
