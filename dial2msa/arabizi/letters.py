"""The letter models: an n-gram model of graphones for each convention, and for a user's pairs.

Each gives P(Latin, Arabic). A model of the same words' Arabic letters gives P(Arabic), and their
ratio is the channel P(Latin | Arabic).
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from dial2msa.arabizi.graphones import Cut, cut_pairs, listed_graphones, respell
from dial2msa.arabizi.pairs import Pair, shipped_pairs
from dial2msa.arabizi.tables import CONVENTIONS
from dial2msa.arabizi.window import Network, train_network
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.textindex import TextIndex, index_texts
from dial2msa.arrays.vocabulary import encode, to_letters
from dial2msa.io.cache import cached_arrays
from dial2msa.lm.automaton import Automaton, build_automaton
from dial2msa.lm.estimate import estimate
from dial2msa.lm.ngrams import MARKERS
from dial2msa.text.normalize import fold

USER = len(CONVENTIONS)  # The number of the user's model, if there is one.
_ORDER, _ARABIC_ORDER = 4, 3
_OWN_RESPELLINGS, _OTHER_RESPELLINGS = 1, 1


class Graphones(NamedTuple):
    latin: Ragged
    arabic: Ragged
    labels: np.ndarray  # the number of its Arabic letters among all such; 0 for none


class Listed(NamedTuple):
    """The pairs themselves, for the words that no rule spells: nchallah."""

    rows: TextIndex  # by key
    arabic: Ragged
    counts: np.ndarray  # (rows, models)


class LetterModels(NamedTuple):
    graphones: Graphones
    joint: Automaton  # over rows of `graphones`
    arabic: Automaton  # over the codes of letters
    network: Network
    listed: Listed


def character_models(texts: Iterable[Iterable[str]], order: int) -> Automaton:
    """A model of the letters of each list of words. A letter's id is its code."""
    models = [estimate(encode(words), order, jobs=1) for words in texts]
    codes = ([ord(word[0]) for word in model.words] for model in models)
    return build_automaton(models, list(map(np.array, codes)))


def _folded(pairs: Iterable[Pair]) -> list[Pair]:
    return list(dict.fromkeys(Pair(latin, fold(arabic)) for latin, arabic in pairs))


def shipped_cuts() -> list[list[Cut]]:
    """For each convention, its own words and respellings of all."""
    random = Random(0)
    own = [
        list(filter(None, cut_pairs(_folded(pair for pair, its in shipped_pairs() if its == each))))
        for each in CONVENTIONS
    ]
    found = []
    for wanted in CONVENTIONS:
        respelled = (
            respell(cut, (given, wanted), random)
            for given in CONVENTIONS
            for cut in own[given]
            for _ in range(_OWN_RESPELLINGS if given == wanted else _OTHER_RESPELLINGS)
        )
        found.append(list(dict.fromkeys([*own[wanted], *filter(None, respelled)])))
    return found


def _list_pairs(pairs: Sequence[tuple[Pair, int]], models: int) -> Listed:
    rows = {pair: row for row, pair in enumerate(dict.fromkeys(pair for pair, _ in pairs))}
    counts = np.zeros((len(rows), models), np.float32)
    np.add.at(counts, tuple(np.array([(rows[pair], model) for pair, model in pairs]).T), 1)
    index = index_texts((pair.latin for pair in rows), np.arange(len(rows)))
    return Listed(index, to_letters([pair.arabic for pair in rows]), counts)


def _train_window(texts: list[list[Cut]], labels: dict[str, int]) -> Network:
    """A graphone's first letter is labelled with its Arabic, and any others with nothing."""
    cuts = [cut for text in texts for cut in text]
    wanted = [
        labels.get(arabic, 0) * (place == 0)
        for cut in cuts
        for latin, arabic in cut
        for place in range(len(latin))
    ]
    words = to_letters(["".join(each.latin for each in cut) for cut in cuts])
    models = np.repeat(np.arange(len(texts)), list(map(len, texts)))
    return train_network(words, models, np.array(wanted), len(labels))


def train_letters(own: Sequence[Pair]) -> LetterModels:
    """`own` are a user's word pairs. Their model also learns the package's words as written."""
    texts = shipped_cuts()
    if own:
        pairs = _folded([*own, *(pair for pair, _ in shipped_pairs())])
        texts.append(list(filter(None, cut_pairs(pairs))))
    counts = Counter(graphone for text in texts for cut in text for graphone in cut)
    learned = (graphone for graphone, count in counts.items() if count > 1)
    ids = {each: at for at, each in enumerate(dict.fromkeys([*listed_graphones(), *learned]))}
    models = [
        estimate(encode([str(ids.get(each, -1)) for each in cut] for cut in text), _ORDER, jobs=1)
        for text in texts
    ]
    numbers = [[-1] * len(MARKERS) + list(map(int, each.words[len(MARKERS) :])) for each in models]
    arabic = (["".join(each.arabic for each in cut) for cut in text] for text in texts)
    typed, written = zip(*ids, strict=True)
    labels = {letters: at for at, letters in enumerate(dict.fromkeys(["", *written]))}
    return LetterModels(
        Graphones(to_letters(typed), to_letters(written), np.array([labels[x] for x in written])),
        build_automaton(models, list(map(np.array, numbers))),
        character_models(arabic, _ARABIC_ORDER),
        _train_window(texts, labels),
        _list_pairs([*shipped_pairs(), *((pair, USER) for pair in own)], len(texts)),
    )


def load_letters(own: Sequence[Pair]) -> LetterModels:
    inputs = "\n".join(map("\t".join, own))
    return cached_arrays("arabizi-letters", LetterModels, lambda: train_letters(own), inputs)
