"""The likely Arabic spellings of a Latin word, whatever its sentence: a noisy channel."""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import log10
from typing import NamedTuple

import numpy as np

from dial2msa.arabizi.features import AL, LIKELIHOOD, Sources, measure, weigh
from dial2msa.arabizi.habits import Habits, habit_scores
from dial2msa.arabizi.letters import USER
from dial2msa.arabizi.tables import weights
from dial2msa.arrays.hashing import MISSING
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import reduce_rows, top_in_rows
from dial2msa.arrays.textindex import finder
from dial2msa.arrays.vocabulary import from_letters, to_letters
from dial2msa.text.normalize import fold
from dial2msa.text.passage import slices

_SPELLINGS, _MARGIN = 5, 2.5
_WORDS_AT_ONCE, _REMEMBERED_WORDS = 500, 50_000
# The odds of a listed spelling against the best: in this model's pairs, another's, and the user's.
_LISTED_HERE, _LISTED_ELSEWHERE, _LISTED_BY_USER = 1.0, 0.1, 2.0

_ENDS_IN_PRONOUN, _ENDS_IN_A = re.compile("[ou]h*$"), re.compile("(?:a|[^e]e)h?$")


class Query(NamedTuple):
    key: str
    has_article: bool = False  # typed apart, before it. Its spellings then start with ال.


class Spelled(NamedTuple):
    chances: dict[str, float]  # of each spelling, best first
    is_name: bool  # in the best one
    likelihood: float  # Near log10 P(Latin).


Spellings = list[Spelled]  # under each letter model


def _with_ending(key: str, arabic: str, is_known: bool) -> str:
    """Normalising merges ه with ة and ي with ى, but the Latin vowel tells them apart."""
    stem, last = arabic[:-1], arabic[-1]
    if last in "هة" and _ENDS_IN_PRONOUN.search(key):
        return stem + "ه"
    if last == "ه" and not is_known and _ENDS_IN_A.search(key):
        return stem + "ة"
    if last in "يى" and key[-1] in "aiy":
        return stem + ("ى" if key[-1] == "a" else "ي")
    return arabic


class Speller:
    """Threads may share it. Remembering saves time and changes no result."""

    def __init__(self, sources: Sources, habits: Habits | None = None) -> None:
        self._habits = habits
        self._sources, self.letters, self.words = sources, sources.letters[-1], sources.words
        self.models = range(USER + len(sources.letters) - 1)
        self._listed_rows = finder(self.letters.listed.rows)
        self._known: dict[Query, Spellings] = {}

    def spell(self, queries: Iterable[Query]) -> dict[Query, Spellings]:
        if len(self._known) > _REMEMBERED_WORDS:
            self._known = {}
        known, wanted = self._known, dict.fromkeys(queries)
        new = sorted(query for query in wanted if query not in known)
        for start in range(0, len(new), _WORDS_AT_ONCE):
            some = new[start : start + _WORDS_AT_ONCE]
            found = zip(*(self._spell(some, model) for model in self.models), strict=True)
            known.update(zip(some, map(list, found), strict=True))
        return {query: known[query] for query in wanted}

    def _spell(self, queries: Sequence[Query], model: int) -> list[Spelled]:
        keys = to_letters([query.key for query in queries])
        has_article = np.array([query.has_article for query in queries])
        arabic, paths, features = measure(self._sources, model, keys, has_article)
        scores, likelihoods = (weigh(features, each) for each in (weights(model), LIKELIHOOD))
        offsets = paths.offsets
        if model == USER and self._habits is not None:
            scores += habit_scores(self._habits, self.letters, keys, paths)
        likelihoods = reduce_rows(np.maximum, Ragged(likelihoods, offsets), -np.inf)
        top = top_in_rows(Ragged(scores, offsets), _SPELLINGS, _MARGIN)
        pairs = list(
            zip(from_letters(arabic.take(top.values)), scores[top.values].tolist(), strict=True)
        )
        found = list(map(dict, slices(pairs, top.offsets[:-1], top.offsets[1:])))
        given = [self._add_listed(*each, model) for each in zip(queries, found, strict=True)]
        written = self._written(queries, found, given)
        return [Spelled(*each, x) for each, x in zip(written, likelihoods.tolist(), strict=True)]

    def _add_listed(self, query: Query, scores: dict[str, float], model: int) -> dict[str, str]:
        """Raise the spellings that the pairs give. Returns how the pairs write them."""
        listed, best, given = self.letters.listed, max(scores.values(), default=0.0), {}
        for row in self._listed_rows(query.key) if scores else ():
            counts = listed.counts[row].tolist()
            arabic = "".join(map(chr, listed.arabic.row(row).tolist()))
            odds = _LISTED_ELSEWHERE + _LISTED_HERE * counts[model]
            odds += _LISTED_BY_USER * sum(counts[USER:])
            key = AL * query.has_article + fold(arabic)
            if key in scores or not query.has_article:
                scores[key] = log10(10 ** scores.get(key, -np.inf) + odds * 10**best)
                given[key] = arabic
        return given

    def _written(
        self, queries: Sequence[Query], found: list[dict[str, float]], given: list[dict[str, str]]
    ) -> Iterator[tuple[dict[str, float], bool]]:
        """Each normalised spelling as people write it."""
        words = list({word: 0 for scores in found for key in scores for word in key.split()})
        numbers = self.words.vocabulary.ids(words)
        usual = dict(zip(words, from_letters(self.words.spelled.take(numbers)), strict=True))
        ids = dict(zip(words, numbers.tolist(), strict=True))

        def write(query: Query, key: str, listed: dict[str, str]) -> str:
            arabic = " ".join(usual[word] or word for word in key.split())
            if key in listed:
                arabic = arabic[:-1] + listed[key][-1] if len(key) > 1 else arabic
            else:
                arabic = _with_ending(query.key, arabic, ids[key.split()[-1]] != MISSING)
            return AL + arabic[len(AL) :] if query.has_article else arabic

        for query, scores, listed in zip(queries, found, given, strict=True):
            keys, total = (
                sorted(scores, key=lambda x: -scores[x]),
                sum(10**x for x in scores.values()),
            )
            is_name = bool(keys and self.words.is_name[ids[keys[0].split()[0]]])
            yield {write(query, key, listed): 10 ** scores[key] / total for key in keys}, is_name
