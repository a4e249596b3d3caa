"""What several dense features need of the same candidates, each worked out once."""

from functools import cached_property

import numpy as np

from dial2msa.arrays.hashing import MISSING, find_all
from dial2msa.arrays.ragged import Ragged, take
from dial2msa.arrays.ranking import reduce_rows
from dial2msa.decode.analyses import negation_chances
from dial2msa.decode.candidates import MORPHOLOGY, PHRASE, Candidates
from dial2msa.decode.markers import MAYBE
from dial2msa.decode.tables import FIRST_GROUP
from dial2msa.decode.words import TAGGED
from dial2msa.phrases.links import lexical_weights
from dial2msa.phrases.table import TOTAL


class Measures:
    def __init__(self, candidates: Candidates) -> None:
        self.tables, self.phrases = candidates.tables, candidates.phrases
        self.candidates, self.owners = candidates, candidates.owners
        self.source, self.target = self.phrases.words.values.shapes, candidates.shapes
        self.lengths = candidates.targets.lengths()
        # For each origin: the candidates that it has, and their rows in it.
        self.found = [np.flatnonzero(rows != MISSING) for rows in candidates.rows]
        self.rows = [rows[at] for rows, at in zip(candidates.rows, self.found, strict=True)]
        self.proposals = take(candidates.proposals.values, self.rows[MORPHOLOGY])

    def over_source(self, operation: np.ufunc, by_word: np.ndarray) -> np.ndarray:
        return reduce_rows(operation, Ragged(by_word, self.phrases.words.offsets)).take(self.owners)

    def over_target(self, operation: np.ufunc, by_word: np.ndarray, empty: float = 0) -> np.ndarray:
        return reduce_rows(operation, Ragged(by_word, self.candidates.targets.offsets), empty)

    def groups(self, origin: int) -> np.ndarray:
        return self.phrases.groups[self.owners[self.found[origin]]]

    def group_column(self, origin: int) -> np.ndarray:
        return FIRST_GROUP + self.groups(origin)

    def pair_counts(self, column: int | np.ndarray) -> np.ndarray:
        return self.tables.phrases.counts[self.rows[PHRASE], column]

    def source_counts(self, column: int | np.ndarray) -> np.ndarray:
        return self.tables.phrases.source_counts[self._source_rows, column]

    def share_in(self, column: int | np.ndarray) -> np.ndarray:
        """P(target | source) in one column of counts, backed off to that in all."""
        return (self.pair_counts(column) + 0.5 * self.share) / (self.source_counts(column) + 1)

    @cached_property
    def _source_rows(self) -> np.ndarray:
        rows = find_all(self.tables.phrases.lookup, self.phrases.keys)
        return rows[self.owners[self.found[PHRASE]]]

    @cached_property
    def share(self) -> np.ndarray:
        return self.pair_counts(TOTAL) / (self.source_counts(TOTAL) + 0.5)

    @cached_property
    def source_lengths(self) -> np.ndarray:
        return self.phrases.words.lengths()[self.owners]

    @cached_property
    def lexical(self) -> np.ndarray:
        sources = self.phrases.ids().take(self.owners)
        return lexical_weights(self.tables.links, sources, self.candidates.targets).T

    @cached_property
    def target_zipf(self) -> np.ndarray:
        return self.tables.words.zipf[self.target.ids]

    @cached_property
    def target_flags(self) -> np.ndarray:
        return self.tables.words.flags[self.target.ids]

    @cached_property
    def negation(self) -> np.ndarray:
        """The chance that the source negates."""
        words, analysed = self.phrases.words, self.phrases.analysed
        chances = reduce_rows(np.maximum, words._replace(values=words.values.negation))
        joined = np.flatnonzero((words.lengths() > 1) & (analysed.lengths() > 0))
        if len(joined):
            proposals = self.candidates.proposals.take(joined)
            together = negation_chances(self.tables, self.phrases.keys[joined], proposals)
            chances[joined] = np.maximum(chances[joined], together)
        return chances[self.owners]

    @cached_property
    def markers(self) -> tuple[np.ndarray, np.ndarray]:
        """Of the source and of the target. A word that the tagger cannot read may have any."""
        new = np.where(
            self.target_flags & TAGGED, self.tables.words.markers[self.target.ids], np.uint16(MAYBE)
        )
        return self.over_source(np.bitwise_or, self.phrases.words.values.markers), self.over_target(
            np.bitwise_or, new
        )

    @cached_property
    def letter_pairs(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """How many pairs of letters both sides have, the source has, and the target has."""
        old = self.over_source(np.bitwise_or, self.source.pairs)
        new = self.over_target(np.bitwise_or, self.target.pairs)
        shared = np.bitwise_count(old & new).astype(np.float32)
        return shared, np.maximum(np.bitwise_count(old), 1), np.maximum(np.bitwise_count(new), 1)
