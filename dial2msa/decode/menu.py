"""All the options for a batch of text, measured but not yet scored."""

from typing import NamedTuple

import numpy as np

from dial2msa.core.ragged import Ragged
from dial2msa.core.storage import freeze
from dial2msa.decode.analyses import Analyses
from dial2msa.decode.candidates import Spans, find_spans
from dial2msa.decode.cues import as_table, option_slots
from dial2msa.decode.features import Faults, measure, target_letters
from dial2msa.decode.grammar import find_clashes
from dial2msa.decode.knowledge import Knowledge
from dial2msa.decode.moves import Moves, find_moves
from dial2msa.decode.options import Options, gather_options
from dial2msa.decode.source import PAUSE, Source
from dial2msa.decode.traits import find_context, find_traits, target_classes, type_classes


class Layout(NamedTuple):
    segments: np.ndarray  # (segments + 1,) tokens
    may_drop: np.ndarray  # for each token
    spans: Spans
    moves: Moves
    context: np.ndarray  # of each span


class Menu(NamedTuple):
    layout: Layout
    analyses: Analyses
    options: Options
    classes: np.ndarray  # of the options' words
    letters: Ragged  # of the same
    clashes: np.ndarray
    features: np.ndarray
    faults: Faults
    traits: np.ndarray
    slots: np.ndarray


def build_menu(
    knowledge: Knowledge,
    source: Source,
    analyses: Analyses,
    segments: np.ndarray,
    breaks: np.ndarray,
    voices: np.ndarray,
) -> Menu:
    """`breaks` and `voices` have a value for each token. A segment starts with a pause or stop."""
    words, marks = knowledge.words, analyses.proposals.marks
    spans, units = find_spans(knowledge, source, breaks, voices, analyses.joined)
    options = gather_options(knowledge, source, units, analyses)
    letters = target_letters(words.vocabulary, source, options.targets.values)
    of_types = type_classes(words, source)
    classes = freeze(target_classes(words, of_types, options.targets.values))
    features, faults = measure(knowledge, source, units, analyses, options, letters)
    traits = find_traits(knowledge, source, units, analyses, options, letters, (of_types, classes))
    context = find_context(source, breaks, spans, words.rows(source.ids), of_types, marks)
    clashes = find_clashes(words, source, units, options, letters, marks)
    # The last word before a pause is never dropped, so no clause can vanish.
    may_drop = np.append(breaks < PAUSE, False)[1:]
    moves = find_moves(knowledge, source, breaks, marks)
    layout, table = (
        Layout(segments, may_drop, spans, moves, as_table(context)),
        as_table(traits),
    )
    return Menu(
        layout,
        analyses,
        options,
        classes,
        letters,
        clashes,
        features,
        faults,
        table,
        option_slots(table),
    )
