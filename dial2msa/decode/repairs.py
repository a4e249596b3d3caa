"""Readings for words that are misspelled, spelled by ear, or run together with the next.

A word is repaired only if it is rare, is no MSA word or known name, and has no good reading.
"""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import reduce_rows, top_in_rows
from dial2msa.arrays.vocabulary import from_letters, to_letters
from dial2msa.decode.vetting import Reader, is_msa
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
_UNJOINED = "ادذرزوه"  # After these (ه stands for ة too), a missing space cannot be seen.


@cache
def _slips() -> list[tuple[re.Pattern[str], list[str], str]]:
    """The pattern finds every place where it fits. ~ is what it finds, backwards."""
    slips = [
        (row.text("typed"), row.variants("meant"), row.name("kind", _LIMITS))
        for row in grammar_rows("slips")
    ]
    slips += [(typed, [msa], "sound") for msa, typed in sound_changes(MERGER, GLOTTAL_STOP)]
    return [(re.compile(f"(?=({typed}))"), meant, kind) for typed, meant, kind in slips]


def _guesses(word: str, zipf: float) -> Iterator[tuple[str, str, str]]:
    """Each one's kind, and the word or the two words that may have been meant."""
    kinds = [kind for kind, (size, top, _) in _LIMITS.items() if len(word) >= size and zipf < top]
    for typed, meant, kind in _slips():
        for found in typed.finditer(word) if kind in kinds else ():
            before, after = word[: found.start()], word[found.end(1) :]
            for letters in meant:
                yield kind, before + (found[1][::-1] if letters == "~" else letters) + after, ""
    for at in range(2, len(word) - 1) if "space" in kinds else ():
        if word[at - 1] in _UNJOINED and not (word.startswith("ال") and at < 5):
            yield "space", word[:at], word[at:]


def _best_guesses(words: Words, letters: Ragged, zipf: np.ndarray) -> tuple[np.ndarray, Ragged]:
    """The words that have a safe repair, and the two parts of each; the second may be empty."""
    found = [list(_guesses(*each)) for each in zip(from_letters(letters), zipf, strict=True)]
    guesses = Ragged.from_lengths(None, list(map(len, found)))
    parts = to_letters([part for each in found for _, *both in each for part in both])
    least = np.array([_LIMITS[kind][2] for each in found for kind, _, _ in each])
    ids, sizes = words.ids(parts), parts.lengths()
    is_known = words.flags[ids] & (TAGGED | IN_DIALECT) > 0
    is_whole = np.repeat(sizes[1::2] == 0, 2)
    is_known &= is_whole | (sizes > 3) | (words.zipf[ids] > _PARTICLE_ZIPF)
    rarest = np.where(sizes > 0, words.zipf[ids] * is_known, np.inf).reshape(-1, 2).min(axis=1)
    leads = rarest - np.maximum(least, zipf[guesses.owners()] + _LEAST_GAIN)
    best = top_in_rows(guesses._replace(values=leads), 1).values
    best = best[leads[best] >= 0]
    return guesses.owners()[best], parts.take(np.stack([2 * best, 2 * best + 1], axis=1).ravel())


def _renderings(words: Words, parts: Ragged, proposals: Ragged) -> Ragged:
    """The ids that stand for each part: its own if it is MSA, else those of its best reading."""
    ids = words.ids(parts)
    is_dialect = words.flags[ids] & (IN_DIALECT | IN_MSA | TAGGED_COMMON) == IN_DIALECT
    is_read = is_dialect & (proposals.lengths() > 0)
    own = Ragged.from_lengths(ids[parts.lengths() > 0].astype(np.int32), parts.lengths() > 0)
    rows = np.where(is_read, len(ids) + proposals.offsets[:-1], np.arange(len(ids)))
    return Ragged.concatenate([own, proposals.values.targets]).take(rows)


def _stacked(first: Proposals, second: Proposals) -> Proposals:
    columns = (np.append(a, b.astype(a.dtype)) for a, b in zip(first[1:], second[1:], strict=True))
    return Proposals(Ragged.concatenate([first.targets, second.targets]), *columns)


def with_repairs(words: Words, read: Reader, letters: Ragged) -> Readings:
    """The readings of normalised words. Where a word has a repair, that is its only proposal."""
    (proposals, marks), ids = read(letters), words.ids(letters)
    costs = reduce_rows(np.minimum, proposals._replace(values=proposals.values.cost), np.inf)
    is_odd = (words.flags[ids] == 0) & (words.zipf[ids] < _LIMITS["sound"][1])
    at = np.flatnonzero(is_odd & (costs > _GOOD_COST) & (letters.lengths() <= _MOST_LETTERS))
    at = at[~is_msa(words, letters.take(at))]
    if not len(at):
        return Readings(proposals, marks)
    repaired, parts = _best_guesses(words, letters.take(at), words.zipf[ids[at]])
    at, (of_parts, part_marks) = at[repaired], read(parts)
    targets, is_split = _renderings(words, parts, of_parts), parts.lengths()[1::2] > 0
    rules, none = np.where(is_split, MISSING_SPACE, RESPELLED), np.zeros(len(at), np.int64)
    both = Ragged(targets.values, targets.offsets[::2].copy())
    new = Proposals(
        both, none + _REPAIR_COST, rules, none, none + 1, none, none + ALL_GROUPS, none, none
    )
    offsets = np.append(proposals.offsets, proposals.offsets[-1] + 1 + np.arange(len(at)))
    rows = np.arange(len(ids))
    rows[at], marks[at] = len(ids) + np.arange(len(at)), part_marks[::2]
    return Readings(Ragged(_stacked(proposals.values, new), offsets).take(rows), marks)
