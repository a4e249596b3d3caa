"""From aligned pairs to what the decoder knows, counted over any share of the pairs."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from dial2msa.align.aligner import align
from dial2msa.arrays.hashing import MISSING, build_index, combine, find_all, hash_rows, number_keys
from dial2msa.arrays.ragged import Ragged, offsets_of
from dial2msa.arrays.vocabulary import EncodedText
from dial2msa.decode.settings import Settings
from dial2msa.decode.tables import Tables
from dial2msa.decode.words import NEGATES, Words
from dial2msa.io.build import DATA
from dial2msa.morphology.rows import read_rows
from dial2msa.phrases.extract import Phrases, extract_phrases
from dial2msa.phrases.links import count_links, linked_positions
from dial2msa.phrases.table import TOTAL, PhrasePairs, collect_pairs, count_phrases
from dial2msa.text.negation import DIALECT_NEGATORS
from dial2msa.text.normalize import fold
from dial2msa.training.bitext import DEV, Bitext
from dial2msa.training.lexicons import Lexicons

# Longer phrases, and looser ones, make the table larger and the translation no better.
_MAX_SOURCE_WORDS, _MAX_TARGET_WORDS = 3, 4
_LEAST_LINK_SHARE = 0.03
_MAX_UNLINKED = 2  # On one side of a phrase pair.


def align_pairs(bitext: Bitext, method: str, jobs: int | None) -> Ragged:
    """The links of each pair; a dev pair has none."""
    rows = np.flatnonzero(bitext.roles != DEV)
    sides = (
        EncodedText(side.text.sentences.take(rows), side.text.words)
        for side in (bitext.source, bitext.target)
    )
    links = align(next(sides), next(sides), method, jobs=jobs)
    return Ragged(links.values, np.pad(links.offsets, (0, len(bitext.roles) - len(rows)), "edge"))


def _omissions(source: Ragged, is_dropped: np.ndarray) -> Phrases:
    """Each dropped word, as a phrase that becomes nothing."""
    at = np.flatnonzero(is_dropped)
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
    negates = words.flags[target.values] & NEGATES > 0
    return follows[phrases.source_starts] & _holds_any(
        negates, phrases.target_starts, phrases.target_lengths
    )


def _particles(words: Words, side: str, *places: str) -> np.ndarray:
    """The words that a translation may add, or leave out, and still mean the same."""
    rows = [row for row in read_rows(DATA / "particles.tsv") if row.text("side") == side]
    listed = (row.text("words") for row in rows if row.text("place") in places)
    return words.vocabulary.ids(fold(" ".join(listed)).split())


class _Strays(NamedTuple):
    """The tokens that have no link, and are no particle that may stand there in a phrase."""

    as_first: np.ndarray
    anywhere: np.ndarray


def _strays(words: Words, side: str, ids: np.ndarray, is_linked: np.ndarray) -> _Strays:
    first, later = (_particles(words, side, *places) for places in (("any",), ("any", "after")))
    return _Strays(~is_linked & ~np.isin(ids, first), ~is_linked & ~np.isin(ids, later))


def _is_loose(strays: _Strays, starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The phrases in which a word has no link and is no particle, or none that may come first."""
    return strays.as_first[starts] | _holds_any(strays.anywhere, starts, lengths)


def _cuts_unit(strays: _Strays, target: Ragged, phrases: Phrases) -> np.ndarray:
    """The phrases that leave out an unlinked word at their edge, as زال does the ما before it."""
    is_before, is_after = np.append(False, strays.as_first), np.append(strays.as_first, False)
    is_before[target.offsets] = is_after[target.offsets] = False
    return (
        is_before[phrases.target_starts] | is_after[phrases.target_starts + phrases.target_lengths]
    )


def _holds_any(is_marked: np.ndarray, starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    counts = offsets_of(is_marked)
    return counts[starts] < counts[starts + lengths]


def _sound_links(source: Ragged, target: Ragged, links: Ragged) -> np.ndarray:
    """`linked_positions`, less the strays: two common words that are hardly ever linked."""
    positions = linked_positions(source, target, links)
    old, new = source.values[positions[:, 0]], target.values[positions[:, 1]]
    pairs = number_keys(old.astype(np.int64) << 32 | new)[0]
    uses = np.minimum(np.bincount(source.values)[old], np.bincount(target.values)[new])
    return positions[np.bincount(pairs)[pairs] >= _LEAST_LINK_SHARE * uses]


def find_phrase_pairs(
    bitext: Bitext, words: Words, links: Ragged, settings: Settings, jobs: int | None
) -> PhrasePairs:
    """No pair adds or drops a word, but for particles: each other one has a link."""
    source, target = bitext.source.ids, bitext.target.ids
    names = ("dialect", "msa")[:: -1 if settings.reverse else 1]
    positions = zip((source, target), _sound_links(source, target, links).T, strict=True)
    is_linked = [np.bincount(linked, minlength=len(side.values)) > 0 for side, linked in positions]
    phrases = extract_phrases(source, target, links, _MAX_SOURCE_WORDS, _MAX_TARGET_WORDS, jobs)
    is_tight = np.maximum(phrases.unlinked_sources, phrases.unlinked_targets) <= _MAX_UNLINKED
    sides = zip(names, (source.values, target.values), is_linked, strict=True)
    of_source, of_target = (_strays(words, *side) for side in sides)
    is_tight &= ~_is_loose(of_source, phrases.source_starts, phrases.source_lengths)
    is_tight &= ~_is_loose(of_target, phrases.target_starts, phrases.target_lengths)
    is_tight &= ~_cuts_unit(of_target, target, phrases) | (phrases.source_lengths == 1)
    # A word borrowed from across a comma would be written on the wrong side of it.
    clauses, starts = bitext.target.clauses, phrases.target_starts
    is_one_clause = clauses[starts] == clauses[starts + phrases.target_lengths - 1]
    is_tight &= is_one_clause | (phrases.unlinked_targets == 0)
    phrases = phrases.take(is_tight & ~_borrows_negation(bitext, words, phrases, is_linked[0]))
    is_dropped = ~is_linked[0] & ~of_source.as_first
    both = zip(phrases, _omissions(source, is_dropped), strict=True)
    return collect_pairs(source, target, Phrases(*map(np.concatenate, both)))


class AlignedCorpus(NamedTuple):
    bitext: Bitext
    words: Words
    lexicons: Lexicons
    links: Ragged
    pairs: PhrasePairs

    def without(self, fold: int | None, ids: np.ndarray) -> Tables:
        """What the other folds teach, with only the phrases of a text that has these word `ids`.

        If there is no other, all pairs count: tuning would else never meet a phrase.
        """
        weights = self.bitext.weights * (self.bitext.folds != fold)[:, None]
        ids, lengths = np.pad(ids, (0, _MAX_SOURCE_WORDS)), range(1, _MAX_SOURCE_WORDS + 1)
        keys = np.concatenate([combine(*sliding_window_view(ids, size).T) for size in lengths])
        index = build_index(keys[number_keys(keys)[1]])
        wanted = find_all(index, hash_rows(*self.pairs.sources)) != MISSING
        return self._count(weights if weights.any() else self.bitext.weights, wanted)

    def tables(self) -> Tables:
        return self._count(self.bitext.weights, None)

    def _count(self, weights: np.ndarray, wanted: np.ndarray | None) -> Tables:
        bitext, pairs = self.bitext, self.pairs
        totals, word_count = weights[:, TOTAL], self.words.vocabulary.word_count()
        return Tables(
            self.words,
            self.lexicons.morphology,
            self.lexicons.expressions,
            count_phrases(pairs, weights, wanted),
            count_links(bitext.source.ids, bitext.target.ids, self.links, totals, word_count),
        )
