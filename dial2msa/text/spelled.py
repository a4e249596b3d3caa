"""Letters that are no words: initials, units, labels, acronyms and a prefix on a foreign word."""

from functools import cache
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import find_all
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import among
from dial2msa.arrays.vocabulary import Vocabulary
from dial2msa.io.build import DATA
from dial2msa.io.cache import cached_arrays
from dial2msa.text.clitics import USUAL_PROCLITICS
from dial2msa.text.letters import ALIF, STANDARD_LETTERS, TATWEEL, WAW
from dial2msa.text.normalize import fold
from dial2msa.text.passage import Passage, to_codes
from dial2msa.text.variants import folded_keys

# The kinds of data/text/letters.tsv, which says what each means, and then two that it implies.
_KINDS = ("particle", "unit", "prefix", "label", "name", "word", "loose", "letter", "prefixed")
_BITS = {kind: 1 << bit for bit, kind in enumerate(_KINDS)}
_CLAUSE_ENDS = to_codes("\n.,!?\u060c\u061f")
_LEAST_WORDS_ALONE = 3  # An acronym of so many letters needs no more from its edges.


class _Listed(NamedTuple):
    words: Vocabulary
    kinds: np.ndarray  # masks, with a last row for any other word


def _table() -> dict[str, list[str]]:
    from dial2msa.io.tables import read_table

    rows = read_table(DATA / "text" / "letters.tsv", ["kind"]).rows
    return {cells[0]: fold(cells[1]).split("|") for _, cells in rows}


def _list_words() -> _Listed:
    listed = _table() | {"letter": list(fold(STANDARD_LETTERS))}
    kinds: dict[str, int] = {}
    for kind in _KINDS[:-1]:
        for word in listed[kind]:
            for form in (word, word + TATWEEL, word + 2 * TATWEEL):
                kinds[form] = kinds.get(form, 0) | _BITS[kind]
    for kind, adds in (("label", 0), ("name", _BITS["prefixed"]), ("word", _BITS["prefixed"])):
        for form in (prefix + word for word in listed[kind] for prefix in USUAL_PROCLITICS):
            # With a prefix, the name of a letter is often some word: والي, بان, وجي.
            kinds.setdefault(form, adds | _BITS["word" if adds else kind])
    return _Listed(Vocabulary.from_words(list(kinds)), np.array([*kinds.values(), 0], np.int16))


@cache
def _listed() -> _Listed:
    return cached_arrays("letters", _Listed, _list_words)


@cache
def _acronyms() -> frozenset[str]:
    return frozenset(_table()["acronym"])


def _has(kinds: np.ndarray, *names: str) -> np.ndarray:
    return kinds & sum(map(_BITS.__getitem__, names)) > 0


def _lone_letters(passage: Passage, kinds: np.ndarray, is_spaced: np.ndarray) -> np.ndarray:
    """A letter is a particle only before an Arabic word, or before a number as in ع 5."""
    at = np.flatnonzero(_has(kinds, "letter", "prefix"))
    if not len(at):
        return at
    codes, starts, stops, own = passage.codes, passage.starts[at], passage.stops[at], kinds[at]
    at_next = np.minimum(at + 1, len(kinds) - 1)
    before, after = kinds[at - 1] * is_spaced[at - 1], kinds[at_next] * is_spaced[at]
    is_and = codes[starts] == ord(WAW)
    is_and_near = codes[passage.starts[[at - 1, at_next]]] == ord(WAW)
    earlier, later = (codes.take(each, mode="clip").view("U1") for each in (starts - 2, stops + 1))
    rows = np.searchsorted(passage.lines, [starts, passage.starts[at_next]], "right")
    # Whether the line holds more than blanks after it.
    goes_on = (rows[0] == rows[1]) & (at_next > at) | ~np.char.isspace(later) & (
        codes[stops] != ord("\n")
    )
    is_open = goes_on & ((codes[stops] == ord(" ")) | (codes[stops] == 0xA0))
    follows_number = (codes[starts - 1] == ord(" ")) & np.char.isdigit(earlier)
    is_letter = ~_has(own, "particle") | ~is_open | _has(own, "unit") & follows_number
    is_letter |= (_has(np.stack([before, after]), "letter") & ~is_and_near).any(axis=0)
    is_letter[1:] |= (stops[:-1] + 1 == starts[1:]) & (codes[stops[:-1]] == ord("."))
    is_prefix = _has(own, "prefix")
    is_letter |= _has(before, "label") & (~is_spaced[at] | is_prefix & (later != ALIF))
    is_prefix &= ~is_spaced[at] & ~among(codes[stops], _CLAUSE_ENDS) & goes_on
    return at[is_letter & _has(own, "letter") & ~is_and | is_prefix]


def _acronym_in(words: list[str], kinds: list[int]) -> range:
    """The part of a run of letters' names that spells something."""
    is_sure = [kind & _BITS["name"] > 0 for kind in kinds]
    for size in (3, 2):
        for start in range(len(words) - size + 1):
            first, *rest = words[start : start + size]
            bare = (first, *(first.removeprefix(prefix) for prefix in USUAL_PROCLITICS))
            if any(" ".join([each, *rest]) in _acronyms() for each in bare):
                is_sure[start : start + size] = [True] * size
    if not any(is_sure):
        return range(0)
    # A common word at an edge belongs to the sentence, if there are letters enough without it.
    start, stop = 0, len(words)
    while (
        not is_sure[start] and kinds[start] & _BITS["loose"] and stop - start > _LEAST_WORDS_ALONE
    ):
        start += 1
    while not is_sure[stop - 1] and kinds[stop - 1] & _BITS["loose"]:
        if stop - start <= _LEAST_WORDS_ALONE:
            break
        stop -= 1
    return range(start, stop)


def _latin_letters(passage: Passage, kinds: np.ndarray, is_spaced: np.ndarray) -> list[int]:
    is_name = _has(kinds, "name", "word")
    if np.count_nonzero(is_name) < 2:
        return []
    goes_on = is_name & is_spaced & np.roll(is_name & ~_has(kinds, "prefixed"), -1)
    edges = np.flatnonzero(np.diff(goes_on, prepend=False)).reshape(-1, 2).tolist()
    found: list[int] = []
    for first, last in edges:
        words = fold(passage.text[passage.starts[first] : passage.stops[last]]).split(" ")
        found += (first + at for at in _acronym_in(words, kinds[first : last + 1].tolist()))
    return found


def is_spelled(passage: Passage, numbers: np.ndarray, letters: Ragged) -> np.ndarray:
    """`numbers` are the rows of the passage's words in `letters`."""
    listed, is_spaced = _listed(), passage.is_spaced()
    kinds = listed.kinds[find_all(listed.words.lookup, folded_keys(letters))][numbers]
    found = np.zeros(len(kinds), bool)
    found[_lone_letters(passage, kinds, is_spaced)] = True
    found[_latin_letters(passage, kinds, is_spaced)] = True
    return found
