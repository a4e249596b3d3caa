"""Held-out folds of the training pairs: each gets its candidates from what the others teach.

So tuning meets unseen words and rare phrases as often as translation will.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.ragged import take
from dial2msa.decode.analyses import WordAnalyzer
from dial2msa.decode.candidates import Candidates, find_candidates
from dial2msa.decode.features.dense import measure
from dial2msa.decode.labels import (
    Identifiers,
    Labels,
    Votes,
    cast_votes,
    label_tokens,
    token_features,
)
from dial2msa.decode.layout import Layout, lay_out
from dial2msa.decode.settings import Settings
from dial2msa.decode.source import PAUSE, SPACE, STOP, Source, read_source
from dial2msa.decode.spans import read_phrases
from dial2msa.decode.switching import SwitchModel
from dial2msa.decode.vetting import Reader
from dial2msa.text.spelling import Spelling
from dial2msa.training.counts import AlignedCorpus
from dial2msa.training.objective import (
    HARM_PRICE,
    Objective,
    dialect_words,
    fault_prices,
    index_sentences,
)
from dial2msa.training.sentences import TuningSentences

_ALONE, _JOINED, _AMID_DIALECT = range(3)
_PLACE_SHARES = 0.1, 0.3, 0.6
_DIALECT_CONTEXT = 2, 8  # The log odds that its neighbours give a word in the midst of dialect.
_EDIT_GAIN = 1.0  # And what they add to its odds of needing a change.
_PART_SENTENCES = 1400  # Larger parts share more phrases, but take more memory.


class Part(NamedTuple):
    """Some sentences of a fold, with what the other folds teach."""

    sentences: TuningSentences
    source: Source
    analyzer: WordAnalyzer
    identifiers: Identifiers


class Examples(NamedTuple):
    """The sentences of a part with their candidates, and what each is worth."""

    layout: Layout  # with a segment for each sentence
    candidates: Candidates
    features: np.ndarray  # (features, candidates)
    objective: Objective


def _mixed_labels(
    model: SwitchModel, source: Source, votes: Votes, sentences: TuningSentences, seed: int
) -> Labels:
    """MSA is met alone, in one line with the sentence before it, and in the midst of dialect."""
    random, starts, owners = (
        np.random.default_rng(seed),
        source.lines.offsets[:-1],
        source.lines.owners(),
    )
    places = random.choice(3, len(starts), p=_PLACE_SHARES) * sentences.is_msa()
    is_joined, breaks = (
        (places == _JOINED) & (source.lines.lengths() > 0),
        source.tokens.breaks.copy(),
    )
    breaks[starts[is_joined]] = random.choice([SPACE, SPACE, PAUSE, STOP], is_joined.sum())
    joined = source._replace(tokens=source.tokens._replace(breaks=breaks))
    features, lines = token_features(source, votes), (sentences.groups, sentences.domains)
    labels = label_tokens(model, joined, votes, features, lines, starts[~is_joined])
    at = np.flatnonzero(places[owners] == _AMID_DIALECT)
    own = take(votes.named(), source.tokens.spelled[at])
    labels.msa_odds[at] = own.msa_odds - random.uniform(*_DIALECT_CONTEXT, len(starts))[owners[at]]
    labels.edit_odds[at] = own.edit_odds + _EDIT_GAIN
    labels.is_settled[at] = False
    return labels


class Folds:
    """A fold's tables and candidates are large, so they are made only when tuning asks for them."""

    def __init__(
        self,
        aligned: AlignedCorpus,
        read: Reader,
        labellers: tuple[Sequence[Identifiers], Spelling],
        sentences: TuningSentences,
        settings: Settings,
    ) -> None:
        """Each fold has identifiers that have not counted it."""
        self._aligned, self.read, self._settings = aligned, read, settings
        self._identifiers, self._spelling = labellers
        self._is_dialect = dialect_words(aligned)
        self.sentences: dict[
            int, list[TuningSentences]
        ] = {}  # Of each fold that has any, in parts.
        for number in np.unique(sentences.folds).tolist():
            rows = np.flatnonzero(sentences.folds == number)
            parts = np.array_split(rows, math.ceil(len(rows) / _PART_SENTENCES))
            self.sentences[number] = [take(sentences, each) for each in parts]

    def hold_out(self, number: int) -> list[Part]:
        parts = self.sentences[number]
        sources = [read_source(each.lines.tolist(), self._aligned.words) for each in parts]
        ids = np.concatenate([source.ids[source.lines.values] for source in sources])
        analyzer = WordAnalyzer(self._aligned.without(number, ids), self.read)
        return [
            Part(*each, analyzer, self._identifiers[number])
            for each in zip(parts, sources, strict=True)
        ]

    def examples(self, part: Part) -> Examples:
        (sentences, source, analyzer, identifiers), settings = part, self._settings
        tables, words = analyzer.tables, analyzer.tables.words
        votes = cast_votes(identifiers, words, self._spelling, self.read, source.spellings)
        labels = _mixed_labels(identifiers.switching, source, votes, sentences, settings.seed)
        analysis = analyzer.analyze(source.types)
        layout = lay_out(
            tables, source, analysis, labels.unrestrained() if settings.reverse else labels
        )
        layout = layout._replace(segments=layout.source.lines.offsets)
        candidates = find_candidates(
            analyzer, read_phrases(words, layout.source, analysis, layout.phrases)
        )
        features = measure(candidates)
        owners = source.lines.owners()[layout.searched]
        objective = Objective(
            *index_sentences(self._aligned, self._is_dialect, sentences, source),
            layout.searched - source.lines.offsets[owners],
            HARM_PRICE * sentences.is_msa()[owners],
            fault_prices(features, settings.reverse),
            candidates.targets._replace(values=candidates.shapes.pairs),
        )
        return Examples(layout, candidates, features, objective)
