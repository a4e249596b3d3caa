"""Where in a batch of text options may be used, and what is around each place."""

from typing import NamedTuple

import numpy as np

from dial2msa.decode.analyses import Facts
from dial2msa.decode.knowledge import Knowledge
from dial2msa.decode.moves import Moves, find_moves
from dial2msa.decode.source import PAUSE, Source
from dial2msa.decode.spans import Phrasing, Spans, find_spans
from dial2msa.decode.traits import Described, find_context


class Layout(NamedTuple):
    segments: np.ndarray  # (segments + 1,) tokens
    may_drop: np.ndarray  # for each token
    spans: Spans
    moves: Moves
    context: Described  # of each span


def lay_out(
    knowledge: Knowledge,
    source: Source,
    facts: Facts,
    segments: np.ndarray,
    breaks: np.ndarray,
    voices: np.ndarray,
) -> tuple[Layout, Phrasing]:
    """`breaks` and `voices` have a value for each token. A segment starts with a pause or stop."""
    spans, phrasing = find_spans(knowledge, source, breaks, voices)
    # The last word before a pause is never dropped, so no clause can vanish.
    may_drop = np.append(breaks < PAUSE, False)[1:]
    moves = find_moves(knowledge, source, breaks, facts.marks)
    context = find_context(source, facts, breaks, spans)
    return Layout(segments, may_drop, spans, moves, context), phrasing
