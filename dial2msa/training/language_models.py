"""The language models of a translation model: of its own targets, and of any other text."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import hash_rows, number_keys
from dial2msa.arrays.parallel import map_in_order
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import EncodedText
from dial2msa.decode.settings import Settings
from dial2msa.decode.source import read_source
from dial2msa.decode.words import Words
from dial2msa.io.storage import freeze
from dial2msa.lm.automaton import Automaton, build_automaton
from dial2msa.lm.estimate import estimate
from dial2msa.lm.ngrams import MARKERS, NgramModel
from dial2msa.lm.text import replace_words
from dial2msa.search.beam import LanguageModels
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


class Language(NamedTuple):
    automaton: Automaton  # of the targets' classes, their words, and then the other models
    by_fold: list[LanguageModels]


def build_language(
    bitext: Bitext,
    words: Words,
    folds: Sequence[int],
    others: Sequence[NgramModel],
    settings: Settings,
    jobs: int | None,
) -> Language:
    """One automaton holds the models of all folds too, and the stored one is its beginning."""

    def word_ids(model: NgramModel) -> np.ndarray:
        return words.vocabulary.ids(normalize("\n".join(model.words)).split("\n"))

    def without(fold: int | None) -> list[tuple[NgramModel, np.ndarray]]:
        of_classes, of_words = estimate_targets(bitext, words, fold, settings)
        class_ids = np.array([0] * len(MARKERS) + of_classes.words[len(MARKERS) :], np.int32)
        return [(of_classes, class_ids), (of_words, word_ids(of_words))]

    own, *held_out = map_in_order(without, [None, *folds], jobs)
    stored = [*own, *((model, word_ids(model)) for model in others)]
    count, (models, ids) = len(stored), zip(*stored, *chain(*held_out), strict=True)
    table, roots, starts = whole = build_automaton(models, ids)
    weights = np.zeros(count, np.float32)
    by_fold = [
        freeze(LanguageModels(whole, np.append(each, starts[2:count]), weights))
        for each in starts[count:].reshape(-1, 2)
    ]
    automaton = Automaton(table[: roots[count]], roots[: count + 1], starts[:count])
    return Language(automaton, by_fold)
