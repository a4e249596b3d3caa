"""Pronoun endings as words of their own, for the forms that no word list has.

يخنق is listed and يخنقها may not be, so it is proposed as يخنق and ـها, and joined in writing. A
second tatweel takes the place of the word's last letter: سيارة and ــتها make سيارتها.
"""

from itertools import product

import numpy as np

from dial2msa.arrays.ragged import Ragged, gather
from dial2msa.morphology.clitics import suffixes
from dial2msa.text.letters import TATWEEL

LINK = ord(TATWEEL)
# What `before_suffix` can do to the end of a word.
_CHANGES = (TATWEEL, TATWEEL + "و", *(2 * TATWEEL + letter for letter in ("", "ت", "ا", "ئ")))


def endings() -> list[str]:
    pronouns = dict.fromkeys(each for suffix in suffixes() for each in suffix.attached if each)
    return list(map("".join, product(_CHANGES, pronouns)))


def are_endings(words: Ragged) -> np.ndarray:
    return (words.lengths() > 1) & (np.append(words.values, 0)[words.offsets[:-1]] == LINK)


def join_endings(words: Ragged) -> Ragged:
    """As many words: each ending is empty, and its letters are on the word before it."""
    at = np.flatnonzero(are_endings(words))
    if not len(at):
        return words
    starts, lengths = words.offsets[:-1].copy(), words.lengths()
    links = 1 + (words.values[starts[at] + 1] == LINK)
    starts[at] += links
    lengths[at] -= links
    lengths[at - 1] -= links - 1
    letters, offsets = gather(words.values, starts, lengths)
    offsets[at] = offsets[at + 1]
    return Ragged(letters, offsets)
