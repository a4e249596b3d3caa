"""Held-out lattices as descent takes them: bare, or as the decoder searches them."""

import numpy as np

from dial2msa.arrays.hashing import number_keys
from dial2msa.arrays.ragged import Ragged, offsets_of, take
from dial2msa.decode.features.attributes import padded
from dial2msa.decode.features.changes import measure_changes
from dial2msa.decode.lattice import Edges, build_lattice, lay_edges
from dial2msa.decode.options import select_options
from dial2msa.decode.settings import Settings
from dial2msa.decode.weights import Weights, find_leaders, sum_sparse
from dial2msa.search.beam import NO_EDGE, Graph, LanguageModels
from dial2msa.search.paths import arc_posteriors
from dial2msa.training.descent import TrainingLattices
from dial2msa.training.folds import Examples

# What the gains are multiplied by. Single words gain less, so the first round needs more.
FIRST_SHARPNESS, SHARPNESS = 2.3, 1.15
MARGIN = 10.0  # Tuning learns from poor paths too: at 7, it loses 0.14 BLEU.


def bare_lattices(examples: Examples) -> TrainingLattices:
    """Every candidate in its place, with no context."""
    layout = examples.layout._replace(moves=take(examples.layout.moves, np.zeros(0, np.int64)))
    edges = lay_edges(layout, examples.candidates.offsets, examples.candidates.targets)
    starts, ends, options, offsets, _ = edges.lattice
    count, features = len(starts), examples.features.T.copy()
    linear, slots = np.zeros((count, 0), np.float32), np.zeros((count, 0), np.int32)
    graph = Graph(starts, ends, np.arange(count, dtype=np.int32), np.zeros(count), linear, offsets)
    gains = FIRST_SHARPNESS * examples.objective.gains(edges, graph, in_context=False)
    of_edges = Ragged(options, offsets)
    return TrainingLattices(graph, gains, of_edges, edges.competitors, features, slots)


def _without_dead_ends(graph: Graph) -> Graph:
    """Only the arcs of whole paths."""
    kept = np.flatnonzero(arc_posteriors(graph))
    columns = (column.take(kept, axis=0) for column in graph[:-1])
    return Graph(*columns, np.searchsorted(kept, graph.offsets))  # type: ignore[call-arg]


def _used_edges(edges: Edges, scores: np.ndarray, graph: Graph) -> tuple[np.ndarray, Edges, Graph]:
    """The edges that an arc takes or is measured from: their rows, and all renumbered for them."""
    is_used = np.zeros(len(scores) + 1, bool)
    is_used[graph.edges] = True
    is_used[find_leaders(edges.competitors, np.append(scores, np.float32(0)))[is_used]] = True
    used, rows = np.flatnonzero(is_used[:-1]), offsets_of(is_used[:-1]).astype(np.int32)
    lattice = edges.lattice
    lattice = lattice._replace(
        starts=lattice.starts[used],
        ends=lattice.ends[used],
        options=lattice.options[used],
        offsets=np.searchsorted(used, lattice.offsets),
    )
    edges = Edges(lattice, *(column.take(used, axis=0) for column in edges[1:]))
    edges = edges._replace(competitors=rows[edges.competitors])
    return used, edges, graph._replace(edges=padded(rows, NO_EDGE)[graph.edges])


def searched_lattices(
    examples: Examples, weights: Weights, models: LanguageModels, settings: Settings
) -> TrainingLattices:
    """The decoder's own graphs, with each arc's score taken apart for the gradient."""
    layout, candidates, features, objective = examples
    of_phrases, chosen, option_slots = select_options(
        candidates, features, weights, models, (settings.options, MARGIN)
    )
    options, objective = of_phrases.values, objective.of_options(chosen)
    edges, slots, scores, search = build_lattice(
        layout, of_phrases, weights, models, settings, MARGIN
    )
    own = options.scores[edges.lattice.options] + sum_sparse(weights, slots)
    used, edges, graph = _used_edges(edges, own, _without_dead_ends(search(MARGIN)))
    slots, scores = slots.take(used, axis=0), scores[used]

    def by_arc(by_edge: np.ndarray) -> np.ndarray:
        return padded(by_edge).take(graph.edges, axis=0)

    rule_prices = graph.scores - by_arc(scores) - graph.lm_scores @ weights.lm
    fits = graph.lm_scores - by_arc(options.unigrams[edges.lattice.options])
    changes = by_arc(edges.sum_changed(options, measure_changes(layout.labels)))
    harm = by_arc(edges.sum_changed(options, objective.harm_prices))
    gains = SHARPNESS * (objective.gains(edges, graph, in_context=True) - harm)
    graph = graph._replace(scores=rule_prices, lm_scores=np.hstack([fits, changes]))
    rows = chosen[edges.lattice.options]
    slots = np.hstack([option_slots.take(rows, axis=0), slots])
    numbers, firsts = number_keys(rows)
    of_edges, features = Ragged(numbers, edges.lattice.offsets), features.T[rows[firsts]]
    return TrainingLattices(graph, gains, of_edges, edges.competitors, features, slots)
