"""MSA as people type it. A missing hamza is no sign of dialect, though references have theirs."""

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import EncodedText
from dial2msa.text.letters import ALIF, HAMZA_ALIFS
from dial2msa.text.normalize import fold

_STYLES = 0.6, 0.25, 0.15  # The shares of lines as they are, without hamza, and folded.


def respell(text: EncodedText) -> EncodedText:
    """The same text, with some of its lines in careless spelling."""
    (tokens, offsets), joined = text.sentences, "\n".join(text.words)
    bare = joined
    for letter in HAMZA_ALIFS:
        bare = bare.replace(letter, ALIF)
    styles = np.random.default_rng(0).choice(len(_STYLES), len(offsets) - 1, p=_STYLES)
    tokens = tokens + len(text.words) * styles[text.sentences.owners()].astype(tokens.dtype)
    return EncodedText(Ragged(tokens, offsets), "\n".join([joined, bare, fold(joined)]).split("\n"))
