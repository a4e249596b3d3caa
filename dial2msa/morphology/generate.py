"""Writing the MSA words of a reading, and judging it by the MSA word list."""

from typing import NamedTuple

import numpy as np

from dial2msa.core.hashing import EMPTY_HASH, MISSING, extend_hash, extend_hash_over, find
from dial2msa.core.kernels import tight_kernel
from dial2msa.core.ragged import Ragged
from dial2msa.morphology.features import CELL_COUNT, CELLS, SUFFIX_PLACE
from dial2msa.morphology.readings import (
    ANY_STEM_UNIT,
    CORE_START,
    CORE_STOP,
    PREFIX,
    START,
    STEM,
    STOP,
    SUFFIX,
)
from dial2msa.morphology.tables import Morphology

MAX_TARGET_WORDS = 4
TEXT_LETTERS = 128
IMPOSSIBLE = 99.0

_WITNESS = CELLS["witness"]
_SPACE, _PLACE, _ALIF, _LAM, _YA = map(ord, (" ", SUFFIX_PLACE, "ا", "ل", "ي"))
_RARE_ZIPF, _RARE_COST = 3.5, 0.4
_WITNESS_MARGIN = 0.5
_SHORT_STEM_COST = 0.6


class WordList(NamedTuple):
    lookup: np.ndarray  # Vocabulary.lookup
    zipf: np.ndarray


@tight_kernel
def zipf_of(words: WordList, key: int) -> float:
    word = find(words.lookup, key)
    return 0.0 if word == MISSING else words.zipf[word]


@tight_kernel
def _open_stem_cost(
    cells: Ragged, paradigm: int, words: WordList, letters: np.ndarray, span: tuple
) -> float:
    """How doubtful a guessed stem is. تمام is no verb, for يمام is far rarer than تمام."""
    start, stop, left, right = span
    cell = paradigm * CELL_COUNT + _WITNESS
    key = EMPTY_HASH
    for at in range(cells.offsets[cell], cells.offsets[cell + 1]):
        if cells.values[at] == ANY_STEM_UNIT:
            key = extend_hash_over(key, letters, start, stop)
        else:
            key = extend_hash(key, cells.values[at])
    witness = zipf_of(words, key)
    if witness == 0:
        return IMPOSSIBLE
    key = extend_hash_over(EMPTY_HASH, letters, left, right)
    cost = max(0.0, zipf_of(words, key) - witness - _WITNESS_MARGIN)
    cost += _RARE_COST * max(0.0, _RARE_ZIPF - witness)
    return cost + _SHORT_STEM_COST * (stop - start < 3)


@tight_kernel
def _append(text: np.ndarray, size: int, source: np.ndarray, start: int, stop: int) -> int:
    for at in range(start, min(stop, start + len(text) - size)):
        text[size] = source[at]
        size += 1
    return size


@tight_kernel
def _append_row(text: np.ndarray, size: int, rows: Ragged, row: int) -> int:
    return _append(text, size, rows.values, rows.offsets[row], rows.offsets[row + 1])


@tight_kernel
def spell(
    morphology: Morphology, letters: np.ndarray, found: np.ndarray, row: int, text: np.ndarray
) -> int:
    """Write a reading's normalised MSA into `text`. Returns its length, or MISSING."""
    prefix, suffix = found[row, PREFIX], found[row, SUFFIX]
    paradigms, endings = morphology.paradigms, morphology.suffixes.msa
    paradigm = morphology.stem_paradigm[found[row, STEM]]
    pronoun = 3 * suffix + paradigms.takes_object[paradigm]
    lacks_place = endings.offsets[pronoun + 1] > endings.offsets[pronoun]
    cells = paradigms.before_suffix if lacks_place else paradigms.alone
    cell = paradigm * CELL_COUNT + morphology.prefix_cell[prefix]
    first, last = cells.offsets[cell], cells.offsets[cell + 1]
    size = _append_row(text, 0, morphology.prefixes.msa, prefix)
    if first == last and (
        size or not morphology.senses.reason[morphology.stem_sense[found[row, STEM]]]
    ):
        return MISSING  # Only a particle may vanish.
    if size and text[size - 1] == _LAM and last - first > 2:
        first += cells.values[first] == _ALIF and cells.values[first + 1] == _LAM  # ل + ال is لل.
    for at in range(first, last):
        if cells.values[at] == ANY_STEM_UNIT:
            size = _append(text, size, letters, found[row, START], found[row, STOP])
        elif cells.values[at] == _PLACE:
            lacks_place = False
            if not (text[size - 1] == endings.values[endings.offsets[pronoun]] == _YA):
                size = _append_row(text, size, endings, pronoun)
        else:
            size = _append(text, size, cells.values, at, at + 1)
    has_dative = endings.offsets[3 * suffix + 3] > endings.offsets[3 * suffix + 2]
    if lacks_place or (has_dative and not paradigms.takes_object[paradigm]):
        return MISSING
    return _append_row(text, size, endings, 3 * suffix + 2)


@tight_kernel
def look_up(words: WordList, text: np.ndarray, size: int, ids: np.ndarray) -> int:
    """Put the id of each word of `text` in `ids`. Returns their number, or MISSING."""
    count, key = 0, EMPTY_HASH
    for at in range(size):
        if text[at] != _SPACE:
            key = extend_hash(key, text[at])
        if text[at] == _SPACE or at == size - 1:
            word = find(words.lookup, key)
            if word == MISSING or count == len(ids):
                return MISSING
            ids[count] = word
            count, key = count + 1, EMPTY_HASH
    return count


@tight_kernel
def weigh_readings(
    morphology: Morphology,
    words: WordList,
    letters: np.ndarray,
    found: np.ndarray,
    costs: np.ndarray,
) -> None:
    """Fill `costs` for the first readings. A stem that nothing attests costs IMPOSSIBLE more."""
    paradigm, judged, doubt = MISSING, (0, 0, 0, 0), 0.0
    for row in range(len(costs)):
        stem = found[row, STEM]
        span = found[row, START], found[row, STOP], found[row, CORE_START], found[row, CORE_STOP]
        # Readings of one stem are neighbours, so it is judged once.
        if morphology.stem_paradigm[stem] != paradigm or span != judged:
            paradigm, judged, doubt = morphology.stem_paradigm[stem], span, 0.0
            if span[0] < span[1]:
                doubt = _open_stem_cost(morphology.paradigms.alone, paradigm, words, letters, span)
        costs[row] = doubt + morphology.senses.cost[morphology.stem_sense[stem]]
        costs[row] += morphology.prefixes.cost[found[row, PREFIX]]
        costs[row] += morphology.suffixes.cost[found[row, SUFFIX]]
