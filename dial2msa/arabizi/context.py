"""Choosing among the spellings of a line's words, by the shared search under a model of dialect."""

from collections.abc import Iterator, Mapping, Sequence
from math import log
from typing import NamedTuple

import numpy as np

from dial2msa.arabizi.features import AL
from dial2msa.arabizi.letters import USER
from dial2msa.arabizi.speller import Query, Spellings
from dial2msa.arabizi.tables import ARTICLE, CONVENTIONS, ENGLISH, particles
from dial2msa.arabizi.vocabulary import ArabicWords
from dial2msa.arabizi.words import Word, is_laughter
from dial2msa.arrays.ragged import Ragged, offsets_of
from dial2msa.io.storage import freeze
from dial2msa.search.beam import NO_EDGE, LanguageModels, Lattice, search, word_scores
from dial2msa.search.paths import arc_posteriors, best_paths

_BEAM, _MARGIN = 6, 8.0
_CONTEXT = 0.4  # The weight of what the words before add to a word's probability.
_STRANDED = 0.3  # What a particle loses with no Arabic word to join.
_MODEL_PRIORS = (0.0, 0.3, 2.0)  # log10. A user's own pairs are likeliest to fit their text.
_LAUGHTER = "هههه"
_LEAST_CHANCE = 0.02


class Choice(NamedTuple):
    """line[start:stop] is read as `arabic`."""

    start: int
    stop: int
    arabic: str
    chance: float
    others: tuple[tuple[str, float], ...]  # spellings with their chances, best first


class _Edge(NamedTuple):
    first: int
    stop: int  # past its last word
    arabic: str
    score: float  # log10
    ids: tuple[int, ...] = ()
    is_prefix: bool = False  # of the next word


def _has_host(words: Sequence[Word], at: int) -> bool:
    return at + 1 < len(words) and words[at + 1].is_joined and words[at + 1].key not in particles()


def _touches(words: Sequence[Word], at: int) -> bool:
    return at + 1 < len(words) and words[at + 1].is_joined


def queries_of(words: Sequence[Word]) -> Iterator[Query]:
    """All that `choose` needs the spellings of."""
    for at, word in enumerate(words):
        yield Query(word.key)
        if _has_host(words, at) and any(p.joins == ARTICLE for p in particles().get(word.key, ())):
            yield Query(words[at + 1].key, True)


def _edges(
    words: Sequence[Word], spelled: Mapping[Query, Spellings], model: int
) -> Iterator[_Edge]:
    for at, word in enumerate(words):
        if is_laughter(word.key):
            yield _Edge(at, at + 1, _LAUGHTER, 0)
        elif word.key not in particles():
            for arabic, score, ids in spelled[Query(word.key)][model].spellings:
                yield _Edge(at, at + 1, arabic, score, ids)
        for arabic, joins, apart, scores in particles().get(word.key, ()):
            score = scores[ENGLISH if model == USER else model]
            if joins == ARTICLE and _has_host(words, at):
                for host, own, ids in spelled[Query(words[at + 1].key, True)][model].spellings:
                    yield _Edge(at, at + 2, arabic + host.removeprefix(AL), score + own, ids)
                yield _Edge(at, at + 1, apart, score - _MARGIN)
            elif joins and joins != ARTICLE and _touches(words, at):
                yield _Edge(at, at + 1, arabic, score, is_prefix=True)
            elif joins:
                yield _Edge(at, at + 1, apart, score - _STRANDED)
            else:
                yield _Edge(at, at + 1, arabic, score)


def likeliest_model(
    words: Sequence[Word], spelled: Mapping[Query, Spellings], convention: int | None
) -> int:
    """A writer keeps to one convention throughout a line. A known one rules out the other."""
    rows = [[each.likelihood for each in spelled[Query(word.key)]] for word in words]
    totals = np.sum(rows, axis=0) + _MODEL_PRIORS[: len(rows[0])]
    totals[[each for each in CONVENTIONS if convention not in (None, each)]] = -np.inf
    return int(totals.argmax())


def _choices(
    words: Sequence[Word], path: list[int], edges: list[_Edge], chances: list[float], rivals: dict
) -> list[Choice]:
    """A prefix becomes one with the word after it."""
    choices, prefix, start = [], "", 0
    for at in path:
        edge = edges[at]
        start = start if prefix else words[edge.first].start
        if edge.is_prefix:
            prefix += edge.arabic
            continue
        others = [
            (_attach(prefix, edges[other].arabic), chances[other])
            for other in rivals[edge.first, edge.stop]
            if other != at and chances[other] >= _LEAST_CHANCE and not edges[other].is_prefix
        ]
        others.sort(key=lambda each: -each[1])
        arabic, stop = _attach(prefix, edge.arabic), words[edge.stop - 1].stop
        choices.append(Choice(start, stop, arabic, chances[at], tuple(others)))
        prefix = ""
    return choices


def _attach(prefix: str, word: str) -> str:
    """ل and البيت make للبيت."""
    return prefix + word[prefix.endswith("ل") and word.startswith(AL) :]


def choose(
    arabic: ArabicWords,
    lines: Sequence[Sequence[Word]],
    spelled: Mapping[Query, Spellings],
    model: int,
) -> list[list[Choice]]:
    """The reading of each line's Arabizi words, each of which must have a spelling."""
    by_line = [sorted(_edges(words, spelled, model), key=lambda e: e.stop) for words in lines]
    edges, offsets = [e for own in by_line for e in own], offsets_of(list(map(len, by_line)))
    firsts, stops, _, own, ids, _ = zip(*edges, strict=True)
    targets, numbers = Ragged.from_rows(ids), np.arange(len(edges), dtype=np.int32)
    lattice = Lattice(
        np.array(firsts, np.int32), np.array(stops, np.int32), numbers, offsets, targets
    )

    regions = list(CONVENTIONS) if model == USER else [model]
    weights = np.full(len(regions), log(10) * _CONTEXT / len(regions), np.float32)
    models = LanguageModels(
        arabic.sentences, freeze(arabic.sentences.starts[regions]), freeze(weights)
    )
    # A spelling's score has its word's share already.
    alone = np.bincount(targets.owners(), word_scores(models, targets.values) @ weights, len(edges))
    scores = (log(10) * np.array(own) - alone).astype(np.float32)
    graph = search(lattice, scores, models, _BEAM, log(10) * _MARGIN * 2)
    is_edge = graph.edges != NO_EDGE
    chances = np.bincount(graph.edges[is_edge], arc_posteriors(graph)[is_edge], len(edges))
    chances, paths = chances.clip(0, 1).round(3), best_paths(graph, lattice).edges.to_rows()

    found = []
    for words, path, mine, first in zip(lines, paths, by_line, offsets.tolist(), strict=False):
        rivals: dict[tuple[int, int], list[int]] = {}
        for at, edge in enumerate(mine):
            rivals.setdefault((edge.first, edge.stop), []).append(at)
        shares = chances[first : first + len(mine)].tolist()
        found.append(_choices(words, [at - first for at in path], mine, shares, rivals))
    return found
