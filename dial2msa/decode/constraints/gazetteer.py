"""A list of words and phrases that is searched in a whole batch at once, under any proclitic."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, build_index, combine, find_all, hash_rows
from dial2msa.arrays.ragged import Ragged, gather, ranges, take
from dial2msa.arrays.vocabulary import Vocabulary, hash_words
from dial2msa.decode.constraints.wording import SPLIT_CLITICS, Wording
from dial2msa.text.letters import ALIF, LAM
from dial2msa.text.variants import folded

_MOST_WORDS = 5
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
_STARTS_PROCLITIC = np.zeros(1 << 16, bool)
_STARTS_PROCLITIC[[ord(each.typed()[0]) for each in PROCLITICS[1:]]] = True


class Gazetteer(NamedTuple):
    firsts: np.ndarray  # index from the hash of a folded first word to a row of `sizes`
    sizes: np.ndarray  # a bit for the number of words of each entry that starts so
    entries: np.ndarray  # index from the hash of an entry's words' hashes to its row


class Stems(NamedTuple):
    """Each way to cut a proclitic from each distinct word, the shortest proclitic last."""

    rows: np.ndarray
    proclitics: np.ndarray
    keys: np.ndarray  # of what is left, folded
    whole_keys: np.ndarray  # of each distinct word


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
        sizes[words[0]] = sizes.get(words[0], 0) | 1 << len(words)
    hashes = Ragged.from_lengths(hash_words(" ".join(keys).split()), list(map(len, rows)))
    combined = np.array([combine(*row)[0] for row in hashes.to_rows()], np.int64)
    firsts = build_index(hash_words(list(sizes)))
    return Gazetteer(firsts, np.array(list(sizes.values())), build_index(combined))


@cache
def _proclitics() -> Vocabulary:
    return Vocabulary.from_words([each.typed() for each in PROCLITICS])


def cut_proclitics(spellings: Ragged) -> Stems:
    (letters, offsets), lengths = folded(spellings), spellings.lengths()
    most = np.minimum(lengths - _SHORTEST_STEM, len(PROCLITICS[-1].typed()))
    tried = ranges(
        np.ones_like(most), (most + 1) * _STARTS_PROCLITIC[letters.take(offsets[:-1], mode="clip")]
    )
    rows, sizes = tried.owners(), tried.values
    proclitics = _proclitics().find(gather(letters, offsets[rows], sizes))
    at = np.flatnonzero(proclitics != MISSING)
    rows, sizes, proclitics = rows[at], sizes[at], proclitics[at]
    # An entry's own article loses its alif after ل, as in للقاهرة.
    cuts = offsets[rows] + sizes
    is_elided = (letters[cuts - 1] == ord(LAM)) & (letters[cuts] == ord(LAM))
    is_elided &= ~HAS_ARTICLE[proclitics]
    at = np.repeat(np.arange(len(rows)), 1 + is_elided)
    is_restored = np.append(False, at[1:] == at[:-1])[: len(at)]
    firsts = cuts[at] - is_restored
    stems = gather(letters, firsts, offsets[rows[at] + 1] - firsts)
    stems.values[stems.offsets[:-1][is_restored]] = ord(ALIF)
    whole_keys, every = hash_rows(letters, offsets), np.arange(len(lengths))
    cut = rows[at], proclitics[at], hash_rows(*stems)
    columns = map(np.append, (each[::-1] for each in cut), (every, 0 * every, whole_keys))
    return Stems(*columns, whole_keys)  # type: ignore[call-arg]


def find_entries(gazetteer: Gazetteer, wording: Wording, stems: Stems) -> Matches:
    firsts = find_all(gazetteer.firsts, stems.keys)
    cuts, hits = np.full(len(stems.whole_keys), MISSING), np.flatnonzero(firsts != MISSING)
    if not len(hits):
        return Matches(hits, hits, hits, hits)
    cuts[stems.rows[hits]] = hits
    starts = np.flatnonzero((cuts != MISSING)[wording.rows])
    cuts = cuts[wording.rows[starts]]
    sizes, entries, stops = gazetteer.sizes[firsts[cuts]], np.full(len(starts), MISSING), starts + 1
    at, columns = np.arange(len(starts)), [stems.keys[cuts]]
    is_joined = np.append(wording.is_joined, False)
    for size in range(1, _MOST_WORDS + 1):
        found = find_all(gazetteer.entries, combine(*columns))
        is_entry = found != MISSING
        entries[at[is_entry]], stops[at[is_entry]] = found[is_entry], starts[at[is_entry]] + size
        goes_on = (sizes[at] >> size + 1 > 0) & is_joined[starts[at] + size]
        at, columns = at[goes_on], [column[goes_on] for column in columns]
        if not len(at):
            break
        columns.append(stems.whole_keys[wording.rows[starts[at] + size]])
    matches = Matches(starts, stops, entries, stems.proclitics[cuts])
    return take(matches, np.flatnonzero(entries != MISSING))


def outermost(matches: Matches) -> Matches:
    """Without those that start inside an earlier one."""
    reach = np.maximum.accumulate(np.append(0, matches.stops))[:-1]
    return take(matches, np.flatnonzero(matches.starts >= reach))
