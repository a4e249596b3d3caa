"""The pipeline that takes lines to a search graph, remembering the words and phrases it meets."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from dial2msa.arrays.memo import Memo
from dial2msa.arrays.ragged import Ragged, take
from dial2msa.decode.analyses import Analysis, WordAnalyzer, word_reader
from dial2msa.decode.candidates import find_candidates
from dial2msa.decode.constraints.finder import make_finder
from dial2msa.decode.constraints.offered import offer_terms
from dial2msa.decode.decoding import Decoding
from dial2msa.decode.features.dense import measure
from dial2msa.decode.features.priors import prior_scores
from dial2msa.decode.glossary import Term, stored_terms
from dial2msa.decode.labels import Labels, Votes, cast_votes, label_lines
from dial2msa.decode.lattice import build_lattice
from dial2msa.decode.layout import Layout, lay_out
from dial2msa.decode.model import Model
from dial2msa.decode.options import select_options
from dial2msa.decode.orthography.spellings import KnownSpellings
from dial2msa.decode.rivals import Excerpts, Rival, RivalDecoding
from dial2msa.decode.settings import Settings
from dial2msa.decode.source import Source, read_source
from dial2msa.decode.spans import read_phrases
from dial2msa.decode.typed import Typed
from dial2msa.morphology.features import ALL_GROUPS
from dial2msa.search.beam import LanguageModels

MARGIN = 5.0  # How far behind the best an option or a hypothesis may be.
_WORD_MEGABYTES, _OPTION_MEGABYTES = 16, 80


class Decoder:
    """Remembering saves time and changes no result."""

    def __init__(self, model: Model, settings: Settings, terms: Sequence[Term] = ()) -> None:
        tables, forced = offer_terms(model.tables, terms)
        self.model, self.settings = model._replace(tables=tables), settings
        read = word_reader(tables.morphology, tables.words, model.known)
        self._analyzer, automaton = WordAnalyzer(tables, read), model.automaton
        forced += stored_terms(model.glossary)
        self._finder = make_finder(self._analyzer, forced, settings.reverse)
        self._models = LanguageModels(automaton, automaton.starts, model.weights.lm)
        self._typed: Memo[Typed] = Memo(_WORD_MEGABYTES)
        self._votes: Memo[Votes] = Memo(_WORD_MEGABYTES)
        self._options: Memo[Ragged] = Memo(_OPTION_MEGABYTES)
        self._spelling = KnownSpellings(model.spelling)

    def read(self, lines: Sequence[str], group: int | None) -> tuple[Source, Labels, np.ndarray]:
        """`group` is a position in GROUPS, or None to find it. Last come the lines' chances."""
        identifiers, words = self.model.identifiers, self.model.tables.words
        finder = self._finder._replace(groups=ALL_GROUPS if group is None else 1 << group)
        source = read_source(lines, words, self._typed, finder)
        vote = partial(cast_votes, identifiers, words, self.model.spelling, self._analyzer.read)
        votes = self._votes.of_words(source.spellings, vote)
        return source, *label_lines(identifiers, source, votes, group)

    def _find_options(self, layout: Layout, analysis: Analysis) -> Ragged:
        def find(new: np.ndarray) -> Ragged:
            words, limits = self.model.tables.words, (self.settings.options, MARGIN)
            phrases = read_phrases(words, layout.source, analysis, take(layout.phrases, new))
            candidates = find_candidates(self._analyzer, phrases)
            features, weights = measure(candidates), self.model.weights
            priors = prior_scores(candidates)
            return select_options(
                candidates, features, weights, self._models, limits, priors
            ).options

        return self._options.recall(layout.phrases.keys, find)

    def decode(
        self, lines: Sequence[str], group: int | None, rivals: Sequence[Rival] = ()
    ) -> Decoding:
        model, excerpts = self.model, Excerpts(lines, rivals) if rivals else None
        source, labels, chances = self.read(excerpts.lines if excerpts else lines, group)
        labels = excerpts.relabel(source, labels) if excerpts else labels
        if self.settings.reverse:
            labels, chances = (
                labels.unrestrained(),
                np.eye(chances.shape[1])[np.full(len(lines), group)],
            )
        analysis = self._analyzer.analyze(source.types)
        layout = lay_out(model.tables, source, analysis, labels.with_constraints(source))
        options = self._find_options(layout, analysis)
        join = excerpts.join if excerpts else None
        lattice = build_lattice(
            layout, options, model.weights, self._models, self.settings, MARGIN, join
        )
        graph = lattice.search(MARGIN)
        marks = analysis.marks if self.settings.grammar and not self.settings.reverse else None
        found = source, labels, chances, layout, options.values, lattice, graph, marks
        make = partial(RivalDecoding, excerpts=excerpts) if excerpts else Decoding
        return make(model, self._spelling, lines, *found)
