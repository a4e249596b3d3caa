"""Telling a word's senses from the noise of loose translations and wrong links.

One sentence is enough for a sense that the analyser expects, or that is a respelling. Any other
must recur, and the more so if the dialect word is good MSA too.
"""

import math
import re
from typing import NamedTuple

from dial2msa.lexicon.change import TRANSLATION, is_same_word, kind_of_change
from dial2msa.lexicon.tally import Sense, Tally, Word
from dial2msa.text.frequency import zipf
from dial2msa.text.letters import ALIF, WAW


class Thresholds(NamedTuple):
    min_count: int = 1  # Different sentences that show a sense.
    min_probability: float = 0.1
    max_senses: int = 5
    keep_same: bool = False  # Keep a word as a sense of itself, and the words that mostly are.
    keep_doubtful: bool = False  # Keep the senses that the evidence does not settle.


_NEGATION = re.compile(r"(?:^| )[وف]?(?:ا?لا|ا?لم|لن|ا?ليس\w{0,2}|لس(?:ت|نا|تم))(?: |$)")
_MAY_NEGATE = re.compile(r"(?:^| )[وف]?(?:م|لا|غير|بدون|دون|بلا|عدم)|ش(?: |$)")
_MA_SH = re.compile(r"(?:^| )و?م.{3,}ش(?: |$)")
_FUTURE = ("س", "سوف ")
_LEAST_ZIPF, _RARE_ZIPF = 1.0, 3.3
_RESPELLING_GAIN = 1.0  # In Zipf: a standard spelling is ten times commoner than its variant.
_RESPELLING_PROBABILITY = 0.5
_DIALECT_RATIO = 3
_MSA_RATIO = 0.6
_DOUBT = 2.0  # Uses that are counted against a sense before any is seen.
_LEAST_CERTAINTY, _LEAST_MSA_CERTAINTY = 0.4, 0.5
_LEAST_REVERSE = 0.01
_PART_PROBABILITY = 0.1


class Judge:
    def __init__(self, tally: Tally, thresholds: Thresholds) -> None:
        self._tally, self._limits = tally, thresholds
        self._sources, self._targets = tally.source.uses(), tally.target.uses()
        # Translators leave some dialect in their MSA, but far less than they were given.
        self._residue = {
            word
            for word, uses in self._sources.items()
            if uses > _DIALECT_RATIO * (self._targets.get(word, 0) + 1)
        }

    def senses(self, word: Word) -> list[Sense]:
        """The senses that pass, likeliest first; none unless the first can be trusted."""
        key, limits = word[0], self._limits
        found = self._tally.senses[word]
        if all(sense.msa == key for sense in found) and not limits.keep_same:
            return []
        costs = self._tally.expected.get(key, {})
        found = [sense for sense in found if self._is_possible(key, sense.msa)]
        found.sort(key=lambda s: (-round(s.probability, 9), costs.get(s.msa, math.inf), s.msa))
        # The likeliest translation may be a wrong link, with a sound one close behind.
        least = found[0].probability / 2 if found else 0
        while found and not self._is_settled(word, found[0]):
            found = [sense for sense in found[1:] if sense.probability >= least]
        if not found or found[0].count < limits.min_count:
            return []
        is_same = any(s.msa == key and s.probability > found[0].probability - 1e-9 for s in found)
        if (is_same and not limits.keep_same) or (
            " " in key and not self._is_fixed(word, found[0])
        ):
            return []
        found = [sense for sense in found if limits.keep_same or sense.msa != key]
        kept = (s for s in found if s.count > 1 or self._is_settled(word, s))
        return [sense for sense in kept if sense.count >= limits.min_count][: limits.max_senses]

    def _is_possible(self, key: str, msa: str) -> bool:
        """Whether this is MSA that neither loses a negation or future, nor invents a negation."""
        if not self._residue.isdisjoint(msa.split()):
            return False
        expected = self._tally.expected.get(key, {})
        if msa == key:
            return True
        if msa in expected:
            futures = (expected.get(marker + msa, math.inf) for marker in _FUTURE)
            return min(futures) >= expected[msa]
        if _NEGATION.search(msa):
            return bool(_MAY_NEGATE.search(key))
        is_negative = _NEGATION.search(next(iter(expected), key)) or _MA_SH.search(key)
        return zipf(msa) >= _LEAST_ZIPF and not (is_negative and not _MAY_NEGATE.search(msa))

    def _is_settled(self, word: Word, sense: Sense) -> bool:
        key, msa = word[0], sense.msa
        if msa == key or self._limits.keep_doubtful:
            return True
        if msa == f"{key} ان" or key == WAW + msa or (msa == key + ALIF and key[-1] != WAW):
            return False  # The sentence's grammar differs, not the word.
        is_msa = self._targets.get(key, 0) >= _MSA_RATIO * self._sources.get(key, 0) > 0
        if msa in self._tally.expected.get(key, ()):
            return sense.count > 1 or not is_msa
        is_variant = zipf(key) < min(_RARE_ZIPF, zipf(msa) - _RESPELLING_GAIN)
        if (
            is_variant
            and is_same_word(key, msa)
            and (sense.count > 1 or not self._targets.get(key))
        ):
            return sense.probability >= _RESPELLING_PROBABILITY
        certainty = sense.probability * sense.word_uses / (sense.word_uses + _DOUBT)
        least = _LEAST_MSA_CERTAINTY if is_msa else _LEAST_CERTAINTY
        if sense.count == 1 or certainty < least or sense.reverse_probability < _LEAST_REVERSE:
            return False
        # Where both are MSA and related, the translator only chose another form.
        return not is_msa or kind_of_change(key, msa) == TRANSLATION

    def _is_fixed(self, word: Word, sense: Sense) -> bool:
        """Whether an expression is listed, or else means more than its parts do."""
        key, variety = word
        if sense.msa in self._tally.expected.get(key, ()):
            return True
        words, meaning = key.split(), set(sense.msa.split())
        if sense.count < 2 or words[0] in meaning or words[-1] in meaning:
            return False
        for part in {*words, " ".join(words[:2]), " ".join(words[1:])} - {key}:
            for each in self._tally.senses.get((part, variety), ()):
                if each.probability >= _PART_PROBABILITY:
                    meaning.difference_update(each.msa.split())
        return bool(meaning)
