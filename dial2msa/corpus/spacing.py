"""Mending MSA words that were run together (ذهبالولد) or broken apart (مستش فى).

A noisy channel: a bigram model of clean text weighs one word against two, and a change must be
likelier by the odds against the slip.
"""

from functools import lru_cache

import numpy as np

from dial2msa.arrays.vocabulary import EncodedText
from dial2msa.text.clitics import PRONOUNS, USUAL_PROCLITICS
from dial2msa.text.frequency import spelling_zipfs
from dial2msa.text.letters import ALIF_MAQSURA, TA_MARBUTA
from dial2msa.text.normalize import fold, plain
from dial2msa.text.tokenize import split_words

# These join nothing on their left, so a missing space after them hardly shows.
_NON_JOINERS = "اأإآدذرزوؤء" + ALIF_MAQSURA + TA_MARBUTA
_PARTICLES = {start + word for start in ("", "و", "ف") for word in ("لا", "ما", "يا")}
_PROCLITICS = {*USUAL_PROCLITICS, "ف", "ك", "كال", "وب", "ول", "ولل"}
_ENDINGS = {*(each for each in PRONOUNS if each[1:]), "ان", "ين", "ون", "ات", "يه"}
_LONGEST_WORD = 30
_REMEMBERED_WORDS = 1 << 18

# The chance of each slip, weighed towards leaving text alone.
_JOINED_PARTICLE, _JOINED_UNSEEN, _JOINED, _BROKEN = 0.2, 0.01, 0.002, 0.002
_UNLISTED, _PER_LETTER = 1e-4, 0.1  # The chance of a word that no source has, by its length.
_AFFIXED = 1e-3  # Or its chance beside that of its stem.
_RAREST_JOINED = 5e-8  # Under this, the word list is full of run-together words itself.
_BIGRAM_PRIOR = 50  # Uses of a word after which its own followers count as much as all words.
_LIST_TOKENS = 3_000_000  # The word list counts as much as this much clean text.


class Spacing:
    def __init__(self, clean: EncodedText) -> None:
        """Learn from sentences of plain words, and from the word list."""
        keys = [fold(word) for word in clean.words]
        self._ids = {key: number for number, key in enumerate(keys)}
        tokens = np.array([self._ids[key] for key in keys], np.int64)[clean.sentences.values]
        self._uses = np.bincount(tokens, minlength=len(keys))
        self._total = len(tokens) + _LIST_TOKENS
        self._seen = lru_cache(_REMEMBERED_WORDS)(self._seen_chance)
        owners = clean.sentences.owners()
        bigrams = (tokens[:-1] << 32 | tokens[1:])[owners[:-1] == owners[1:]]
        self._bigrams, self._counts = np.unique(bigrams, return_counts=True)
        self._cut = lru_cache(_REMEMBERED_WORDS)(self._best_cut)

    def _seen_chance(self, key: str) -> float:
        """0 for a word that neither the list nor the text has."""
        uses = int(self._uses[self._ids[key]]) if key in self._ids else 0
        listed = sum(10 ** (zipf - 9) for zipf in spelling_zipfs(key))
        return (listed * _LIST_TOKENS + uses) / self._total

    def _chance(self, key: str) -> float:
        if chance := self._seen(key):
            return chance
        stems = [*map(key.removeprefix, _PROCLITICS), *map(key.removesuffix, _ENDINGS)]
        stem_chance = max(map(self._seen, {*stems}))
        return max(_AFFIXED * stem_chance, _UNLISTED * _PER_LETTER ** len(key))

    def _pair_chance(self, first: str, second: str) -> float:
        together = uses = 0
        if first in self._ids:
            uses = self._uses[self._ids[first]]
        if uses and second in self._ids:
            bigram = self._ids[first] << 32 | self._ids[second]
            at = self._bigrams.searchsorted(bigram)
            together = self._counts[at] if bigram in self._bigrams[at : at + 1] else 0
        # Even a common word has followers that the text lacks, so these keep a share.
        prior = _BIGRAM_PRIOR + uses / 4
        return self._chance(first) * (together + prior * self._chance(second)) / (uses + prior)

    def _best_cut(self, word: str) -> str:
        """The word, with a space where it is likelier to be two."""
        if len(word) > _LONGEST_WORD or plain(word) != word:
            return word
        key = fold(word)
        best, mended = self._chance(key), word
        for at in range(2, len(word) - 1):
            first, second = key[:at], key[at:]
            if not self._seen(first) or not self._seen(second):
                continue
            if word[at - 1] == TA_MARBUTA:  # It only ever ends a word.
                slip = 1.0
            elif first in _PROCLITICS or second in _ENDINGS:
                continue
            elif first in _PARTICLES:
                slip = _JOINED_PARTICLE
            else:
                slip = _JOINED_UNSEEN if word[at - 1] in _NON_JOINERS else _JOINED
            if (chance := slip * self._pair_chance(first, second)) > best:
                best, mended = chance, f"{word[:at]} {word[at:]}"
        return mended

    def _is_one_word(self, first: str, second: str) -> bool:
        if first == "و":
            return second != "و"
        one, other = fold(first), fold(second)
        if not self._seen(one + other) or first[-1] == TA_MARBUTA or other == "و":
            return False
        if len(one + other) < 3 or first == "آل":  # Initials, and "the house of".
            return False
        if first in _PROCLITICS:
            return True
        if min(len(one), len(other)) > 3 and self._seen(one + other) < _RAREST_JOINED:
            return False
        is_likelier = _BROKEN * self._chance(one + other) > self._pair_chance(one, other)
        return is_likelier and one not in _PARTICLES

    def mend(self, line: str) -> str:
        """Only spaces between Arabic words are added or removed."""
        words, gaps = split_words(line)
        pieces, at = [gaps[0]], 0
        while at < len(words):
            word = words[at]
            at += 1
            while at < len(words) and gaps[at] == " " and self._is_one_word(word, words[at]):
                word += words[at]
                at += 1
            pieces += [self._cut(word), gaps[at]]
        return "".join(pieces)
