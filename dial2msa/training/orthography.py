"""Learning how to spell the output, from the targets, the lexicon and any MSA text."""

from collections.abc import Sequence

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import EncodedText, from_letters
from dial2msa.phrases.links import linked_positions
from dial2msa.text.spelling import Spelling, learn_from_tokens
from dial2msa.training.bitext import DEV
from dial2msa.training.counts import AlignedCorpus
from dial2msa.training.language_models import Monolingual

_MONOLINGUAL_WORDS = 1_000_000


def train_spelling(aligned: AlignedCorpus, monolingual: Sequence[Monolingual]) -> Spelling:
    """A target word's cue is the source word that it translates."""
    bitext, msa = aligned.bitext, from_letters(aligned.lexicons.msa)
    here, there = linked_positions(bitext.source.ids, bitext.target.ids, aligned.links).T
    targets, spellings = bitext.target.spelled
    texts = [
        EncodedText(targets.take(np.flatnonzero(bitext.roles != DEV)), spellings),
        EncodedText(Ragged(np.arange(len(msa)), np.arange(len(msa) + 1)), msa),
    ]
    for _, (lines, words) in monolingual:
        step = 1 + len(lines.values) // _MONOLINGUAL_WORDS
        texts.append(EncodedText(lines.take(np.arange(0, lines.row_count(), step)), words))
    bases = np.cumsum([0, *(len(text.words) for text in texts)])
    sentences = Ragged.concatenate(
        Ragged(lines.values + base, lines.offsets)
        for (lines, _), base in zip(texts, bases, strict=False)
    )
    cues = np.zeros(len(sentences.values), np.int64)
    cues[there] = bitext.source.ids.values[here] + 1
    return learn_from_tokens(
        EncodedText(sentences, [word for text in texts for word in text.words]), cues
    )
