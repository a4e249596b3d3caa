"""Adding the links that the words' forms show: where one side splits what the other fuses."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.align.clitics import Clitics, find_clitics, is_fused
from dial2msa.align.similarity import Spellings, is_piece, spell
from dial2msa.align.symmetrize import CHOSEN
from dial2msa.arrays.kernels import tight_kernel


class Forms(NamedTuple):
    """What is known of each word of one side from its letters alone."""

    spellings: Spellings
    clitics: Clitics
    is_mark: np.ndarray  # bool: punctuation or emoji


def study_forms(words: Sequence[str]) -> Forms:
    spellings = spell(words)
    is_mark = np.zeros(len(words), bool)
    for word in np.flatnonzero(spellings.weights == 0).tolist():
        is_mark[word] = not any(map(str.isalnum, words[word]))
    return Forms(spellings, find_clitics(words), is_mark)


@tight_kernel
def is_free(marks: np.ndarray, i: int) -> bool:
    """Whether row i has no chosen link."""
    for j in range(marks.shape[1]):  # noqa: SIM110 (Numba compiles no generator.)
        if marks[i, j] == CHOSEN:
            return False
    return True


@tight_kernel
def _attach_rows(
    marks: np.ndarray,
    words: np.ndarray,
    side: Forms,
    wholes: np.ndarray,
    other: Forms,
    scratch: np.ndarray,
) -> None:
    """Give a word with no link its neighbour's, if the two make up that word together."""
    for i in range(len(words)):
        for k in range(i + 1, i - 2, -2):
            if not 0 <= k < len(words) or not is_free(marks, i):
                continue
            word, host, leads = words[i], words[k], i < k
            for j in range(len(wholes)):
                whole = wholes[j]
                if marks[k, j] == CHOSEN and (
                    is_fused(side.clitics, word, host, leads, other.clitics, whole)
                    or is_fused(side.clitics, host, word, not leads, other.clitics, whole)
                    or is_piece(side.spellings, word, host, leads, other.spellings, whole, scratch)
                ):
                    marks[i, j] = CHOSEN


@tight_kernel
def attach(
    marks: np.ndarray,
    sources: np.ndarray,
    targets: np.ndarray,
    forms: tuple[Forms, Forms],
    scratch: np.ndarray,
) -> None:
    """Add to the CHOSEN links of one pair, whose `marks` are source by target words."""
    _attach_rows(marks, sources, forms[0], targets, forms[1], scratch)
    _attach_rows(marks.T, targets, forms[1], sources, forms[0], scratch)
