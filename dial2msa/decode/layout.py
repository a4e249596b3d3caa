"""Which words of a batch are searched, where options may be used, and what is around each."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.ragged import take
from dial2msa.decode.analyses import Analysis
from dial2msa.decode.features.attributes import Attributes, span_context
from dial2msa.decode.labels import Labels
from dial2msa.decode.moves import Moves, find_moves
from dial2msa.decode.source import PAUSE, STOP, Source
from dial2msa.decode.spans import DistinctPhrases, Spans, find_spans
from dial2msa.decode.tables import Tables

_CONTEXT_WORDS = 2  # So many words of plain MSA are searched beside a word that may change.


class Layout(NamedTuple):
    """Tokens are counted among those that are searched."""

    searched: np.ndarray  # the position of each in the whole source
    source: Source
    labels: Labels
    segments: np.ndarray  # (segments + 1,) tokens
    may_drop: np.ndarray  # for each token
    spans: Spans
    phrases: DistinctPhrases
    moves: Moves
    context: Attributes  # of each span


def _searched(source: Source, labels: Labels) -> np.ndarray:
    is_near, is_joined = ~labels.is_settled, source.tokens.breaks[1:] != STOP
    for _ in range(_CONTEXT_WORDS):
        before, after = is_near[1:] & is_joined, is_near[:-1] & is_joined
        is_near[:-1] |= before
        is_near[1:] |= after
    return np.flatnonzero(is_near)


def lay_out(tables: Tables, whole: Source, analysis: Analysis, labels: Labels) -> Layout:
    """`analysis` is of the source's types."""
    searched = _searched(whole, labels)
    source, labels = whole.only(searched), take(labels, searched)
    segments, breaks = source.segments(), source.tokens.breaks
    breaks[segments[:-1]] = STOP
    spans, phrases = find_spans(tables, source, labels)
    # The last word before a pause is never dropped, so no clause can vanish.
    may_drop = np.append(breaks < PAUSE, False)[1:]
    moves = find_moves(tables, source, analysis.marks)
    context = span_context(source, analysis, labels.spelling, spans)
    return Layout(searched, source, labels, segments, may_drop, spans, phrases, moves, context)
