"""From a word as it was typed to the form in which a model knows it."""

import unicodedata
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.ragged import Ragged, gather
from dial2msa.arrays.vocabulary import change_each
from dial2msa.decode.words import IN_DIALECT, IN_MSA, TAGGED, Words
from dial2msa.text.letters import LETTERS, SOUND_ALIKES, WAW
from dial2msa.text.normalize import fold, unmarked
from dial2msa.text.stretching import unstretched

_LEAST_UNKNOWN_REST, _LONGEST_SUFFIXES = 4, 4
_GAP = 0.5  # In Zipf points. و precedes no word as often as واحد stands beside أحد.
_SOUNDS = {
    ord(form): sound
    for form in LETTERS
    for sound, regional in SOUND_ALIKES.items()
    if unicodedata.normalize("NFKC", form) in regional
}
_IS_REGIONAL = np.isin(np.arange(1 << 16), list(_SOUNDS))


class Typed(NamedTuple):
    """All but the first leave out a leading conjunction."""

    whole: Ragged
    spelling: Ragged
    normalized: Ragged
    has_conjunction: np.ndarray


def _without_first(letters: Ragged, is_cut: np.ndarray | bool) -> Ragged:
    return gather(letters.values, letters.offsets[:-1] + is_cut, letters.lengths() - is_cut)


def _known_parts(words: Words, wholes: Ragged) -> np.ndarray:
    """The ids of each word with and without its first letter, less the suffixes that hide both."""
    starts, sizes = wholes.offsets[:-1], wholes.lengths()
    ids, at = np.empty((2, len(starts)), np.int64), np.arange(len(starts))
    for cut in range(_LONGEST_SUFFIXES + 1):
        for skip in (0, 1):
            ids[skip, at] = words.ids(
                gather(wholes.values, starts[at] + skip, sizes[at] - skip - cut)
            )
        is_hidden = ~(words.zipf[ids[:, at]] + words.flags[ids[:, at]]).any(axis=0)
        if not len(at := at[is_hidden & (sizes[at] - cut > _LEAST_UNKNOWN_REST - 1)]):
            break
    return ids


def _has_conjunction(words: Words, normalized: Ragged) -> np.ndarray:
    """A leading و is "and" if the rest is the commoner word, or both are unknown."""
    found = np.zeros(normalized.row_count(), bool)
    at = np.flatnonzero(normalized.lengths() > 2)
    at = at[normalized.values[normalized.offsets[at]] == ord(WAW)]
    if not len(at):
        return found
    wholes = normalized.take(at)
    whole, rest = _known_parts(words, wholes)
    is_long = wholes.lengths() > _LEAST_UNKNOWN_REST
    is_word = is_long | (words.zipf[rest] > 0) | (words.flags[rest] > 0)
    is_listed = words.flags[whole] & IN_DIALECT > 0
    is_listed |= (words.flags[whole] & IN_MSA > 0) & (words.zipf[whole] > words.zipf[rest] - _GAP)
    found[at] = is_word & (words.zipf[rest] >= words.zipf[whole]) & ~is_listed
    return found


def _as_sounded(words: Words, letters: Ragged) -> Ragged:
    """Without marks. ڤ, گ and چ are the letters that they look like, or whose sound they write."""
    looks, rows = change_each(unmarked, letters), np.arange(letters.row_count())
    at = np.flatnonzero(np.bincount(letters.owners()[_IS_REGIONAL[letters.values]]))
    if not len(at):
        return looks
    sounds = change_each(lambda text: unmarked(text.translate(_SOUNDS)), letters.take(at))
    old, new = (words.ids(change_each(fold, each)) for each in (looks.take(at), sounds))
    # Few type ڤ where plain ف is meant, so the sound has the benefit of the doubt.
    leads = words.zipf[new] + (words.flags[new] & (IN_DIALECT | TAGGED) > 0) - words.zipf[old]
    is_commoner = leads > (words.flags[old] & IN_DIALECT > 0)
    rows[at[is_commoner]] = len(rows) + np.flatnonzero(is_commoner)
    return Ragged.concatenate([looks, sounds]).take(rows)


def read_typed(words: Words, letters: Ragged) -> Typed:
    spellings = unstretched(_as_sounded(words, letters), lambda keys: words.zipf[words.ids(keys)])
    normalized = change_each(fold, spellings)
    is_split = _has_conjunction(words, normalized)
    return Typed(
        spellings,
        _without_first(spellings, is_split),
        _without_first(normalized, is_split),
        is_split,
    )
