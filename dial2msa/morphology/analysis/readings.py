"""Whole readings: a cut together with what a table knows of the word, ranked in context."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from math import exp
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from dial2msa.core.vocabulary import to_letters
from dial2msa.morphology.analysis.cuts import TAGS, Cut, Segment, boundaries, cut_word, family_of
from dial2msa.morphology.analysis.sources import Details, Source
from dial2msa.morphology.features import ANY_STEM
from dial2msa.morphology.readings import STEM
from dial2msa.text.normalize import normalize, plain

_FITS, _CLASHES = -0.7, 1.0  # What a wish for a neighbour adds to the cost.
_LEAST_SHARE = 1e-4  # Of a reading that the tables allow and the ranker has dropped.
_GUESS_SHARE = 0.2
_SHARPNESS = 2
GUESSES = ("word list", "name", "pattern")


class Reading(NamedTuple):
    segments: list[Segment]
    pattern: str  # The affixes around a *, as in ب+*+وا.
    pos: str
    probability: float
    origin: str
    lemma: str
    form: str
    person: str
    gender: str
    number: str
    msa: str
    gloss: str

    @property
    def segmentation(self) -> str:
        return "+".join([segment.text for segment in self.segments])

    @property
    def tags(self) -> str:
        return "+".join([segment.tag for segment in self.segments])


class Entry(NamedTuple):
    cut: Cut
    cost: float
    details: Details


# The entries of a word, by where they cut it and by whether they are verbs.
Entries = dict[tuple[int, ...], list[Entry]]
# The best cut of an outline, and whether the outline is likely.
_Ranked = tuple[Cut, bool]


@lru_cache(1 << 16)
def _outline(cut: Cut, length: int) -> tuple[int, ...]:
    return cut.tag == "V", *boundaries(cut, length)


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
        stems = found.rows[:, STEM]
        columns = *found, source.stem_ending[stems], source.stem_tag[stems]
        for word, row, cost, ending, tag in zip(*map(np.ndarray.tolist, columns), strict=True):
            prefix, stem, suffix, start, stop = row[:5]
            if details := source.describe(prefix, stem, suffix, text[start:stop]):
                back = source.endings[ending] + source.backs[suffix]
                cut = Cut(source.fronts[prefix], TAGS[tag], back)
                outline = _outline(cut, len(keys[word]))
                entries[word].setdefault(outline, []).append(Entry(cut, cost, details))
    for outlines in entries:
        for alike in outlines.values():
            if len(alike) > 1:
                alike[:] = _unsuperseded(alike)
    return entries


@lru_cache(1 << 16)
def _shown(word: str, cut: Cut) -> tuple[list[Segment], str, str]:
    pattern = "+".join(text for text, _ in (*cut.front, (ANY_STEM, ""), *cut.back))
    return cut_word(word, cut), pattern, cut.tag


def _wish(wanted: int, marks: int) -> float:
    return 0.0 if not wanted else _FITS if wanted & marks else _CLASHES


def _unsuperseded(entries: list[Entry]) -> list[Entry]:
    """Without the guesses of which a better source says all."""
    known = {
        (other.form, other.person, number)
        for _, _, other in entries
        if other.origin not in GUESSES
        for number in ("", other.number)
    }
    return [
        entry
        for entry in entries
        if (own := entry.details).origin != "name"
        and (own.origin != "word list" or (own.form, own.person, own.number) not in known)
    ] or entries


def _senses(
    entries: Sequence[Entry], ranked: Cut | None, before: int, after: int
) -> list[tuple[float, Entry]]:
    """The share of each distinct sense and person, under the MSA wording that suits it best."""
    best: dict[tuple[str, ...], tuple[float, Entry]] = {}
    for entry in entries:
        _, cost, details = entry
        if details.wants_before or details.wants_after:
            cost += _wish(details.wants_before, before) + _wish(details.wants_after, after)
        if ranked and ranked.tag != entry.cut.tag:
            cost += _CLASHES * (family_of(ranked.tag) != family_of(entry.cut.tag))
        key = (*details[1:6], details.gloss, *[each.tag for each in entry.cut.front])
        if key not in best or cost < best[key][0]:
            best[key] = cost, entry
    senses = sorted(best.values(), key=itemgetter(0))
    total = sum([exp(-_SHARPNESS * cost) for cost, _ in senses])
    return [(exp(-_SHARPNESS * cost) / total, entry) for cost, entry in senses]


class Word:
    """A word as typed, with its entries."""

    def __init__(self, text: str, entries: Entries) -> None:
        self.text, self.entries, self.length = text, entries, len(normalize(text))
        self.wants_before = self.wants_after = 0
        for _, _, details in chain.from_iterable(entries.values()):
            self.wants_before |= details.wants_before
            self.wants_after |= details.wants_after


@lru_cache(1 << 16)
def _choose(
    word: Word, ranked: tuple[_Ranked, ...], likely: frozenset[Cut], before: int, after: int
) -> list[tuple[int, float, tuple[Any, ...], tuple[Any, ...]]]:
    """Each reading's outline, its share of that, and its fields before and after `probability`."""
    outlines: dict[tuple[int, ...], tuple[Cut | None, bool]]
    outlines = {_outline(cut, word.length): (cut, is_likely) for cut, is_likely in ranked}
    outlines |= {each: (None, False) for each in word.entries if each not in outlines}
    chosen = []
    for place, (outline, (best, is_likely)) in enumerate(outlines.items()):
        senses = _senses(word.entries.get(outline, ()), best, before, after)
        if best and not senses and (place == 0 or is_likely):
            senses = [(1.0, Entry(best, 0, Details("pattern")))]
        for part, (own, _, details) in senses:
            # The ranker knows best whether a nominal is a noun; the table, what ب does on a verb.
            cut = own if not best or own in likely or own.tag == "V" else best
            if best or details.origin != "name":
                chosen.append((place, part, _shown(word.text, cut), details[:8]))
    return chosen


def rank_readings(
    word: Word, cuts: Sequence[tuple[Cut, float]], before: int, after: int
) -> list[Reading]:
    """`cuts` are the likeliest, best first. `before` and `after` are the neighbours' marks."""
    outlines: dict[tuple[int, ...], tuple[Cut, float]] = {}
    for cut, share in cuts:
        first, total = outlines.get(outline := _outline(cut, word.length), (cut, 0.0))
        outlines[outline] = first, total + share
    # Most contexts differ only in the shares, so the choice of readings is remembered.
    ranked = tuple([(cut, share > _GUESS_SHARE) for cut, share in outlines.values()])
    likely = frozenset([cut for cut, share in cuts if share > _GUESS_SHARE])
    chosen = _choose(word, ranked, likely, before & word.wants_before, after & word.wants_after)
    shares = [share for _, share in outlines.values()] + [_LEAST_SHARE] * len(word.entries)
    return [
        Reading._make((*shown, shares[place] * part, *details))
        for place, part, shown, details in chosen
    ]
