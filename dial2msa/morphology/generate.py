"""Writing the MSA words of a reading, and judging it by the MSA word list."""

import numpy as np

from dial2msa.arrays.hashing import EMPTY_HASH, MISSING, expect, extend_hash, extend_hash_over
from dial2msa.arrays.kernels import int64, tight_kernel
from dial2msa.arrays.ragged import Ragged
from dial2msa.morphology.drafts import (
    Pen,
    WordList,
    finish,
    new_pen,
    write,
    write_letter,
    write_row,
    zipf_of,
)
from dial2msa.morphology.endings import LINK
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
from dial2msa.morphology.tables import Morphology, Paradigms

__all__ = ["IMPOSSIBLE", "RUN_COLUMNS", "WordList", "spell", "weigh_readings"]

IMPOSSIBLE = 99.0
RUN_COLUMNS = 3

_WITNESS = CELLS["witness"]
_DEFINITE = CELLS["definite"]  # The article leaves no doubt that a word is a noun.
_FIRST, _WITNESS_KEY, _OWN_KEY = range(RUN_COLUMNS)
_PLACE, _ALIF, _LAM, _YA, _SPACE = map(ord, (SUFFIX_PLACE, "ا", "ل", "ي", " "))
_RARE_ZIPF, _RARE_COST = 3.5, 0.4
_WITNESS_MARGIN = 0.5
_SHORT_STEM_COST = 0.6


@tight_kernel
def _write_ending(draft: np.ndarray, pen: Pen, paradigms: Paradigms, cell: int) -> Pen:
    """After a word as it stands alone, start its ending: all that comes before the pronoun."""
    free, bound = paradigms.alone, paradigms.before_suffix
    at, stop, place = bound.offsets[cell], bound.offsets[cell + 1], free.offsets[cell]
    while place < free.offsets[cell + 1] and at < stop and free.values[place] == bound.values[at]:
        at, place = at + 1, place + 1
    pen = write_letter(draft, pen, int64(_SPACE))
    for _ in range(place, free.offsets[cell + 1] + 1):
        pen = write_letter(draft, pen, int64(LINK))
    return write(draft, pen, bound.values, at, stop - 1)


@tight_kernel
def spell(
    morphology: Morphology,
    words: WordList,
    letters: np.ndarray,
    reading: np.ndarray,
    draft: np.ndarray,
    is_parted: bool,
) -> int:
    """Draft a reading's normalised MSA. Returns its number of words, or MISSING.

    If it `is_parted`, its pronoun is a word of its own, as in `endings`.
    """
    prefix, suffix = reading[PREFIX], reading[SUFFIX]
    paradigms, fronts, endings = (
        morphology.paradigms,
        morphology.prefixes.msa,
        morphology.suffixes.msa,
    )
    paradigm, sense = morphology.stem_paradigm[reading[STEM]], morphology.stem_sense[reading[STEM]]
    pronoun = 3 * suffix + paradigms.takes_object[paradigm]
    lacks_place = endings.offsets[pronoun + 1] > endings.offsets[pronoun]
    cells = paradigms.before_suffix if lacks_place else paradigms.alone
    cell = paradigm * CELL_COUNT + morphology.prefix_cell[prefix]
    first, last = cells.offsets[cell], cells.offsets[cell + 1]
    if is_parted:
        if not lacks_place or first == last or cells.values[last - 1] != _PLACE:
            return MISSING
        cells = paradigms.alone
        first, last = cells.offsets[cell], cells.offsets[cell + 1]
    if first == last and (
        fronts.offsets[prefix + 1] > fronts.offsets[prefix]
        or morphology.senses.person[sense]
        or not morphology.senses.reason[sense]
    ):
        return MISSING  # Only a particle may vanish.
    pen = write_row(draft, new_pen(), fronts, prefix)
    if pen[-1] == _LAM and last - first > 2:
        first += cells.values[first] == _ALIF and cells.values[first + 1] == _LAM  # ل + ال is لل.
    for at in range(first, last):
        if cells.values[at] == ANY_STEM_UNIT:
            pen = write(draft, pen, letters, reading[START], reading[STOP])
        elif cells.values[at] == _PLACE:
            lacks_place = False
            if not (pen[-1] == endings.values[endings.offsets[pronoun]] == _YA):
                pen = write_row(draft, pen, endings, pronoun)
        else:
            pen = write(draft, pen, cells.values, at, at + 1)
    if is_parted:
        pen = write_row(draft, _write_ending(draft, pen, paradigms, cell), endings, pronoun)
        lacks_place = False
    has_dative = endings.offsets[3 * suffix + 3] > endings.offsets[3 * suffix + 2]
    if lacks_place or (has_dative and not paradigms.takes_object[paradigm]):
        return MISSING
    return finish(draft, write_row(draft, pen, endings, 3 * suffix + 2), words)


@tight_kernel
def _witness_key(cells: Ragged, cell: int, letters: np.ndarray, start: int, stop: int) -> int:
    key = EMPTY_HASH
    for at in range(cells.offsets[cell], cells.offsets[cell + 1]):
        if cells.values[at] == ANY_STEM_UNIT:
            key = extend_hash_over(key, letters, start, stop)
        else:
            key = extend_hash(key, cells.values[at])
    return key


@tight_kernel
def _find_runs(
    morphology: Morphology,
    words: WordList,
    letters: np.ndarray,
    found: np.ndarray,
    runs: np.ndarray,
) -> int:
    """Readings of one stem are neighbours, and are judged once. Returns the number of runs."""
    cells, count, judged, own_key = morphology.paradigms.alone, 0, (0, 0, 0, 0, 0), 0
    for row in range(len(found)):
        start, stop, cell = found[row, START], found[row, STOP], 0
        left, right = found[row, CORE_START], found[row, CORE_STOP]
        if start < stop:
            cell = morphology.stem_paradigm[found[row, STEM]] * CELL_COUNT + _WITNESS
        if (cell, start, stop, left, right) == judged:
            continue
        runs[count, _FIRST] = row
        if (left, right) != judged[3:]:
            own_key = extend_hash_over(EMPTY_HASH, letters, left, right)
            expect(words.lookup, own_key)
        if start < stop:
            key = _witness_key(cells, cell, letters, start, stop)
            runs[count, _WITNESS_KEY], runs[count, _OWN_KEY] = key, own_key
            expect(words.lookup, key)
        count, judged = count + 1, (cell, start, stop, left, right)
    return count


@tight_kernel
def _open_stem_costs(words: WordList, run: np.ndarray, size: int) -> tuple[float, float]:
    """How rare a guessed stem is, and how much commoner in another use: يمام is no verb of تمام."""
    witness = zipf_of(words, run[_WITNESS_KEY])
    if witness == 0:
        return IMPOSSIBLE, 0.0
    rarity = _RARE_COST * max(0.0, _RARE_ZIPF - witness) + _SHORT_STEM_COST * (size < 3)
    return rarity, max(0.0, zipf_of(words, run[_OWN_KEY]) - witness - _WITNESS_MARGIN)


@tight_kernel
def weigh_readings(
    morphology: Morphology,
    words: WordList,
    letters: np.ndarray,
    found: np.ndarray,
    costs: np.ndarray,
    runs: np.ndarray,
) -> None:
    """Fill `costs`, with IMPOSSIBLE for a stem that nothing attests.

    `runs` is scratch space: RUN_COLUMNS int64 for each reading.
    """
    costs[: len(found)] = IMPOSSIBLE
    count = _find_runs(morphology, words, letters, found, runs)
    for run in range(count):
        first = runs[run, _FIRST]
        size = found[first, STOP] - found[first, START]
        doubt, rival = _open_stem_costs(words, runs[run], size) if size else (0.0, 0.0)
        if doubt < IMPOSSIBLE:
            cells = morphology.paradigms.alone
            witness = morphology.stem_paradigm[found[first, STEM]] * CELL_COUNT + _WITNESS
            is_noun = size > 2 and cells.values[cells.offsets[witness]] == _ALIF
            for row in range(first, runs[run + 1, _FIRST] if run + 1 < count else len(found)):
                cost = doubt + morphology.senses.cost[morphology.stem_sense[found[row, STEM]]]
                prefix = found[row, PREFIX]
                cost += morphology.prefixes.cost[prefix]
                cost += rival * (not is_noun or morphology.prefix_cell[prefix] != _DEFINITE)
                costs[row] = cost + morphology.suffixes.cost[found[row, SUFFIX]]
