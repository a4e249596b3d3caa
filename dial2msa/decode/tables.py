"""What the decoder draws its options from."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import reduce_rows
from dial2msa.decode.words import Words
from dial2msa.morphology.tables import Morphology
from dial2msa.phrases.links import Links
from dial2msa.phrases.table import PhraseTable
from dial2msa.text.varieties import GROUPS

# The columns of phrase counts. After the total come the corpora that are like the text to
# translate, then the package's own sentences, and then each dialect group.
MAIN, SHIPPED, FIRST_GROUP = 1, 2, 3
COLUMNS = FIRST_GROUP + len(GROUPS)
MAX_SOURCE_WORDS = 4


class Tables(NamedTuple):
    words: Words
    morphology: Morphology
    expressions: PhraseTable  # the lexicon's entries of several words
    phrases: PhraseTable
    links: Links

    def is_attested(self, phrases: Ragged) -> np.ndarray:
        """False for a made-up word that the vocabulary has only because a dialect text did."""
        is_word = (self.words.zipf[phrases.values] > 0) | (
            self.links.target_counts[phrases.values] > 0
        )
        return reduce_rows(np.minimum, phrases._replace(values=is_word), True)

    def dialect_shares(self, ids: np.ndarray) -> np.ndarray:
        """Near 1 for a word that sources use and translators avoid."""
        in_source = self.links.source_counts[ids]
        return in_source / (in_source + 3 * self.links.target_counts[ids] + 1)
