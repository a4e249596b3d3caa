"""Held-out folds of the training pairs: each gets its candidates from what the others teach.

So tuning meets unseen words and rare phrases as often as translation will.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.parallel import map_in_order
from dial2msa.decode.analyses import WordAnalyzer
from dial2msa.decode.candidates import Candidates, find_candidates
from dial2msa.decode.features import measure
from dial2msa.decode.labels import Identifiers, cast_votes, label_tokens
from dial2msa.decode.layout import Layout, lay_out
from dial2msa.decode.settings import Settings
from dial2msa.decode.source import PAUSE, SPACE, STOP, Source, read_source
from dial2msa.decode.spans import read_phrases
from dial2msa.io.progress import track
from dial2msa.text.spelling import Spelling
from dial2msa.training.counts import AlignedCorpus
from dial2msa.training.objective import Objective, make_objective
from dial2msa.training.sentences import TuningSentences

_JOINED_SHARE = 0.5  # Of the MSA sentences, those that stand in one line with the sentence before.


class Fold(NamedTuple):
    number: int
    layout: Layout  # with a segment for each sentence
    candidates: Candidates
    features: np.ndarray  # (features, candidates)
    objective: Objective


def _mixed(source: Source, is_msa: np.ndarray, seed: int) -> tuple[Source, np.ndarray]:
    """The source as the switching model reads it, and the first token of each of its texts."""
    random, starts = np.random.default_rng(seed), source.lines.offsets[:-1]
    is_joined = is_msa & (random.random(len(is_msa)) < _JOINED_SHARE) & (source.lines.lengths() > 0)
    breaks = source.tokens.breaks.copy()
    breaks[starts[is_joined]] = random.choice([SPACE, SPACE, PAUSE, STOP], is_joined.sum())
    return source._replace(tokens=source.tokens._replace(breaks=breaks)), starts[~is_joined]


def make_folds(
    aligned: AlignedCorpus,
    full: WordAnalyzer,
    labellers: tuple[Sequence[Identifiers], Spelling],
    sentences: TuningSentences,
    settings: Settings,
    jobs: int | None,
) -> list[Fold]:
    """`full` knows what all pairs teach. Each fold has identifiers that have not counted it."""
    (identifiers, spelling), words = labellers, aligned.words

    def hold_out(number: int) -> Fold:
        own = sentences.in_fold(number)
        source = read_source(own.lines.tolist(), words)
        tables = aligned.without(number, source.ids[source.lines.values]) or full.tables
        analyzer = WordAnalyzer(tables, full.read)
        votes = cast_votes(identifiers[number], words, spelling, full.read, source.spellings)
        mixed, firsts = _mixed(source, own.is_msa(), settings.seed)
        labels = label_tokens(mixed, votes, own.groups, own.domains, firsts)
        analysis = analyzer.analyze(source.types)
        layout = lay_out(
            tables, source, analysis, labels.unrestrained() if settings.reverse else labels
        )
        layout = layout._replace(segments=layout.source.lines.offsets)
        candidates = find_candidates(
            analyzer, read_phrases(words, layout.source, analysis, layout.phrases)
        )
        features = np.asfortranarray(measure(candidates))  # Descent gathers a candidate's together.
        objective = make_objective(aligned, full.tables, own, source, features, settings.reverse)
        return Fold(number, layout, candidates, features, objective)

    numbers = np.unique(sentences.folds).tolist()
    return list(track(map_in_order(hold_out, numbers, jobs), "Holding out folds", len(numbers)))
