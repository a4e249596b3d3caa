"""A model at work, with all that it remembers of the words and phrases that it has met."""

from collections.abc import Sequence

import numpy as np

from dial2msa.arrays.memo import Memo
from dial2msa.arrays.ragged import Ragged, take
from dial2msa.decode.analyses import Analyst, Facts
from dial2msa.decode.dialect import Verdicts, Votes, cast_votes, identify_lines
from dial2msa.decode.offers import make_offers
from dial2msa.decode.source import Source, read_source
from dial2msa.decode.spans import Phrasing, read_units
from dial2msa.decode.typed import Typed
from dial2msa.model.folder import Model
from dial2msa.search.beam import LanguageModels
from dial2msa.training.settings import Settings

MARGIN = 5.0  # How far behind the best an option or a history may be.
_WORD_MEGABYTES, _OFFER_MEGABYTES = 6, 36


class Decoder:
    """Remembering saves time and changes no result."""

    def __init__(self, model: Model, settings: Settings) -> None:
        self.model, self.settings, self.analyst = model, settings, Analyst(model.knowledge)
        automaton = model.automaton
        self.models = LanguageModels(automaton, automaton.starts, model.scorer.lm_weights)
        self._typed: Memo[Typed] = Memo(_WORD_MEGABYTES)
        self._votes: Memo[Votes] = Memo(_WORD_MEGABYTES)
        self._offers: Memo[Ragged] = Memo(_OFFER_MEGABYTES)

    def read(self, lines: Sequence[str]) -> tuple[Source, Verdicts]:
        knowledge, identifiers = self.model.knowledge, self.model.identifiers

        def vote(letters: Ragged) -> Votes:
            proposals = self.analyst.read(letters).proposals
            return cast_votes(knowledge, identifiers, letters, proposals)

        source = read_source(lines, knowledge.words, self._typed)
        votes = self._votes.of_words(source.types, vote)
        return source, identify_lines(identifiers, source.lines, votes)

    def offers(self, source: Source, facts: Facts, phrasing: Phrasing) -> Ragged:
        """A row of `Offers` for each unit."""

        def make(new: np.ndarray) -> Ragged:
            units = read_units(self.model.knowledge.words, source, facts, take(phrasing, new))
            count = self.settings.options
            return make_offers(self.analyst, units, self.model.scorer, self.models, count, MARGIN)

        return self._offers.recall(phrasing.keys, make)
