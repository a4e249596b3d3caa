"""Every inflected form of a lexicon's entries, and the ways to read a word as one with clitics.

This is the analyser of `morphology` without its guessed stems, in plain Python: a lookup must
name the entry that it found, write standard spelling, and start with nothing to compile.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from math import inf
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from dial2msa.io.cache import cached_arrays
from dial2msa.lexicon.entries import Entry
from dial2msa.lexicon.form_index import FormIndex, StoredForms, store_forms
from dial2msa.lexicon.sources import is_shipped
from dial2msa.morphology import clitics
from dial2msa.morphology.clitics import Prefix, Suffix
from dial2msa.morphology.features import ALL_GROUPS, GROUP_BITS, MARKS, SENSE_COST
from dial2msa.morphology.inflect import Form
from dial2msa.morphology.lemmas import PARTS_OF_SPEECH, VERBAL_POS, Lemma
from dial2msa.morphology.written import write_msa
from dial2msa.text.letters import STANDARD_LETTERS
from dial2msa.text.normalize import fold, plain
from dial2msa.text.varieties import group_of

Front = TypeVar("Front")
Back = TypeVar("Back")

_WORDS = f"[{STANDARD_LETTERS}]+(?: [{STANDARD_LETTERS}]+){{0,4}}"
_CITATION = re.compile(f"{_WORDS}(?:/{_WORDS})?")
_LONGEST_AFFIX = 9
_SHORTEST_STEM = 2
# Out of context, يريد comes before أريد, and both before يريد أن.
_PERSON_COST, _NEEDS_VERB_COST = 0.01, 0.1


def _form_cost(form: Form) -> float:
    own = form.slot.cost + form.usage.cost + SENSE_COST * form.rank
    own += _NEEDS_VERB_COST * (form.usage.wants_after == MARKS["imperfect"])
    return own + _PERSON_COST * (form.slot.person[:1] in ("1", "2"))


class Reading(NamedTuple):
    prefix: Prefix
    form: Form
    suffix: Suffix

    def cost(self) -> float:
        return self.prefix.cost + _form_cost(self.form) + self.suffix.cost

    def segments(self) -> str:
        parts = self.prefix.segments, self.form.dialect, self.suffix.segments
        return "+".join(filter(None, parts))

    def msa(self) -> str:
        """In standard spelling; empty if the MSA word has no such form."""
        return write_msa(self.prefix, self.form.paradigm, self.suffix)


def group_bits(variety: str | None) -> int:
    return GROUP_BITS[group_of(variety)] if variety else ALL_GROUPS


def entry_lemma(entry: Entry, rank: int) -> Lemma | None:
    dialect, msa, pos = plain(entry.dialect), plain(entry.msa), entry.cited_pos()
    if not (_CITATION.fullmatch(dialect) and _CITATION.fullmatch(msa)):
        return None
    if pos in VERBAL_POS and "/" not in msa:  # Cited in one tense, so it cannot be conjugated.
        dialect, pos = dialect.split("/")[-msa.startswith("ي")], ""
    pos = pos if pos in PARTS_OF_SPEECH else "phrase"
    return Lemma(dialect, msa, pos, "", group_bits(entry.variety), rank)


def cuts(
    key: str, prefixes: Mapping[str, Front], suffixes: Mapping[str, Back]
) -> Iterator[tuple[Front, str, Back]]:
    """Each way to cut a known prefix and a known suffix from a word. Both may be empty."""
    length = len(key)
    least = min(_SHORTEST_STEM, length)
    room = min(length - least, _LONGEST_AFFIX)
    stops = [at for at in range(length, length - room - 1, -1) if key[at:] in suffixes]
    for start in range(room + 1):
        if (front := key[:start]) in prefixes:
            for stop in stops:
                if stop - start >= least:
                    yield prefixes[front], key[start:stop], suffixes[key[stop:]]


def spelling_of(affix: Prefix | Suffix) -> str:
    return fold(affix.segments.replace("+", ""))


@cache
def dialect_affixes() -> tuple[dict[str, list[Prefix]], dict[str, list[Suffix]]]:
    prefixes: dict[str, list[Prefix]] = {}
    suffixes: dict[str, list[Suffix]] = {}
    for prefix in clitics.prefixes():
        if not prefix.wants_before:  # A word is read alone.
            prefixes.setdefault(spelling_of(prefix), []).append(prefix)
    for suffix in clitics.suffixes():
        suffixes.setdefault(spelling_of(suffix), []).append(suffix)
    return prefixes, suffixes


class Joiner:
    """Joins affixes to forms. Many forms share a slot, so the affixes that fit one are kept."""

    def __init__(
        self, prefixes: Mapping[str, list[Prefix]], suffixes: Mapping[str, list[Suffix]]
    ) -> None:
        self._prefixes, self._suffixes = prefixes, suffixes
        self._spellings = {key: key for key in prefixes}, {key: key for key in suffixes}
        self._fronts, self._backs = cache(self._fitting_prefixes), cache(self._fitting_suffixes)

    def _fitting_prefixes(self, front: str, kind: str, person: str) -> list[Prefix]:
        return [x for x in self._prefixes[front] if clitics.prefix_fits_stem(x, kind, person)]

    def _fitting_suffixes(self, back: str, kind: str, takes: str, person: str) -> list[Suffix]:
        return [x for x in self._suffixes[back] if clitics.suffix_fits_stem(x, kind, takes, person)]

    def readings(
        self, key: str, forms_of: Callable[[str], Sequence[Form]], groups: int
    ) -> Iterator[Reading]:
        """The choices of one prefix, form and suffix that make the word in one of these groups."""
        for front, stem, back in cuts(key, *self._spellings):
            for form in forms_of(stem):
                slot = form.slot
                if not (prefixes := self._fronts(front, slot.kind, slot.person)):
                    continue
                for suffix in self._backs(back, slot.kind, slot.suffix, slot.person):
                    usual, after = form.groups & suffix.groups & groups, suffix.after
                    if after and (form.dialect[-1] in after) == (after[0] == "^"):
                        continue
                    for prefix in prefixes:
                        if prefix.groups & usual and clitics.prefix_fits_suffix(prefix, suffix):
                            yield Reading(prefix, form, suffix)


@cache
def _dialect_joiner(limit: float, is_whole: bool) -> Joiner:
    """Of the affixes that are cheap enough; for a whole word, of those with no letters."""
    prefixes: Any
    suffixes: Any
    prefixes, suffixes = (
        {
            key: kept
            for key, each in side.items()
            if (kept := [x for x in each if x.cost <= limit]) and not (is_whole and key)
        }
        for side in dialect_affixes()
    )
    return Joiner(prefixes, suffixes)


def read_forms(
    forms: FormIndex,
    key: str,
    variety: str | None = None,
    limit: float = inf,
    is_whole: bool = False,
) -> list[Reading]:
    """The readings of a normalised dialect word that cost at most `limit`, likeliest first."""
    found = _dialect_joiner(limit, is_whole).readings(key, forms.get, group_bits(variety))
    priced = sorted(((each.cost(), each) for each in found), key=itemgetter(0))
    return [reading for cost, reading in priced if cost <= limit]


class Forms:
    """The forms of some entries, by their normalised dialect side and by their MSA side."""

    def __init__(self, entries: Sequence[Entry], ranks: Sequence[int]) -> None:
        self._positions: dict[Lemma, list[int]] = {}
        for position, (entry, rank) in enumerate(zip(entries, ranks, strict=True)):
            if lemma := entry_lemma(entry, rank):
                self._positions.setdefault(lemma, []).append(position)
        lemmas = list(self._positions)
        make = partial(store_forms, lemmas)
        is_kept = is_shipped(entries)
        self.stored = cached_arrays("forms", StoredForms, make, repr(lemmas)) if is_kept else make()
        self.by_dialect = FormIndex(self.stored, self.stored.dialect)
        self.by_msa = FormIndex(self.stored, self.stored.msa)

    def positions(self, form: Form) -> list[int]:
        """The entries that a form comes from. `inflect` also gives يجب for the sense يجب أن."""
        lemma = form.lemma
        return self._positions.get(lemma) or self._positions[lemma._replace(msa=f"{lemma.msa} أن")]

    def readings(self, key: str, variety: str | None = None) -> list[Reading]:
        return read_forms(self.by_dialect, key, variety)
