"""One batch of lines on its way through a model."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from dial2msa.core.ragged import Ragged
from dial2msa.core.varieties import GROUPS, MSA
from dial2msa.decode.lattice import build_menu, score_edges
from dial2msa.decode.options import analyze_types
from dial2msa.decode.output import Pieces, Written, write
from dial2msa.decode.paths import best_paths
from dial2msa.decode.search import LanguageModels, search
from dial2msa.decode.source import PAUSE, read_source
from dial2msa.dialects.identify import class_probabilities
from dial2msa.model.dialect import MSA_CLASS, type_slots
from dial2msa.model.folder import Model
from dial2msa.model.glossary import Glossary
from dial2msa.model.settings import Settings
from dial2msa.morphology.features import ALL_GROUPS
from dial2msa.text.spelling import restore

LEAST_MSA_CHANCE = 0.7
OPTION_MARGIN = 5.0
BEAM_MARGIN = 5.0


class Decoding:
    """The search through some lines. `group` is a position in GROUPS, or None to identify each."""

    def __init__(
        self,
        model: Model,
        settings: Settings,
        glossary: Glossary,
        lines: Sequence[str],
        group: int | None,
    ) -> None:
        self.model, self.lines, knowledge = model, lines, model.knowledge
        self.source = source = read_source(lines, knowledge.words)
        analyses = analyze_types(knowledge, source)
        slots = type_slots(knowledge.words, source.ids, source.letters, analyses.proposals)
        chances = class_probabilities(model.identifier, source.lines, slots)
        self.groups = (
            chances[:, :MSA_CLASS].argmax(axis=1) if group is None else np.full(len(lines), group)
        )
        owners, breaks, segments = (
            source.lines.owners(),
            source.breaks.copy(),
            source.segments().offsets,
        )

        masks = np.full(len(owners), ALL_GROUPS if group is None else 1 << group)
        self.terms = list(glossary.find(source, masks))
        self.is_msa = (chances[:, MSA_CLASS] > LEAST_MSA_CHANCE) & (not settings.reverse)
        cuts = [segments[:-1], *([start, start + length] for start, length, _ in self.terms)]
        cuts = np.concatenate(cuts)
        breaks[cuts[cuts < len(breaks)]] = PAUSE
        self.is_msa[owners[[start for start, _, _ in self.terms]]] = False

        self.menu = build_menu(knowledge, source, analyses, segments, breaks, self.groups[owners])
        models = LanguageModels(
            model.automaton,
            model.automaton.starts,
            model.scorer.lm_weights,
            knowledge.words.classes,
        )
        self.edges, scores = score_edges(
            knowledge, self.menu, model.scorer, models, settings.options, OPTION_MARGIN
        )
        self.graph = search(self.edges.lattice, scores, models, settings.beam, BEAM_MARGIN)
        self.line_segments = np.searchsorted(segments, source.lines.offsets)

    def dialects(self) -> list[str]:
        return [
            MSA if is_msa else GROUPS[group]
            for is_msa, group in zip(self.is_msa, self.groups, strict=True)
        ]

    @cached_property
    def best(self) -> Ragged:
        """The edges of each line's best path."""
        paths = best_paths(self.graph)
        return Ragged(paths.values, paths.offsets[self.line_segments])

    def pieces(self, paths: Ragged) -> tuple[Pieces, np.ndarray]:
        """The pieces of rows of edges, with the glossary's terms put in; and the edge of each."""
        edges, offsets, lattice = paths.values, paths.offsets, self.edges.lattice
        targets, options, lengths = (
            lattice.targets,
            lattice.options[edges],
            self.edges.lengths[edges],
        )
        if self.terms:
            numbers, sizes = np.full((2, len(self.source.breaks)), -1)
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
        pieces = self.pieces(self.best)[0]
        texts = list(
            map(str.__add__, self.write(pieces).rows(pieces.offsets), self.source.line_ends)
        )
        if kept := np.flatnonzero(self.is_msa).tolist():
            for row, text in zip(
                kept, restore(self.model.spelling, [self.lines[row] for row in kept]), strict=True
            ):
                texts[row] = text
        return texts
