"""An entry as a lemma, and the cuts of a word for entries that have no part of speech."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import TypeVar

from dial2msa.lexicon.entries import Entry
from dial2msa.morphology import clitics
from dial2msa.morphology.clitics import Prefix, Suffix, spelling_of
from dial2msa.morphology.features import MAX_AFFIX_LETTERS, SHORTEST_STEM, group_bits
from dial2msa.morphology.lemmas import PARTS_OF_SPEECH, VERBAL_POS, Lemma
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
