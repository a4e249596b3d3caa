"""Noticing runs of pairs that are not translations, as when one column has slipped.

A dialect sentence is spelled more like its own translation than like a few distant ones. In a
slipped run it is no more so than chance, and the evidence for that adds up pair by pair.
"""

import logging
import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from dial2msa.corpus.pairs import Corpus, Pair

_RIVALS = 3
_WINS_IF_TRUE, _WINS_IF_SHIFTED = 0.8, 1 / (_RIVALS + 1)
# Log odds of "shifted" that a pair adds, and the sum that makes a run.
_WIN = math.log(_WINS_IF_SHIFTED / _WINS_IF_TRUE)
_LOSS = math.log((1 - _WINS_IF_SHIFTED) / (1 - _WINS_IF_TRUE))
_ENOUGH = 20.0
_OFFSETS = [offset for size in range(1, 21) for offset in (size, -size)]
_COMPARED_CHARACTERS = 200
# Glossary entries and other scripts need not look like their translations.
_THREE_WORDS = re.compile(r"[\u0621-\u064a]\s+\S+\s+[\u0621-\u064a]")
_log = logging.getLogger(__name__)


class ShiftedRun(NamedTuple):
    dialect: str | None
    first: int  # Pairs are counted from 1 within their dialect.
    last: int
    offset: int | None  # The run's first translations are this many pairs further on, if found.
    example: Pair


def _similarities(sources: Sequence[str], targets: Sequence[str], offset: int) -> np.ndarray:
    turn = offset % len(targets)
    turned = [*targets[turn:], *targets[:turn]]
    return cpdist(sources, turned, scorer=Indel.normalized_similarity)


def _evidence(sources: list[str], targets: list[str]) -> np.ndarray:
    offsets = [len(targets) * rival // (_RIVALS + 1) for rival in range(1, _RIVALS + 1)]
    rivals = np.max([_similarities(sources, targets, offset) for offset in offsets], axis=0)
    own = _similarities(sources, targets, 0)
    is_telling = np.array([_THREE_WORDS.search(source) is not None for source in sources])
    return is_telling * (_WIN * (own > rivals) + _LOSS * (own < rivals))


def _runs(evidence: np.ndarray) -> Iterator[tuple[int, int]]:
    """Spans over which the sum of the evidence climbs by enough, before it falls by as much."""
    start, stop, total, peak = 0, 0, 0.0, 0.0
    for position, odds in enumerate([*evidence.tolist(), -math.inf], 1):
        total += odds
        if total > peak:
            peak, stop = total, position
        elif total <= max(0, peak - _ENOUGH):
            if peak >= _ENOUGH:
                yield start, stop
            start, total, peak = position, 0.0, 0.0


def _offset(sources: list[str], targets: list[str]) -> int | None:
    offsets = [offset for offset in _OFFSETS if 2 * abs(offset) < len(targets)]
    table = np.array([_similarities(sources, targets, offset) for offset in offsets])
    votes = np.bincount(table.argmax(axis=0))
    return offsets[votes.argmax()] if 3 * votes.max() > len(sources) else None


def _earliest(sources: list[str], targets: list[str], start: int, offset: int) -> int:
    """Chance likenesses may hide the start of a run, which its offset then shows."""
    gains = _similarities(sources, targets, offset) - _similarities(sources, targets, 0)
    return start - int(np.append(0, np.cumsum(gains[:start][::-1])).argmax())


def find_shifted_runs(pairs: Sequence[Pair]) -> list[ShiftedRun]:
    """Runs of about 50 pairs or more whose sides do not belong together."""
    by_dialect: dict[str | None, list[Pair]] = {}
    for pair in pairs:
        by_dialect.setdefault(pair.dialect, []).append(pair)
    runs = []
    for dialect, own in by_dialect.items():
        sources = [pair.source[:_COMPARED_CHARACTERS] for pair in own]
        targets = [pair.target[:_COMPARED_CHARACTERS] for pair in own]
        evidence = _evidence(sources, targets)
        evidence[[not target.strip() for target in targets]] = 0
        for start, stop in _runs(evidence):
            head = slice(start, min(stop, start + 100))
            offset = _offset(sources[head], targets[head])
            start = _earliest(sources, targets, start, offset) if offset else start
            runs.append(ShiftedRun(dialect, start + 1, stop, offset, own[start]))
    return runs


def describe_run(run: ShiftedRun) -> str:
    which = f"{run.dialect or ''} pairs {run.first:,} to {run.last:,}".strip()
    text = f"{which} do not look like translations, from {run.example.source[:60]!r} on"
    if run.offset is None:
        return text
    return f"{text}; their MSA is {abs(run.offset)} further {'down' if run.offset > 0 else 'up'}"


def warn_of_shifted_pairs(corpus: Corpus) -> list[ShiftedRun]:
    """Log a warning for the longest runs, and return them all."""
    runs = find_shifted_runs(corpus.pairs)
    for run in sorted(runs, key=lambda run: run.first - run.last)[:5]:
        fix = "Look for a missing or repeated line there."
        _log.warning("%s: %s. %s", corpus.name, describe_run(run), fix)
    if len(runs) > 5:
        _log.warning("%s: `dial2msa corpus stats` lists all %d such runs.", corpus.name, len(runs))
    return runs
