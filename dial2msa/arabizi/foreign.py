"""How likely a Latin word is in each language, by lists of words and by models of their letters."""

import logging
import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, filterfalse
from typing import NamedTuple

import numpy as np

from dial2msa.arabizi.letters import character_models
from dial2msa.arabizi.pairs import shipped_pairs
from dial2msa.arabizi.tables import particles, rows_of
from dial2msa.arabizi.words import find_words, key_of, lower, unstretched, without_accents
from dial2msa.arrays.ragged import ranges
from dial2msa.arrays.vocabulary import hash_words, to_letters
from dial2msa.io.cache import cached_arrays
from dial2msa.io.progress import track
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
    """The first three have a row for each word of each list."""

    keys: np.ndarray  # the hashes of the words, ascending
    lists: np.ndarray  # int8
    rarities: np.ndarray  # int16: -100 log10 of the word's share
    letters: Automaton  # of Arabizi, and of all the other languages


def _arabizi_rarities() -> tuple[list[str], np.ndarray]:
    counts = Counter(pair.latin for pair, _ in shipped_pairs())
    for typed, arabic, _ in rows_of("sentences"):
        foreign = set(map(key_of, arabic.split()))
        counts.update(word.key for word in find_words(typed) if word.key not in foreign)
    counts.update(list(particles()))
    shares = np.array(list(counts.values())) * (1 - _UNLISTED_ARABIZI) / counts.total()
    return list(counts), np.round(-_CENTIBELS * np.log10(shares))


def _rarities(language: str) -> tuple[list[str], np.ndarray]:
    """Commonest first, and then again without their accents."""
    from wordfreq import get_frequency_list

    bands = get_frequency_list(language, "large" if language in _MIXED else "small")[:_RAREST_BAND]
    typed = [_WORD.findall("\n".join(band)) for band in bands]
    bare = [without_accents(" ".join(filterfalse(str.isascii, x))).split() for x in typed]
    rarities = np.append(np.arange(len(bands)), np.arange(len(bands)) + _UNACCENTED)
    return list(chain(*typed, *bare)), np.repeat(rarities, list(map(len, typed + bare)))


def build_languages() -> Languages:
    logging.getLogger(__name__).info("Listing the words of Latin script; later runs skip this.")
    languages = track((*_MIXED, *_OTHERS), "Listing words")
    lists, ranks = zip(_arabizi_rarities(), *map(_rarities, languages), strict=True)
    keys, rarities = hash_words(list(chain(*lists))), np.concatenate(ranks).astype(np.int16)
    columns = np.repeat(np.arange(len(lists), dtype=np.int8), list(map(len, lists)))
    order = np.argsort(keys)
    foreign = (
        " ".join(words[: _TEACHING_WORDS // (1 if column < FIRST_OTHER else 10)])
        for column, words in enumerate(lists[IN_ENGLISH:], IN_ENGLISH)
    )
    texts = lists[ARABIZI], dict.fromkeys(without_accents(" ".join(foreign)).split())
    return Languages(keys[order], columns[order], rarities[order], character_models(texts, _ORDER))


def load_languages() -> Languages:
    return cached_arrays("arabizi-languages", Languages, build_languages)


def listed_scores(languages: Languages, words: Sequence[str]) -> np.ndarray:
    """(words, languages): log10 of each word's share in each list."""
    keys = hash_words(words)
    found = ranges(languages.keys.searchsorted(keys), languages.keys.searchsorted(keys, "right"))
    rarities = np.full((len(words), FIRST_OTHER + len(_OTHERS)), _ABSENT, np.int16)
    cells = found.owners(), languages.lists[found.values]
    np.minimum.at(rarities, cells, languages.rarities[found.values])
    return rarities / -_CENTIBELS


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
