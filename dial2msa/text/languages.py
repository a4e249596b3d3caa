"""Sentences in other languages that use the Arabic script: Persian, Urdu, Kurdish and Pashto.

Letters do not tell, since Arabs write گ and ڤ, use Persian keyboards, and adorn words with ۆ and ہ.
So each word votes by how much commoner it is in one of those languages than in Arabic.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.textindex import TextIndex, finder, index_texts
from dial2msa.arrays.vocabulary import Vocabulary
from dial2msa.io.build import DATA
from dial2msa.io.cache import cached_arrays
from dial2msa.text.frequency import zipf
from dial2msa.text.letters import LETTERS, OTHER_LANGUAGES_LETTERS
from dial2msa.text.normalize import normalize, unmarked
from dial2msa.text.passage import Passage, slices, to_codes

# In Zipf points. A word of data/text/languages.tsv or of the dialect lexicons is taken for common,
# and any other word with a letter that Arabic lacks for fairly so.
_UNLISTED, _WITH_LETTER, _IN_DIALECT, _COMMON = 2.0, 4.0, 5.0, 6.5
_KEYBOARD_BONUS = 1.0  # For a word that has the other language's own forms of letters.
_LEAST_MARKER, _MARKER_VOTE = 5.0, 2.0
_LEAST_SUM, _LEAST_MEAN = 3.5, 0.7
# A word in standard letters may be a rare Arabic one, so it counts for less.
_MOST_VOTE, _MOST_STANDARD_VOTE = 4.0, 1.5
_REMEMBERED_WORDS = 1 << 14

_NON_JOINER = "\u200c"
_OWN_LETTER = re.compile(f"[{OTHER_LANGUAGES_LETTERS}]")
_IS_OWN_LETTER = np.zeros(1 << 16, bool)
_IS_OWN_LETTER[to_codes(OTHER_LANGUAGES_LETTERS + _NON_JOINER)] = True
_WORD = re.compile(f"[{LETTERS}{_NON_JOINER}]+")
_SENTENCE = re.compile(r'[^.!?:()"\xab\xbb\u061f\u06d4\u201c\u201d]+')


class _Lists(NamedTuple):
    votes: TextIndex  # of the other languages' words, as typed on their keyboard or an Arabic one
    markers: Vocabulary  # A line with none of these, and no letter that Arabic lacks, is Arabic.


def _first_column(folder: str, pattern: str) -> list[str]:
    from dial2msa.io.tables import read_table

    tables = (read_table(path, ["dialect", "words"]) for path in (DATA / folder).glob(pattern))
    return _WORD.findall(" ".join(cells[0] for table in tables for _, cells in table.rows))


def _make_lists() -> _Lists:
    from wordfreq import get_frequency_dict

    spelled = [
        (word, np.log10(share) + 9)
        for language in ("fa", "ur")
        for word, share in get_frequency_dict(language, "small").items()
        if _WORD.fullmatch(word)
    ]
    spelled += [(word, _COMMON) for word in _first_column("text", "languages.tsv")]
    # The Arabic list has little dialect, and Iraqi shares many words with Persian.
    dialect = set(map(normalize, _first_column("lexicon", "*.tsv")))
    votes: dict[str, float] = {}
    markers = set()
    for word, value in sorted(spelled, key=lambda pair: pair[1]):
        key, standard = normalize(word), unmarked(word)
        vote = value - max(zipf(key), _IN_DIALECT if key in dialect else _UNLISTED)
        for form, bonus in ((standard, 0), (word, _KEYBOARD_BONUS * (word != standard))):
            votes[form] = min(vote, 0) if key in dialect and not bonus else vote + bonus
            if votes[form] >= _MARKER_VOTE and (bonus or value >= _LEAST_MARKER):
                markers.add(form)
    values = np.fromiter(votes.values(), np.float32)
    return _Lists(index_texts(votes, values), Vocabulary.from_words(sorted(markers)))


@cache
def _lists() -> _Lists:
    return cached_arrays("languages", _Lists, _make_lists)


@lru_cache(_REMEMBERED_WORDS)
def _vote(word: str) -> float:
    """Above 0 for another language, and below for Arabic."""
    if len(word) == 1:
        return 0
    if _NON_JOINER in word:  # Persian sets off its affixes so, and the lists have them apart.
        return max(map(_vote, filter(None, word.split(_NON_JOINER))))
    unlisted = _WITH_LETTER if _OWN_LETTER.search(word) else _UNLISTED
    find = finder(_lists().votes)
    vote = max(
        [*find(word), *find(unmarked(word)), unlisted - max(zipf(normalize(word)), _UNLISTED)]
    )
    return min(
        max(vote, -_MOST_VOTE), _MOST_STANDARD_VOTE if word == unmarked(word) else _MOST_VOTE
    )


def _is_foreign(votes: np.ndarray) -> bool:
    return bool(votes.sum() >= max(_LEAST_SUM, _LEAST_MEAN * len(votes)))


def _in_line(line: str, starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
    """In a line of another language, a sentence that says nothing goes with the rest."""
    votes = np.array(list(map(_vote, slices(line, starts, stops))))
    found, is_foreign_line = np.zeros(len(votes), bool), _is_foreign(votes)
    if votes[votes > 0].sum() >= _LEAST_SUM:
        spans = [sentence.span() for sentence in _SENTENCE.finditer(line)]
        for first, stop in np.searchsorted(starts, spans).tolist():
            own = votes[first:stop]
            found[first:stop] = own.sum() >= 0 if is_foreign_line else _is_foreign(own)
    return found


def in_other_language(passage: Passage, numbers: np.ndarray, letters: Ragged) -> np.ndarray:
    """`numbers` are the rows of the passage's words in `letters`."""
    is_marker = _lists().markers.find(letters) != MISSING
    is_marker[letters.owners()[_IS_OWN_LETTER[letters.values]]] = True
    is_marker = is_marker[numbers]
    offsets, found = np.searchsorted(passage.starts, passage.lines), np.zeros(len(numbers), bool)
    for row in set(np.searchsorted(offsets[1:], np.flatnonzero(is_marker), "right").tolist()):
        words, (start, stop) = slice(*offsets[row : row + 2]), passage.lines[row : row + 2]
        bounds = passage.starts[words] - start, passage.stops[words] - start
        found[words] = _in_line(passage.text[start:stop], *bounds)
    return found
