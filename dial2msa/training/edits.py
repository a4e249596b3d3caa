"""Learning edit detection, on text that is mixed as users' text is.

The training sentences are whole dialect or whole MSA, and have few names. So some words give way
to a slip into dialect or to a name, and some sentences are joined into one text.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.network import Adam, Network, measure_scales, random_network
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import reduce_rows
from dial2msa.decode.edits import NEW_TEXT, surround
from dial2msa.decode.source import PAUSE, SPACE, STOP
from dial2msa.decode.switching import WordFeatures
from dial2msa.io.storage import freeze

KINDS = DIALECT, REFERENCE, RARE, PROSE = range(4)  # A sentence of the third is one rare word.
# By kind of sentence: its share of them, and the chance that a word becomes a slip, starts a name,
# or becomes a term that is spelled like a dialect word.
_SHARES = 0.35, 0.15, 0, 0.5
_NAME_CHANCES = 0.02, 0.02, 0, 0.06
# These have a row for careful spellers, and one for careless ones.
_SLIP_CHANCES = (0, 0.01, 0, 0.002), (0, 0.03, 0, 0.02)
_HOMOGRAPH_CHANCES = (0, 0.01, 0, 0.06), (0, 0.001, 0, 0.005)
_LONGER_NAME_CHANCE, _NAME_PART_CHANCE, _SHORT = 0.4, 0.15, 2  # A part is like دي or دا.
_RARITY = 0.45  # Draws by it favour no word for being common.
_MANY_WORDS = 10_000
_MARKER_LEVEL = 7  # No term is spelled like a word that is so common in dialect.
_JOIN_CHANCE, _PAUSE_CHANCE = 0.2, 0.06
# By kind, the share of sentences that are cut into messages of a word or two.
_CHAT_SHARES, _CUT_CHANCE = (0.15, 0.1, 0, 0.01), 0.4
_MOST_SENTENCES, _USES_OF_SENTENCE = 30_000, 4
_TEXTS_AT_ONCE = 500
_UNITS, _EPOCHS, _BATCH, _RATE, _LEAST_STEPS = 16, 5, 512, 0.01, 300


class Tokens(NamedTuple):
    rows: np.ndarray  # of word features
    is_changed: np.ndarray


def _swap_words(
    text: Ragged,
    kinds: np.ndarray,
    pool: tuple[Tokens, np.ndarray],
    words: WordFeatures,
    random: np.random.Generator,
) -> None:
    """`kinds` are of the text's tokens. New ones come from a pool, with whether each is rare."""
    tokens, (every, is_rare) = text.values, pool

    def draw(chances: np.ndarray | float) -> np.ndarray:
        return random.random(len(kinds)) < chances

    is_name = draw(np.take(_NAME_CHANCES, kinds))
    for _ in range(2):
        is_name |= np.roll(is_name, 1) & draw(_LONGER_NAME_CHANCE)
    is_beside = ~is_name & (np.roll(is_name, 1) | np.roll(is_name, -1)) & (kinds == PROSE)
    care = (words.has_hamza - words.is_misspelled)[tokens.rows]
    styles = (reduce_rows(np.add, text._replace(values=care)) < 0)[text.owners()].astype(int), kinds
    dialect = every.is_changed * np.exp(-_RARITY * words.was_changed[every.rows])
    short = np.sqrt(dialect) * (words.shortness[every.rows] >= _SHORT)
    is_uncommon = words.was_changed[every.rows] < _MARKER_LEVEL
    # Of a few words, each would be drawn far more often than it was ever changed.
    variety = min(len(np.unique(every.rows[every.is_changed])) / _MANY_WORDS, 1)
    for is_new, weights, must_change in (
        (is_name, is_rare, False),
        (is_beside & draw(variety * _NAME_PART_CHANCE), short, False),
        (draw(variety * np.array(_HOMOGRAPH_CHANCES)[styles]), dialect * is_uncommon, False),
        (draw(np.array(_SLIP_CHANCES)[styles]), every.is_changed, True),
    ):
        if weights.any():
            chances = weights.astype(float) / weights.sum(dtype=float)
            drawn = random.choice(len(weights), is_new.sum(), p=chances)
            tokens.rows[is_new], tokens.is_changed[is_new] = every.rows[drawn], must_change


def _breaks(owners: np.ndarray, kinds: np.ndarray, random: np.random.Generator) -> np.ndarray:
    breaks = np.where(random.random(len(owners)) < _PAUSE_CHANCE, PAUSE, SPACE)
    is_chat = (random.random(owners[-1] + 1) < np.take(_CHAT_SHARES, kinds))[owners]
    breaks[is_chat & (random.random(len(owners)) < _CUT_CHANCE)] = NEW_TEXT
    firsts = np.flatnonzero(np.diff(owners, prepend=-1))
    joins = random.choice([SPACE, SPACE, PAUSE, STOP], len(firsts))
    breaks[firsts] = np.where(random.random(len(firsts)) < _JOIN_CHANCE, joins, NEW_TEXT)
    return breaks


def _describe(words: np.ndarray, rows: np.ndarray, breaks: np.ndarray) -> np.ndarray:
    """The (tokens, features) of `surround`, made a few texts at a time so as to be held once."""
    width = len(surround(words[:0], breaks[:0]).features)
    examples = np.empty((len(rows), width), np.float32)
    cuts = np.flatnonzero(breaks == NEW_TEXT)[_TEXTS_AT_ONCE::_TEXTS_AT_ONCE]
    for start, stop in pairwise([0, *cuts, len(rows)]):
        examples[start:stop] = surround(words[rows[start:stop]], breaks[start:stop]).features.T
    return examples


def fit_network(examples: np.ndarray, labels: np.ndarray, random: np.random.Generator) -> Network:
    """Its output is the log odds of a true label. `examples` are (rows, features)."""
    scales = measure_scales(examples[::7])
    network = random_network(scales, _UNITS, random)
    steps = max(_EPOCHS * len(examples) // _BATCH, _LEAST_STEPS)
    adam = Adam(network, scales, _RATE, steps)
    for batch in random.integers(len(examples), size=(steps, _BATCH)):
        rows = examples.take(batch, axis=0)
        units = network.units(rows)
        chances = 0.5 + 0.5 * np.tanh(0.5 * network.output @ units)
        adam.climb(network.gradients(rows, units, labels[batch] - chances))
    return freeze(network)


def train_edits(sentences: Ragged, kinds: np.ndarray, words: np.ndarray) -> Network:
    """From sentences of `Tokens`, each of one of KINDS. `words` are (rows, WordFeatures)."""
    random, chances = np.random.default_rng(0), np.take(_SHARES, kinds) / np.bincount(kinds)[kinds]
    count = min(_MOST_SENTENCES, _USES_OF_SENTENCE * int((chances > 0).sum()))
    chosen = random.choice(len(kinds), count, p=chances / chances.sum())
    text, pool = sentences.take(chosen), (sentences.values, kinds[sentences.owners()] == RARE)
    _swap_words(text, kinds[chosen][text.owners()], pool, WordFeatures(*words.T), random)
    breaks = _breaks(text.owners(), kinds[chosen], random)
    return fit_network(_describe(words, text.values.rows, breaks), text.values.is_changed, random)
