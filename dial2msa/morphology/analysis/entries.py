"""What the tables say of a word, whatever its context."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.vocabulary import to_letters
from dial2msa.morphology.analysis.cuts import TAGS, Cut, boundaries
from dial2msa.morphology.analysis.sources import Details, Source
from dial2msa.text.normalize import normalize, plain

GUESSES = ("word list", "name", "pattern")


class Entry(NamedTuple):
    cut: Cut
    cost: float
    details: Details
    open_stem: str = ""  # What * stands for. Few entries are shown, so it is filled in late.


# The entries of a word, by where they cut it and by whether they are verbs.
Entries = dict[tuple[int, ...], list[Entry]]


@lru_cache(1 << 16)
def outline_of(cut: Cut, length: int) -> tuple[int, ...]:
    return cut.tag == "V", *boundaries(cut, length)


@lru_cache(1 << 17)
def _describe(source: Source, prefix: int, stem: int, suffix: int) -> tuple[Cut, Details] | None:
    if not (details := source.describe(prefix, stem, suffix)):
        return None
    back = source.endings[source.stem_ending.item(stem)] + source.backs[suffix]
    return Cut(source.fronts[prefix], TAGS[source.stem_tag.item(stem)], back), details


@lru_cache(1 << 18)
def _explain(
    source: Source, prefix: int, stem: int, suffix: int, length: int
) -> tuple[tuple[int, ...], Cut, Details] | None:
    """What the words of one length that are read alike have in common."""
    described = _describe(source, prefix, stem, suffix)
    return (outline_of(described[0], length), *described) if described else None


def find_entries(sources: Sequence[Source], typed: Sequence[str]) -> list[Entries]:
    keys = [normalize(word) for word in typed]
    spelled = [
        each if len(each) == len(key) else key
        for each, key in zip(map(plain, typed), keys, strict=True)
    ]
    letters, text = to_letters(keys), "".join(spelled)
    entries: list[Entries] = [{} for _ in typed]
    for source in sources:
        found = source.find(letters)
        columns = found.word, found.cost, letters.lengths()[found.word], *found.rows.T[:5]
        rows = zip(*map(np.ndarray.tolist, columns), strict=True)
        for word, cost, length, prefix, stem, suffix, start, stop in rows:
            if explained := _explain(source, prefix, stem, suffix, length):
                outline, cut, details = explained
                open_stem = text[start:stop] if source.has_open_stems else ""
                entry = tuple.__new__(Entry, (cut, cost, details, open_stem))  # It is faster.
                entries[word].setdefault(outline, []).append(entry)
    for outlines in entries:
        for alike in outlines.values():
            if len(alike) > 1:
                alike[:] = _unsuperseded(alike)
    return entries


def _unsuperseded(entries: list[Entry]) -> list[Entry]:
    """Without the guesses of which a better source says all."""
    known = {
        (other.form, other.person, number)
        for _, _, other, _ in entries
        if other.origin not in GUESSES
        for number in ("", other.number)
    }
    return [
        entry
        for entry in entries
        if (own := entry.details).origin != "name"
        and (own.origin != "word list" or (own.form, own.person, own.number) not in known)
    ] or entries
