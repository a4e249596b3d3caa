"""What is known of candidates that tuning cannot learn, since its sentences hold few rare words."""

import numpy as np

from dial2msa.arrays.hashing import MISSING
from dial2msa.arrays.ranking import reduce_rows
from dial2msa.decode.candidates import COPY, Candidates
from dial2msa.decode.words import ENDING

COPY_PRICE = 2.5  # Of leaving a word that is surely dialect as it is.
ENDING_REFUND = 1.0  # Features count an ending as one more word, which no reference has.


def prior_scores(candidates: Candidates) -> np.ndarray:
    words = candidates.phrases.words
    chances = reduce_rows(np.maximum, words._replace(values=words.values.dialect))
    is_left = candidates.rows[COPY] != MISSING
    has_ending = candidates.tables.words.flags_of(candidates.targets) & ENDING > 0
    return ENDING_REFUND * has_ending - COPY_PRICE * is_left * chances[candidates.owners]
