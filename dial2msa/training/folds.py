"""Held-out folds of the training pairs: each gets its candidates from what the others teach.

So tuning meets unseen words and rare phrases as often as translation will.
"""

from collections import Counter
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
from dial2msa.text.spelling import Spelling
from dial2msa.training.counts import AlignedCorpus
from dial2msa.training.objective import Objective, make_objective
from dial2msa.training.sentences import TuningSentences

_ALONE, _JOINED, _AMID_DIALECT = range(3)
_PLACE_SHARES = 0.1, 0.3, 0.6
_DIALECT_CONTEXT = 2, 8  # The log odds that its neighbours give a word in the midst of dialect.
_EDIT_GAIN = 1.0  # And what they add to its odds of needing a change.


class Fold(NamedTuple):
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


class Folds(NamedTuple):
    """All that a fold is made from. A fold is large, so it is made only when tuning needs it."""

    aligned: AlignedCorpus
    full: WordAnalyzer  # knows what all pairs teach
    identifiers: Sequence[Identifiers]  # for each fold, those that have not counted it
    spelling: Spelling
    sentences: TuningSentences
    settings: Settings

    def sizes(self) -> dict[int, int]:
        """The sentences of each fold that has any."""
        return dict(sorted(Counter(self.sentences.folds.tolist()).items()))

    def hold_out(self, number: int) -> Fold:
        aligned, full, settings, words = self.aligned, self.full, self.settings, self.aligned.words
        own, identifiers = self.sentences.in_fold(number), self.identifiers[number]
        source = read_source(own.lines.tolist(), words)
        tables = aligned.without(number, source.ids[source.lines.values]) or full.tables
        analyzer = WordAnalyzer(tables, full.read)
        votes = cast_votes(identifiers, words, self.spelling, full.read, source.spellings)
        labels = _mixed_labels(identifiers.switching, source, votes, own, settings.seed)
        analysis = analyzer.analyze(source.types)
        layout = lay_out(
            tables, source, analysis, labels.unrestrained() if settings.reverse else labels
        )
        layout = layout._replace(segments=layout.source.lines.offsets)
        candidates = find_candidates(
            analyzer, read_phrases(words, layout.source, analysis, layout.phrases)
        )
        features = measure(candidates)
        candidates = candidates._replace(tables=full.tables)  # The fold's counts are done with.
        objective = make_objective(
            aligned, own, source, layout.searched, candidates, features, settings.reverse
        )
        return Fold(layout, candidates, features, objective)
