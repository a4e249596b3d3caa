"""Translation options: the candidates of all origins, merged where they write the same words."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, combine, hash_rows, number_keys
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import group_by
from dial2msa.decode import candidates
from dial2msa.decode.analyses import Analyst
from dial2msa.decode.candidates import Candidates
from dial2msa.decode.knowledge import Knowledge
from dial2msa.decode.outlines import Outlines, outline_ids
from dial2msa.decode.spans import Units

ORIGINS = COPY, PHRASE, EXPRESSION, MORPHOLOGY, REWRITE = range(5)
# A word this common, in the pairs or in the word list, gains nothing from guessed rewrites.
_KNOWN_COUNT, _KNOWN_ZIPF = 6.0, 4.8


class Options(NamedTuple):
    units: np.ndarray  # ascending
    offsets: np.ndarray  # (units + 1,) the options of each
    targets: Ragged
    outlines: Outlines  # of the targets' words
    rows: np.ndarray  # (origins, options): the row in each origin that offers it, else MISSING
    proposals: Ragged  # for each unit
    rewritten: Ragged


def _attested(knowledge: Knowledge, made: Candidates) -> Candidates:
    kept = np.flatnonzero(knowledge.is_attested(made.targets))
    features = [column[kept] for column in made.features]
    return Candidates(made.units[kept], made.targets.take(kept), made.rows[kept], features)


def _rare_words(knowledge: Knowledge, units: Units) -> Ragged:
    """The letters of each unit that is one rare word, and none for the others."""
    ids = units.ids().values[units.words.offsets[:-1]]
    is_rare = (units.words.lengths() == 1) & (knowledge.words.zipf[ids] < _KNOWN_ZIPF)
    is_rare &= knowledge.links.source_counts[ids] < _KNOWN_COUNT
    return units.analysed.take(np.where(is_rare, np.arange(len(ids)), MISSING))


def _outline(knowledge: Knowledge, units: Units, owners: np.ndarray, targets: Ragged) -> Outlines:
    """An unknown word can only be the copy of its unit."""
    outlines = outline_ids(knowledge.words, targets.values)
    at = np.flatnonzero(targets.values == knowledge.words.unknown())
    copied = units.words.offsets[owners[targets.owners()[at]]]
    for column, own in zip(outlines, units.words.values.outlines, strict=True):
        column[at] = own[copied]
    return outlines


def gather_options(analyst: Analyst, units: Units) -> tuple[Options, np.ndarray]:
    """The options, and their evidence as (features, options): 0 from an origin that is silent."""
    knowledge, proposals = analyst.knowledge, analyst.read(units.analysed).proposals
    rewritten = analyst.rewrite(_rare_words(knowledge, units))
    offers = [
        candidates.from_copying(units),
        candidates.from_phrases(knowledge.phrases, units),
        candidates.from_expressions(knowledge.expressions, units),
        _attested(knowledge, candidates.from_morphology(proposals, units)),
        _attested(knowledge, candidates.from_rewrites(rewritten)),
    ]
    owners = np.concatenate([offer.units for offer in offers])
    targets = Ragged.concatenate(offer.targets for offer in offers)
    numbers, firsts = number_keys(combine(hash_rows(*targets), owners))
    order, offsets = group_by(owners[firsts], len(units.keys))
    places = np.empty_like(order)
    places[order] = np.arange(len(order))
    merged = np.split(places[numbers], np.cumsum([len(offer.units) for offer in offers[:-1]]))

    rows = np.full((len(ORIGINS), len(order)), MISSING, np.int32)
    evidence = np.zeros((sum(1 + len(offer.features) for offer in offers), len(order)), np.float32)
    columns = iter(evidence)
    for origin, offer, at in zip(rows, offers, merged, strict=True):
        origin[at] = offer.rows
        for feature in [np.ones(len(at), np.float32), *offer.features]:
            next(columns)[at] = feature
    owners, targets = owners[firsts[order]], targets.take(firsts[order])
    outlines = _outline(knowledge, units, owners, targets)
    return Options(owners, offsets, targets, outlines, rows, proposals, rewritten), evidence
