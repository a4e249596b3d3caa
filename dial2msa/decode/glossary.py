"""A user's own lexicon, whose entries win over anything that the model would write."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import from_letters, to_letters
from dial2msa.decode.source import PAUSE, Source, read_source
from dial2msa.decode.words import Words
from dial2msa.io.storage import freeze
from dial2msa.lexicon.entries import Entry
from dial2msa.lexicon.forms import entry_lemma, group_bits
from dial2msa.morphology.inflect import inflect, is_free
from dial2msa.text.normalize import plain

_ARTICLES = {"ال": "ال", "بال": "بال", "لل": "لل", "عال": "على ال"}


class StoredGlossary(NamedTuple):
    dialect: Ragged  # uint16 letters
    msa: Ragged
    groups: np.ndarray  # uint8 masks


class Term(NamedTuple):
    dialect: str
    msa: str
    groups: int


def reverse_entries(entries: Iterable[Entry]) -> list[Entry]:
    """The entries for a model that translates into dialect, which does not inflect them."""
    return [entry._replace(dialect=entry.msa, msa=entry.dialect, pos="") for entry in entries]


def _with_articles(term: Term) -> Iterator[Term]:
    """A word for a word also holds after the article, with or without a preposition."""
    if all(side.isalpha() and not side.startswith("ال") for side in map(plain, term[:2])):
        for dialect, msa in _ARTICLES.items():
            yield Term(dialect + term.dialect, msa + term.msa, term.groups)


def glossary_terms(entries: Iterable[Entry]) -> list[Term]:
    """Each entry as written, then the inflections of those that have a part of speech."""
    written, lemmas = [], []
    for entry in entries:
        sides = [" ".join(side.split()) for side in entry[:2]]
        forms = zip(*(side.split("/") if entry.pos else [side] for side in sides), strict=False)
        written += [Term(dialect, msa.strip(), group_bits(entry.variety)) for dialect, msa in forms]
        if entry.pos and (lemma := entry_lemma(entry, 0)):
            lemmas.append(lemma)
    inflected = sorted(
        filter(is_free, inflect(lemmas)), key=lambda form: form.slot.cost + form.usage.cost
    )
    terms = [*written, *(Term(*form[:3]) for form in inflected)]
    return [*terms, *(each for term in terms for each in _with_articles(term))]


def store_terms(terms: Sequence[Term]) -> StoredGlossary:
    sides = (to_letters([term[side] for term in terms]) for side in (0, 1))  # type: ignore[misc]
    return freeze(StoredGlossary(*sides, np.array([term.groups for term in terms], np.uint8)))  # type: ignore[call-arg,arg-type]


def stored_terms(stored: StoredGlossary) -> list[Term]:
    return list(
        map(Term, from_letters(stored.dialect), from_letters(stored.msa), stored.groups.tolist())
    )


class Glossary:
    """Of terms for the same words, the first that fits the dialect wins."""

    def __init__(self, terms: Sequence[Term], words: Words) -> None:
        self._terms: dict[tuple[str, ...], list[Term]] = {}
        self._longest: dict[str, int] = {}
        if not terms:
            return
        lines, types = read_source([term.dialect for term in terms], words).normalized()
        for term, row in zip(terms, lines.to_rows(), strict=True):
            if key := tuple(types[at] for at in row):
                self._terms.setdefault(key, []).append(term)
                self._longest[key[0]] = max(self._longest.get(key[0], 0), len(key))

    def find(self, source: Source, groups: int) -> Iterator[tuple[int, int, str]]:
        """The first token, length and MSA of each match, from the left and longest first.

        `groups` is a mask of the dialect groups that the text may be in.
        """
        if not self._terms:
            return
        tokens, types, free = source.lines.values, from_letters(source.types), 0
        longest = np.array([self._longest.get(word, 0) for word in types])[tokens]
        for start in np.flatnonzero(longest).tolist():
            for stop in range(min(start + longest[start], len(tokens)), start, -1):
                if start < free or (source.tokens.breaks[start + 1 : stop] >= PAUSE).any():
                    continue
                terms = self._terms.get(tuple(types[at] for at in tokens[start:stop]), ())
                if term := next((term for term in terms if term.groups & groups), None):
                    free = stop
                    yield start, stop - start, term.msa
