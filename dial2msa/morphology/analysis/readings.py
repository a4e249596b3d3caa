"""Whole readings: a cut together with what a table knows of the word, ranked in context."""

from collections.abc import Iterator, Sequence
from math import exp
from typing import NamedTuple

from dial2msa.core.vocabulary import to_letters
from dial2msa.morphology.analysis.cuts import TAGS, Cut, Segment, boundaries, cut_word, family_of
from dial2msa.morphology.analysis.sources import Details, Source
from dial2msa.text.normalize import normalize, plain

_FITS, _CLASHES = -0.7, 1.0  # What a wish for a neighbour adds to the cost.
_LEAST_SHARE = 1e-4  # Of a reading that the tables allow and the ranker has dropped.
_GUESS_SHARE = 0.2


class Reading(NamedTuple):
    segments: list[Segment]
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


class Entry(NamedTuple):
    cut: Cut
    cost: float
    details: Details


# The entries of a word, by where they cut it and by the family of their tag.
Entries = dict[tuple[int, ...], list[Entry]]


def _outline(cut: Cut, length: int) -> tuple[int, ...]:
    return family_of(cut.tag), *boundaries(cut, length)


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
        for word, row, cost in zip(*(column.tolist() for column in found), strict=True):
            prefix, stem, suffix, start, stop = row[:5]
            if details := source.describe(prefix, stem, suffix, text[start:stop]):
                back = source.endings[source.stem_ending[stem]] + source.backs[suffix]
                cut = Cut(source.fronts[prefix], TAGS[source.stem_tag[stem]], back)
                outline = _outline(cut, len(keys[word]))
                entries[word].setdefault(outline, []).append(Entry(cut, cost, details))
    return entries


def _wish(wanted: int, marks: int) -> float:
    return 0.0 if not wanted else _FITS if wanted & marks else _CLASHES


def _senses(
    entries: Sequence[Entry], before: int, after: int
) -> Iterator[tuple[Cut, Details, float]]:
    """The share of each distinct sense and person, under the MSA wording that suits it best."""
    best: dict[tuple[str, ...], tuple[float, Entry]] = {}
    is_known = any(entry.details.origin != "name" for entry in entries)
    for entry in entries:
        details = entry.details
        cost = entry.cost + _wish(details.wants_before, before) + _wish(details.wants_after, after)
        key = (*details[1:6], details.gloss, *(each.tag for each in entry.cut.front))
        if not (is_known and details.origin == "name") and cost < best.get(key, (99.0,))[0]:
            best[key] = cost, entry
    total = sum(exp(-2 * cost) for cost, _ in best.values())
    return ((entry.cut, entry.details, exp(-2 * cost) / total) for cost, entry in best.values())


def rank_readings(
    word: str, cuts: Sequence[tuple[Cut, float]], entries: Entries, before: int, after: int
) -> list[Reading]:
    """`cuts` are the likeliest, best first. `before` and `after` are the neighbours' marks."""
    length = len(normalize(word))
    outlines: dict[tuple[int, ...], tuple[Cut | None, float]] = {}
    for cut, share in cuts:
        first, total = outlines.get(_outline(cut, length), (cut, 0.0))
        outlines[_outline(cut, length)] = first, total + share
    outlines |= {each: (None, _LEAST_SHARE) for each in entries if each not in outlines}
    readings = []
    for place, (outline, (ranked, share)) in enumerate(outlines.items()):
        senses = list(_senses(entries.get(outline, ()), before, after))
        if ranked and not senses and (place == 0 or share > _GUESS_SHARE):
            senses = [(ranked, Details("pattern"), 1.0)]
        senses.sort(key=lambda sense: -sense[2])
        for own, details, part in senses:
            # The ranker knows best whether a nominal is a noun; the table, what ب is doing.
            cut = ranked if ranked and own.tag != "V" else own
            readings.append(Reading(cut_word(word, cut), cut.tag, share * part, *details[:8]))
    return readings
