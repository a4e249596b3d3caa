"""Tuning on the training pairs themselves: each fold is translated with what the others teach.

So the scorer meets unseen words and rare phrases as often as it will in use.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.core.hashing import number_keys
from dial2msa.core.parallel import map_in_order
from dial2msa.core.progress import track
from dial2msa.core.ranking import group_by
from dial2msa.core.storage import freeze
from dial2msa.decode.features import Faults, dialect_shares
from dial2msa.decode.knowledge import Knowledge
from dial2msa.decode.lattice import (
    Edges,
    Menu,
    build_menu,
    choose_options,
    lay_edges,
    score_edges,
    unigram_scores,
)
from dial2msa.decode.options import analyze_types
from dial2msa.decode.scorer import Scorer, standardize
from dial2msa.decode.search import Graph, LanguageModels, search
from dial2msa.decode.source import read_source
from dial2msa.model.bitext import DEV, OTHER, Bitext
from dial2msa.model.descent import Lessons, descend, first_scorer
from dial2msa.model.evidence import Evidence
from dial2msa.model.gains import References, arc_gains, index_references, reference_places
from dial2msa.model.settings import Settings

FAULT_PRICES = Faults(lost_negation=0.6, added_negation=1.0, dialect=0.4, dropped_words=0.1)  # type: ignore[arg-type]
DIALECT_SHARE = 0.75  # From here on a word is leftover dialect, even in a reference.
FIRST_SHARPNESS = 4.0
SHARPNESS = 1.4
CUE_RATE = 0.06
FIRST_LM_WEIGHT = 0.4
TUNING_MARGIN = 7.0
_FIRST_OPTIONS = 14


class Fold(NamedTuple):
    number: int
    menu: Menu
    references: References
    prices: np.ndarray  # of each option's faults


def choose_sentences(bitext: Bitext, limit: int, random: np.random.Generator) -> np.ndarray:
    """The first pair of each sentence to tune on, shuffled. Dev sentences have precedence."""
    firsts = number_keys(bitext.sentences.astype(np.int64))[1]
    firsts = random.permutation(firsts[bitext.roles[firsts] != OTHER])
    return firsts[np.argsort(bitext.roles[firsts] != DEV, kind="stable")][:limit]


def hold_out(
    evidence: Evidence,
    full: Knowledge,
    number: int,
    rows: np.ndarray,
    groups: np.ndarray,
    reverse: bool,
) -> Fold:
    """The options for the sentences of `rows`, all of one fold, and what they should become."""
    bitext = evidence.bitext
    knowledge = full if bitext.roles[rows[0]] == DEV else evidence.knowledge(bitext.folds == number)
    source = read_source([bitext.lines[row] for row in rows], knowledge.words)
    token_groups = groups[rows][source.lines.owners()]
    menu = build_menu(
        knowledge,
        source,
        analyze_types(knowledge, source),
        source.lines.offsets,
        source.breaks,
        token_groups,
    )
    pairs = group_by(bitext.sentences, 0).take(bitext.sentences[rows])
    targets = bitext.target.ids.take(pairs.values)
    sources, links = bitext.source.ids.take(pairs.values), evidence.links.take(pairs.values)
    places = reference_places(sources, targets, links)
    places[dialect_shares(full.links, targets.values) >= DIALECT_SHARE] = 0
    faults = menu.faults._replace(dialect=np.maximum(menu.faults.dialect - 0.5, 0) * 2)
    # The words that negate are known for MSA only.
    counted = list(zip(FAULT_PRICES, faults, strict=True))[2 * reverse :]
    prices = np.sum([price * fault for price, fault in counted], axis=0)
    return Fold(number, menu, index_references(targets, pairs.owners(), places), prices)


def make_folds(
    evidence: Evidence, full: Knowledge, groups: np.ndarray, settings: Settings, jobs: int | None
) -> list[Fold]:
    """`groups` has a dialect group for each pair."""
    random = np.random.default_rng(settings.seed)
    rows = choose_sentences(evidence.bitext, settings.max_tuning_sentences, random)
    folds = evidence.bitext.folds[rows]

    def make(number: int) -> Fold:
        return hold_out(evidence, full, number, rows[folds == number], groups, settings.reverse)

    numbers = np.unique(folds).tolist()
    return list(track(map_in_order(make, numbers, jobs), "Holding out folds", len(numbers)))


def _lessons(
    fold: Fold, scorer: Scorer, edges: Edges, graph: Graph, gains: np.ndarray, sharpness: float
) -> Lessons:
    lattice = edges.lattice
    gains = sharpness * (gains - np.append(fold.prices[lattice.options], 0)[graph.edges])
    features = standardize(scorer, fold.menu.features)
    return Lessons(
        graph,
        gains,
        lattice.offsets,
        edges.words,
        lattice.options,
        features,
        fold.menu.slots,
        edges.slots,
    )


def tune_options(folds: Sequence[Fold], settings: Settings, jobs: int | None) -> Scorer:
    """A first scorer, fitted without language models to lattices of nearly all options."""
    random = np.random.default_rng(settings.seed)
    scorer = first_scorer(np.concatenate([fold.menu.features[::7] for fold in folds]), random)

    def study(fold: Fold) -> Lessons:
        every = choose_options(fold.menu, np.zeros(len(fold.prices)), 64, np.inf)
        edges = lay_edges(fold.menu, every)
        starts, ends, _, offsets, _ = edges.lattice
        size = len(starts)
        graph = Graph(
            starts,
            ends,
            np.arange(size, dtype=np.int32),
            np.zeros(size),
            np.zeros((size, 0), np.float32),
            offsets,
        )
        gains = arc_gains(graph, edges.lattice, fold.references, in_context=False)
        return _lessons(fold, scorer, edges, graph, gains, FIRST_SHARPNESS)

    return descend(scorer, list(map_in_order(study, list(folds), jobs)), 1, 0.0, random)


def tune(
    folds: Sequence[Fold],
    first: Scorer,
    models: Sequence[LanguageModels],
    settings: Settings,
    jobs: int | None,
) -> Scorer:
    """Go on from the first scorer, on search graphs. Each fold has its own language models."""
    count = len(models[0].starts)
    scorer = first._replace(lm_weights=np.full(count, FIRST_LM_WEIGHT * count**-0.5, np.float32))

    def study(number: int) -> Lessons:
        fold, own = (
            folds[number],
            models[number]._replace(
                weights=freeze(scorer.lm_weights), classes=folds[number].menu.classes
            ),
        )
        edges, scores = score_edges(fold.menu, scorer, own, settings.options + 2, TUNING_MARGIN)
        graph = search(edges.lattice, scores, own, settings.beam + 2, TUNING_MARGIN)
        unigrams = unigram_scores(own, edges.lattice.targets)[edges.lattice.options]
        graph = graph._replace(
            lm_scores=graph.lm_scores - np.pad(unigrams, ((0, 1), (0, 0)))[graph.edges]
        )
        return _lessons(
            fold, scorer, edges, graph, arc_gains(graph, edges.lattice, fold.references), SHARPNESS
        )

    lessons = list(track(map_in_order(study, range(len(folds)), jobs), "Tuning", len(folds)))
    return freeze(
        descend(scorer, lessons, settings.epochs, CUE_RATE, np.random.default_rng(settings.seed))
    )
