"""The reason for every word: where each span's translation came from, and how sure it is."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from dial2msa.core.hashing import MISSING
from dial2msa.core.ragged import Ragged
from dial2msa.decode.options import COPY, EXPRESSION, MORPHOLOGY, PHRASE, REWRITE
from dial2msa.decode.output import Pieces
from dial2msa.decode.paths import arc_posteriors
from dial2msa.decode.search import NO_EDGE
from dial2msa.model.decoding import Decoding
from dial2msa.model.nbest import Version, best_versions
from dial2msa.morphology.propose import describe_rule
from dial2msa.morphology.rewriting import describe_rewrite
from dial2msa.phrases.table import TOTAL
from dial2msa.text.tokenize import split_words

MAX_ALTERNATIVES = 4
_LEAST_ALTERNATIVE_CHANCE = 0.005


class Alternative(NamedTuple):
    msa: str
    probability: float


@dataclass(frozen=True)
class Span:
    """Offsets count characters: line[start:end] became translation[msa_start:msa_end]."""

    start: int
    end: int
    source: str
    msa_start: int
    msa_end: int
    msa: str
    origin: str  # phrase, lexicon, morphology or copied
    reason: str
    confidence: float
    alternatives: list[Alternative] = field(default_factory=list)


@dataclass(frozen=True)
class Translation:
    text: str
    msa: str
    dialect: str
    spans: list[Span]  # In the order of the translation.
    nbest: list[Version]

    def to_json(self) -> dict[str, object]:
        spans = [
            vars(span) | {"alternatives": [each._asdict() for each in span.alternatives]}
            for span in self.spans
        ]
        return vars(self) | {"spans": spans, "nbest": [each._asdict() for each in self.nbest]}


def _origin(decoding: Decoding, option: int) -> tuple[str, str]:
    knowledge, (proposals, rewritten, _) = decoding.model.knowledge, decoding.menu.analyses
    rows = decoding.menu.options.rows[option].tolist()
    if rows[COPY] != MISSING:
        return "copied", "kept as it was"
    is_bare = rows[MORPHOLOGY] != MISSING and proposals.is_bare[rows[MORPHOLOGY]]
    if is_bare or rows[EXPRESSION] != MISSING:
        return "lexicon", "in the lexicon"
    if rows[MORPHOLOGY] != MISSING:
        rule = describe_rule(knowledge.morphology, proposals.rule[rows[MORPHOLOGY]])
        return "morphology", rule or "a regular form"
    if rows[PHRASE] != MISSING:
        count = knowledge.phrases.counts[rows[PHRASE], TOTAL]
        return "phrase", f"in the training pairs, with weight {count:.1f}"
    return "morphology", describe_rewrite(knowledge.rewrites, rewritten.rules[rows[REWRITE]])


class _Doubts:
    """What the search graph says of each edge."""

    def __init__(self, decoding: Decoding) -> None:
        edges, graph, lattice = decoding.edges, decoding.graph, decoding.edges.lattice
        is_edge = graph.edges != NO_EDGE
        chances = np.bincount(
            graph.edges[is_edge], arc_posteriors(graph)[is_edge], len(edges.starts)
        )
        live = np.flatnonzero(chances > 1e-4)
        targets = lattice.targets.take(lattice.options[live])
        alone = Pieces(edges.starts[live], edges.lengths[live], targets, np.arange(len(live) + 1))
        written = decoding.write(alone)
        texts = [" ".join(words) for words in Ragged(written.words, written.offsets).to_rows()]
        columns = (
            alone.starts.tolist(),
            alone.lengths.tolist(),
            targets.to_rows(),
            texts,
            chances[live].tolist(),
        )
        self._edges = dict(zip(live.tolist(), zip(*columns, strict=True), strict=True))
        self._over: dict[int, list[int]] = defaultdict(list)
        for edge, (start, length, *_) in self._edges.items():
            for token in range(start, start + length):
                self._over[token].append(edge)

    def confidence(self, edge: int) -> float:
        """The chance that its least sure word is written for its span, however that is cut."""
        if edge not in self._edges:
            return 0.0
        start, length, words, _, chance = self._edges[edge]
        rivals = {rival for token in range(start, start + length) for rival in self._over[token]}
        found = [self._edges[rival] for rival in sorted(rivals)]
        sums = (sum(each[4] for each in found if word in each[2]) for word in words)
        return min(1.0, min(sums, default=chance))

    def alternatives(self, edge: int) -> list[Alternative]:
        if edge not in self._edges:
            return []
        start, length, words, *_ = self._edges[edge]
        chances: dict[str, float] = defaultdict(float)
        for rival in map(self._edges.__getitem__, self._over[start]):
            if rival[:2] == (start, length) and rival[2] != words:
                chances[rival[3]] += rival[4]
        ranked = sorted(chances.items(), key=lambda each: -each[1])
        likely = (
            Alternative(text, round(p, 3)) for text, p in ranked if p >= _LEAST_ALTERNATIVE_CHANCE
        )
        return list(islice(likely, MAX_ALTERNATIVES))


def _kept_spans(line: str, msa: str) -> list[Span]:
    """Spelling a line of MSA changes no word's length."""
    spans, end = [], 0
    for word, gap in zip(*split_words(line), strict=False):
        start, end = end + len(gap), end + len(gap) + len(word)
        spans.append(
            Span(start, end, word, start, end, msa[start:end], "copied", "already MSA", 1.0)
        )
    return spans


def explain(decoding: Decoding, nbest: int) -> list[Translation]:
    source, texts, doubts = decoding.source, decoding.texts(), _Doubts(decoding)
    pieces, edges, written = decoding.best
    # Where each gap and word starts, in the batch's text without its line ends.
    old, new = (
        np.cumsum([0, *map(len, np.stack(parts, axis=1).ravel())]).tolist()
        for parts in ((source.gaps, source.typed), written[:2])
    )
    words, term_starts = written.offsets.tolist(), {start for start, _, _ in decoding.terms}

    def span(row: int, piece: int) -> Span:
        first, edge = int(pieces.starts[piece]), int(edges[piece])
        base, msa_base = old[2 * source.lines.offsets[row]], new[2 * words[pieces.offsets[row]]]
        start, end = old[2 * first + 1] - base, old[2 * (first + pieces.lengths[piece])] - base
        msa_start, msa_end = (
            new[2 * words[piece] + 1] - msa_base,
            new[2 * words[piece + 1]] - msa_base,
        )
        place = (
            start,
            end,
            decoding.lines[row][start:end],
            msa_start,
            msa_end,
            texts[row][msa_start:msa_end],
        )
        if first in term_starts:
            return Span(*place, "lexicon", "in your lexicon", 1.0)
        origin = _origin(decoding, decoding.edges.lattice.options[edge])
        return Span(*place, *origin, round(doubts.confidence(edge), 3), doubts.alternatives(edge))

    dialects, versions = decoding.dialects(), best_versions(decoding, texts, nbest)
    translations = []
    for row, (first, last) in enumerate(pairwise(pieces.offsets.tolist())):
        line, msa = decoding.lines[row], texts[row]
        spans = (
            _kept_spans(line, msa)
            if decoding.is_msa[row]
            else [span(row, at) for at in range(first, last)]
        )
        translations.append(Translation(line, msa, dialects[row], spans, versions[row]))
    return translations
