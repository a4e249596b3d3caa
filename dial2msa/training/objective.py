"""What tuning maximises: linear BLEU and credit for letters, less the prices of faults."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import group_by
from dial2msa.decode.features.dense import FEATURES
from dial2msa.decode.lattice import Edges
from dial2msa.decode.shapes import shapes_of_ids
from dial2msa.decode.source import Source
from dial2msa.search.beam import Graph
from dial2msa.training.counts import AlignedCorpus
from dial2msa.training.gains import (
    References,
    arc_gains,
    index_references,
    place_bits,
    reference_places,
)
from dial2msa.training.likeness import Spelled, likeness_gains
from dial2msa.training.sentences import TuningSentences

# In the units of `gains`.
_MEANING_PRICES = {
    "lost_negation": 0.7,
    "added_negation": 1.0,
    "lost_marker": 0.7,
    "added_marker": 0.7,
}
_DIALECT_PRICE, _DROPPING_PRICE = 0.4, 0.45
HARM_PRICE = 1.5  # For each word changed in a sentence of MSA.
_DIALECT_SHARE = 0.75  # From here on a word is leftover dialect, even in a reference.


class Objective(NamedTuple):
    references: References
    spelled: Spelled
    positions: np.ndarray  # of each searched token, in its sentence
    harm_prices: np.ndarray  # of changing each searched token
    prices: np.ndarray  # of each option's faults
    letters: Ragged  # of each option's words, as the pairs in `Shapes`

    def of_options(self, rows: np.ndarray) -> "Objective":
        return self._replace(prices=self.prices[rows], letters=self.letters.take(rows))

    def gains(self, edges: Edges, graph: Graph, in_context: bool) -> np.ndarray:
        """Of each arc, but for harm."""
        lattice, firsts = edges.lattice, self.positions[edges.starts]
        places = place_bits(firsts, firsts + edges.lengths - 1)
        own = likeness_gains(lattice, places, self.letters.values, self.spelled)
        own -= self.prices[lattice.options]
        gains = arc_gains(graph, lattice, places, self.references, in_context)
        return gains + np.append(own, 0)[graph.edges]


def fault_prices(features: np.ndarray, reverse: bool) -> np.ndarray:
    named = dict(zip(FEATURES, features, strict=True))
    prices = _DIALECT_PRICE * np.maximum(2 * named["leftover_dialect"] - 1, 0)
    prices += _DROPPING_PRICE * named["dropped_word"]
    if not reverse:  # Negation and markers are known for MSA only.
        prices += sum(price * named[name] for name, price in _MEANING_PRICES.items())
    return prices


def dialect_words(aligned: AlignedCorpus) -> np.ndarray:
    """Whether each word is dialect, by all the pairs."""
    tables = aligned.without(None, np.zeros(0, np.int32))
    return tables.dialect_shares(np.arange(len(aligned.words.zipf))) >= _DIALECT_SHARE


def index_sentences(
    aligned: AlignedCorpus, is_dialect: np.ndarray, sentences: TuningSentences, source: Source
) -> tuple[References, Spelled]:
    """A sentence of MSA is its own reference."""
    bitext, is_msa = aligned.bitext, sentences.is_msa()
    pairs = group_by(bitext.sentences, 0).take(bitext.sentences[sentences.pairs[~is_msa]])
    sides = bitext.source.ids, bitext.target.ids, aligned.links
    sources, targets, links = (side.take(pairs.values) for side in sides)
    places = reference_places(sources, targets, links)
    places[is_dialect[targets.values]] = 0

    msa = Ragged(source.ids[source.lines.values], source.lines.offsets).take(np.flatnonzero(is_msa))
    owners = np.append(np.flatnonzero(~is_msa)[pairs.owners()], np.flatnonzero(is_msa))
    order, offsets = group_by(owners, len(is_msa))
    targets = Ragged.concatenate([targets, msa])
    places = np.append(places, np.full(len(msa.values), -1))
    targets, places = targets.take(order), Ragged(places, targets.offsets).take(order).values
    letters = shapes_of_ids(aligned.words, targets.values).pairs
    spelled = Spelled(Ragged(letters, targets.offsets[offsets]), places)
    return index_references(targets, owners[order], places), spelled
