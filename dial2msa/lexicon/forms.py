"""Every inflected form of a lexicon's entries, and the cuts of a word that fit any form."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from typing import TypeVar

from dial2msa.io.cache import cached_arrays
from dial2msa.lexicon.entries import Entry
from dial2msa.lexicon.form_index import FormIndex, StoredForms, store_forms
from dial2msa.lexicon.sources import is_shipped
from dial2msa.morphology import clitics
from dial2msa.morphology.clitics import Prefix, Suffix, spelling_of
from dial2msa.morphology.features import group_bits
from dial2msa.morphology.inflect import Form
from dial2msa.morphology.lemmas import PARTS_OF_SPEECH, VERBAL_POS, Lemma
from dial2msa.morphology.reader import SHORTEST_STEM, Reading
from dial2msa.morphology.readings import MAX_AFFIX_LETTERS
from dial2msa.text.letters import STANDARD_LETTERS
from dial2msa.text.normalize import plain

Front = TypeVar("Front")
Back = TypeVar("Back")

_WORDS = f"[{STANDARD_LETTERS}]+(?: [{STANDARD_LETTERS}]+){{0,4}}"
_CITATION = re.compile(f"{_WORDS}(?:/{_WORDS})?")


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
    least = min(SHORTEST_STEM, length)
    room = min(length - least, MAX_AFFIX_LETTERS)
    stops = [at for at in range(length, length - room - 1, -1) if key[at:] in suffixes]
    for start in range(room + 1):
        if (front := key[:start]) in prefixes:
            for stop in stops:
                if stop - start >= least:
                    yield prefixes[front], key[start:stop], suffixes[key[stop:]]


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
        self.by_dialect, self.by_msa = FormIndex(self.stored), FormIndex(self.stored, of_msa=True)

    def positions(self, form: Form) -> list[int]:
        """The entries that a form comes from. `inflect` also gives يجب for the sense يجب أن."""
        lemma = form.lemma
        return self._positions.get(lemma) or self._positions[lemma._replace(msa=f"{lemma.msa} أن")]

    def readings(self, key: str, variety: str | None = None) -> list[Reading]:
        return self.by_dialect.readings(key, group_bits(variety))
