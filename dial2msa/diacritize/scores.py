"""Diacritic and word error rates, as Fadel et al. (2019) count them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import reduce_rows
from dial2msa.arrays.vocabulary import to_letters
from dial2msa.diacritize.text import labels_of
from dial2msa.diacritize.units import read_word
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath
from dial2msa.text.letters import DIACRITICS, LETTERS, MARKS, TATWEEL

# Words in hashtags and glued to numbers count too, though `apply` leaves them as they are.
_WORD = re.compile(f"[{LETTERS}][{LETTERS}{MARKS}{TATWEEL}]*")
_NO_MARKS = dict.fromkeys(map(ord, DIACRITICS))


@dataclass(frozen=True)
class ErrorRates:
    """Percentages. A letter is wrong unless its vowel and its shadda both match."""

    der: float  # Over all Arabic letters.
    wer: float
    der_without_endings: float  # Leaving out the last letter of each word.
    wer_without_endings: float
    der_of_marked: float  # Over the letters that the reference marks.
    letters: int
    words: int


def strip_marks(line: str) -> str:
    return line.translate(_NO_MARKS)


def _words(lines: Sequence[str]) -> Ragged:
    read = cache(read_word)
    return to_letters([read(word)[0] for line in lines for word in _WORD.findall(line)])


def _check_letters(lines: Sequence[str], references: Sequence[str], path: AnyPath) -> None:
    for number, (line, reference) in enumerate(zip(lines, references, strict=True), 1):
        if _WORD.findall(strip_marks(line)) != _WORD.findall(strip_marks(reference)):
            cause = "its letters differ from the reference's; only the marks may differ"
            raise InputError(cause, path, number)


def _percent(flags: np.ndarray) -> float:
    return float(100 * flags.mean()) if len(flags) else 0.0


def error_rates(
    lines: Sequence[str],
    references: Sequence[str],
    names: tuple[AnyPath, AnyPath] = ("the output", "the reference"),
) -> ErrorRates:
    if len(lines) != len(references):
        cause = f"has {len(lines):,} lines, but {names[1]} has {len(references):,}"
        raise InputError(f"{cause}; give one line for each line of the reference", names[0])
    ours, theirs = _words(lines), _words(references)
    if not labels_of(theirs).any():
        raise InputError("has no vowelled Arabic; give text with its diacritics", names[1])
    _check_letters(lines, references, names[0])
    is_wrong = labels_of(ours) != labels_of(theirs)
    is_inner = np.ones(len(is_wrong), bool)
    is_inner[theirs.offsets[1:] - 1] = False

    def by_word(flags: np.ndarray) -> float:
        return _percent(reduce_rows(np.maximum, Ragged(flags, theirs.offsets)))

    return ErrorRates(
        _percent(is_wrong),
        by_word(is_wrong),
        _percent(is_wrong[is_inner]),
        by_word(is_wrong & is_inner),
        _percent(is_wrong[labels_of(theirs) > 0]),
        len(is_wrong),
        theirs.row_count(),
    )
