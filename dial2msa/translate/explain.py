"""The reason for every word: where each span's translation came from, and how sure it is."""

from dataclasses import dataclass, field

import numpy as np

from dial2msa.arrays.hashing import combine, number_keys
from dial2msa.arrays.ragged import owners_of
from dial2msa.decode.decoding import Decoding
from dial2msa.decode.knowledge import Knowledge
from dial2msa.decode.options import COPY, EXPRESSION, MORPHOLOGY, PHRASE
from dial2msa.morphology.propose import describe_rule
from dial2msa.morphology.rewriting import describe_rewrite
from dial2msa.phrases.table import TOTAL
from dial2msa.text.passage import slices
from dial2msa.text.tokenize import split_words
from dial2msa.translate.confidence import Alternative, Doubts
from dial2msa.translate.nbest import Version, best_versions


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


def _origin(knowledge: Knowledge, origin: int, reason: np.ndarray) -> tuple[str, str]:
    if origin == COPY:
        return "copied", "kept as it was"
    if origin == EXPRESSION:
        return "lexicon", "in the lexicon"
    if origin == MORPHOLOGY:
        return "morphology", describe_rule(knowledge.morphology, reason[0]) or "a regular form"
    if origin == PHRASE:
        count = knowledge.phrases.counts[reason[0], TOTAL]
        return "phrase", f"in the training pairs, with weight {count:.1f}"
    return "morphology", describe_rewrite(knowledge.rewrites, reason)


def _origins(decoding: Decoding, options: np.ndarray) -> list[tuple[str, str]]:
    origins, reasons = decoding.offers.origins[options], decoding.offers.reasons[options]
    numbers, firsts = number_keys(combine(origins, *reasons.T))
    told = [_origin(decoding.model.knowledge, origins[at], reasons[at]) for at in firsts.tolist()]
    return list(map(told.__getitem__, numbers.tolist()))


def _kept_spans(line: str, msa: str) -> list[Span]:
    """Spelling a line of MSA changes no word's length."""
    spans, end = [], 0
    for word, gap in zip(*split_words(line), strict=False):
        start, end = end + len(gap), end + len(gap) + len(word)
        spans.append(
            Span(start, end, word, start, end, msa[start:end], "copied", "already MSA", 1.0)
        )
    return spans


def _spans(decoding: Decoding) -> list[list[Span]]:
    """The spans of each line; none for a line of MSA."""
    (pieces, edges, written), source = decoding.best, decoding.source
    rows = owners_of(pieces.offsets)
    old = (
        source.tokens.starts[pieces.starts],
        source.tokens.stops[pieces.starts + pieces.lengths - 1],
    )
    new = written.starts, written.bounds[1:]
    doubts = Doubts(decoding, edges)
    origins = _origins(decoding, decoding.edges.lattice.options[edges])
    confidences, alternatives = doubts.confidences(), doubts.alternatives()
    for at in np.flatnonzero(np.isin(pieces.starts, [term[0] for term in decoding.terms])):
        origins[at], confidences[at], alternatives[at] = ("lexicon", "in your lexicon"), 1.0, []
    columns = (
        *(old - source.passage.lines[rows]).tolist(),
        slices(source.passage.text, *old),
        *(new - written.bounds[pieces.offsets[rows]]).tolist(),
        slices(written.text, *new),
        *([each[part] for each in origins] for part in range(2)),
        confidences,
        alternatives,
    )
    return slices(list(map(Span, *columns)), pieces.offsets[:-1], pieces.offsets[1:])


def explain(decoding: Decoding, nbest: int) -> list[Translation]:
    lines, texts, spans = decoding.lines, decoding.texts(), _spans(decoding)
    for row in np.flatnonzero(decoding.is_msa).tolist():
        spans[row] = _kept_spans(lines[row], texts[row])
    versions = best_versions(decoding, texts, nbest)
    return list(map(Translation, lines, texts, decoding.dialects(), spans, versions))
