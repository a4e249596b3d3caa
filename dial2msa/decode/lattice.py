"""From a batch of text to the lattice of its options.

Token i of a segment starts at stop 2i. The odd stop after it lies on a detour that writes the
next token first, as in الكتاب ده, هذا الكتاب.
"""

from typing import NamedTuple

import numpy as np

from dial2msa.core.ragged import Ragged
from dial2msa.core.ranking import reduce_rows, top_in_rows
from dial2msa.core.storage import freeze
from dial2msa.decode.candidates import Spans, find_spans
from dial2msa.decode.cues import as_table, edge_slots, option_slots
from dial2msa.decode.features import Faults, measure, target_letters
from dial2msa.decode.knowledge import Knowledge
from dial2msa.decode.options import Analyses, Options, gather_options
from dial2msa.decode.scorer import Scorer, find_leaders, score_options, sum_cues
from dial2msa.decode.search import LanguageModels, Lattice, word_scores
from dial2msa.decode.source import PAUSE, SPACE, Source
from dial2msa.decode.traits import find_context, find_traits, target_classes, type_classes
from dial2msa.morphology.features import MARKS

_LEAST_SWAPS = 3.0
_LEAST_SWAP_SHARE = 0.08


class Layout(NamedTuple):
    segments: np.ndarray  # (segments + 1,) tokens
    breaks: np.ndarray
    spans: Spans
    swaps: np.ndarray  # the tokens that may be written before their predecessors
    context: np.ndarray  # of each span


class Menu(NamedTuple):
    """All the options for a batch, measured but not yet scored."""

    layout: Layout
    analyses: Analyses
    options: Options
    classes: np.ndarray  # of the options' words
    letters: Ragged
    features: np.ndarray
    faults: Faults
    traits: np.ndarray
    slots: np.ndarray


class Edges(NamedTuple):
    lattice: Lattice
    starts: np.ndarray  # the first token of each edge
    lengths: np.ndarray
    words: np.ndarray  # as `find_leaders` takes them
    slots: np.ndarray  # of its context


def _find_swaps(
    knowledge: Knowledge, source: Source, breaks: np.ndarray, marks: np.ndarray
) -> np.ndarray:
    rows, links, tokens = knowledge.words.rows(source.ids), knowledge.links, source.lines.values
    least = np.maximum(_LEAST_SWAPS, _LEAST_SWAP_SHARE * links.source_counts[rows])
    may_move = (links.swap_counts[rows] >= least) | (marks & MARKS["demonstrative"] > 0)
    return np.flatnonzero(may_move[tokens] & (breaks == SPACE))


def build_menu(
    knowledge: Knowledge,
    source: Source,
    analyses: Analyses,
    segments: np.ndarray,
    breaks: np.ndarray,
    groups: np.ndarray,
) -> Menu:
    """`breaks` and `groups` have a value for each token. A segment starts with a pause or stop."""
    spans, units = find_spans(knowledge, source, breaks, groups)
    swaps = _find_swaps(knowledge, source, breaks, analyses.proposals.marks)
    options = gather_options(knowledge, source, units, analyses)
    words, ids = knowledge.words, options.targets.values
    letters, of_types = target_letters(words.vocabulary, source, ids), type_classes(words, source)
    classes = freeze(target_classes(words, of_types, ids))
    features, faults = measure(knowledge, source, units, analyses, options, letters)
    traits = as_table(
        find_traits(knowledge, source, units, analyses, options, letters, (of_types, classes))
    )
    marks = analyses.proposals.marks
    context = as_table(find_context(source, breaks, spans, words.rows(source.ids), of_types, marks))
    layout = Layout(segments, breaks, spans, swaps, context)
    return Menu(
        layout, analyses, options, classes, letters, features, faults, traits, option_slots(traits)
    )


def lay_edges(menu: Menu, chosen: Ragged) -> Edges:
    """The lattice of the chosen options of each unit."""
    segments, breaks, (starts, lengths, units), swaps, context = menu.layout
    from_stops = np.concatenate([2 * starts, 2 * swaps - 2, 2 * swaps - 1])
    to_stops = np.concatenate([2 * (starts + lengths), 2 * swaps - 1, 2 * swaps + 2])
    rows = np.concatenate([np.arange(len(starts)), swaps, swaps - 1])  # Span i is token i.
    order = np.argsort(to_stops, kind="stable")
    options = chosen.take(units[rows[order]])
    at = order[options.owners()]
    # The last word before a pause is never dropped, so no clause can vanish.
    is_last = np.append(breaks[1:] >= PAUSE, True)[starts[rows[at]]]
    is_kept = (menu.options.targets.lengths()[options.values] > 0) | ~is_last
    at, options = at[is_kept], options.values[is_kept]
    starts, lengths, to_stops = starts[rows[at]], lengths[rows[at]], to_stops[at]
    offsets = np.searchsorted(to_stops, 2 * segments, "right")
    bases = np.repeat(2 * segments[:-1], np.diff(offsets))
    columns = (from_stops[at] - bases, to_stops - bases, options)
    lattice = Lattice(*np.array(columns, np.int32), offsets, menu.options.targets)  # type: ignore[call-arg]
    slots = edge_slots(menu.traits, context, options, rows[at], to_stops & 1)
    return Edges(lattice, starts, lengths, np.where(lengths == 1, at, -1), slots)


def choose_options(menu: Menu, scores: np.ndarray, count: int, margin: float) -> Ragged:
    """The best options of each unit, always with one that writes something."""
    units, is_empty = menu.options.units, menu.options.targets.lengths() == 0
    offsets = np.searchsorted(units, np.arange(units.max(initial=-1) + 2))
    best = reduce_rows(np.maximum, Ragged(np.where(is_empty, -np.inf, scores), offsets))
    scores = np.where(is_empty, np.minimum(scores, best[units] - 1e-3), scores)
    return top_in_rows(Ragged(scores, offsets), count, margin)


def unigram_scores(models: LanguageModels, targets: Ragged) -> np.ndarray:
    """What each model gives each target with no history, as (targets, models).

    The scorer already knows how common words are. So these are taken off the edges, and the
    language models only say how well the words fit together.
    """
    scores = word_scores(models, targets.values)
    return reduce_rows(np.add, Ragged(scores, targets.offsets))


def score_edges(
    menu: Menu,
    scorer: Scorer,
    models: LanguageModels,
    count: int,
    margin: float,
) -> tuple[Edges, np.ndarray]:
    """The lattice of the best options, and the float32 score of each edge."""
    scores = score_options(scorer, menu.features, menu.slots)
    edges = lay_edges(menu, choose_options(menu, scores, count, margin))
    options = edges.lattice.options
    scores = np.append(scores[options] + sum_cues(scorer, edges.slots), np.float32(0))
    scores -= scores[find_leaders(edges.words, scores)]
    unigrams = (unigram_scores(models, menu.options.targets) * models.weights).sum(axis=1)
    return edges, scores[:-1] - unigrams[options]
