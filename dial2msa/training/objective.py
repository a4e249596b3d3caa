"""What tuning maximises: linear BLEU and credit for letters, less the prices of faults."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import group_by
from dial2msa.decode.features.dense import FEATURES
from dial2msa.decode.shapes import shapes_of_ids
from dial2msa.decode.source import Source
from dial2msa.decode.tables import Tables
from dial2msa.training.counts import AlignedCorpus
from dial2msa.training.gains import References, index_references, reference_places
from dial2msa.training.likeness import Spelled
from dial2msa.training.sentences import TuningSentences

# In the units of `gains`.
_MEANING_PRICES = {
    "lost_negation": 0.7,
    "added_negation": 1.0,
    "lost_marker": 0.7,
    "added_marker": 0.7,
}
_DIALECT_PRICE, _DROPPING_PRICE = 0.4, 0.45
_HARM_PRICE = 1.5  # For each word changed in a sentence of MSA.
_DIALECT_SHARE = 0.75  # From here on a word is leftover dialect, even in a reference.


class Objective(NamedTuple):
    references: References
    spelled: Spelled
    positions: np.ndarray  # of each token of the source, in its sentence
    harm_prices: np.ndarray  # of changing each token
    prices: np.ndarray  # of each candidate's faults


def _prices(features: np.ndarray, reverse: bool) -> np.ndarray:
    named = dict(zip(FEATURES, features, strict=True))
    prices = _DIALECT_PRICE * np.maximum(2 * named["leftover_dialect"] - 1, 0)
    prices += _DROPPING_PRICE * named["dropped_word"]
    if not reverse:  # Negation and markers are known for MSA only.
        prices += sum(price * named[name] for name, price in _MEANING_PRICES.items())
    return prices


def _references(
    aligned: AlignedCorpus, full: Tables, sentences: TuningSentences, source: Source
) -> tuple[References, Spelled]:
    """A sentence of MSA is its own reference."""
    bitext, is_msa = aligned.bitext, sentences.is_msa()
    pairs = group_by(bitext.sentences, 0).take(bitext.sentences[sentences.pairs[~is_msa]])
    sides = bitext.source.ids, bitext.target.ids, aligned.links
    sources, targets, links = (side.take(pairs.values) for side in sides)
    places = reference_places(sources, targets, links)
    places[full.dialect_shares(targets.values) >= _DIALECT_SHARE] = 0

    msa = Ragged(source.ids[source.lines.values], source.lines.offsets).take(np.flatnonzero(is_msa))
    owners = np.append(np.flatnonzero(~is_msa)[pairs.owners()], np.flatnonzero(is_msa))
    order, offsets = group_by(owners, len(is_msa))
    targets = Ragged.concatenate([targets, msa])
    places = np.append(places, np.full(len(msa.values), -1))
    targets, places = targets.take(order), Ragged(places, targets.offsets).take(order).values
    letters = shapes_of_ids(full.words, targets.values).pairs
    spelled = Spelled(Ragged(letters, targets.offsets[offsets]), places)
    return index_references(targets, owners[order], places), spelled


def make_objective(
    aligned: AlignedCorpus,
    full: Tables,
    sentences: TuningSentences,
    source: Source,
    features: np.ndarray,
    reverse: bool,
) -> Objective:
    """`source` is the sentences as read, and `features` are those of their candidates."""
    owners = source.lines.owners()
    positions = np.arange(len(owners)) - source.lines.offsets[owners]
    harm = _HARM_PRICE * sentences.is_msa()[owners]
    return Objective(
        *_references(aligned, full, sentences, source), positions, harm, _prices(features, reverse)
    )
