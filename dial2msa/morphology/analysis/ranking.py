"""A log-linear ranker of a word's cuts, learned from labelled words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import build_index
from dial2msa.arrays.kernels import kernel
from dial2msa.arrays.loglinear import correct_ranker, first_squares, log_softmax
from dial2msa.arrays.parallel import spans
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import from_letters, hash_words
from dial2msa.io.cache import cached_arrays
from dial2msa.morphology.analysis.candidates import Candidates, find_candidates
from dial2msa.morphology.analysis.cuts import TAG_NUMBERS, TAGS, Cut
from dial2msa.morphology.analysis.evidence import WEIGHT_COUNT, StemCounts, find_features
from dial2msa.morphology.analysis.labelled import Patterns, stem_of
from dial2msa.morphology.analysis.sources import Source
from dial2msa.morphology.generate import WordList
from dial2msa.text.normalize import normalize

BATCH_WORDS = 2048
_EPOCHS, _STEP, _DAMPING = 8, 0.12, 0.5
_COST_WEIGHT = 0.7  # The tables' costs are the starting point, which learning corrects.
_MODEL_COUNT = 0.3  # The ranker's say on a labelled word, against each sighting's 1.

Labels = dict[str, Counter[Cut]]  # How often each word, as typed, has each cut.


@kernel
def _learn(
    features: Ragged, priors: np.ndarray, targets: np.ndarray, order: np.ndarray, model: tuple
) -> None:
    """Lower the cross-entropy of each word's cuts. A word's targets sum to its weight."""
    weights, squares = model
    for word in order:
        first, last = features.offsets[word], features.offsets[word + 1]
        slots, scores = features.values[first:last], priors[first:last].copy()
        for row in range(last - first):
            for slot in slots[row]:
                scores[row] += weights[slot]
        if first < last:
            log_softmax(scores, last - first, 1.0)
        slopes = targets[first:last] - np.exp(scores) * targets[first:last].sum()
        rows = np.flatnonzero(np.abs(slopes) > 1e-3)
        correct_ranker(weights, squares, slots[rows], slopes[rows], _STEP)


def _rows_of(
    found: Candidates, cuts_of: Sequence[Counter[Cut] | None]
) -> Iterator[tuple[int, int, Cut]]:
    """The word, the row and the cut of each labelled cut that is a candidate."""
    numbers = {affix: number for number, affix in enumerate(found.affixes)}
    offsets = found.offsets().tolist()
    keys = (found.front * len(numbers) + found.back) * len(TAGS) + found.tag
    for word, cuts in enumerate(cuts_of):
        for cut in cuts or ():
            if cut.front in numbers and cut.back in numbers:
                key = numbers[cut.front] * len(numbers) + numbers[cut.back]
                key, own = (
                    key * len(TAGS) + TAG_NUMBERS[cut.tag],
                    keys[offsets[word] : offsets[word + 1]].tolist(),
                )
                if key in own:
                    yield word, offsets[word] + own.index(key), cut


class _Weights(NamedTuple):
    values: np.ndarray


class Ranker:
    def __init__(
        self, tables: Sequence[Source], words: WordList, labels: Labels, cache_key: str = ""
    ) -> None:
        """With a `cache_key`, which stands for the other arguments, it learns only once."""
        self.words = words
        self.memory: Labels = {}
        for word, cuts in labels.items():
            self.memory.setdefault(normalize(word), Counter()).update(cuts)
        seen = [(key, cut) for key, cuts in self.memory.items() for cut in cuts]
        self.sources = [*tables, Patterns(seen)]
        self.stems = _count_stems(seen)

        def train() -> _Weights:
            return _Weights(self._train(labels))

        learned = cached_arrays("ranker", _Weights, train, cache_key) if cache_key else train()
        self.weights = learned.values

    def _train(self, labels: Labels) -> np.ndarray:
        typed, weights = list(labels), np.zeros(WEIGHT_COUNT, np.float32)
        parts = [self._examples(typed[a:b], labels) for a, b in spans(len(typed), BATCH_WORDS)]
        features, priors, targets = zip(*parts, strict=True)
        random = np.random.default_rng(0)
        order = np.concatenate([random.permutation(len(typed)) for _ in range(_EPOCHS)])
        model = weights, first_squares(WEIGHT_COUNT, _DAMPING)
        _learn(Ragged.concatenate(features), np.hstack(priors), np.hstack(targets), order, model)
        return weights

    def _examples(self, typed: list[str], labels: Labels) -> tuple[Ragged, np.ndarray, np.ndarray]:
        found = find_candidates(self.sources, typed)
        targets = np.zeros(len(found.word))
        for word, row, cut in _rows_of(found, [labels[word] for word in typed]):
            cuts = labels[typed[word]]
            targets[row] = cuts[cut] / max(cuts.total(), 1)
        starts, stops = found.stem_spans()
        spans_seen = np.unique(starts << 32 | stops, return_inverse=True)[1]
        own = np.zeros((len(targets), len(TAGS)), np.int32)
        for _, row, _ in _rows_of(found, [self.memory[normalize(word)] for word in typed]):
            own[spans_seen[row], found.tag[row]] += 1
        features = find_features(found, self.words, self.stems, own[spans_seen])
        return Ragged(features.T.copy(), found.offsets()), -_COST_WEIGHT * found.cost, targets

    def rank(self, typed: Sequence[str]) -> tuple[Candidates, np.ndarray]:
        """The cuts of each word, and their probabilities out of context."""
        found = find_candidates(self.sources, typed)
        scores = sum(map(self.weights.take, find_features(found, self.words, self.stems)))
        shares = np.exp(scores - _COST_WEIGHT * found.cost)  # Weights and costs are far below 700.
        shares *= _MODEL_COUNT / np.bincount(found.word, shares)[found.word]
        remembered = list(map(self.memory.get, from_letters(found.letters)))
        for word, row, cut in _rows_of(found, remembered):
            shares[row] += (remembered[word] or Counter())[cut]
        return found, shares / np.bincount(found.word, shares)[found.word]


def _count_stems(seen: Sequence[tuple[str, Cut]]) -> StemCounts:
    stems: dict[str, int] = {}
    rows = [stems.setdefault(stem_of(key, cut), len(stems)) for key, cut in seen]
    counts = np.zeros((len(stems) + 1, len(TAGS)), np.int32)
    for row, (_, cut) in zip(rows, seen, strict=True):
        counts[row, TAG_NUMBERS[cut.tag]] += 1
    return StemCounts(build_index(hash_words(list(stems))), counts)
