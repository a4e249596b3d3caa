"""One batch of lines on its way through a model."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from dial2msa.core.hashing import MISSING
from dial2msa.core.ragged import Ragged
from dial2msa.core.varieties import GROUPS, MSA
from dial2msa.decode.analyses import analyze_types, read_types
from dial2msa.decode.candidates import voice_of
from dial2msa.decode.lattice import score_edges
from dial2msa.decode.menu import build_menu
from dial2msa.decode.options import COPY
from dial2msa.decode.output import Pieces, Written, write
from dial2msa.decode.paths import best_paths
from dial2msa.decode.search import LanguageModels, search
from dial2msa.decode.source import PAUSE, read_source
from dial2msa.model.dialect import MSA_CLASS, identify_lines
from dial2msa.model.folder import Model
from dial2msa.model.glossary import Glossary
from dial2msa.model.settings import Settings
from dial2msa.morphology.features import ALL_GROUPS
from dial2msa.text.spelling import restore_careless

_MARGIN = 5.0  # How far behind the best an option or a history may be.
_RESTRAINT = 5.0  # The price of changing a word of MSA, in a line that has a word of dialect.


def _cut(breaks: np.ndarray, segments: np.ndarray, terms: list[tuple[int, int, str]]) -> np.ndarray:
    """The breaks, with a pause at each segment's start and around each term."""
    cuts = np.concatenate([segments, *([start, start + length] for start, length, _ in terms)])
    breaks = breaks.copy()
    breaks[cuts[cuts < len(breaks)]] = PAUSE
    return breaks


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
        whole, mask = (
            read_source(lines, knowledge.words),
            ALL_GROUPS if group is None else 1 << group,
        )
        proposals = read_types(knowledge, whole)
        verdicts = identify_lines(knowledge, model.identifiers, whole, proposals)
        guessed = verdicts.chances[:, :MSA_CLASS].argmax(axis=1)
        self.groups = guessed if group is None else np.full(len(lines), group)
        self.is_msa = (verdicts.chances[:, MSA_CLASS] > 0.5) & (not settings.reverse)
        self.is_msa[whole.lines.owners()[[start for start, _, _ in glossary.find(whole, mask)]]] = (
            False
        )

        self.source = source = whole.without(self.is_msa)
        self.terms = list(glossary.find(source, mask))
        analyses, owners = analyze_types(knowledge, source, proposals), source.lines.owners()
        segments = source.segments().offsets
        self.line_segments = np.searchsorted(segments, source.lines.offsets)
        breaks = _cut(source.breaks, segments, self.terms)
        self.menu = menu = build_menu(
            knowledge,
            source,
            analyses,
            segments,
            breaks,
            voice_of(self.groups, verdicts.registers)[owners],
        )
        automaton, weights = model.automaton, model.scorer.lm_weights
        models = LanguageModels(automaton, automaton.starts, weights, menu.classes)
        self.edges, scores = score_edges(menu, model.scorer, models, settings.options, _MARGIN)
        if not settings.reverse:
            models = models._replace(clashes=menu.clashes)
            is_change = menu.options.rows[self.edges.lattice.options, COPY] == MISSING
            is_change |= self.edges.moves > 0
            scores -= (
                _RESTRAINT
                * verdicts.msa_chances[~self.is_msa[whole.lines.owners()]][self.edges.starts]
                * is_change
            )
        self.graph = search(self.edges.lattice, scores, models, settings.beam, _MARGIN)

    def dialects(self) -> list[str]:
        return [
            MSA if is_msa else GROUPS[group]
            for is_msa, group in zip(self.is_msa, self.groups, strict=True)
        ]

    @cached_property
    def best(self) -> tuple[Pieces, np.ndarray, Written]:
        """The pieces of each line's best path, the edge of each, and their words."""
        paths = best_paths(self.graph)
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
