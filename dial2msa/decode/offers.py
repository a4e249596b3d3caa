"""The best options of a phrase, with only what the search and the explanations need of them."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING
from dial2msa.arrays.ragged import Ragged, row_ranges
from dial2msa.decode.analyses import Analyst
from dial2msa.decode.cues import for_context
from dial2msa.decode.grammar import find_clashes
from dial2msa.decode.lattice import unigram_scores
from dial2msa.decode.menu import build_menu, choose_options
from dial2msa.decode.options import COPY, EXPRESSION, MORPHOLOGY, PHRASE, REWRITE, Options
from dial2msa.decode.scorer import Scorer, score_options
from dial2msa.decode.spans import Units
from dial2msa.decode.traits import Described, padded
from dial2msa.search.beam import LanguageModels


class Targets(NamedTuple):
    ids: np.ndarray
    classes: np.ndarray


class Offers(NamedTuple):
    words: Ragged  # `Targets`
    scores: np.ndarray  # out of context
    unigrams: np.ndarray  # weighted
    traits: Described
    clashes: np.ndarray
    origins: np.ndarray  # uint8, the one that explains it best; EXPRESSION is any lexicon entry
    reasons: np.ndarray  # (offers, 2) int32: the phrase table's row, the rule, or the two rewrites

    def targets(self) -> Ragged:
        return self.words._replace(values=self.words.values.ids)


def _origins(options: Options, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    rows, proposals = options.rows.take(chosen, axis=1), options.proposals.values
    offers = rows != MISSING
    offers[EXPRESSION] |= padded(proposals.is_bare)[rows[MORPHOLOGY]]
    ranked = COPY, EXPRESSION, MORPHOLOGY, PHRASE
    origins = np.select([offers[origin] for origin in ranked], ranked, REWRITE).astype(np.uint8)
    reasons = padded(options.rewritten.values.rules).take(rows[REWRITE], axis=0)
    rules = padded(proposals.rule)[rows[MORPHOLOGY]]
    reasons[:, 0] = np.select(
        [origins == MORPHOLOGY, origins == PHRASE], [rules, rows[PHRASE]], reasons[:, 0]
    )
    return origins, reasons


def make_offers(
    analyst: Analyst,
    units: Units,
    scorer: Scorer,
    models: LanguageModels,
    count: int,
    margin: float,
) -> Ragged:
    """A row of `Offers` for each unit: at most `count`, within `margin` of the best."""
    options, features, _, traits, slots = build_menu(analyst, units)
    scores = score_options(scorer, features, slots)
    chosen, offsets = choose_options(options, scores, count, margin)
    at, word_offsets = row_ranges(options.targets.offsets, chosen)
    words = Targets(options.targets.values[at], options.outlines.classes[at])
    unigrams = unigram_scores(models.reading(words.classes), Ragged(words.ids, word_offsets))
    offers = Offers(
        Ragged(words, word_offsets),
        scores[chosen],
        (unigrams * models.weights).sum(axis=1),
        for_context(traits, chosen),
        find_clashes(analyst.knowledge.words, units, options, chosen),
        *_origins(options, chosen),
    )
    return Ragged(offers, offsets)
