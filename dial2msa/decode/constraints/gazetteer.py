"""A list of words and phrases that is searched in a whole batch at once, under any proclitic."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import (
    EMPTY_HASH,
    MISSING,
    build_index,
    extend_hash,
    extend_hash_over,
    find,
    hash_rows,
)
from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.ragged import Ragged, take
from dial2msa.arrays.vocabulary import Vocabulary, hash_words
from dial2msa.decode.constraints.wording import SPLIT_CLITICS, Wording
from dial2msa.text.letters import ALIF, LAM
from dial2msa.text.variants import folded

_SHORTEST_STEM = 2


class Proclitic(NamedTuple):
    """What stands before a listed word: وعال is `split` وع and `article`."""

    split: str
    kept: str
    has_article: bool

    def typed(self) -> str:
        article = "ل" if self.kept.endswith("ل") else "ال"
        return self.split + self.kept + article * self.has_article

    def msa(self) -> str:
        """The part that is written with the word."""
        return self.typed().removeprefix(self.split).replace("يا", "يا ")


# Shortest first, so that بلال is a name, and not ب before one.
PROCLITICS = sorted(
    (
        Proclitic(
            conjunction + each * (each in SPLIT_CLITICS), each * (each not in SPLIT_CLITICS), the
        )
        for conjunction in ("", "و")
        for each in ("", "ب", "ل", "ع", "ف", "يا")
        for the in (False, True)
    ),
    key=lambda proclitic: len(proclitic.typed()),
)
HAS_ARTICLE = np.array([each.has_article for each in PROCLITICS])
_LONGEST_PROCLITIC = len(PROCLITICS[-1].typed())
_ALIF, _LAM = ord(ALIF), ord(LAM)


class Gazetteer(NamedTuple):
    firsts: np.ndarray  # index from the hash of a folded first word to a row of `sizes`
    sizes: np.ndarray  # the most words of an entry that starts so
    entries: np.ndarray  # index from the hash of an entry's words' hashes to its row


class Stems(NamedTuple):
    """Each way to cut a proclitic from each distinct word, the shortest proclitic first."""

    offsets: np.ndarray  # (words + 1,)
    proclitics: np.ndarray
    keys: np.ndarray  # of what is left, folded


class Matches(NamedTuple):
    """The longest entry that starts at each of some words. They may overlap."""

    starts: np.ndarray  # ascending
    stops: np.ndarray
    entries: np.ndarray
    proclitics: np.ndarray


def build_gazetteer(keys: Sequence[str]) -> Gazetteer:
    """`keys` are distinct and folded, with spaces between their words."""
    rows = [key.split() for key in keys]
    sizes: dict[str, int] = {}
    for words in rows:
        sizes[words[0]] = max(sizes.get(words[0], 0), len(words))
    hashes = Ragged.from_lengths(hash_words(" ".join(keys).split()), list(map(len, rows)))
    firsts = build_index(hash_words(list(sizes)))
    return Gazetteer(firsts, np.array(list(sizes.values())), build_index(hash_rows(*hashes)))


@cache
def _proclitics() -> Vocabulary:
    return Vocabulary.from_words([each.typed() for each in PROCLITICS])


@tight_kernel
def _cut(proclitics: np.ndarray, words: Ragged, stems: Stems) -> None:
    letters, count = words.values, 0
    for word in range(len(words.offsets) - 1):
        start, stop = words.offsets[word], words.offsets[word + 1]
        for cut in range(
            start, max(start, min(start + _LONGEST_PROCLITIC, stop - _SHORTEST_STEM)) + 1
        ):
            proclitic = find(proclitics, extend_hash_over(EMPTY_HASH, letters, start, cut))
            if proclitic == MISSING:
                continue
            # An entry's own article loses its alif after ل, as in للقاهرة.
            is_elided = cut > start and letters[cut - 1] == letters[cut] == _LAM
            for is_restored in range(1 + (is_elided and not HAS_ARTICLE[proclitic])):
                key = extend_hash(EMPTY_HASH, _ALIF) if is_restored else EMPTY_HASH
                stems.keys[count] = extend_hash_over(key, letters, cut, stop)
                stems.proclitics[count], count = proclitic, count + 1
        stems.offsets[word + 1] = count


def cut_proclitics(spellings: Ragged) -> Stems:
    room = 2 * (_LONGEST_PROCLITIC + 1) * spellings.row_count()
    stems = Stems(np.zeros_like(spellings.offsets), *np.empty((2, room), np.int64))
    _cut(_proclitics().lookup, folded(spellings), stems)
    return stems


@tight_kernel
def _choose_stems(gazetteer: Gazetteer, stems: Stems, chosen: np.ndarray) -> None:
    for word in range(len(chosen)):
        chosen[word] = MISSING
        for stem in range(stems.offsets[word], stems.offsets[word + 1]):
            if find(gazetteer.firsts, stems.keys[stem]) != MISSING:
                chosen[word] = stem
                break


@tight_kernel
def _match(gazetteer: Gazetteer, stems: Stems, text: tuple, found: np.ndarray) -> int:
    """`text` is each word's row, whether it is joined, and the chosen stem of each row."""
    (rows, is_joined, chosen), count = text, 0
    for start in range(len(rows)):
        stem = chosen[rows[start]]
        if stem == MISSING:
            continue
        key, end = extend_hash(EMPTY_HASH, stems.keys[stem]), start
        most = gazetteer.sizes[find(gazetteer.firsts, stems.keys[stem])]
        for stop in range(start + 1, min(start + most, len(rows)) + 1):
            entry = find(gazetteer.entries, key)
            if entry != MISSING:
                found[2, count], end = entry, stop
            if stop == len(rows) or not is_joined[stop]:
                break
            key = extend_hash(key, stems.keys[stems.offsets[rows[stop]]])
        found[0, count], found[1, count], found[3, count] = start, end, stems.proclitics[stem]
        count += end > start
    return count


def find_entries(gazetteer: Gazetteer, wording: Wording, stems: Stems) -> Matches:
    chosen = np.empty(len(stems.offsets) - 1, np.int64)
    _choose_stems(gazetteer, stems, chosen)
    found = np.empty((len(Matches._fields), len(wording.rows)), np.int64)
    count = _match(gazetteer, stems, (wording.rows, wording.is_joined, chosen), found)
    return Matches(*found[:, :count])


def outermost(matches: Matches) -> Matches:
    """Without those that start inside an earlier one."""
    reach = np.maximum.accumulate(np.append(0, matches.stops))[:-1]
    return take(matches, np.flatnonzero(matches.starts >= reach))
