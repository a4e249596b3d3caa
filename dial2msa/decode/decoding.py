"""One batch of lines on its way through a model."""

from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.decode.decoder import MARGIN, Decoder
from dial2msa.decode.dialect import MSA_CLASS
from dial2msa.decode.glossary import Glossary
from dial2msa.decode.grammar import with_ending
from dial2msa.decode.lattice import lay_edges, score_edges
from dial2msa.decode.layout import lay_out
from dial2msa.decode.offers import Offers
from dial2msa.decode.options import COPY
from dial2msa.decode.output import Pieces, Written, write
from dial2msa.decode.source import PAUSE
from dial2msa.decode.spans import voice_of
from dial2msa.morphology.features import ALL_GROUPS
from dial2msa.search.beam import LanguageModels, search
from dial2msa.search.paths import best_paths
from dial2msa.text.spelling import restore_careless
from dial2msa.text.varieties import GROUPS, MSA

_RESTRAINT = 5.0  # The price of changing a word that is taken for MSA.


def _cut(breaks: np.ndarray, segments: np.ndarray, terms: list[tuple[int, int, str]]) -> np.ndarray:
    """The breaks, with a pause at each segment's start and around each term."""
    cuts = np.concatenate([segments, *([start, start + length] for start, length, _ in terms)])
    breaks = breaks.copy()
    breaks[cuts[cuts < len(breaks)]] = PAUSE
    return breaks


class Decoding:
    """The search through some lines. `group` is a position in GROUPS, or None to identify each."""

    def __init__(
        self, decoder: Decoder, glossary: Glossary, lines: Sequence[str], group: int | None
    ) -> None:
        self.model, self.lines, settings = decoder.model, lines, decoder.settings
        whole, verdicts = decoder.read(lines)
        guessed = verdicts.chances[:, :MSA_CLASS].argmax(axis=1)
        self.groups = guessed if group is None else np.full(len(lines), group)
        terms = list(glossary.find(whole, ALL_GROUPS if group is None else 1 << group))
        owners, term_starts = whole.lines.owners(), [start for start, _, _ in terms]
        self.is_msa = (verdicts.chances[:, MSA_CLASS] > 0.5) & (not settings.reverse)
        self.is_msa[owners[term_starts]] = False

        self.source = source = whole.without(self.is_msa)
        kept = np.flatnonzero(~self.is_msa[owners])
        starts = np.searchsorted(kept, term_starts).tolist()
        self.terms = [(start, *term[1:]) for start, term in zip(starts, terms, strict=True)]
        segments, facts = source.segments(), decoder.analyst.facts(source.types)
        self.line_segments = np.searchsorted(segments, source.lines.offsets)
        breaks = _cut(source.tokens.breaks, segments, self.terms)
        voices = voice_of(self.groups, verdicts.registers)[owners[kept]]
        layout, phrasing = lay_out(self.model.knowledge, source, facts, segments, breaks, voices)
        offers, offsets = decoder.offers(source, facts, phrasing)
        self.offers: Offers = offers
        every = Ragged(np.arange(len(offers.scores)), offsets)
        self.edges = lay_edges(layout, every, offers.targets(), offers.traits)
        scores, models = self._weigh(decoder, verdicts.restraints[kept])
        self.search = partial(search, self.edges.lattice, scores, models, settings.beam)
        self.graph = self.search(MARGIN)

    def _weigh(self, decoder: Decoder, restraints: np.ndarray) -> tuple[np.ndarray, LanguageModels]:
        offers, edges, options = self.offers, self.edges, self.edges.lattice.options
        scores = score_edges(edges, self.model.scorer, offers.scores, MARGIN)
        scores -= offers.unigrams[options]
        models = decoder.models.reading(offers.words.values.classes)
        if not decoder.settings.reverse:
            models = models._replace(clashes=with_ending(offers.clashes))
            is_change = (offers.origins[options] != COPY) | (edges.moves > 0)
            scores -= _RESTRAINT * restraints[edges.starts] * is_change
        return scores, models

    def dialects(self) -> list[str]:
        return [
            MSA if is_msa else GROUPS[group]
            for is_msa, group in zip(self.is_msa, self.groups, strict=True)
        ]

    @cached_property
    def best(self) -> tuple[Pieces, np.ndarray, Written]:
        """The pieces of each line's best path, the edge of each, and their words."""
        paths = best_paths(self.graph, self.edges.lattice).edges
        pieces, edges = self.pieces(Ragged(paths.values, paths.offsets[self.line_segments]))
        return pieces, edges, self.write(pieces)

    def pieces(self, paths: Ragged) -> tuple[Pieces, np.ndarray]:
        """The pieces of rows of edges, with the glossary's terms put in; and the edge of each."""
        edges, offsets, lattice = paths.values, paths.offsets, self.edges.lattice
        targets, options, lengths = (
            lattice.targets,
            lattice.options[edges],
            self.edges.lengths[edges],
        )
        if self.terms:
            numbers, sizes = np.full((2, len(self.source.lines.values)), -1)
            for number, (start, length, _) in enumerate(self.terms):
                numbers[start : start + length], sizes[start] = number, length
            starts = self.edges.starts[edges]
            options = np.where(numbers[starts] < 0, options, targets.row_count() + numbers[starts])
            lengths = np.where(numbers[starts] < 0, lengths, sizes[starts])
            kept = np.flatnonzero(lengths > 0)
            edges, options, lengths = edges[kept], options[kept], lengths[kept]
            fixed = Ragged.from_rows([[-1 - number] for number in range(len(self.terms))])
            targets, offsets = Ragged.concatenate([targets, fixed]), np.searchsorted(kept, offsets)
        return Pieces(self.edges.starts[edges], lengths, targets.take(options), offsets), edges

    def write(self, pieces: Pieces) -> Written:
        fixed = [msa for _, _, msa in self.terms]
        return write(self.source, pieces, self.model.knowledge.words, self.model.spelling, fixed)

    def texts(self) -> list[str]:
        """The best translation of each line. A line of MSA is only spelled."""
        pieces, _, written = self.best
        texts = list(map(str.__add__, written.rows(pieces.offsets), self.source.line_ends))
        if kept := np.flatnonzero(self.is_msa).tolist():
            for row, text in zip(
                kept,
                restore_careless(self.model.spelling, [self.lines[row] for row in kept]),
                strict=True,
            ):
                texts[row] = text
        return texts
