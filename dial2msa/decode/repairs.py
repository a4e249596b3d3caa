"""Readings for words that are misspelled, spelled by ear, or run together with the next.

A word is repaired only if it is rare, is no MSA word or known name, and has no good reading.
"""

import re
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.ragged import Ragged, gather, offsets_of, owners_of, row_ranges
from dial2msa.arrays.ranking import group_by, top_in_rows
from dial2msa.arrays.vocabulary import join_letters, to_letters
from dial2msa.decode.vetting import Reader, best_costs, is_msa
from dial2msa.decode.words import IN_DIALECT, IN_MSA, TAGGED, TAGGED_COMMON, Words
from dial2msa.morphology.features import ALL_GROUPS
from dial2msa.morphology.propose import MISSING_SPACE, RESPELLED, Proposals, Readings
from dial2msa.morphology.rows import grammar_rows
from dial2msa.text.sounds import GLOTTAL_STOP, MERGER, sound_changes

_GOOD_COST, _REPAIR_COST = 1.5, 0.5
# By kind of repair: the fewest letters and highest Zipf value of the typed word, then the least
# Zipf value of each word that it may stand for.
_LIMITS = {"sound": (4, 2.8, 2.0), "typo": (7, 1.8, 3.9), "space": (6, 1.8, 4.0)}
_MOST_LETTERS, _LEAST_GAIN, _PARTICLE_ZIPF = 16, 1.2, 5.6
# After these letters (ه stands for ة too), a missing space cannot be seen.
_MISSING_SPACE = "[ادذرزوهء](?<=..)(?<!^ال.)(?<!^ال..)(?=..)()"
_BACKWARDS = "~"


class _Slips(NamedTuple):
    patterns: list[re.Pattern[str]]  # Each reads a word on each line. Any group is what changes.
    offsets: np.ndarray  # (patterns + 1,) what may be meant in place of each
    meant: Ragged


@cache
def _slips(kind: str) -> _Slips:
    slips = [
        (row.text("typed"), row.variants("meant"))
        for row in grammar_rows("slips")
        if row.name("kind", _LIMITS) == kind
    ]
    if kind == "sound":
        slips += [(typed, [msa]) for msa, typed in sound_changes(MERGER, GLOTTAL_STOP)]
    if kind == "space":
        slips.append((_MISSING_SPACE, [""]))
    return _Slips(
        [re.compile(typed, re.MULTILINE) for typed, _ in slips],
        offsets_of([len(meant) for _, meant in slips]),
        to_letters([letters for _, meant in slips for letters in meant]),
    )


def _guesses(kind: str, letters: Ragged) -> tuple[np.ndarray, Ragged]:
    """The word that each guess is for, and its two parts. The second may be empty."""
    (patterns, offsets, meant), text = _slips(kind), join_letters(letters)
    found = [[match.span(x.groups) for match in x.finditer(text)] for x in patterns]
    spans = np.fromiter(chain.from_iterable(chain(*found)), np.int64).reshape(-1, 2)
    choices = row_ranges(offsets, owners_of(offsets_of(list(map(len, found)))))
    spans, new = spans[choices.owners()], choices.values
    rows = np.searchsorted(letters.offsets + np.arange(len(letters.offsets)), spans[:, 0], "right")
    rows -= 1
    starts, stops = spans.T - rows
    pool = np.concatenate([letters.values, letters.values[::-1], meant.values])
    middle = 2 * len(letters.values)
    is_turned = pool.take(middle + meant.offsets[new], mode="clip") == ord(_BACKWARDS)
    is_turned &= meant.lengths()[new] > 0
    firsts = letters.offsets[rows], np.where(is_turned, middle - stops, middle + meant.offsets[new])
    sizes = starts - firsts[0], np.where(is_turned, stops - starts, meant.lengths()[new])
    codes, bounds = gather(
        pool,
        np.column_stack([*firsts, stops]).ravel(),
        np.column_stack([*sizes, letters.offsets[rows + 1] - stops]).ravel(),
    )
    ends = bounds[1:].reshape(-1, 3)[:, [0 if kind == "space" else 2, 2]]
    return rows, Ragged(codes, np.append(0, ends))


def _best_guesses(words: Words, letters: Ragged, zipf: np.ndarray) -> tuple[np.ndarray, Ragged]:
    """The words that have a safe repair, and the two parts of each; the second may be empty."""
    found = []
    for kind, (size, top, least) in _LIMITS.items():
        at = np.flatnonzero((letters.lengths() >= size) & (zipf < top))
        rows, parts = _guesses(kind, letters.take(at))
        found.append((at[rows], np.full(len(rows), least), parts))
    owners, floors = (np.concatenate([each[column] for each in found]) for column in (0, 1))
    parts = Ragged.concatenate(each[2] for each in found)
    ids, sizes = words.ids(parts), parts.lengths()
    is_known = words.flags[ids] & (TAGGED | IN_DIALECT) > 0
    is_whole = np.repeat(sizes[1::2] == 0, 2)
    is_known &= is_whole | (sizes > 3) | (words.zipf[ids] > _PARTICLE_ZIPF)
    rarest = np.where(sizes > 0, words.zipf[ids] * is_known, np.inf).reshape(-1, 2).min(axis=1)
    leads = rarest - np.maximum(floors, zipf[owners] + _LEAST_GAIN)
    safe = np.flatnonzero(leads >= 0)
    order, offsets = group_by(owners[safe], len(zipf))
    best = safe[order[top_in_rows(Ragged(leads[safe[order]], offsets), 1).values]]
    return owners[best], parts.take(np.stack([2 * best, 2 * best + 1], axis=1).ravel())


def _renderings(words: Words, parts: Ragged, proposals: Ragged) -> Ragged:
    """The ids that stand for each part: its own if it is MSA, else those of its best reading."""
    ids = words.ids(parts)
    is_dialect = words.flags[ids] & (IN_DIALECT | IN_MSA | TAGGED_COMMON) == IN_DIALECT
    is_read = is_dialect & (proposals.lengths() > 0)
    own = Ragged.from_lengths(ids[parts.lengths() > 0].astype(np.int32), parts.lengths() > 0)
    rows = np.where(is_read, len(ids) + proposals.offsets[:-1], np.arange(len(ids)))
    return Ragged.concatenate([own, proposals.values.targets]).take(rows)


def with_repairs(words: Words, read: Reader, letters: Ragged) -> Readings:
    """The readings of normalised words. Where a word has a repair, that is its only proposal."""
    (proposals, marks), ids = read(letters), words.ids(letters)
    costs = best_costs(proposals)
    is_odd = (words.flags[ids] == 0) & (words.zipf[ids] < _LIMITS["sound"][1])
    at = np.flatnonzero(is_odd & (costs > _GOOD_COST) & (letters.lengths() <= _MOST_LETTERS))
    at = at[~is_msa(words, letters.take(at))]
    if not len(at):
        return Readings(proposals, marks)
    repaired, parts = _best_guesses(words, letters.take(at), words.zipf[ids[at]])
    if not len(repaired):
        return Readings(proposals, marks)
    at, (of_parts, part_marks) = at[repaired], read(parts)
    targets, is_split = _renderings(words, parts, of_parts), parts.lengths()[1::2] > 0
    rules, none = np.where(is_split, MISSING_SPACE, RESPELLED), np.zeros(len(at), np.int64)
    both = Ragged(targets.values, targets.offsets[::2].copy())
    columns = none + _REPAIR_COST, rules, none, none + 1, none, none + ALL_GROUPS, none, none
    typed = (x.astype(old.dtype) for x, old in zip(columns, proposals.values[1:], strict=True))
    new = Ragged(Proposals(both, *typed), np.arange(len(at) + 1))
    rows = np.arange(len(ids))
    rows[at], marks[at] = len(ids) + np.arange(len(at)), part_marks[::2]
    return Readings(Ragged.concatenate([proposals, new]).take(rows), marks)
