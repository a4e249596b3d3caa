"""The grammar pass by itself, on one clause: for trying a rule without a model."""

from collections.abc import Sequence

import numpy as np

from dial2msa.arrays.vocabulary import to_letters
from dial2msa.grammar import words as w
from dial2msa.grammar.revise import Draft, revise
from dial2msa.grammar.source import read_source_words
from dial2msa.text.normalize import normalize


def correct(
    words: Sequence[str], sources: Sequence[str] | None = None, closing: int = 0, opening: int = 0
) -> list[str]:
    """What each word becomes, in the new order. `sources` are the words that they translate.

    The last two are the hints of the boundaries, such as `words.ASKED`.
    """
    olds = list(map(normalize, sources or words))
    hints, persons = read_source_words(to_letters(olds))
    is_changed = np.array([old != normalize(new) for old, new in zip(olds, words, strict=True)])
    at, gaps = np.arange(len(words)), (np.array([opening]), np.array([closing]))
    hints |= w.ALONE | w.CHANGED * is_changed
    revision = revise(Draft(to_letters(words), hints, persons, at, 0 * at, *gaps))
    texts = dict(enumerate(words)) | dict(
        zip(revision.changed.tolist(), revision.texts, strict=True)
    )
    return [texts[place] for place in revision.order.tolist()]
