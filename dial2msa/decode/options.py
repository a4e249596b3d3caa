"""Translation options: the candidates of all origins, merged where they write the same words."""

from typing import NamedTuple

import numpy as np

from dial2msa.core.hashing import MISSING, combine, hash_rows, number_keys
from dial2msa.core.ragged import Ragged
from dial2msa.core.ranking import group_by, reduce_rows
from dial2msa.decode import candidates
from dial2msa.decode.analyses import Analyses
from dial2msa.decode.candidates import Candidates, Units
from dial2msa.decode.knowledge import Knowledge
from dial2msa.decode.source import Source

ORIGINS = COPY, PHRASE, EXPRESSION, MORPHOLOGY, REWRITE = range(5)


class Options(NamedTuple):
    units: np.ndarray  # ascending
    targets: Ragged
    rows: np.ndarray  # (options, origins): the row in each origin that offers it, else MISSING
    evidence: np.ndarray  # (features, options) float32; 0 from an origin that does not offer it


def _attested(knowledge: Knowledge, made: Candidates) -> Candidates:
    """Without the made-up words that the vocabulary has only because a dialect text did."""
    ids = made.targets.values
    is_attested = (knowledge.words.zipf[ids] > 0) | (knowledge.links.target_counts[ids] > 0)
    kept = np.flatnonzero(reduce_rows(np.minimum, Ragged(is_attested, made.targets.offsets), True))
    features = [column[kept] for column in made.features]
    return Candidates(made.units[kept], made.targets.take(kept), made.rows[kept], features)


def gather_options(
    knowledge: Knowledge, source: Source, units: Units, analyses: Analyses
) -> Options:
    offers = [
        candidates.from_copying(source, units),
        candidates.from_phrases(knowledge.phrases, units),
        candidates.from_expressions(knowledge.expressions, units),
        _attested(knowledge, candidates.from_morphology(analyses.proposals, units)),
        _attested(knowledge, candidates.from_rewrites(analyses.rewritten, units)),
    ]
    owners = np.concatenate([offer.units for offer in offers])
    targets = Ragged.concatenate(offer.targets for offer in offers)
    numbers, firsts = number_keys(combine(hash_rows(*targets), owners))
    order = group_by(owners[firsts], len(units.keys)).values
    places = np.empty_like(order)
    places[order] = np.arange(len(order))
    merged = np.split(places[numbers], np.cumsum([len(offer.units) for offer in offers[:-1]]))

    rows = np.full((len(order), len(ORIGINS)), MISSING, np.int32)
    evidence = np.zeros((sum(1 + len(offer.features) for offer in offers), len(order)), np.float32)
    columns = iter(evidence)
    for origin, (offer, at) in enumerate(zip(offers, merged, strict=True)):
        rows[at, origin] = offer.rows
        for feature in [np.ones(len(at)), *offer.features]:
            next(columns)[at] = feature
    return Options(owners[firsts[order]], targets.take(firsts[order]), rows, evidence)
