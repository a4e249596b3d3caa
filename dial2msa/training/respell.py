"""Each variety in any spelling. In training, dialect seldom has hamza and MSA seldom lacks it."""

from collections.abc import Sequence

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import EncodedText
from dial2msa.decode.word_sets import word_set
from dial2msa.text.letters import ALIF, HAMZA_ALIFS
from dial2msa.text.normalize import fold

_MSA_STYLES = 0.6, 0.25, 0.15  # The shares of lines as they are, without hamza, and folded.
_DIALECT_STYLES = 0.65, 0.35  # As they are, and in standard spelling.


def _in_styles(lines: Ragged, styles: Sequence[list[str]], shares: Sequence[float]) -> EncodedText:
    chosen = np.random.default_rng(0).choice(len(shares), lines.row_count(), p=shares)
    tokens = lines.values + len(styles[0]) * chosen[lines.owners()].astype(lines.values.dtype)
    return EncodedText(lines._replace(values=tokens), [word for each in styles for word in each])


def carelessly(text: EncodedText) -> EncodedText:
    bare = joined = "\n".join(text.words)
    for letter in HAMZA_ALIFS:
        bare = bare.replace(letter, ALIF)
    styles = [each.split("\n") for each in (joined, bare, fold(joined))]
    return _in_styles(text.sentences, styles, _MSA_STYLES)


def carefully(text: EncodedText, msa: EncodedText) -> EncodedText:
    """A careful line spells each word as the MSA text most often does, but never اللي as إلى."""
    keys, msa_keys = (fold("\n".join(each.words)).split("\n") for each in (text, msa))
    counts = np.bincount(msa.sentences.values, minlength=len(msa.words))
    standard = {msa_keys[at]: msa.words[at] for at in counts.argsort(kind="stable").tolist()}
    standard |= {word: word for word in word_set("to")}
    careful = list(map(standard.get, keys, text.words))
    return _in_styles(text.sentences, [text.words, careful], _DIALECT_STYLES)
