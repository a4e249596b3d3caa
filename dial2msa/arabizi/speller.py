"""The likely Arabic spellings of a Latin word, whatever its sentence: a noisy channel."""

import re
from collections.abc import Callable, Iterable, Sequence
from math import log10
from typing import NamedTuple

import numpy as np

from dial2msa.arabizi.letters import USER, LetterModels
from dial2msa.arabizi.tables import CONVENTIONS
from dial2msa.arabizi.vocabulary import ArabicWords
from dial2msa.arabizi.walk import walk
from dial2msa.arrays.hashing import MISSING, combine, hash_rows, number_keys
from dial2msa.arrays.ragged import Ragged, owners_of
from dial2msa.arrays.ranking import top_in_rows
from dial2msa.arrays.textindex import finder
from dial2msa.arrays.vocabulary import change_each, from_letters, to_letters
from dial2msa.lm.automaton import score_sentences
from dial2msa.text.normalize import fold

AL = "ال"
_SPELLINGS, _MARGIN = 5, 3.0
_WORDS_AT_ONCE, _REMEMBERED_WORDS = 500, 50_000
# The shares of words that are in no list, and of those that follow the model's own source text.
_UNLISTED, _IN_MODEL = 0.05, 0.2
# The weights of log10 P(Arabic) under the letter model and of the word's share; what a word gains
# if morphology can read it; and what each further word costs.
_MARGINAL, _PRIOR, _READABLE, _SPLIT = 0.6, 0.8, 0.5, 0.0
_ARTICLE_SHARE = 0.15
# The odds of a listed spelling against the best: in this model's pairs, another's, and the user's.
_LISTED_HERE, _LISTED_ELSEWHERE, _LISTED_BY_USER = 1.0, 0.1, 2.0

_ENDS_IN_PRONOUN, _ENDS_IN_A = re.compile("[ou]h*$"), re.compile("(?:a|[^e]e)h?$")

# For normalised words: their shares of a model's source text, and how well morphology reads them.
Evidence = Callable[[Ragged], tuple[np.ndarray, np.ndarray]]


def no_evidence(words: Ragged) -> tuple[np.ndarray, np.ndarray]:
    return np.zeros(words.row_count()), np.zeros(words.row_count())


class Query(NamedTuple):
    key: str
    has_article: bool = False  # typed apart, before it. Its spellings then start with ال.


class Spelling(NamedTuple):
    arabic: str
    score: float  # Near log10 P(Latin, Arabic).
    ids: tuple[int, ...]  # of its words in `ArabicWords`, or MISSING


Spellings = list[list[Spelling]]  # under each letter model, best first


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

    def __init__(self, letters: LetterModels, words: ArabicWords, evidence: Evidence) -> None:
        self.letters, self.words, self._evidence = letters, words, evidence
        self.models = range(len(letters.joint.starts))
        self._listed_rows = finder(letters.listed.rows)
        self._known: dict[Query, Spellings] = {}

    def spell(self, queries: Iterable[Query]) -> dict[Query, Spellings]:
        if len(self._known) > _REMEMBERED_WORDS:
            self._known = {}
        known, wanted = self._known, dict.fromkeys(queries)
        new = [query for query in wanted if query not in known]
        for start in range(0, len(new), _WORDS_AT_ONCE):
            some = new[start : start + _WORDS_AT_ONCE]
            found = zip(*(self._spell(some, model) for model in self.models), strict=True)
            known.update(zip(some, map(list, found), strict=True))
        return {query: known[query] for query in wanted}

    def _candidates(self, queries: Sequence[Query], model: int) -> tuple[Ragged, Ragged]:
        """The distinct spellings, and for each query their scores under the letter model."""
        keys = to_letters([query.key for query in queries])
        (steps, bounds), scores, offsets = walk(self.letters, model, self.words.trie, keys)
        pieces = self.letters.graphones.arabic.take(steps)
        arabic, owners = Ragged(pieces.values, pieces.offsets[bounds]), owners_of(offsets)
        numbers, firsts = number_keys(combine(owners, hash_rows(*arabic)))
        joint, arabic = np.log10(np.bincount(numbers, 10**scores)), arabic.take(firsts)
        joint -= _MARGINAL * score_sentences(self.letters.arabic, model, arabic)
        return arabic, Ragged(joint, np.searchsorted(firsts, offsets))

    def _priors(self, phrases: Ragged, model: int) -> np.ndarray:
        """What the lists of words, the model's source text and morphology say of each."""
        words = change_each(lambda text: text.replace(" ", "\n"), phrases)
        regions = list(CONVENTIONS) if model == USER else [model]
        listed = self.words.shares[self.words.vocabulary.find(words)][:, regions].mean(axis=1)
        by_letters = [10 ** score_sentences(self.words.letters, each, words) for each in regions]
        in_model, readable = self._evidence(words)
        unlisted = _UNLISTED * np.mean(by_letters, axis=0)
        scores = _PRIOR * np.log10(listed + _IN_MODEL * in_model + unlisted)
        scores = np.where(words.lengths() > 0, scores + _READABLE * readable, -np.inf)
        spaces = np.bincount(
            phrases.owners()[phrases.values == ord(" ")], None, phrases.row_count()
        )
        owners = np.repeat(np.arange(len(spaces)), spaces + 1)
        return np.bincount(owners, scores, len(spaces)) - (_SPLIT + _READABLE) * spaces

    def _spell(self, queries: Sequence[Query], model: int) -> list[list[Spelling]]:
        arabic, channel = self._candidates(queries, model)
        has_article = np.array([query.has_article for query in queries])[channel.owners()]
        heads = np.stack([np.where(has_article, 0, MISSING), 1 + np.arange(len(has_article))], 1)
        parts = Ragged.concatenate([to_letters([AL]), arabic]).take(heads.ravel())
        whole = Ragged(parts.values, parts.offsets[::2].copy())
        scores = channel.values + self._priors(whole, model) - log10(_ARTICLE_SHARE) * has_article
        scores[arabic.lengths() == 0] = -np.inf
        top = top_in_rows(channel._replace(values=scores), _SPELLINGS, _MARGIN)
        texts, values = from_letters(whole.take(top.values)), scores[top.values].tolist()
        found = [
            {texts[at]: values[at] for at in range(start, stop) if values[at] > -np.inf}
            for start, stop in zip(top.offsets[:-1].tolist(), top.offsets[1:].tolist(), strict=True)
        ]
        given = [self._add_listed(*each, model) for each in zip(queries, found, strict=True)]
        return self._written(queries, found, given)

    def _add_listed(self, query: Query, scores: dict[str, float], model: int) -> dict[str, str]:
        """Raise the spellings that the pairs give. Returns how the pairs write them."""
        listed, best, given = self.letters.listed, max(scores.values(), default=0.0), {}
        for row in self._listed_rows(query.key) if scores else ():
            counts = listed.counts[row].tolist()
            arabic = "".join(map(chr, listed.arabic.row(row).tolist()))
            odds = _LISTED_ELSEWHERE * sum(counts) + _LISTED_HERE * counts[model]
            odds += _LISTED_BY_USER * sum(counts[USER:])
            key = AL * query.has_article + fold(arabic)
            if key in scores or not query.has_article:
                scores[key] = log10(10 ** scores.get(key, -np.inf) + odds * 10**best)
                given[key] = arabic
        return given

    def _written(
        self, queries: Sequence[Query], found: list[dict[str, float]], given: list[dict[str, str]]
    ) -> list[list[Spelling]]:
        """Each normalised spelling as people write it."""
        words = list({word: 0 for scores in found for key in scores for word in key.split()})
        numbers = self.words.vocabulary.ids(words)
        usual = dict(zip(words, from_letters(self.words.spelled.take(numbers)), strict=True))
        ids = dict(zip(words, numbers.tolist(), strict=True))

        def write(query: Query, key: str, score: float, listed: dict[str, str]) -> Spelling:
            own = tuple(ids[word] for word in key.split())
            arabic = " ".join(usual[word] or word for word in key.split())
            if key in listed:
                arabic = arabic[:-1] + listed[key][-1] if len(key) > 1 else arabic
            else:
                arabic = _with_ending(query.key, arabic, own[-1] != MISSING)
            return Spelling(AL + arabic[len(AL) :] if query.has_article else arabic, score, own)

        return [
            [write(query, *each, listed) for each in sorted(scores.items(), key=lambda x: -x[1])]
            for query, scores, listed in zip(queries, found, given, strict=True)
        ]
