"""The letter models: n-gram models of graphones for each convention, and for a user's pairs.

The joint model gives P(Latin, Arabic), and leads the search. Other views of the same words judge
what it finds. Whether a vowel is long turns on a word's pattern and not on its root, so two of them
see no root, and learn from few words.
"""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from dial2msa.arabizi.graphones import VOWELS, Cut, cut_pairs, listed_graphones, respell
from dial2msa.arabizi.pairs import Pair, shipped_pairs
from dial2msa.arabizi.tables import CONVENTIONS
from dial2msa.arrays.hashing import MISSING
from dial2msa.arrays.ragged import Ragged, offsets_of
from dial2msa.arrays.textindex import TextIndex, index_texts
from dial2msa.arrays.vocabulary import EncodedText, encode, to_letters
from dial2msa.io.cache import cached_arrays
from dial2msa.io.progress import track
from dial2msa.lm.automaton import Automaton, build_automaton
from dial2msa.lm.estimate import estimate
from dial2msa.lm.ngrams import MARKERS
from dial2msa.text.normalize import fold

USER = len(CONVENTIONS)  # The number of the user's model, if there is one.
_ORDER = 4
_WEAK, _IN_AFFIXES = "اوي ", "اوي بتلمنه"


def _pattern(graphone: Pair, kept: str) -> str:
    """With C for a consonant that is not kept, however it is spelled."""
    latin, arabic = graphone
    if not arabic.strip(_WEAK) or latin[:1] in VOWELS or len(arabic) > 1:
        return f"{latin}:{arabic}"
    return (arabic if arabic in kept else "C") * (1 + (latin == 2 * latin[: len(latin) // 2]))


class View(NamedTuple):
    """An n-gram model that sees each graphone as a symbol, or not at all."""

    symbol: Callable[[Pair], str]
    order: int
    direction: int = 1


VIEWS = {
    "arabic": View(lambda each: each.arabic, 3),
    "pattern": View(lambda each: _pattern(each, ""), 6),
    "affixed": View(lambda each: _pattern(each, _IN_AFFIXES), 5, -1),
    "each_graphone": View(":".join, 1),
    "each_arabic": View(lambda each: each.arabic, 1),
    "each_pattern": View(lambda each: _pattern(each, ""), 1),
}


class Graphones(NamedTuple):
    latin: Ragged
    arabic: Ragged


class Listed(NamedTuple):
    """The pairs themselves, for the words that no rule spells: nchallah."""

    rows: TextIndex  # by key
    arabic: Ragged
    counts: np.ndarray  # (rows, models)


class LetterModels(NamedTuple):
    graphones: Graphones
    joint: Automaton  # over rows of `graphones`
    views: Automaton  # of each of `VIEWS`, for each model
    symbols: np.ndarray  # (views, graphones): what each is in each view, or MISSING
    listed: Listed


def character_models(texts: Iterable[Iterable[str]], order: int) -> Automaton:
    """A model of the letters of each list of words. A letter's id is its code."""
    models = [estimate(encode(words), order, jobs=1) for words in texts]
    codes = ([ord(word[0]) for word in model.words] for model in models)
    return build_automaton(models, list(map(np.array, codes)))


def _folded(pairs: Iterable[Pair]) -> list[Pair]:
    latin, arabic = zip(*pairs, strict=True)
    return list(dict.fromkeys(map(Pair, latin, fold("\n".join(arabic)).split("\n"))))


def shipped_cuts() -> list[list[Cut]]:
    """For each convention, its own words and respellings of all."""
    random = Random(0)
    own = [
        list(filter(None, cut_pairs(_folded(pair for pair, its in shipped_pairs() if its == each))))
        for each in CONVENTIONS
    ]
    found = []
    for wanted in track(CONVENTIONS, "Learning letters"):
        respelled = (
            respell(cut, (given, wanted), random) for given in CONVENTIONS for cut in own[given]
        )
        found.append(list(dict.fromkeys([*own[wanted], *filter(None, respelled)])))
    return found


def _list_pairs(pairs: Sequence[tuple[Pair, int]], models: int) -> Listed:
    rows = {pair: row for row, pair in enumerate(dict.fromkeys(pair for pair, _ in pairs))}
    counts = np.zeros((len(rows), models), np.float32)
    np.add.at(counts, tuple(np.array([(rows[pair], model) for pair, model in pairs]).T), 1)
    index = index_texts((pair.latin for pair in rows), np.arange(len(rows)))
    return Listed(index, to_letters([pair.arabic for pair in rows]), counts)


def seen_as(symbols: np.ndarray, view: View, paths: Ragged) -> Ragged:
    """Rows of graphones, in the view's symbols and direction."""
    values = symbols[paths.values]
    offsets = offsets_of(values != MISSING)[paths.offsets]
    seen = Ragged(values[values != MISSING], offsets)
    if view.direction > 0:
        return seen
    return seen._replace(
        values=seen.values[(offsets[:-1] + offsets[1:] - 1)[seen.owners()] - np.arange(offsets[-1])]
    )


def _automaton(texts: Iterable[tuple[Ragged, int]]) -> Automaton:
    """A model of each text of ids, with its order."""
    models = [
        estimate(EncodedText(text, list(map(str, range(text.values.max() + 1)))), order, jobs=1)
        for text, order in texts
    ]
    numbers = [[-1] * len(MARKERS) + list(map(int, each.words[len(MARKERS) :])) for each in models]
    return build_automaton(models, list(map(np.array, numbers)))


def train_letters(own: Sequence[Pair]) -> LetterModels:
    """The models of the conventions; or one of a user's word pairs and the package's."""
    pairs = [*own, *(pair for pair, _ in shipped_pairs())]
    texts = [list(filter(None, cut_pairs(_folded(pairs))))] if own else shipped_cuts()
    counts = Counter(graphone for text in texts for cut in text for graphone in cut)
    learned = (graphone for graphone, count in counts.items() if count > 1)
    ids = {each: at for at, each in enumerate(dict.fromkeys([*listed_graphones(), *learned]))}
    rows = [
        Ragged.from_rows([[ids[x] for x in cut] for cut in text if ids.keys() >= set(cut)])
        for text in texts
    ]
    # The empty symbol is numbered first, and so is MISSING.
    seen = (encode([["", *map(view.symbol, ids)]]).sentences for view in VIEWS.values())
    symbols = np.array([each.values[1:] - 1 for each in seen])
    typed, written = zip(*ids, strict=True)
    return LetterModels(
        Graphones(to_letters(typed), to_letters(written)),
        _automaton((each, _ORDER) for each in rows),
        _automaton(
            (seen_as(own, view, each), view.order)
            for each in rows
            for own, view in zip(symbols, VIEWS.values(), strict=True)
        ),
        symbols,
        _list_pairs([*shipped_pairs(), *((pair, USER) for pair in own)], USER + 1),
    )


def load_letters(own: Sequence[Pair]) -> LetterModels:
    def train() -> LetterModels:
        whose = "your spellings" if own else "how Arabizi is spelled"
        logging.getLogger(__name__).info("Learning %s; later runs skip this.", whose)
        return train_letters(own)

    inputs = "\n".join(map("\t".join, own))
    return cached_arrays("arabizi-letters", LetterModels, train, inputs, private=bool(own))
