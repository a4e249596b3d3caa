"""Whole readings: a cut together with what a table knows of the word, ranked in context."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from math import exp
from operator import itemgetter
from typing import NamedTuple

from dial2msa.morphology.analysis.cuts import Cut, Segment, cut_word, family_of
from dial2msa.morphology.analysis.entries import Entries, Entry, outline_of
from dial2msa.morphology.analysis.sources import Details
from dial2msa.morphology.features import ANY_STEM
from dial2msa.text.normalize import normalize

_FITS, _CLASHES = -0.7, 1.0  # What a wish for a neighbour adds to the cost.
_LEAST_SHARE = 1e-4  # Of a reading that the tables allow and the ranker has dropped.
_GUESS_SHARE = 0.2
_SHARPNESS = 2
REMEMBERED_MENUS = 1 << 16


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


# The position of the best cut of an outline, and whether the outline is likely.
_Best = tuple[int, bool]


@lru_cache(1 << 16)
def _shown(word: str, cut: Cut) -> tuple[list[Segment], str, str]:
    pattern = "+".join(text for text, _ in (*cut.front, (ANY_STEM, ""), *cut.back))
    return cut_word(word, cut), pattern, cut.tag


def _wish(wanted: int, marks: int) -> float:
    return 0.0 if not wanted else _FITS if wanted & marks else _CLASHES


def _filled(text: str, open_stem: str) -> str:
    return text.replace(ANY_STEM, open_stem) if open_stem else text


def _senses(
    entries: Sequence[Entry], ranked: Cut | None, before: int, after: int
) -> list[tuple[float, Entry]]:
    """The share of each distinct sense and person, under the MSA wording that suits it best."""
    if len(entries) < 2:
        return [(1.0, entry) for entry in entries]
    best: dict[tuple[str, ...], tuple[float, Entry]] = {}
    for entry in entries:
        _, cost, details, open_stem = entry
        if details.wants_before or details.wants_after:
            cost += _wish(details.wants_before, before) + _wish(details.wants_after, after)
        if ranked and ranked.tag != entry.cut.tag:
            cost += _CLASHES * (family_of(ranked.tag) != family_of(entry.cut.tag))
        lemma = _filled(details.lemma, open_stem)
        key = (lemma, *details[2:6], details.gloss, *[each.tag for each in entry.cut.front])
        if key not in best or cost < best[key][0]:
            best[key] = cost, entry
    senses = sorted(best.values(), key=itemgetter(0))
    total = sum([exp(-_SHARPNESS * cost) for cost, _ in senses])
    return [(exp(-_SHARPNESS * cost) / total, entry) for cost, entry in senses]


class Word:
    """A word as typed, with its likeliest cuts and its entries."""

    def __init__(self, text: str, cuts: Sequence[Cut], entries: Entries) -> None:
        self.text, self.cuts, length = text, cuts, len(normalize(text))
        self.outlines = [outline_of(cut, length) for cut in cuts]
        # A name is alone in its outline, and is shown only if the ranker has that outline too.
        self.entries = {
            outline: alike
            for outline, alike in entries.items()
            if alike[0].details.origin != "name" or outline in self.outlines
        }
        self.wants_before = self.wants_after = 0
        for _, _, details, _ in chain.from_iterable(self.entries.values()):
            self.wants_before |= details.wants_before
            self.wants_after |= details.wants_after


class Menu:
    """A word's readings, best first. The probability of each is its share of its outline."""

    def __init__(self, word: str) -> None:
        self.word = word
        self.readings: list[Reading] = []
        self.places: list[int] = []  # The rank of each one's outline.


class Ranked(NamedTuple):
    """A word in context. Most contexts differ only in the probabilities, and share a menu."""

    menu: Menu
    probabilities: list[float]

    def readings(self) -> list[Reading]:
        pairs = zip(self.menu.readings, self.probabilities, strict=True)
        return [Reading._make((*each[:3], share, *each[4:])) for each, share in pairs]


@lru_cache(REMEMBERED_MENUS)
def _choose(
    word: Word, ranked: tuple[_Best, ...], likely_cuts: tuple[int, ...], before: int, after: int
) -> Menu:
    outlines: dict[tuple[int, ...], tuple[Cut | None, bool]]
    outlines = {word.outlines[at]: (word.cuts[at], is_likely) for at, is_likely in ranked}
    outlines |= {each: (None, False) for each in word.entries if each not in outlines}
    menu, likely = Menu(word.text), [word.cuts[at] for at in likely_cuts]
    for place, (outline, (best, is_likely)) in enumerate(outlines.items()):
        senses = _senses(word.entries.get(outline, ()), best, before, after)
        if best and not senses and (place == 0 or is_likely):
            senses = [(1.0, Entry(best, 0, Details("pattern")))]
        for part, (own, _, details, open_stem) in senses:
            # The ranker knows best whether a nominal is a noun; the table, what ب does on a verb.
            cut = own if not best or own in likely or own.tag == "V" else best
            lemma, msa = _filled(details.lemma, open_stem), _filled(details.msa, open_stem)
            fields = part, details.origin, lemma, *details[2:6], msa, details.gloss
            menu.readings.append(Reading._make(_shown(word.text, cut) + fields))
            menu.places.append(place)
    return menu


def rank_readings(word: Word, shares: Sequence[float], before: int, after: int) -> Ranked:
    """`shares` are those of the word's cuts. `before` and `after` are the neighbours' marks."""
    order = sorted(range(len(shares)), key=shares.__getitem__, reverse=True)
    outlines: dict[tuple[int, ...], tuple[int, float]] = {}
    for at in order:
        first, total = outlines.get(outline := word.outlines[at], (at, 0.0))
        outlines[outline] = first, total + shares[at]
    ranked = tuple([(at, total > _GUESS_SHARE) for at, total in outlines.values()])
    likely = tuple([at for at, share in enumerate(shares) if share > _GUESS_SHARE])
    menu = _choose(word, ranked, likely, before & word.wants_before, after & word.wants_after)
    totals = [total for _, total in outlines.values()] + [_LEAST_SHARE] * len(word.entries)
    pairs = zip(menu.places, menu.readings, strict=True)
    return Ranked(menu, [totals[place] * each.probability for place, each in pairs])
