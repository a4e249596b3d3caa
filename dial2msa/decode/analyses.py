"""What is known of a word whatever its sentence: its readings, rewrites, class and negation."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import combine, find_all
from dial2msa.arrays.memo import Memo
from dial2msa.arrays.ragged import Ragged, row_ranges
from dial2msa.arrays.ranking import reduce_rows
from dial2msa.decode.knowledge import Knowledge
from dial2msa.decode.outlines import Outlines, outline_words
from dial2msa.decode.words import MAY_NEGATE, NEGATES, Words
from dial2msa.morphology.drafts import WordList
from dial2msa.morphology.propose import Readings, propose
from dial2msa.morphology.rewriting import rewrite
from dial2msa.morphology.tables import Morphology
from dial2msa.phrases.table import TOTAL

_SURE_READING_COST = 1.0
_MEMO_MEGABYTES = 10


class Facts(NamedTuple):
    outlines: Outlines
    marks: np.ndarray
    reading: np.ndarray  # how sure morphology is of its best proposal, from 0 to 1
    negation: np.ndarray  # the chance that the word negates


Reader = Callable[[Ragged], Readings]


def word_reader(morphology: Morphology, words: Words) -> Reader:
    """A function from normalised words to their readings, which remembers them."""
    read = partial(propose, morphology, words.vocabulary, words.zipf)
    return partial(Memo[Readings](_MEMO_MEGABYTES).of_words, work=read)


def negation_chances(knowledge: Knowledge, keys: np.ndarray, proposals: Ragged) -> np.ndarray:
    """The share of each phrase's translations and proposals that negate, given its hash."""
    table = knowledge.phrases

    def tally(owners: np.ndarray, targets: Ragged, weights: np.ndarray) -> list[np.ndarray]:
        negates = knowledge.words.flags_of(targets) & NEGATES > 0
        return [np.bincount(owners, each, len(keys)) for each in (weights, weights * negates)]

    rows = row_ranges(table.offsets, find_all(table.lookup, keys))
    seen, negated = tally(
        rows.owners(), table.targets.take(rows.values), table.counts[rows.values, TOTAL]
    )
    targets, costs = proposals.values.targets, proposals.values.cost
    weights = np.exp(_SURE_READING_COST - 2 * costs) * knowledge.is_attested(targets)
    read, read_negated = tally(proposals.owners(), targets, weights)
    return (negated + 2 * read_negated / (read + 0.2)) / (seen + 2)


class Analyst:
    """Analyses normalised words, and remembers them. Analysts of one lexicon may share `read`."""

    def __init__(self, knowledge: Knowledge, read: Reader | None = None) -> None:
        self.knowledge = knowledge
        self.read = read or word_reader(knowledge.morphology, knowledge.words)
        self._rewrites: Memo[Ragged] = Memo(_MEMO_MEGABYTES)
        self._facts: Memo[Facts] = Memo(_MEMO_MEGABYTES)

    def rewrite(self, letters: Ragged) -> Ragged:
        """A row of `Rewritten` for each word."""
        words = WordList(self.knowledge.words.vocabulary.lookup, self.knowledge.words.zipf)
        return self._rewrites.of_words(letters, partial(rewrite, self.knowledge.rewrites, words))

    def facts(self, letters: Ragged) -> Facts:
        return self._facts.of_words(letters, self._find_facts)

    def _find_facts(self, letters: Ragged) -> Facts:
        words, (proposals, marks) = self.knowledge.words, self.read(letters)
        outlines = outline_words(words, letters)
        reading = reduce_rows(np.maximum, proposals._replace(values=np.exp(-proposals.values.cost)))
        flags = words.flags[outlines.ids]
        chances = negation_chances(self.knowledge, combine(outlines.ids), proposals)
        chances = np.maximum(chances, np.where(flags & NEGATES, 1, 0.3 * (flags & MAY_NEGATE > 0)))
        return Facts(outlines, marks, reading, chances.astype(np.float32))
