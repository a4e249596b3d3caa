"""The language models of a translation model: of its own targets, and of any other text."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.core.errors import InputError
from dial2msa.core.files import AnyPath
from dial2msa.core.hashing import hash_rows, number_keys
from dial2msa.core.parallel import map_in_order
from dial2msa.core.storage import freeze
from dial2msa.core.vocabulary import EncodedText
from dial2msa.decode.search import LanguageModels
from dial2msa.decode.source import read_source
from dial2msa.decode.words import Words
from dial2msa.lm.automaton import Automaton, build_automaton
from dial2msa.lm.estimate import estimate
from dial2msa.lm.ngrams import NgramModel
from dial2msa.lm.text import read_encoded, replace_words
from dial2msa.model.bitext import DEV, Bitext
from dial2msa.model.settings import Settings
from dial2msa.text.normalize import normalize

_LARGE_TEXT_WORDS = 2_000_000  # From here on, n-grams of three words or more must occur twice.


class Monolingual(NamedTuple):
    text: EncodedText  # normalised
    spelled: EncodedText


def read_monolingual(path: AnyPath, words: Words, jobs: int | None) -> Monolingual:
    chunks = read_encoded([path], None, jobs)
    source = read_source(chunks.words, words)
    spelled = source.lines._replace(values=source.spelled.astype(np.int32))
    text = replace_words(chunks.sentences, EncodedText(source.lines, source.types))
    if not len(text.sentences.values):
        raise InputError("holds no Arabic word; give MSA text, a sentence on each line", path)
    return Monolingual(
        text, replace_words(chunks.sentences, EncodedText(spelled, source.spellings))
    )


def estimate_text(text: EncodedText, settings: Settings, jobs: int | None) -> NgramModel:
    is_large = len(text.sentences.values) > _LARGE_TEXT_WORDS
    prune = (0, 0, 1)[: settings.order] if is_large else ()
    return estimate(text, settings.order, settings.smoothing, prune, jobs)  # type: ignore[arg-type]


def estimate_targets(bitext: Bitext, without_fold: int | None, settings: Settings) -> NgramModel:
    """Of the distinct training targets."""
    sentences, words = bitext.target.text
    rows = number_keys(hash_rows(*sentences))[1]
    rows = rows[bitext.roles[rows] != DEV]
    others = rows[bitext.folds[rows] != without_fold]
    sentences = sentences.take(others if len(others) else rows)
    used, firsts = number_keys(sentences.values.astype(np.int64))
    text = EncodedText(
        sentences._replace(values=used), [words[at] for at in sentences.values[firsts].tolist()]
    )
    return estimate_text(text, settings, 1)


class Language(NamedTuple):
    own: NgramModel
    automaton: Automaton  # of the own model, then the others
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
    own, *held_out = map_in_order(
        lambda fold: estimate_targets(bitext, fold, settings), [None, *folds], jobs
    )
    models, count = [own, *others, *held_out], 1 + len(others)
    ids = [words.vocabulary.ids(normalize("\n".join(model.words)).split("\n")) for model in models]
    table, roots, starts = whole = build_automaton(models, ids)
    by_fold = [
        LanguageModels(
            whole, freeze(np.append(start, starts[1:count])), freeze(np.zeros(count, np.float32))
        )
        for start in starts[count:]
    ]
    return Language(
        own, Automaton(table[: roots[count]], roots[: count + 1], starts[:count]), by_fold
    )
