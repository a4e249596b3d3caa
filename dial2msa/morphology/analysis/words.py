"""The frequency list that vouches for stems which no lexicon has."""

from collections import Counter
from collections.abc import Iterable
from math import log10

import numpy as np

from dial2msa.arrays.hashing import build_index, number_keys
from dial2msa.arrays.vocabulary import hash_words
from dial2msa.io.cache import cached_arrays
from dial2msa.io.storage import freeze
from dial2msa.morphology.generate import WordList
from dial2msa.text import wordlist
from dial2msa.text.clitics import ARTICLES
from dial2msa.text.normalize import fold, normalize
from dial2msa.text.tokenize import split_words

_CORPUS_ZIPF = 3.5  # Of a stem seen once: rare, but not doubted for it.
_ARTICLES = (*ARTICLES, "عال", "هال")
_PERSON_LETTERS = "يتن"


def corpus_stems(lines: Iterable[str]) -> Counter[str]:
    """The stems that a text shows, as the forms that vouch for them: الX and يX.

    A noun shows itself by the article or ة, as in Harrat et al., and a verb by two persons.
    """
    typed = Counter(word for line in lines for word in split_words(line)[0])
    counts: Counter[str] = Counter()
    stems: Counter[str] = Counter()
    for word, count in typed.items():
        counts[normalize(word)] += count
        if word.endswith("ة") and not word.startswith(_ARTICLES):
            stems["ال" + normalize(word)] += count
    for word, count in counts.items():
        for article in _ARTICLES:
            if word.startswith(article) and len(word) > len(article) + 2:
                stems["ال" + word.removeprefix(article)] += count
        if len(word) > 3 and word[0] in _PERSON_LETTERS:
            stem = word[1:].removesuffix("وا").removesuffix("و")
            persons = (letter + stem + end for letter in _PERSON_LETTERS for end in ("", "و", "وا"))
            if sum(form in counts for form in persons) > 1:
                stems["ي" + stem] += count
    return stems


def word_list(stems: Counter[str]) -> WordList:
    """wordfreq's Arabic words, and these."""
    return _index(stems) if stems else cached_arrays("stems", WordList, lambda: _index(stems))


def _index(stems: Counter[str]) -> WordList:
    words, zipf = wordlist.word_list()
    hashes = hash_words(fold("\n".join(words)).split("\n"))
    hashes = np.concatenate([hashes, hash_words(list(stems))])
    zipf = np.concatenate([zipf, [_CORPUS_ZIPF + log10(count) / 2 for count in stems.values()]])
    numbers, firsts = number_keys(hashes)
    frequencies = np.bincount(numbers, 10.0**zipf)
    return freeze(WordList(build_index(hashes[firsts]), np.log10(frequencies).astype(np.float32)))
