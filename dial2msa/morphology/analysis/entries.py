"""What the ranker and the tables say of words, whatever their context.

The cuts of a word that meet at the same places, and are all verbs or all not, share an outline.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, build_index, combine, find_all, number_keys
from dial2msa.arrays.ragged import Ragged, offsets_of, take
from dial2msa.arrays.ranking import top_in_rows
from dial2msa.morphology.analysis.candidates import Candidates, cheapest
from dial2msa.morphology.analysis.cuts import Cut, boundaries
from dial2msa.morphology.analysis.sources import (
    ORIGINS,
    UNEXPLAINED,
    Details,
    Source,
    plain_details,
)
from dial2msa.morphology.readings import START, STOP
from dial2msa.morphology.tables import number

_MAX_CUTS, _LEAST_SHARE = 6, 0.002
_GUESS, _NAME = ORIGINS.index("word list"), ORIGINS.index("name")
UNCUT = Cut((), "NOUN", ())


class Cuts(NamedTuple):
    """The likeliest cuts of each word, in the order of the words."""

    word: np.ndarray
    cut: np.ndarray
    share: np.ndarray


class Entries(NamedTuple):
    word: np.ndarray
    cut: np.ndarray
    cost: np.ndarray
    details: np.ndarray
    start: np.ndarray  # Within the word, of the letters that a * in the details stands for.
    stop: np.ndarray
    choice: np.ndarray  # (entries, 4): the source, and its prefix, stem and suffix


def stacked(parts: Sequence[tuple[np.ndarray, ...]]) -> list[np.ndarray]:
    return [np.concatenate(column) for column in zip(*parts, strict=True)]


def _hashes(*texts: np.ndarray) -> np.ndarray:
    return combine(*(np.fromiter(map(hash, each), np.int64, len(each)) for each in texts))


def outlines_of(cuts: Sequence[Cut], numbers: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """A hash for each numbered cut of a word of that length."""
    distinct, firsts = number_keys(combine(numbers, lengths))
    pairs = zip(numbers[firsts].tolist(), lengths[firsts].tolist(), strict=True)
    keys = [hash((cuts[at].tag == "V", *boundaries(cuts[at], size))) for at, size in pairs]
    return np.array(keys, np.int64)[distinct]


class Catalogue:
    """The cuts and details of one text, each under a number."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = sources
        self.cuts: dict[Cut, int] = {UNCUT: 0}
        self.details = plain_details([UNEXPLAINED])

    def likeliest(self, found: Candidates, shares: np.ndarray) -> Cuts:
        """A word that has no cut is a noun."""
        rows = top_in_rows(Ragged(shares, found.offsets()), _MAX_CUTS).values
        rows = rows[shares[rows] >= _LEAST_SHARE]
        cuts = found.numbered_cuts(
            [x[rows] for x in (found.front, found.tag, found.back)], self.cuts
        )
        bare = np.flatnonzero(np.bincount(found.word[rows], minlength=len(found.typed)) == 0)
        every = stacked([(found.word[rows], cuts, shares[rows]), (bare, bare * 0, bare * 0 + 1.0)])
        return take(Cuts(*every), np.argsort(every[0], kind="stable"))

    def readings(self, found: Candidates) -> list[np.ndarray]:
        """Of the tables: each one's word, cut, cost, span, and row of source and three entries."""
        parts = []
        for at, (source, listed) in enumerate(zip(self.sources, found.listed, strict=False)):
            word, rows, cost = listed.found
            spans = (
                rows[:, START : STOP + 1].T - found.letters.offsets[word]
            ) * source.has_open_stems
            origin = source.stem_origin[rows[:, 1]]
            choices = np.column_stack([np.full(len(rows), at), rows[:, :3]]).astype(np.int32)
            cuts = found.numbered_cuts(listed[1:], self.cuts)
            keys = combine(at, source.detail_keys(rows))
            parts.append((word, cuts, cost, *spans, origin, keys, choices))
        return stacked(parts)

    def entries(
        self, readings: Sequence[np.ndarray], places: np.ndarray, ranked: np.ndarray
    ) -> tuple[Entries, np.ndarray]:
        """The readings worth showing, and their `places`: the hashes of word and outline.

        A guess needs an outline that the ranker has, among `ranked`, and yields to a listed stem.
        """
        word, cut, cost, start, stop, origin, keys, choices = readings
        is_guess = (origin == _GUESS) | (origin == _NAME)
        at = np.flatnonzero(~is_guess | _is_in(places, ranked))
        numbers, firsts = number_keys(keys[at])
        chosen = choices[at[firsts]]
        own = [chosen[chosen[:, 0] == row, 1:] for row in range(len(self.sources))]
        parts = [each.describe(rows) for each, rows in zip(self.sources, own, strict=True)]
        self.details = found = Details(*stacked([self.details, *parts]))
        numbers = 1 + np.argsort(np.argsort(chosen[:, 0], kind="stable"))[numbers]
        forms, counts = _hashes(found.form, found.person)[numbers], _hashes(found.number)[numbers]
        keys, is_listed = combine(places[at], forms), ~is_guess[at]
        blank = combine(keys[is_listed], combine(hash("")))
        known = np.append(combine(keys, counts)[is_listed], blank)
        is_name = origin[at] == _NAME
        is_kept = is_listed | ~_is_in(combine(keys, counts), known)
        is_kept &= ~is_name | ~_is_in(places[at], places[at][~is_name])
        at, details = at[is_kept], numbers[is_kept]
        columns = word[at], cut[at], cost[at], details, start[at], stop[at], choices[at]
        return Entries(*columns), places[at]


def _is_in(keys: np.ndarray, others: np.ndarray) -> np.ndarray:
    return find_all(build_index(others), keys) != MISSING


class Senses(NamedTuple):
    """The entries of each word side by side, those of an outline together, and of a sense."""

    entries: Entries
    offsets: np.ndarray  # (words + 1,)
    outline: np.ndarray  # Of each entry, counted from the first of its word,
    cut_outline: np.ndarray  # and of each of the ranker's cuts.
    outline_counts: np.ndarray  # (words,)
    sense: np.ndarray  # The same for the MSA wordings of one sense and person.
    wants: np.ndarray  # (entries, 2) marks


def find_senses(
    catalogue: Catalogue, ranked: Cuts, readings: Sequence[np.ndarray], lengths: np.ndarray
) -> Senses:
    """Each outline of the ranker's that no table explains gets an entry that says so."""
    cuts = list(catalogue.cuts)
    own, places = (
        combine(word, outlines_of(cuts, cut, lengths[word])) for word, cut, *_ in (ranked, readings)
    )
    entries, places = catalogue.entries(readings, places, own)
    bare = np.flatnonzero(~_is_in(own, places))
    bare = bare[number_keys(own[bare])[1]]
    blank = (
        ranked.word[bare],
        ranked.cut[bare],
        bare * 0.0,
        *[bare * 0] * 3,
        np.zeros((len(bare), 4), np.int32),
    )
    entries, places = Entries(*stacked([entries, blank])), np.append(places, own[bare])

    meanings = _hashes(*catalogue.details[1:-1])[entries.details]
    fronts = number(tuple(tag for _, tag in cut.front) for cut in cuts)[0][entries.cut]
    senses = combine(places, meanings, fronts, entries.start, entries.stop)
    wants = catalogue.details.wants[entries.details]
    rows = cheapest(combine(senses, *wants.T), entries.cost)
    senses = number_keys(senses[rows])[0]
    order = np.lexsort((senses, number_keys(places[rows])[0], entries.word[rows]))
    rows, senses = rows[order], senses[order]
    entries = take(entries, rows)
    outlines, firsts = number_keys(np.append(places[rows], own))
    counts = np.bincount(entries.word[firsts], minlength=len(lengths))
    outlines = outlines - offsets_of(counts)[np.append(entries.word, ranked.word)]
    offsets = np.searchsorted(entries.word, np.arange(len(lengths) + 1))
    return Senses(entries, offsets, *np.split(outlines, [len(rows)]), counts, senses, wants[rows])  # type: ignore[call-arg]
