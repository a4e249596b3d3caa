"""From aligned pairs to what the decoder knows, counted over any share of the pairs."""

from typing import NamedTuple

import numpy as np

from dial2msa.align.aligner import align
from dial2msa.core.ragged import Ragged
from dial2msa.core.vocabulary import EncodedText, to_letters
from dial2msa.decode.knowledge import MAX_SOURCE_WORDS, MAX_TARGET_WORDS, Knowledge
from dial2msa.decode.words import Words
from dial2msa.model.bitext import DEV, Bitext
from dial2msa.model.lexicons import Lexicons
from dial2msa.morphology.rewrites import Rewrites, learn_rewrites
from dial2msa.phrases.extract import Phrases, extract_phrases
from dial2msa.phrases.links import count_links, linked_positions
from dial2msa.phrases.table import TOTAL, PhrasePairs, collect_pairs, count_phrases

_MAX_UNLINKED = 1  # On one side of a phrase pair.


def align_pairs(bitext: Bitext, method: str, jobs: int | None) -> Ragged:
    """The links of each pair; a dev pair has none."""
    rows = np.flatnonzero(bitext.roles != DEV)
    sides = (
        EncodedText(side.text.sentences.take(rows), side.text.words)
        for side in (bitext.source, bitext.target)
    )
    links = align(next(sides), next(sides), method, jobs=jobs)
    return Ragged(links.values, np.pad(links.offsets, (0, len(bitext.roles) - len(rows)), "edge"))


def _omissions(source: Ragged, target: Ragged, links: Ragged) -> Phrases:
    """Each source word without a link, as a phrase that becomes nothing."""
    is_linked = np.zeros(len(source.values), bool)
    is_linked[linked_positions(source, target, links)[:, 0]] = True
    at = np.flatnonzero(~is_linked)
    one, zero = np.ones_like(at), np.zeros_like(at)
    return Phrases(*np.array([source.owners()[at], at, one, zero, zero, one, zero], np.int32))


def find_phrase_pairs(bitext: Bitext, links: Ragged, jobs: int | None) -> PhrasePairs:
    source, target = bitext.source.ids, bitext.target.ids
    phrases = extract_phrases(source, target, links, MAX_SOURCE_WORDS, MAX_TARGET_WORDS, jobs)
    phrases = phrases.take(
        np.maximum(phrases.unlinked_sources, phrases.unlinked_targets) <= _MAX_UNLINKED
    )
    both = zip(phrases, _omissions(source, target, links), strict=True)
    return collect_pairs(source, target, Phrases(*map(np.concatenate, both)))


def find_rewrites(pairs: PhrasePairs, words: Words, is_wanted: bool) -> Rewrites:
    """From the words that became one or two others, with no loose end."""
    lengths = pairs.targets.lengths()[pairs.target_rows]
    at = np.flatnonzero(
        (pairs.sources.lengths()[pairs.source_rows] == 1)
        & (lengths > 0)
        & (lengths < 3)
        & is_wanted
    )
    at = at[pairs.unlinked[1][at].sum(axis=1) < pairs.occurrences[at].sum(axis=1)]
    old = words.vocabulary.letters.take(pairs.sources.take(pairs.source_rows[at]).values)
    targets = pairs.targets.take(pairs.target_rows[at])
    new = Ragged(np.array(words.vocabulary.words(targets.values), object), targets.offsets)
    return learn_rewrites(old, to_letters(list(map(" ".join, new.to_rows()))))


class Evidence(NamedTuple):
    bitext: Bitext
    words: Words
    lexicons: Lexicons
    links: Ragged
    pairs: PhrasePairs
    rewrites: Rewrites

    def knowledge(self, held_out: np.ndarray | None = None) -> Knowledge:
        """What all pairs teach; or, given a mask, what the others teach about those."""
        weights, wanted = self.bitext.weights, None
        if held_out is not None:
            weights = weights * ~held_out[:, None]
            wanted = (
                np.bincount(
                    self.pairs.source_rows, self.pairs.occurrences @ held_out.astype(np.float32)
                )
                > 0
            )
        sides = self.bitext.source.ids, self.bitext.target.ids
        links = count_links(
            *sides, self.links, weights[:, TOTAL], self.words.vocabulary.word_count()
        )
        phrases = count_phrases(self.pairs, weights, wanted)
        _, morphology, expressions, _ = self.lexicons
        return Knowledge(self.words, morphology, expressions, self.rewrites, phrases, links)
