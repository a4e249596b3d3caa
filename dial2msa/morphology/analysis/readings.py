"""Whole readings: a cut together with what a table knows of the word, ranked in context."""

from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, combine, number_keys
from dial2msa.arrays.parallel import map_in_order, spans
from dial2msa.arrays.ragged import Ragged, offsets_of, row_ranges, take
from dial2msa.arrays.ranking import top_in_rows
from dial2msa.morphology.analysis.candidates import cheapest
from dial2msa.morphology.analysis.cuts import Cut, Segment, cut_word, family_of, pattern_of
from dial2msa.morphology.analysis.entries import Catalogue, Cuts, Senses, stacked
from dial2msa.morphology.features import ANY_STEM
from dial2msa.text.normalize import normalize, plain

_FITS, _CLASHES = -0.7, 1.0  # What a wish for a neighbour adds to the cost.
_LEAST_SHARE = 1e-4  # Of a reading that the tables allow and the ranker has dropped.
_GUESS_SHARE = 0.2
_SHARPNESS = 2
_TOKENS_AT_ONCE = 8192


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


class Shown(NamedTuple):
    """Readings apart from their context. Those that cut a word alike share a row of `cut_words`."""

    words: list[str]
    cuts: list[Cut]
    cut_words: np.ndarray  # (rows, 3): a word, its length when normalised, and a cut
    cut_rows: np.ndarray  # The row of each reading.
    fields: list[list[str]]  # A column for each field of `Reading`, from the origin on.

    def readings(self, rows: np.ndarray, probabilities: np.ndarray) -> list[Reading]:
        pairs = ((self.words[word], self.cuts[cut]) for word, _, cut in self.cut_words.tolist())
        heads = [(cut_word(word, cut), pattern_of(cut), cut.tag) for word, cut in pairs]
        tails = list(zip(*self.fields, strict=True))
        columns = self.cut_rows[rows].tolist(), probabilities.tolist(), rows.tolist()
        every = zip(*columns, strict=True)
        return [Reading._make((*heads[cut], share, *tails[row])) for cut, share, row in every]


class Ranked(NamedTuple):
    """The readings of a run of tokens, each token's best first."""

    offsets: np.ndarray  # (tokens + 1,)
    rows: np.ndarray  # in `shown`
    probabilities: np.ndarray
    shown: Shown


class Weighed(NamedTuple):
    """Tokens, with the probabilities of their cuts in context."""

    words: list[str]  # The distinct ones, as typed.
    tokens: np.ndarray  # The word of each; MISSING for one that is not Arabic.
    cuts: Cuts
    rows: Ragged  # Each token's rows of `cuts`,
    shares: np.ndarray  # and the share of each.

    def part(self, start: int, stop: int) -> "Weighed":
        offsets = self.rows.offsets[start : stop + 1]
        own = slice(offsets[0], offsets[-1])
        rows = Ragged(self.rows.values[own], offsets - offsets[0])
        return self._replace(tokens=self.tokens[start:stop], rows=rows, shares=self.shares[own])


class _Chosen(NamedTuple):
    entry: np.ndarray
    cut: np.ndarray
    probability: np.ndarray


def _spelled(words: Sequence[str]) -> list[str]:
    """With hamza, ة and ى as typed, if that has as many letters as the normalised word."""
    both = (change("\n".join(words)).split("\n") for change in (plain, normalize))
    return [word if len(word) == len(key) else key for word, key in zip(*both, strict=True)]


def _shown(
    catalogue: Catalogue, words: list[str], senses: Senses, rows: np.ndarray, cuts: np.ndarray
) -> Shown:
    entries, spelled = take(senses.entries, rows), _spelled(words)
    *texts, gloss, _ = take(catalogue.details, entries.details)
    lemma, msa = texts[1], np.full(len(rows), "", object)
    for row, source in enumerate(catalogue.sources):
        at = np.flatnonzero((entries.choice[:, 0] == row) & (entries.details > 0))
        msa[at] = source.translate(entries.choice[at, 1:])
    at = np.flatnonzero(entries.start < entries.stop)
    spans = (column[at].tolist() for column in (entries.word, entries.start, entries.stop))
    stems = [spelled[word][left:right] for word, left, right in zip(*spans, strict=True)]
    for column in (lemma, msa):
        column[at] = list(map(str.replace, column[at], repeat(ANY_STEM), stems))
    numbers, at = number_keys(combine(entries.word, cuts))
    lengths = np.fromiter(map(len, spelled), np.int64)[entries.word[at]]
    cut_words = np.column_stack([entries.word[at], lengths, cuts[at]])
    fields = [column.tolist() for column in (*texts, msa, gloss)]
    return Shown(words, list(catalogue.cuts), cut_words, numbers, fields)


def _rank_tokens(
    text: Weighed, senses: Senses, families: np.ndarray, marks: np.ndarray, top: int | None
) -> Ragged:
    """The `_Chosen` of each token. `marks` has a further token at each end."""
    entries, owners, own_rows = senses.entries, text.rows.owners(), text.rows.values
    starts = offsets_of(np.where(text.tokens == MISSING, 0, senses.outline_counts[text.tokens]))
    # A slot is an outline of a token. Its probability is that of its cuts.
    slots = starts[owners] + senses.cut_outline[own_rows]
    totals = np.bincount(slots, text.shares, starts[-1])
    best, firsts = np.full(len(totals), MISSING), cheapest(slots, -text.shares)
    best[slots[firsts]] = text.cuts.cut[own_rows[firsts]]
    is_likely = totals > _GUESS_SHARE
    is_likely[top_in_rows(Ragged(totals, starts), 1).values] = True
    totals[best == MISSING] = _LEAST_SHARE

    listed = row_ranges(senses.offsets, text.tokens)
    rows, tokens = listed.values, listed.owners()
    slots, costs = starts[tokens] + senses.outline[rows], entries.cost[rows]
    for wanted, step in zip(senses.wants.take(rows, axis=0).T, (0, 2), strict=True):
        at = np.flatnonzero(wanted)
        costs[at] += np.where(wanted[at] & marks[tokens[at] + step], _FITS, _CLASHES)
    own, ranked = entries.cut[rows], best[slots]
    ranked = np.where(ranked == MISSING, own, ranked)
    costs += _CLASHES * (families[ranked] != families[own])
    is_explained = entries.details[rows] > 0
    kept = cheapest(combine(tokens, senses.sense[rows]), costs)
    kept = kept[is_explained[kept] | is_likely[slots[kept]]]
    slots, weights = slots[kept], np.exp(-_SHARPNESS * costs[kept])
    parts = weights / np.bincount(slots, weights)[slots]
    bounds = offsets_of(np.bincount(tokens[kept], minlength=len(text.tokens)))
    most = int(np.diff(bounds).max(initial=1))
    order, offsets = top_in_rows(
        Ragged(totals[slots] + 1e-9 * parts, bounds), min(top or most, most)
    )

    # The ranker knows best whether a nominal is a noun; the table, what ب does on a verb.
    cuts, at = np.where((families[own] == family_of("V")) & is_explained, own, ranked), kept[order]
    return Ragged(_Chosen(rows[at], cuts[at], (totals[slots] * parts)[order]), offsets)


def rank_readings(
    catalogue: Catalogue,
    text: Weighed,
    senses: Senses,
    marks: np.ndarray,
    top: int | None,
    jobs: int | None,
) -> Ranked:
    """`marks` are those of each token."""
    families, marks = np.array([family_of(cut.tag) for cut in catalogue.cuts]), np.pad(marks, 1)

    def rank(span: tuple[int, int]) -> Ragged:
        return _rank_tokens(text.part(*span), senses, families, marks[span[0] :], top)

    parts = list(map_in_order(rank, spans(len(text.tokens), _TOKENS_AT_ONCE), jobs))
    rows, cuts, probabilities = stacked([part.values for part in parts])
    offsets = offsets_of(np.concatenate([part.lengths() for part in parts]))
    numbers, firsts = number_keys(combine(rows, cuts))
    shown = _shown(catalogue, text.words, senses, rows[firsts], cuts[firsts])
    return Ranked(offsets, numbers, probabilities, shown)
