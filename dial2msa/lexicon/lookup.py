"""Looking a word up in either direction, whatever its spelling, inflection and clitics."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from dial2msa.io.arguments import Source, sources, wrong_type
from dial2msa.io.errors import InputError
from dial2msa.lexicon.change import with_change
from dial2msa.lexicon.entries import Entry, form_keys, gloss_keys, is_used_in, key_of
from dial2msa.lexicon.forms import cuts, dialect_affixes
from dial2msa.lexicon.near import NearIndex
from dial2msa.lexicon.sources import load_entries
from dial2msa.text.buckwalter import from_buckwalter, to_buckwalter
from dial2msa.text.clitics import PROCLITICS, PRONOUNS
from dial2msa.text.tokenize import normalized_words
from dial2msa.text.varieties import parse_code

if TYPE_CHECKING:
    from dial2msa.lexicon.form_index import Forms

SIDES = ("dialect", "msa")
_SUFFIXES = {pronoun: pronoun for pronoun in PRONOUNS}
FREE_ENDINGS = {"ت": "ه", "و": "وا", "ا": "ي"}
_COST_MARGIN = 1.5  # A reading this much dearer than the best is not shown.


class Match(NamedTuple):
    entry: Entry
    side: str  # Where the word was found: "dialect", "msa" or "gloss".
    kind: str  # "exact", "spelling", "inflection", "clitics" or "near".
    segments: str = ""  # The word, cut at its clitics with +.
    translation: str = ""  # The MSA of the whole word, where it is not the entry's own form.

    def to_json(self) -> dict[str, Any]:
        return with_change(self.entry)._asdict() | {
            "dialect_buckwalter": to_buckwalter(self.entry.dialect),
            "msa_buckwalter": to_buckwalter(self.entry.msa),
            "notes": dict(self.entry.notes),
            "side": self.side,
            "match": self.kind,
            "segments": self.segments,
            "translation": self.translation,
        }


class Lexicon:
    """Entries, indexed. It does not change, so threads may share it."""

    def __init__(self, entries: Iterable[Entry], lazy: bool = False) -> None:
        """`lazy` leaves each index to the first lookup that needs it."""
        self.entries = list(entries)
        self.ranks: list[int] = []  # 0 for the first sense of a word.
        seen: Counter[tuple[str, str | None, str]] = Counter()
        for entry in self.entries:
            word = "/".join(form_keys(entry.dialect)), entry.variety, entry.cited_pos()
            self.ranks.append(seen[word])
            seen[word] += bool(entry.msa)
        self._positions = cache(self._index_side)
        if not lazy:
            _ = self._near, self._positions("gloss"), dialect_affixes()
            self.forms.readings("")  # Loads the kernels.

    def __reduce__(self) -> tuple[object, ...]:
        """Only the entries travel to another process, which indexes them as it needs."""
        return Lexicon, (self.entries, True)

    def _index_side(self, side: str) -> dict[str, list[int]]:
        index: dict[str, list[int]] = {}
        keys_of = gloss_keys if side == "gloss" else form_keys
        for position, entry in enumerate(self.entries):
            for key in {key.replace(" ", ""): None for key in keys_of(getattr(entry, side))}:
                index.setdefault(key, []).append(position)
        return index

    @classmethod
    def load(cls, *given: Source, lazy: bool = False) -> "Lexicon":
        """The entries of these files or rows in memory, or with none the shipped lexicon."""
        found = [each for one in given for each in sources(one, "a lexicon") or [one]] or [None]
        return cls(load_entries(*found), lazy)

    @cached_property
    def forms(self) -> "Forms":
        from dial2msa.lexicon.form_index import Forms  # A listed word need not wait for Numba.

        return Forms(self.entries, self.ranks)

    @cached_property
    def _near(self) -> dict[str, NearIndex]:
        return {side: NearIndex(self._positions(side)) for side in SIDES}

    def lookup(
        self, word: str, side: str | None = None, variety: str | None = None, limit: int = 20
    ) -> list[Match]:
        """The entries for a word or expression, best first; near ones only if there is no other.

        `side` is "dialect" or "msa" to search only that. Latin letters are taken as an English
        gloss, or else as Buckwalter. A phrase that is not listed gives each of its words.
        """
        if not isinstance(word, str):
            raise wrong_type("the word", "a string", word)
        if side not in (None, *SIDES):
            raise InputError(f"cannot look up the side {side!r}; use dialect or msa")
        if limit < 1:
            raise InputError(f"cannot show {limit} matches; ask for 1 or more")
        variety = parse_code(variety) if variety else None
        word = " ".join(word.split())
        if word.isascii():
            glossed = [] if side else self._glossed(word, variety)
            if glossed or (not side and _is_english(word)):
                return [Match(self.entries[at], "gloss", "exact") for at in glossed[:limit]]
            word = from_buckwalter(word)
        key = key_of(word)
        if not any(self.listed(each, key, variety) for each in SIDES):
            key = " ".join(normalized_words(word))  # Without punctuation.
        sides = [side] if side else list(SIDES)
        found = _first(self._matches(word, key, sides, variety), limit) if key else []
        if " " in key and all(match.kind == "near" for match in found):
            words = dict.fromkeys(key.split())
            share = max(1, limit // len(words))
            own = (_first(self._matches(each, each, sides, variety), share) for each in words)
            sure = (match for matches in own for match in matches if match.kind != "near")
            found = _first(chain(found, sure), limit)
        return found

    def _glossed(self, words: str, variety: str | None) -> list[int]:
        """The entries with this gloss, or else with a gloss that holds these words."""
        if not (key := "".join(gloss_keys(words)[:1])):
            return []
        holds = re.compile(rf"(?<!\w){re.escape(key)}(?!\w)", re.IGNORECASE).search
        return self.listed("gloss", key, variety) or [
            at
            for at, entry in enumerate(self.entries)
            if _is_english(key) and holds(entry.gloss) and is_used_in(entry, variety)
        ]

    def listed(self, side: str, key: str, variety: str | None) -> list[int]:
        """The positions of the entries that have a normalised word, first senses first."""
        if not (listed := self._positions(side).get(key.replace(" ", ""))):
            return []
        found = [at for at in listed if is_used_in(self.entries[at], variety)]
        return sorted(found, key=lambda at: (self.ranks[at], -(self.entries[at].count or 0)))

    def _matches(
        self, word: str, key: str, sides: list[str], variety: str | None
    ) -> Iterator[Match]:
        is_listed = is_found = False
        for side in sides:
            listed = self.listed(side, key, variety)
            for entry in map(self.entries.__getitem__, listed):
                is_exact = word in getattr(entry, side).split("/")
                yield Match(entry, side, "exact" if is_exact else "spelling")
            is_listed = is_found = is_listed or bool(listed)
        for side in sides:
            if not is_listed or (side == "dialect" and not self.listed(side, key, variety)):
                for _, match in self.analyses(key, side, variety):
                    is_found = True
                    yield match
        if not is_found:
            bare = key.replace(" ", "")
            near = [(*found, side) for side in sides for found in self._near[side].find(bare)]
            for _, other, side in sorted(near, key=lambda found: found[0]):
                for at in self.listed(side, other, variety):
                    yield Match(self.entries[at], side, "near")

    def analyses(self, key: str, side: str, variety: str | None) -> Iterator[tuple[int, Match]]:
        """The position and match of each entry that a normalised word may be a form of."""
        if side == "msa":
            yield from self._msa_analyses(key, variety)
            return
        readings = self.forms.readings(key, variety)
        for reading in readings:
            if reading.cost() <= readings[0].cost() + _COST_MARGIN:
                segments = reading.segments()
                kind = "clitics" if "+" in segments else "inflection"
                for at in self.forms.positions(reading.form):
                    yield at, Match(self.entries[at], side, kind, segments, reading.msa())
        if not readings:
            yield from self._loose_analyses(key, variety)

    def _loose_analyses(self, key: str, variety: str | None) -> Iterator[tuple[int, Match]]:
        """With no part of speech to go by, any clitic may join a word, and the article too."""
        found = sorted(cuts(key, *dialect_affixes()), key=lambda cut: -len(cut[1]))
        for (prefix, *_), stem, (suffix, *_) in found:
            segments = "+".join(filter(None, (prefix.segments, stem, suffix.segments)))
            for spelling in _free_spellings(stem, suffix.segments) if len(stem) > 2 else ():
                for at in self.listed("dialect", spelling, variety):
                    if not self.entries[at].cited_pos() or not self.entries[at].msa:
                        yield at, Match(self.entries[at], "dialect", "clitics", segments)

    def _msa_analyses(self, key: str, variety: str | None) -> Iterator[tuple[int, Match]]:
        found = sorted(cuts(key, PROCLITICS, _SUFFIXES), key=lambda cut: -len(cut[1]))
        for prefix, stem, suffix in found:
            segments = "+".join(filter(None, (prefix, stem, suffix)))
            kind = "clitics" if prefix or suffix else "inflection"
            is_too_short = len(stem) < 3 and (suffix or prefix not in ("", "و"))
            for spelling in () if is_too_short else _free_spellings(stem, suffix):
                forms = self.forms.by_msa.get(spelling)
                inflected = [at for form in forms for at in self.forms.positions(form)]
                for at in dict.fromkeys(self.listed("msa", spelling, variety) + inflected):
                    if is_used_in(self.entries[at], variety):
                        yield at, Match(self.entries[at], "msa", kind, segments)


@lru_cache(64)
def _is_english(words: str) -> bool:
    """Nearly any letters read as Buckwalter, which is mostly typed without short vowels."""
    from wordfreq import word_frequency

    return bool(re.search("[aeiou]", words) and word_frequency(words, "en", "small"))


def _first(matches: Iterable[Match], limit: int) -> list[Match]:
    """The first match of each entry."""
    best: dict[Entry, Match] = {}
    for match in matches:
        best.setdefault(match.entry, match)
        if len(best) == limit:
            break
    return list(best.values())


def _free_spellings(stem: str, suffix: str) -> list[str]:
    """How a stem may be listed: as it is, with the article, or as it ends with no suffix."""
    spellings = [stem, "ال" + stem] if len(stem) > 2 else [stem]
    ending = FREE_ENDINGS.get(stem[-1:]) if suffix else None
    return [*spellings, stem[:-1] + ending] if ending else spellings
