"""A reranker that learns from the letter models' mistakes on a user's pairs.

Its sparse features see what no n-gram does, such as a word's length and how many vowels its writer
drops. Each half of the pairs is spelled by a model of the other half, so the mistakes are real.
"""

from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

import numpy as np

from dial2msa.arabizi.features import Sources, measure, no_evidence, weigh, with_words
from dial2msa.arabizi.graphones import VOWELS
from dial2msa.arabizi.letters import USER, VIEWS, LetterModels, train_letters
from dial2msa.arabizi.pairs import Pair
from dial2msa.arabizi.tables import weights
from dial2msa.arabizi.vocabulary import load_words
from dial2msa.arabizi.walk import Paths
from dial2msa.arrays.hashing import combine, hash_rows
from dial2msa.arrays.loglinear import correct_ranker, first_squares
from dial2msa.arrays.ragged import Ragged, owners_of
from dial2msa.arrays.ranking import among, reduce_rows, top_in_rows
from dial2msa.arrays.vocabulary import hash_words, to_letters
from dial2msa.io.cache import cached_arrays
from dial2msa.io.progress import track
from dial2msa.text.normalize import fold

_LEAST_PAIRS, _MOST_PAIRS, _WORDS_AT_ONCE = 1000, 40_000, 1000
_SLOTS, _RIVALS, _MARGIN = 1 << 20, 8, 3.0
_EPOCHS, _RATE, _DAMPING = 2, 0.03, 1.0


class Habits(NamedTuple):
    weights: np.ndarray  # (slots,) in natural logarithms


class _Example(NamedTuple):
    scores: np.ndarray  # of a word's spellings, without habits
    is_right: np.ndarray
    owners: np.ndarray  # the spelling of each graphone
    slots: np.ndarray


def _slots(letters: LetterModels, keys: Ragged, paths: Ragged, words: np.ndarray) -> np.ndarray:
    """(graphones, templates), for paths through these words. Ids vary, so letters are hashed."""
    (steps, bounds), owners = paths, paths.owners()
    at, words = np.arange(len(steps)), words[owners]
    before, after = at - bounds[owners], bounds[owners + 1] - 1 - at
    latin, arabic = (hash_rows(*side) for side in letters.graphones)
    graphones = combine(latin, arabic)
    symbols = letters.symbols[list(VIEWS).index("pattern")]
    patterns = graphones[np.unique(symbols, return_index=True)[1]][symbols]

    def near(values: np.ndarray, *shifts: int) -> np.ndarray:
        inside = ((before + shift >= 0) & (after - shift >= 0) for shift in shifts)
        found = (values[steps].take(at + shift, mode="clip") for shift in shifts)
        return combine(*map(np.multiply, found, inside))

    is_vowel = among(keys.values, to_letters([VOWELS]).values)
    outline = hash_rows(np.where(is_vowel, keys.values, 0).astype(np.uint16), keys.offsets)[words]
    vowels, sizes = np.bincount(keys.owners(), is_vowel).astype(int)[words], keys.lengths()[words]
    first, last = keys.values[keys.offsets[words]], keys.values[keys.offsets[words + 1] - 1]
    own, pattern = near(graphones, 0), near(patterns, 0)
    templates = (
        own,
        *(near(graphones, *each) for each in ((-1, 0), (0, 1), (-1, 0, 1), (-2, -1, 0), (0, 2))),
        *(near(patterns, *each) for each in ((-2, -1, 0, 1, 2), (0, 1, 2, 3), (-3, -2, -1, 0))),
        near(arabic, -1, 0, 1),
        combine(own, before.clip(0, 4), after.clip(0, 4)),
        combine(own, after == 0, vowels, sizes - vowels),
        combine(pattern, before, outline),
        combine(pattern, before.clip(0, 5), first),
        combine(pattern, after.clip(0, 5), last),
    )
    return np.stack([combine(x, kind) % _SLOTS for kind, x in enumerate(templates)], axis=1)


def habit_scores(habits: Habits, letters: LetterModels, keys: Ragged, paths: Paths) -> np.ndarray:
    slots = _slots(letters, keys, paths.graphones, owners_of(paths.offsets))
    by_graphone = habits.weights[slots].sum(axis=1, dtype=float) / log(10)
    return reduce_rows(np.add, paths.graphones._replace(values=by_graphone))


def _examples(known: Sequence[Pair], new: Sequence[Pair]) -> Iterator[_Example]:
    letters, evidence = train_letters(known), with_words(no_evidence, [x.arabic for x in known])
    sources = Sources([letters, letters], load_words(), evidence)
    for start in track(range(0, len(new), _WORDS_AT_ONCE), "Learning your spellings"):
        typed, wanted = zip(*new[start : start + _WORDS_AT_ONCE], strict=True)
        keys = to_letters(typed)
        arabic, paths, features = measure(sources, USER, keys, np.zeros(len(typed), bool))
        scores = weigh(features, weights(USER))
        top = top_in_rows(Ragged(scores, paths.offsets), _RIVALS, _MARGIN)
        right = hash_words(list(map(fold, wanted)))[top.owners()]
        is_right = hash_rows(*arabic.take(top.values)) == right
        steps, scores = paths.graphones.take(top.values), log(10) * scores[top.values]
        slots, owners = _slots(letters, keys, steps, top.owners()).astype(np.int32), steps.owners()
        for low, high in zip(top.offsets.tolist(), top.offsets[1:].tolist(), strict=False):
            if high - low > 1 and is_right[low:high].any():
                own = slice(steps.offsets[low], steps.offsets[high])
                yield _Example(scores[low:high], is_right[low:high], owners[own] - low, slots[own])


def fit_habits(examples: Sequence[_Example]) -> Habits:
    found, squares = np.zeros(_SLOTS, np.float32), first_squares(_SLOTS, _DAMPING)
    order = np.random.default_rng(0).permutation(len(examples)).tolist()
    for scores, is_right, owners, slots in map(examples.__getitem__, order * _EPOCHS):
        chances = np.exp(scores - scores.max() + np.bincount(owners, found[slots].sum(axis=1)))
        slopes = is_right - chances / chances.sum()
        correct_ranker(found, squares, slots, slopes[owners], _RATE)
    return Habits(found)


def load_habits(pairs: Sequence[Pair]) -> Habits | None:
    """None if the pairs are too few to tell a habit."""

    def train() -> Habits:
        one, other = distinct[:_MOST_PAIRS:2], distinct[1:_MOST_PAIRS:2]
        return fit_habits([*_examples(one, other), *_examples(other, one)])

    if len(distinct := list(dict.fromkeys(pairs))) < _LEAST_PAIRS:
        return None
    inputs = "\n".join(map("\t".join, distinct))
    return cached_arrays("arabizi-habits", Habits, train, inputs, private=True)
