"""Held-out folds of the training pairs: each gets its options from what the others teach.

So the scorer meets unseen words and rare phrases in tuning as often as it will in use.
"""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import number_keys
from dial2msa.arrays.parallel import map_in_order
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import group_by
from dial2msa.decode.analyses import Analyst
from dial2msa.decode.features import Faults, dialect_shares
from dial2msa.decode.knowledge import MAIN, SHIPPED, Knowledge
from dial2msa.decode.layout import Layout, lay_out
from dial2msa.decode.menu import Menu, build_menu
from dial2msa.decode.outlines import outline_ids
from dial2msa.decode.source import read_source
from dial2msa.decode.spans import read_units, voice_of
from dial2msa.io.progress import track
from dial2msa.search.beam import Lattice
from dial2msa.training.bitext import DEV, Bitext
from dial2msa.training.counts import Evidence
from dial2msa.training.gains import References, index_references, reference_places
from dial2msa.training.likeness import Spelled, likeness_gains
from dial2msa.training.settings import Settings

# In the units of `gains`, and in the order of `Faults`.
NEGATION_PRICES = 0.7, 1.0
DIALECT_PRICE, DROPPING_PRICE = 0.4, 0.45
DIALECT_SHARE = 0.75  # From here on a word is leftover dialect, even in a reference.
# The package's own sentences teach how to treat text that is unlike the main corpus.
SHIPPED_SENTENCES, _ENOUGH_SENTENCES = 3000, 12_000


class Fold(NamedTuple):
    number: int
    layout: Layout
    menu: Menu
    references: References
    spelled: Spelled
    prices: np.ndarray  # of each option's faults

    def edge_gains(self, lattice: Lattice, places: np.ndarray) -> np.ndarray:
        """What an edge gains and pays whatever comes before it."""
        gains = likeness_gains(lattice, places, self.menu.options.outlines.pairs, self.spelled)
        return gains - self.prices[lattice.options]


def _prices(faults: Faults, reverse: bool) -> np.ndarray:
    prices = (
        DIALECT_PRICE * np.maximum(2 * faults.dialect - 1, 0)
        + DROPPING_PRICE * faults.dropped_words
    )
    if reverse:  # The words that negate are known for MSA only.
        return prices
    return (
        prices
        + NEGATION_PRICES[0] * faults.lost_negation
        + NEGATION_PRICES[1] * faults.added_negation
    )


def _references(
    evidence: Evidence, full: Knowledge, rows: np.ndarray
) -> tuple[References, Spelled]:
    bitext = evidence.bitext
    pairs = group_by(bitext.sentences, 0).take(bitext.sentences[rows])
    sides = bitext.source.ids, bitext.target.ids, evidence.links
    sources, targets, links = (side.take(pairs.values) for side in sides)
    places = reference_places(sources, targets, links)
    places[dialect_shares(full.links, targets.values) >= DIALECT_SHARE] = 0
    letters = outline_ids(full.words, targets.values).pairs
    spelled = Spelled(Ragged(letters, targets.offsets[pairs.offsets]), places)
    return index_references(targets, pairs.owners(), places), spelled


def _choose_sentences(bitext: Bitext, settings: Settings) -> np.ndarray:
    """The first pair of each sentence to tune on, shuffled, with dev sentences first."""
    random = np.random.default_rng(settings.seed)
    firsts = random.permutation(number_keys(bitext.sentences.astype(np.int64))[1])
    dev, main, shipped = (firsts[bitext.roles[firsts] == role] for role in (DEV, MAIN, SHIPPED))
    limit = settings.max_tuning_sentences
    shipped = shipped[: max(SHIPPED_SENTENCES, _ENOUGH_SENTENCES - len(main))]
    return np.append(dev, random.permutation(np.append(main[:limit], shipped)))[:limit]


def make_folds(
    evidence: Evidence, full: Analyst, groups: np.ndarray, settings: Settings, jobs: int | None
) -> list[Fold]:
    """`full` knows what all pairs teach, and `groups` has a dialect group for each pair."""
    bitext = evidence.bitext
    chosen = _choose_sentences(bitext, settings)
    voices = voice_of(groups, ~np.isin(bitext.roles, (MAIN, DEV)))

    def hold_out(number: int) -> Fold:
        rows = chosen[bitext.folds[chosen] == number]
        held_out = bitext.folds == number
        # With no pair left to learn from, the scorer would never meet a phrase.
        is_full = number == settings.folds or (held_out | (bitext.roles == DEV)).all()
        analyst = full if is_full else Analyst(evidence.knowledge(held_out), full.read)
        source = read_source([bitext.lines[row] for row in rows], evidence.words)
        facts, by_token = analyst.facts(source.types), voices[rows][source.lines.owners()]
        layout, phrasing = lay_out(
            analyst.knowledge, source, facts, source.lines.offsets, source.tokens.breaks, by_token
        )
        menu = build_menu(analyst, read_units(evidence.words, source, facts, phrasing))
        # Tuning gathers an option's features together.
        menu = menu._replace(features=np.asfortranarray(menu.features))
        prices = _prices(menu.faults, settings.reverse)
        return Fold(number, layout, menu, *_references(evidence, full.knowledge, rows), prices)

    numbers = np.unique(bitext.folds[chosen]).tolist()
    return list(track(map_in_order(hold_out, numbers, jobs), "Holding out folds", len(numbers)))
