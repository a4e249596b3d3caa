"""What a source of readings is: three tables, and a way to describe a choice from each."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import combine
from dial2msa.arrays.ragged import Ragged
from dial2msa.morphology.analysis.cuts import Affix
from dial2msa.morphology.readings import MAX_READINGS, SUFFIX, Grammar, read_words

# Where a stem comes from. The last two say nothing of what the word is.
ORIGINS = ("lexicon", "grammar", "msa", "word list", "bama", "phrase", "name", "pattern")
GENDERS = {"m": "masculine", "f": "feminine"}
NUMBERS = {"s": "singular", "d": "dual", "p": "plural"}


class Details(NamedTuple):
    """What is known of some readings, beyond their segments: arrays of strings, "" if unknown."""

    origin: np.ndarray
    lemma: np.ndarray
    form: np.ndarray  # perfect, imperfect, command, participle or pseudoverb
    person: np.ndarray
    gender: np.ndarray
    number: np.ndarray
    gloss: np.ndarray
    wants: np.ndarray  # (readings, 2) masks of features.MARKS, for the word before and after


def plain_details(rows: Sequence[Sequence[str]]) -> Details:
    """Of readings that want nothing of their neighbours, from the texts of each."""
    columns = np.array(rows, object).reshape(len(rows), len(Details._fields) - 1).T
    return Details(*columns, np.zeros((len(rows), 2), np.int64))  # type: ignore[call-arg]


UNEXPLAINED = ("pattern", "", "", "", "", "", "")


class Found(NamedTuple):
    word: np.ndarray  # (readings,) position in the batch
    rows: np.ndarray  # (readings, READING_COLUMNS)
    cost: np.ndarray


class Source(ABC):
    has_open_stems = False  # Whether a * in a lemma or its MSA stands for letters of the word.
    grammar: Grammar
    fronts: Sequence[Affix]  # for each prefix
    backs: Sequence[Affix]  # for each suffix
    endings: Sequence[Affix]  # the inflections that stems end in
    stem_ending: np.ndarray  # for each stem, a position in `endings`
    stem_tag: np.ndarray  # a position in TAGS
    stem_origin: np.ndarray  # a position in ORIGINS

    def find(self, words: Ragged) -> Found:
        owners, rows = read_words(self.grammar, words, MAX_READINGS)
        costs = self.weigh(words, rows)
        is_kept = np.isfinite(costs)
        return Found(owners[is_kept], rows[is_kept], costs[is_kept])

    @abstractmethod
    def weigh(self, words: Ragged, rows: np.ndarray) -> np.ndarray:
        """The cost of each reading; infinite for one that is ruled out."""

    def describe(self, rows: np.ndarray) -> Details:
        """Each row starts with a prefix, a stem and a suffix."""
        return plain_details([UNEXPLAINED] * len(rows))

    def detail_keys(self, rows: np.ndarray) -> np.ndarray:
        """A number for each reading, the same for those that are described alike."""
        return combine(*rows[:, : SUFFIX + 1].T)

    def translate(self, rows: np.ndarray) -> list[str]:
        """Each whole word in MSA, if known."""
        return [""] * len(rows)
