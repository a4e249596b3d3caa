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
    """What is known of a reading, beyond its segments. Unknown is ""."""

    origin: str
    lemma: str = ""
    form: str = ""  # perfect, imperfect, command, participle or pseudoverb
    person: str = ""
    gender: str = ""
    number: str = ""
    gloss: str = ""
    wants_before: int = 0  # The masks of features.MARKS.
    wants_after: int = 0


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

    def describe(self, prefix: int, stem: int, suffix: int) -> Details:
        return Details("pattern")

    def detail_keys(self, rows: np.ndarray) -> np.ndarray:
        """A number for each reading, the same for those that are described alike."""
        return combine(*rows[:, : SUFFIX + 1].T)

    def translate(self, prefix: int, stem: int, suffix: int) -> str:
        """The whole word in MSA, if known."""
        return ""
