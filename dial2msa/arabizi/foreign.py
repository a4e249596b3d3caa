"""How likely a Latin word is in each language, by lists of words and by models of their letters."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arabizi.letters import character_models, shipped_cuts
from dial2msa.arabizi.pairs import shipped_pairs
from dial2msa.arabizi.tables import particles, rows_of
from dial2msa.arabizi.words import find_words, key_of, lower, unstretched, without_accents
from dial2msa.arrays.vocabulary import Vocabulary, to_letters
from dial2msa.io.cache import cached_arrays
from dial2msa.lm.automaton import Automaton, score_sentences

# Arabizi mixes with the first two. The others only keep their own lines from being taken for it.
_MIXED = ("en", "fr")
_OTHERS = (
    "es",
    "pt",
    "it",
    "de",
    "nl",
    "sv",
    "pl",
    "cs",
    "ro",
    "hu",
    "fi",
    "tr",
    "id",
    "fil",
    "sh",
)
ARABIZI, IN_ENGLISH, IN_FRENCH, FIRST_OTHER = range(4)

_CENTIBELS = 100
_ABSENT = 30 * _CENTIBELS
_RAREST_BAND = 760  # Rarer words of the English list include much Arabizi.
_TEACHING_WORDS = 20_000  # Of each mixed language, and a tenth as many of each other.
_ORDER = 4
_UNLISTED, _UNLISTED_ARABIZI = 0.03, 0.4  # The shares of words that the lists lack.
_UNACCENTED = 50  # Centibels: French is often typed without its accents.
_WORD = re.compile("^[a-z0-9'\xdf-\u024f]+$", re.MULTILINE)
_PARTS = re.compile(r"[^\d']+|\d+")
_DOUBLED, _DRAWN_OUT = re.compile(r"(.)\1+"), -2.5  # As in heeyy.
_NUMBER = -4.0  # log10 of the share of the 7 in iphone7.


class Languages(NamedTuple):
    vocabulary: Vocabulary
    rarities: np.ndarray  # (words + 1, languages) int16: -100 log10 of each word's share
    letters: Automaton  # of Arabizi, and of all the other languages


def _arabizi_rarities() -> dict[str, int]:
    counts = Counter(pair.latin for pair, _ in shipped_pairs())
    counts.update(word.key for row in rows_of("sentences") for word in find_words(row[0]))
    counts.update(list(particles()))
    scale = (1 - _UNLISTED_ARABIZI) / counts.total()
    return {key: round(-_CENTIBELS * np.log10(count * scale)) for key, count in counts.items()}


def _rarities(language: str) -> dict[str, int]:
    """Commonest first."""
    from wordfreq import get_frequency_list

    bands = get_frequency_list(language, "large" if language in _MIXED else "small")[:_RAREST_BAND]
    found = {word: at for at, band in enumerate(bands) for word in _WORD.findall("\n".join(band))}
    for word, rarity in [item for item in found.items() if not item[0].isascii()]:
        bare = without_accents(word)
        found[bare] = min(found.get(bare, _ABSENT), rarity + _UNACCENTED)
    return found


def build_languages() -> Languages:
    lists = [_arabizi_rarities(), *map(_rarities, (*_MIXED, *_OTHERS))]
    vocabulary = Vocabulary.from_words(list({word: 0 for each in lists for word in each}))
    rarities = np.full((vocabulary.word_count() + 1, len(lists)), _ABSENT, np.int16)
    foreign: dict[str, None] = {}
    for column, listed in enumerate(lists):
        rarities[vocabulary.ids(list(listed)), column] = list(listed.values())
        count = _TEACHING_WORDS // (1 if column < FIRST_OTHER else 10) * (column != ARABIZI)
        foreign |= dict.fromkeys(map(key_of, list(listed)[:count]))
    arabizi = {"".join(each.latin for each in cut): 0 for cuts in shipped_cuts() for cut in cuts}
    return Languages(vocabulary, rarities, character_models([arabizi, foreign], _ORDER))


def load_languages() -> Languages:
    return cached_arrays("arabizi-languages", Languages, build_languages)


def listed_scores(languages: Languages, words: Sequence[str]) -> np.ndarray:
    """(words, languages): log10 of each word's share in each list."""
    return languages.rarities[languages.vocabulary.ids(words)] / -_CENTIBELS


def language_scores(languages: Languages, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """log10 P(word as typed) as (words, languages), and whether each is listed as Arabizi."""
    lowered, keys = list(map(lower, texts)), list(map(key_of, texts))
    forms = ([unstretched(word, times) for word in lowered] for times in (1, 2))
    listed = np.maximum(*(listed_scores(languages, each) for each in forms))
    undoubled = listed_scores(languages, [_DOUBLED.sub(r"\1", word) for word in lowered])
    listed = np.maximum(listed, undoubled + _DRAWN_OUT)
    # The lists hold l'eau and iphone7 in parts.
    for row, word in enumerate(lowered):
        if not word.isalpha() and len(parts := _PARTS.findall(word)) == 2:
            scores = listed_scores(languages, parts)
            scores[[part.isdigit() for part in parts]] = _NUMBER
            listed[row] = np.maximum(listed[row], scores.sum(axis=0))
    listed[:, ARABIZI] = listed_scores(languages, keys)[:, ARABIZI]
    letters = to_letters(keys)
    unlisted = np.empty_like(listed)
    unlisted[:] = np.log10(_UNLISTED) + score_sentences(languages.letters, 1, letters)[:, None]
    unlisted[:, ARABIZI] = np.log10(_UNLISTED_ARABIZI) + score_sentences(
        languages.letters, 0, letters
    )
    scores = np.logaddexp(listed * np.log(10), unlisted * np.log(10)) / np.log(10)
    return scores, listed[:, ARABIZI] > _ABSENT / -_CENTIBELS
