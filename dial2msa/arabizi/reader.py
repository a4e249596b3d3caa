"""From Arabizi to Arabic script: find the words, tell their language, spell, and choose."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import accumulate, compress
from math import log10
from typing import NamedTuple

import numpy as np

from dial2msa.arabizi.context import Choice, choices_of, queries_of
from dial2msa.arabizi.detect import Facts, Verdict, judge
from dial2msa.arabizi.features import Evidence, Sources, no_evidence, with_words
from dial2msa.arabizi.foreign import ARABIZI, IN_ENGLISH, language_scores, load_languages
from dial2msa.arabizi.habits import load_habits
from dial2msa.arabizi.letters import load_letters
from dial2msa.arabizi.pairs import Pair, word_pairs
from dial2msa.arabizi.speller import Query, Speller, Spellings
from dial2msa.arabizi.tables import CONVENTIONS, conventions_of, particles
from dial2msa.arabizi.vocabulary import load_words
from dial2msa.arabizi.words import MAX_LETTERS, Word, find_words

# log10 of the odds at which a line is worth spelling out, and at which it surely is Arabizi.
_WORTH_SPELLING, _SURE = 0.3, 2.6
_SURE_IF_MOSTLY, _SURE_IF_WHOLLY = 1.8, 1.0  # With few words of other languages, and with none.
_SURE_IF_OUTNUMBERED = 7.0  # It takes a clause; English or French may cite a word or two.
_TELLING_LETTERS = 4
_LEAST_SHARE = 0.34  # Of its words. With fewer, Arabizi is outnumbered.
_CITED_SHARE = 0.18  # With fewer still, it is a title or a saying that a foreign text cites.
_SPELLED_WEIGHT, _SPELLED_OFFSET = 0.7, -1.0
_PRESUMED_CLAUSE = 3.0  # What an outnumbered clause gains where the user asks for Arabic script.


class Transliteration(NamedTuple):
    line: str
    choices: list[Choice]  # in the order of the line
    taken: dict[int, str] = {}  # noqa: RUF012  The other spellings that won, by `starts`.

    @property
    def text(self) -> str:
        """With the likeliest spelling of each word alone."""
        return self._replace(taken={}).spelled()

    def starts(self) -> list[int]:
        """Of each choice, in `text`."""
        shifts = accumulate((len(x.arabic) - (x.stop - x.start) for x in self.choices), initial=0)
        return [choice.start + shift for choice, shift in zip(self.choices, shifts, strict=False)]

    def spellings(self) -> list[str]:
        return list(map(self.taken.get, self.starts(), (each.arabic for each in self.choices)))

    def spelled(self) -> str:
        pieces, end = [], 0
        for choice, arabic in zip(self.choices, self.spellings(), strict=True):
            pieces += [self.line[end : choice.start], arabic]
            end = choice.stop
        return "".join([*pieces, self.line[end:]])


def _only(words: Sequence[Word], is_kept: Sequence[bool]) -> list[Word]:
    follows = zip(words, [False, *is_kept], strict=False)
    return [
        w if is_next else w._replace(is_joined=False) for w, is_next in compress(follows, is_kept)
    ]


def _is_scant(words: Sequence[Word]) -> bool:
    """A few letters may be anybody's abbreviation."""
    return sum(len(word.key) for word in words) < _TELLING_LETTERS


def _is_lone(words: Sequence[Word]) -> bool:
    """As a row of a word list is."""
    return len(words) == 1 and len(words[0].key) > 2


def _is_accepted(words: Sequence[Word], verdict: Verdict, is_presumed: bool) -> bool:
    if verdict.share < 1:
        least = _SURE_IF_MOSTLY if verdict.share > 0.5 else _SURE
        if verdict.share < _LEAST_SHARE:
            least = _SURE_IF_OUTNUMBERED - _PRESUMED_CLAUSE * is_presumed
        return verdict.odds >= least and verdict.share >= _CITED_SHARE
    if is_presumed:
        return verdict.odds > _SURE_IF_WHOLLY * (_is_scant(words) and not _is_lone(words))
    if _is_scant(words):
        return verdict.odds >= _SURE
    return verdict.odds >= (_SURE_IF_MOSTLY if len(words) == 1 else _SURE_IF_WHOLLY)


class ArabiziReader:
    """Threads may share it. The tables of Arabic are loaded once a line may be Arabizi."""

    def __init__(
        self, evidence: Evidence = no_evidence, pairs: Sequence[Pair] = (), kept: Sequence[str] = ()
    ) -> None:
        """`pairs` are a user's spellings, and `kept` names and terms that stay in Latin letters."""
        phrases = sorted(filter(None, map(str.strip, kept)), key=len, reverse=True)
        either = "|".join(map(re.escape, phrases)) or "(?!)"
        self._kept = re.compile(rf"(?<!\w)(?:{either})(?!\w)", re.IGNORECASE)
        self._evidence, self._languages = evidence, load_languages()
        self._pairs = [each for pair in pairs for each in word_pairs(pair)]
        self._own_keys = {pair.latin for pair in self._pairs}

    @cached_property
    def speller(self) -> Speller:
        evidence = with_words(self._evidence, [pair.arabic for pair in self._pairs])
        letters = [load_letters(()), *([load_letters(self._pairs)] if self._pairs else [])]
        return Speller(Sources(letters, load_words(), evidence), load_habits(self._pairs))

    def _first_facts(self, words: Mapping[str, Word]) -> dict[str, Facts]:
        scores, is_listed = language_scores(self._languages, list(words))
        is_own = np.array([word.key in self._own_keys for word in words.values()])
        scores[is_own, ARABIZI] = np.maximum(
            scores[is_own, ARABIZI], -log10(1e5 + len(self._pairs))
        )
        return dict(zip(words, map(Facts, scores, (is_listed | is_own).tolist()), strict=True))

    def _with_spellings(self, key: str, facts: Facts, spellings: Spellings) -> Facts:
        """A word that spells a common Arabic one is likelier Arabizi than its letters show."""
        scores = facts.scores.copy()
        if not all(each.chances for each in spellings):
            scores[ARABIZI] = -np.inf
            return facts._replace(scores=scores)
        best = max(spellings, key=lambda each: each.likelihood)
        spelled = best.likelihood + _SPELLED_OFFSET
        if key not in particles():
            blended = scores[ARABIZI] + _SPELLED_WEIGHT * (spelled - scores[ARABIZI])
            scores[ARABIZI] = max(blended, scores[ARABIZI]) if facts.is_listed else blended
        return Facts(scores, facts.is_listed, best.is_name)

    def find(self, lines: Sequence[str], is_presumed: bool = False) -> dict[int, list[Word]]:
        """The Arabizi words of the rows that are Arabizi."""
        free = (self._kept.sub(lambda kept: "\0" * len(kept[0]), line) for line in lines)
        found = {row: words for row, words in enumerate(map(find_words, free)) if words}
        if not found:
            return {}
        facts = self._first_facts({word.text: word for words in found.values() for word in words})

        def verdict(words: list[Word]) -> Verdict:
            return judge(
                words, [facts[word.text] for word in words], is_presumed and _is_lone(words)
            )

        def is_worth_spelling(words: list[Word]) -> bool:
            if is_presumed and _is_lone(words):
                return True
            own = (facts[word.text].scores for word in words)
            may_be = any(scores[ARABIZI] > scores[IN_ENGLISH] for scores in own)
            return may_be and verdict(words).odds >= _WORTH_SPELLING

        if not (found := {row: words for row, words in found.items() if is_worth_spelling(words)}):
            return {}
        keys = {
            w.text: w.key
            for words in found.values()
            for w in words
            if 0 < len(w.key) <= MAX_LETTERS
        }
        spelled = self.speller.spell(map(Query, keys.values()))
        for text, key in keys.items():
            facts[text] = self._with_spellings(key, facts[text], spelled[Query(key)])
        verdicts = {row: verdict(words) for row, words in found.items()}
        return {
            row: _only(found[row], each.is_arabizi)
            for row, each in verdicts.items()
            if any(each.is_arabizi) and _is_accepted(found[row], each, is_presumed)
        }

    def read(
        self, lines: Sequence[str], group: str | None = None, is_presumed: bool = False
    ) -> dict[int, Transliteration]:
        """The rows that surely are Arabizi; if `is_presumed`, also those that may wholly be."""
        if not (found := self.find(lines, is_presumed)):
            return {}
        spelled = self.speller.spell(
            query for words in found.values() for query in queries_of(words)
        )
        conventions = CONVENTIONS if group is None else conventions_of(group)
        return {
            row: Transliteration(
                lines[row], list(choices_of(self.speller.words, words, spelled, conventions))
            )
            for row, words in found.items()
        }
