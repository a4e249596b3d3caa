"""Translation options: the best candidates of each phrase, with what the search needs of them."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING
from dial2msa.arrays.ragged import Ragged, row_ranges, take
from dial2msa.arrays.ranking import reduce_rows, top_in_rows
from dial2msa.decode.candidates import COPY, EXPRESSION, MORPHOLOGY, PHRASE, Candidates
from dial2msa.decode.features.attributes import (
    PAIRED_WITH_CONTEXT,
    Attributes,
    option_attributes,
    padded,
)
from dial2msa.decode.features.dense import VETO
from dial2msa.decode.features.sparse import option_slots
from dial2msa.decode.sequences import sequence_rules
from dial2msa.decode.weights import Weights, score_features
from dial2msa.search.beam import LanguageModels, word_scores

_VETO_PRICE = 50


class TargetWords(NamedTuple):
    ids: np.ndarray
    classes: np.ndarray


class Options(NamedTuple):
    words: Ragged  # `TargetWords`
    scores: np.ndarray  # out of context
    # What each language model gives the words with no history. The features already know how common
    # words are, so this is taken off, and the models only say how well the words fit together.
    unigrams: np.ndarray
    changes: np.ndarray  # uint8, a bit for each source word that it changes
    attributes: Attributes
    sequence_rules: np.ndarray
    origins: np.ndarray  # uint8, the one that explains it best; EXPRESSION is any lexicon entry
    reasons: np.ndarray  # int32: the phrase table's row, or morphology's rule

    def targets(self) -> Ragged:
        return self.words._replace(values=self.words.values.ids)


class Selection(NamedTuple):
    options: Ragged  # a row of `Options` for each phrase
    candidates: np.ndarray  # the one that each option is
    slots: np.ndarray  # of the sparse features of all the candidates


def _best(candidates: Candidates, scores: np.ndarray, count: int, margin: float) -> Ragged:
    """Each phrase keeps one that writes something, and each word its copy."""
    is_empty = candidates.targets.lengths() == 0
    best = reduce_rows(np.maximum, Ragged(np.where(is_empty, -np.inf, scores), candidates.offsets))
    best = best[candidates.owners]
    ranks = np.where(is_empty, np.minimum(scores, best - 1e-3), scores)
    ranks = np.where(candidates.rows[COPY] != MISSING, best, ranks)
    return top_in_rows(Ragged(ranks, candidates.offsets), count, margin)


def _changes(sources: Ragged, targets: Ragged) -> np.ndarray:
    """An option that keeps every word and adds some counts as changing the first."""
    owners = sources.owners()
    written = targets.take(owners)
    is_same = written.values == sources.values[written.owners()]
    is_lost = ~reduce_rows(np.maximum, written._replace(values=is_same))
    bits = is_lost << (np.arange(len(owners)) - sources.offsets[owners])
    masks = reduce_rows(np.bitwise_or, sources._replace(values=bits))
    return np.where(masks, masks, targets.lengths() != sources.lengths()).astype(np.uint8)


def _origins(candidates: Candidates, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    rows, proposals = candidates.rows.take(chosen, axis=1), candidates.proposals.values
    has = rows != MISSING
    has[EXPRESSION] |= padded(proposals.is_bare)[rows[MORPHOLOGY]]
    ranked = COPY, EXPRESSION, MORPHOLOGY
    origins = np.select([has[origin] for origin in ranked], ranked, PHRASE).astype(np.uint8)
    rules = padded(proposals.rule)[rows[MORPHOLOGY]]
    return origins, np.where(origins == MORPHOLOGY, rules, rows[PHRASE])


def select_options(
    candidates: Candidates,
    features: np.ndarray,
    weights: Weights,
    models: LanguageModels,
    limits: tuple[int, float],
    priors: np.ndarray | float = 0,
) -> Selection:
    """`limits` are the most options for a phrase, and how far one may be behind the best."""
    attributes = option_attributes(candidates)
    slots = option_slots(weights.seeds, attributes)
    scores = score_features(weights, features, slots) - _VETO_PRICE * features[VETO]
    scores += priors
    chosen, offsets = _best(candidates, scores, *limits)
    at, word_offsets = row_ranges(candidates.targets.offsets, chosen)
    words = TargetWords(candidates.targets.values[at], candidates.shapes.classes[at])
    unigrams = word_scores(models.reading(words.classes), words.ids)
    sources = candidates.phrases.ids().take(candidates.owners[chosen])
    options = Options(
        Ragged(words, word_offsets),
        scores[chosen],
        reduce_rows(np.add, Ragged(unigrams, word_offsets)),
        _changes(sources, Ragged(words.ids, word_offsets)),
        Attributes(
            take(attributes.table, chosen)[:, :PAIRED_WITH_CONTEXT].copy(),
            take(attributes.marks, chosen),
        ),
        sequence_rules(candidates, chosen),
        *_origins(candidates, chosen),
    )
    return Selection(Ragged(options, offsets), chosen, slots)
