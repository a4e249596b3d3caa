"""Hamzat wasl, which is not written: إنتظرنا is انتظرنا."""

import re

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import change_each
from dial2msa.grammar.tagger import Tags, tag_words

# An أ is meant unless the word is as long as a verbal noun of the forms VII to X.
_HAMZA = re.compile(r"^([وف]?(?:ب?ال|لل|[بل])?)(?:إ|أ(?=\w{3,}ا\w))", re.MULTILINE)


def without_hamzat_wasl(letters: Ragged, tags: Tags) -> tuple[Ragged, np.ndarray]:
    """The words, and which were changed: those that are MSA only without their first hamza.

    `tags` are of the words, and are brought up to date.
    """
    is_changed, at = (
        np.zeros(letters.row_count(), bool),
        np.flatnonzero(tags.is_known() & ~tags.is_exact()),
    )
    if not len(at):
        return letters, is_changed
    tried = change_each(lambda text: _HAMZA.sub(r"\1ا", text), letters.take(at))
    found = tag_words(tried)
    is_right = found.is_exact()
    is_changed[at], tags.readings[at[is_right]] = is_right, found.readings[is_right]
    rows = np.arange(len(is_changed))
    rows[is_changed] = len(rows) + np.flatnonzero(is_right)
    return Ragged.concatenate([letters, tried]).take(rows), is_changed
