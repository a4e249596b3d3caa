"""Tuning the weights on held-out folds: first on bare lattices, then through the decoder."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from dial2msa.arrays.network import Scales, measure_scales
from dial2msa.arrays.parallel import map_in_order
from dial2msa.arrays.ragged import take
from dial2msa.decode.features.attributes import padded
from dial2msa.decode.features.changes import measure_changes, prior_weights
from dial2msa.decode.lattice import Edges, build_lattice, lay_edges
from dial2msa.decode.options import select_options
from dial2msa.decode.settings import Settings
from dial2msa.decode.weights import Weights
from dial2msa.io.progress import track
from dial2msa.io.storage import freeze
from dial2msa.search.beam import Graph, LanguageModels
from dial2msa.training.descent import TrainingLattices, descend, first_weights
from dial2msa.training.folds import Fold
from dial2msa.training.gains import arc_gains, place_bits
from dial2msa.training.likeness import likeness_gains

# What the gains are multiplied by. Single words gain less, so the first round needs more.
FIRST_SHARPNESS, SHARPNESS = 2.3, 1.15
SPARSE_RATE = 0.06
FIRST_LM_WEIGHT = 0.7
MARGIN = 10.0  # Tuning learns from poor paths too: at 7, it loses 0.14 BLEU.
_FIRST_FOLDS = 2  # So many are enough for a first network.
_WIDER = 2  # The search keeps this many more options and hypotheses than in use.


def _gains(fold: Fold, edges: Edges, graph: Graph, in_context: bool) -> np.ndarray:
    """Of each arc. The options of the edges are the fold's candidates."""
    objective, lattice = fold.objective, edges.lattice
    firsts = objective.positions[fold.layout.searched][edges.starts]
    places = place_bits(firsts, firsts + edges.lengths - 1)
    own = likeness_gains(lattice, places, fold.candidates.shapes.pairs, objective.spelled)
    own -= objective.prices[lattice.options]
    gains = arc_gains(graph, lattice, places, objective.references, in_context)
    return gains + np.append(own, 0)[graph.edges]


def _bare_lattices(fold: Fold) -> TrainingLattices:
    """Every candidate in its place, with no context."""
    layout = fold.layout._replace(moves=take(fold.layout.moves, np.zeros(0, np.int64)))
    edges = lay_edges(layout, fold.candidates.offsets, fold.candidates.targets)
    starts, ends, _, offsets, _ = edges.lattice
    count, nothing = (
        len(starts),
        np.zeros((max(len(starts), len(fold.objective.prices)), 0), np.int32),
    )
    linear = np.zeros((count, 0), np.float32)
    graph = Graph(starts, ends, np.arange(count, dtype=np.int32), np.zeros(count), linear, offsets)
    gains = FIRST_SHARPNESS * _gains(fold, edges, graph, in_context=False)
    return TrainingLattices(graph, gains, edges, fold.features.T, nothing, nothing)


def _searched_lattices(
    fold: Fold, weights: Weights, models: LanguageModels, settings: Settings
) -> TrainingLattices:
    """The decoder's own graphs, with each arc's score taken apart for the gradient."""
    layout, limits = fold.layout, (settings.options, MARGIN)
    of_phrases, chosen, slots = select_options(
        fold.candidates, fold.features, weights, models, limits
    )
    edges, edge_slots, scores, search = build_lattice(
        layout, of_phrases, weights, models, settings, MARGIN
    )
    graph, options = search(MARGIN), of_phrases.values

    def by_arc(by_edge: np.ndarray) -> np.ndarray:
        return padded(by_edge).take(graph.edges, axis=0)

    rule_prices = graph.scores - by_arc(scores) - graph.lm_scores @ weights.lm
    fits = graph.lm_scores - by_arc(options.unigrams[edges.lattice.options])
    changes = by_arc(edges.sum_changed(options, measure_changes(layout.labels)))
    harm = by_arc(edges.sum_changed(options, fold.objective.harm_prices[layout.searched]))
    rows = chosen[edges.lattice.options].astype(np.int32)
    edges = edges._replace(
        lattice=edges.lattice._replace(options=rows, targets=fold.candidates.targets)
    )
    gains = SHARPNESS * (_gains(fold, edges, graph, in_context=True) - harm)
    graph = graph._replace(scores=rule_prices, lm_scores=np.hstack([fits, changes]))
    return TrainingLattices(graph, gains, edges, fold.features.T, slots, edge_slots)


def _scales(folds: Sequence[Fold]) -> Scales:
    return measure_scales(np.concatenate([fold.features.T[::13] for fold in folds]))


def _average(members: Sequence[Weights]) -> Weights:
    """Weights that give the mean of the members' scores."""
    hidden, biases, outputs, sparse, seeds, lm, changes = zip(*members, strict=True)
    network = np.hstack(hidden), np.hstack(biases), np.hstack(outputs) / len(members)
    means = (np.mean(each, axis=0) for each in (lm, changes))
    return freeze(Weights(*network, np.mean(sparse, axis=0), seeds[0], *means))


def _for_members(
    fit: Callable[[int, np.random.Generator], Weights], settings: Settings, jobs: int | None
) -> list[Weights]:
    """Each member meets the sentences in its own order, and their mean is steadier than any."""
    numbers = list(range(settings.members))
    return list(
        map_in_order(lambda at: fit(at, np.random.default_rng([settings.seed, at])), numbers, jobs)
    )


def pretrain(folds: Sequence[Fold], settings: Settings, jobs: int | None) -> list[Weights]:
    """First networks, which are good enough to prune by."""

    def fit(_: int, random: np.random.Generator) -> Weights:
        return descend(first_weights(scales, random), scales, lattices, 1, 0.0, random)

    lattices = list(map_in_order(_bare_lattices, list(folds[:_FIRST_FOLDS]), jobs))
    scales = _scales(folds)
    return _for_members(fit, settings, jobs)


def tune(
    folds: Sequence[Fold],
    firsts: Sequence[Weights],
    models: Sequence[LanguageModels],
    settings: Settings,
    jobs: int | None,
) -> Weights:
    """Go on from the first networks, on search graphs. Each fold has its own language models."""
    count = len(models[0].starts)
    lm = np.full(count, FIRST_LM_WEIGHT * count**-0.5, np.float32)
    members = [first._replace(lm=lm, changes=prior_weights()) for first in firsts]
    weights, scales = _average(members), _scales(folds)
    wider = replace(
        settings, options=min(settings.options + _WIDER, 50), beam=min(settings.beam + _WIDER, 100)
    )

    def search(number: int) -> TrainingLattices:
        return _searched_lattices(folds[number], weights, models[number], wider)

    def fit(member: int, random: np.random.Generator) -> Weights:
        return descend(members[member], scales, lattices, settings.epochs, SPARSE_RATE, random)

    lattices = list(track(map_in_order(search, range(len(folds)), jobs), "Tuning", len(folds)))
    return _average(_for_members(fit, settings, jobs))
