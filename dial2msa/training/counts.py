"""From aligned pairs to what the decoder knows, counted over any share of the pairs."""

from typing import NamedTuple

import numpy as np

from dial2msa.align.aligner import align
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import EncodedText, to_letters
from dial2msa.decode.knowledge import Knowledge
from dial2msa.decode.words import NEGATES, Words
from dial2msa.morphology.rewrites import Examples, count_rewrites, find_examples
from dial2msa.phrases.extract import Phrases, extract_phrases
from dial2msa.phrases.links import count_links, linked_positions
from dial2msa.phrases.table import TOTAL, PhrasePairs, collect_pairs, count_phrases
from dial2msa.text.negation import DIALECT_NEGATORS
from dial2msa.training.bitext import DEV, Bitext
from dial2msa.training.lexicons import Lexicons

# Longer phrases, and looser ones, make the table larger and the translation no better.
_MAX_SOURCE_WORDS, _MAX_TARGET_WORDS = 3, 4
_MAX_UNLINKED = 2  # On one side of a phrase pair.
_MAX_WORD_LETTERS = 30  # Comparing the letters of two words takes cubic time.


def align_pairs(bitext: Bitext, method: str, jobs: int | None) -> Ragged:
    """The links of each pair; a dev pair has none."""
    rows = np.flatnonzero(bitext.roles != DEV)
    sides = (
        EncodedText(side.text.sentences.take(rows), side.text.words)
        for side in (bitext.source, bitext.target)
    )
    links = align(next(sides), next(sides), method, jobs=jobs)
    return Ragged(links.values, np.pad(links.offsets, (0, len(bitext.roles) - len(rows)), "edge"))


def _omissions(source: Ragged, is_linked: np.ndarray) -> Phrases:
    """Each source word without a link, as a phrase that becomes nothing."""
    at = np.flatnonzero(~is_linked)
    one, zero = np.ones_like(at), np.zeros_like(at)
    return Phrases(*np.array([source.owners()[at], at, one, zero, zero, one, zero], np.int32))


def _borrows_negation(
    bitext: Bitext, words: Words, phrases: Phrases, is_linked: np.ndarray
) -> np.ndarray:
    """The phrases that negate for an unlinked word before them, as رح → لن does after ما."""
    source, target = bitext.source.ids, bitext.target.ids
    is_loose = np.isin(source.values, words.vocabulary.ids(DIALECT_NEGATORS.split())) & ~is_linked
    follows = np.append(False, is_loose)
    follows[source.offsets] = False
    negations = np.append(0, np.cumsum(words.flags[target.values] & NEGATES > 0))
    starts, stops = phrases.target_starts, phrases.target_starts + phrases.target_lengths
    return follows[phrases.source_starts] & (negations[starts] < negations[stops])


def find_phrase_pairs(bitext: Bitext, words: Words, links: Ragged, jobs: int | None) -> PhrasePairs:
    source, target = bitext.source.ids, bitext.target.ids
    is_linked = np.zeros(len(source.values), bool)
    is_linked[linked_positions(source, target, links)[:, 0]] = True
    phrases = extract_phrases(source, target, links, _MAX_SOURCE_WORDS, _MAX_TARGET_WORDS, jobs)
    is_tight = np.maximum(phrases.unlinked_sources, phrases.unlinked_targets) <= _MAX_UNLINKED
    # A word borrowed from across a comma would be written on the wrong side of it.
    clauses, starts = bitext.target.clauses, phrases.target_starts
    is_one_clause = clauses[starts] == clauses[starts + phrases.target_lengths - 1]
    is_tight &= is_one_clause | (phrases.unlinked_targets == 0)
    phrases = phrases.take(is_tight & ~_borrows_negation(bitext, words, phrases, is_linked))
    both = zip(phrases, _omissions(source, is_linked), strict=True)
    return collect_pairs(source, target, Phrases(*map(np.concatenate, both)))


class WordPairs(NamedTuple):
    rows: np.ndarray  # among the phrase pairs
    examples: Examples


def find_word_pairs(pairs: PhrasePairs, words: Words, is_wanted: bool) -> WordPairs:
    """The words that became one or two others, with no loose end."""
    sizes = words.vocabulary.letters.lengths()[pairs.sources.values[pairs.sources.offsets[:-1]]]
    is_word = ((pairs.sources.lengths() == 1) & (sizes <= _MAX_WORD_LETTERS))[pairs.source_rows]
    at = np.flatnonzero(is_word & np.isin(pairs.targets.lengths(), (1, 2))[pairs.target_rows])
    at = at[is_wanted & (pairs.unlinked[1][at].sum(axis=1) < pairs.occurrences[at].sum(axis=1))]
    old = words.vocabulary.letters.take(pairs.sources.take(pairs.source_rows[at]).values)
    targets = pairs.targets.take(pairs.target_rows[at])
    new = Ragged(np.array(words.vocabulary.words(targets.values), object), targets.offsets)
    return WordPairs(at, find_examples(old, to_letters(list(map(" ".join, new.to_rows())))))


class Evidence(NamedTuple):
    bitext: Bitext
    words: Words
    lexicons: Lexicons
    links: Ragged
    pairs: PhrasePairs
    word_pairs: WordPairs

    def knowledge(self, held_out: np.ndarray | None = None) -> Knowledge:
        """What all pairs teach; or, given a mask, what the others teach about those."""
        bitext, pairs, weights, wanted = self.bitext, self.pairs, self.bitext.weights, None
        if held_out is not None:
            weights = weights * ~held_out[:, None]
            uses = pairs.occurrences @ held_out.astype(np.float32)
            wanted = np.bincount(pairs.source_rows, uses) > 0
        totals, word_count = weights[:, TOTAL], self.words.vocabulary.word_count()
        is_used = (pairs.occurrences @ totals)[self.word_pairs.rows] > 0
        return Knowledge(
            self.words,
            self.lexicons.morphology,
            self.lexicons.expressions,
            count_rewrites(self.word_pairs.examples, is_used),
            count_phrases(pairs, weights, wanted),
            count_links(bitext.source.ids, bitext.target.ids, self.links, totals, word_count),
        )
