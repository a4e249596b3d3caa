"""The reason for every word: where each span's translation came from, and how sure it is."""

from dataclasses import dataclass, field, replace

import numpy as np

from dial2msa.arrays.hashing import combine, number_keys
from dial2msa.arrays.ragged import owners_of
from dial2msa.decode.candidates import COPY, EXPRESSION, MORPHOLOGY
from dial2msa.decode.constraints.wording import FREE, NAME, QUANTITY, TERM
from dial2msa.decode.decoding import Decoding
from dial2msa.decode.output import Pieces
from dial2msa.decode.tables import Tables
from dial2msa.grammar.revise import describe
from dial2msa.morphology.propose import describe_rule
from dial2msa.phrases.table import TOTAL
from dial2msa.search.beam import NO_EDGE
from dial2msa.text.passage import slices
from dial2msa.translate.confidence import Alternative, Posteriors
from dial2msa.translate.nbest import Version, best_versions

_CONSTRAINED = {
    TERM: ("lexicon", "in your lexicon"),
    QUANTITY: ("lexicon", "a quantity or date"),
    NAME: ("copied", "a name"),
}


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

    def moved(self, in_text: int, in_msa: int) -> "Span":
        span = replace(self, start=self.start + in_text, end=self.end + in_text)
        return replace(span, msa_start=self.msa_start + in_msa, msa_end=self.msa_end + in_msa)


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


def _origin(tables: Tables, origin: int, reason: int) -> tuple[str, str]:
    if origin == COPY:
        return "copied", "kept as it was"
    if origin == EXPRESSION:
        return "lexicon", "in the lexicon"
    if origin == MORPHOLOGY:
        return "morphology", describe_rule(tables.morphology, reason) or "a regular form"
    return (
        "phrase",
        f"in the training pairs, with weight {tables.phrases.counts[reason, TOTAL]:.1f}",
    )


def _origins(decoding: Decoding, options: np.ndarray) -> list[tuple[str, str]]:
    origins, reasons = decoding.options.origins[options], decoding.options.reasons[options]
    numbers, firsts = number_keys(combine(origins, reasons))
    told = [_origin(decoding.model.tables, origins[at], reasons[at]) for at in firsts.tolist()]
    return list(map(told.__getitem__, numbers.tolist()))


def _verdicts(decoding: Decoding, pieces: Pieces, edges: np.ndarray) -> list[tuple]:
    """The origin, reason, confidence and alternatives of each piece."""
    verdicts: list[tuple] = [("copied", "already MSA", 1.0, []) for _ in range(len(edges))]
    kinds = decoding.source.tokens.kinds[pieces.starts] * (pieces.lengths == 1)
    is_settled = decoding.labels.is_settled[pieces.starts] & (pieces.lengths == 1) | (kinds != FREE)
    at = np.flatnonzero((edges != NO_EDGE) & ~is_settled)
    posteriors = Posteriors(decoding, edges[at])
    origins = _origins(decoding, decoding.lattice.edges.lattice.options[edges[at]])
    searched = zip(
        at.tolist(), origins, posteriors.confidences(), posteriors.alternatives(), strict=True
    )
    for piece, origin, *rest in searched:
        verdicts[piece] = *origin, *rest
    for piece in np.flatnonzero(kinds).tolist():
        verdicts[piece] = *_CONSTRAINED[kinds[piece]], 1.0, []
    changes = decoding.best[2].reasons
    for piece in np.flatnonzero(changes).tolist():
        origin, reason, *rest = verdicts[piece]
        verdicts[piece] = origin, f"{reason}; {describe(int(changes[piece]))}", *rest
    return verdicts


def _spans(decoding: Decoding) -> list[list[Span]]:
    """The spans of each line."""
    (pieces, edges, written), source = decoding.best, decoding.source
    rows = owners_of(pieces.offsets)
    old = (
        source.tokens.starts[pieces.starts],
        source.tokens.stops[pieces.starts + pieces.lengths - 1],
    )
    new = written.starts, written.bounds[1:]
    columns = (
        *(old - source.passage.lines[rows]).tolist(),
        slices(source.passage.text, *old),
        *(new - written.bounds[pieces.offsets[rows]]).tolist(),
        slices(written.text, *new),
        *zip(*_verdicts(decoding, pieces, edges), strict=True),
    )
    spans = list(map(Span, *columns))
    for span in spans:
        if span.alternatives:  # The grammar pass may have made it one of them.
            span.alternatives[:] = [each for each in span.alternatives if each.msa != span.msa]
    return slices(spans, pieces.offsets[:-1], pieces.offsets[1:])


def explain(decoding: Decoding, nbest: int) -> list[Translation]:
    lines, texts, spans = decoding.lines, decoding.texts(), _spans(decoding)
    versions = best_versions(decoding, texts, nbest)
    return list(map(Translation, lines, texts, decoding.dialects(), spans, versions))
