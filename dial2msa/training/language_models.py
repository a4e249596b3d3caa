"""The language models of a translation model: of its own targets, and of any other text."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import hash_rows, number_keys
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import EncodedText
from dial2msa.decode.settings import Settings
from dial2msa.decode.source import read_source
from dial2msa.decode.words import Words
from dial2msa.lm.automaton import Automaton, build_automaton, join_automata
from dial2msa.lm.estimate import estimate
from dial2msa.lm.ngrams import MARKERS, NgramModel
from dial2msa.lm.text import replace_words
from dial2msa.text.normalize import normalize
from dial2msa.training.bitext import DEV, Bitext

CLASS_ORDER = 3
_LARGE_TEXT_WORDS = 2_000_000  # From here on, n-grams of three words or more must occur twice.


class Monolingual(NamedTuple):
    text: EncodedText  # normalised
    spelled: EncodedText


def normalize_text(chunks: EncodedText, words: Words) -> Monolingual:
    source = read_source(chunks.words, words)
    text = replace_words(chunks.sentences, source.normalized())
    return Monolingual(text, replace_words(chunks.sentences, source.spelled()))


def estimate_text(text: EncodedText, settings: Settings, jobs: int | None) -> NgramModel:
    is_large = len(text.sentences.values) > _LARGE_TEXT_WORDS
    prune = (0, 0, 1)[: settings.order] if is_large else ()
    return estimate(text, settings.order, settings.smoothing, prune, jobs)  # type: ignore[arg-type]


def estimate_targets(
    bitext: Bitext, words: Words, without_fold: int | None, settings: Settings
) -> list[NgramModel]:
    """The models of the classes and of the words of the distinct training targets."""
    sentences, types = bitext.target.text
    rows = number_keys(hash_rows(*sentences))[1]
    rows = rows[bitext.roles[rows] != DEV]
    others = rows[bitext.folds[rows] != without_fold]
    rows = others if len(others) else rows
    tokens, offsets = sentences.take(rows)

    def encoded(symbols: np.ndarray, name: Callable[[int], str]) -> EncodedText:
        numbers, firsts = number_keys(symbols.astype(np.int64))
        return EncodedText(Ragged(numbers, offsets), list(map(name, symbols[firsts].tolist())))

    classes = encoded(words.classes[bitext.target.ids.take(rows).values], str)
    return [
        estimate_text(classes, replace(settings, order=CLASS_ORDER), 1),
        estimate_text(encoded(tokens, types.__getitem__), settings, 1),
    ]


class Language:
    """Automata of the targets' classes, their words, and then any other models."""

    def __init__(
        self, bitext: Bitext, words: Words, others: Sequence[NgramModel], settings: Settings
    ) -> None:
        self._bitext, self._words, self._settings = bitext, words, settings
        ids = list(map(self._word_ids, others))
        self._others = build_automaton(others, ids) if others else None
        self.model_count = 2 + len(others)

    def _word_ids(self, model: NgramModel) -> np.ndarray:
        return self._words.vocabulary.ids(normalize("\n".join(model.words)).split("\n"))

    def without(self, fold: int | None) -> tuple[Automaton, NgramModel]:
        """The automaton, and its model of the targets' words."""
        own = of_classes, of_words = estimate_targets(
            self._bitext, self._words, fold, self._settings
        )
        class_ids = np.array([0] * len(MARKERS) + of_classes.words[len(MARKERS) :], np.int32)
        automaton = build_automaton(own, [class_ids, self._word_ids(of_words)])
        return join_automata(automaton, self._others) if self._others else automaton, of_words
