"""Tuning the scorer on held-out folds: first on bare lattices, then on search graphs."""

from collections.abc import Callable, Sequence

import numpy as np

from dial2msa.arrays.parallel import map_in_order
from dial2msa.decode.lattice import Edges, lay_edges, score_edges, unigram_scores
from dial2msa.decode.menu import choose_options
from dial2msa.decode.scorer import Scorer, score_options
from dial2msa.io.progress import track
from dial2msa.io.storage import freeze
from dial2msa.search.beam import Graph, LanguageModels, search
from dial2msa.training.descent import Lessons, Scales, descend, first_scorer, measure_scales
from dial2msa.training.folds import Fold
from dial2msa.training.gains import arc_gains, place_bits
from dial2msa.training.settings import Settings

# What the gains are multiplied by. Single words gain less, so the first round needs more.
FIRST_SHARPNESS, SHARPNESS = 2.3, 1.15
CUE_RATE = 0.06
FIRST_LM_WEIGHT = 0.7
MARGIN = 10.0  # Tuning learns from poor paths too: at 7, it loses 0.14 BLEU.
_WIDER = 2  # The search keeps this many more options and histories than in use.
_ALL_OPTIONS = 64


def _lessons(fold: Fold, edges: Edges, graph: Graph, in_context: bool) -> Lessons:
    lattice, segments = edges.lattice, fold.layout.segments
    firsts = edges.starts - np.repeat(segments[:-1], np.diff(lattice.offsets))
    places = place_bits(firsts, firsts + edges.lengths - 1)
    gains = arc_gains(graph, lattice, places, fold.references, in_context)
    gains += np.append(fold.edge_gains(lattice, places), 0)[graph.edges]
    gains *= SHARPNESS if in_context else FIRST_SHARPNESS
    slots = fold.menu.slots if in_context else fold.menu.slots[:, :0]
    return Lessons(graph, gains, edges, fold.menu.features.T, slots)


def _scales(folds: Sequence[Fold]) -> Scales:
    return measure_scales(np.concatenate([fold.menu.features.T[::13] for fold in folds]))


def _average(members: Sequence[Scorer]) -> Scorer:
    """One scorer that gives the mean of the members' scores."""
    hidden, biases, outputs, *shared = zip(*members, strict=True)
    network = np.hstack(hidden), np.hstack(biases), np.hstack(outputs) / len(members)
    return freeze(Scorer(*network, *(np.mean(each, axis=0) for each in shared)))


def _for_members(
    fit: Callable[[int, np.random.Generator], Scorer], settings: Settings, jobs: int | None
) -> list[Scorer]:
    """Each member meets the sentences in its own order, and their mean is steadier than any."""
    numbers = list(range(settings.members))
    return list(
        map_in_order(lambda at: fit(at, np.random.default_rng([settings.seed, at])), numbers, jobs)
    )


def tune_options(folds: Sequence[Fold], settings: Settings, jobs: int | None) -> list[Scorer]:
    """First networks, without cues or language models, which are good enough to prune by."""

    def study(fold: Fold) -> Lessons:
        options = fold.menu.options
        every = choose_options(options, np.zeros(len(fold.prices)), _ALL_OPTIONS, np.inf)
        edges = lay_edges(fold.layout, every, options.targets, None)
        starts, ends, _, offsets, _ = edges.lattice
        numbers, no_models = (
            np.arange(len(starts), dtype=np.int32),
            np.zeros((len(starts), 0), np.float32),
        )
        graph = Graph(starts, ends, numbers, np.zeros(len(starts)), no_models, offsets)
        return _lessons(fold, edges, graph, in_context=False)

    def fit(_: int, random: np.random.Generator) -> Scorer:
        return descend(first_scorer(scales, random), scales, lessons, 1, 0.0, random)

    lessons, scales = list(map_in_order(study, list(folds), jobs)), _scales(folds)
    return _for_members(fit, settings, jobs)


def tune(
    folds: Sequence[Fold],
    firsts: Sequence[Scorer],
    models: Sequence[LanguageModels],
    settings: Settings,
    jobs: int | None,
) -> Scorer:
    """Go on from the first networks, on search graphs. Each fold has its own language models."""
    count = len(models[0].starts)
    weights = np.full(count, FIRST_LM_WEIGHT * count**-0.5, np.float32)
    members = [first._replace(lm_weights=freeze(weights)) for first in firsts]
    scorer, scales = _average(members), _scales(folds)

    def study(number: int) -> Lessons:
        fold, (options, features, _, traits, slots) = folds[number], folds[number].menu
        own = models[number]._replace(weights=weights).reading(options.outlines.classes)
        scores = score_options(scorer, features, slots)
        chosen = choose_options(options, scores, settings.options + _WIDER, MARGIN)
        edges = lay_edges(fold.layout, chosen, options.targets, traits)
        unigrams = unigram_scores(own, options.targets).take(edges.lattice.options, axis=0)
        scores = score_edges(edges, scorer, scores, MARGIN) - (unigrams * weights).sum(axis=1)
        graph = search(edges.lattice, scores, own, settings.beam + _WIDER, MARGIN)
        graph.lm_scores[:] -= np.pad(unigrams, ((0, 1), (0, 0)))[graph.edges]
        return _lessons(fold, edges, graph, in_context=True)

    def fit(member: int, random: np.random.Generator) -> Scorer:
        return descend(members[member], scales, lessons, settings.epochs, CUE_RATE, random)

    lessons = list(track(map_in_order(study, range(len(folds)), jobs), "Tuning", len(folds)))
    return _average(_for_members(fit, settings, jobs))
