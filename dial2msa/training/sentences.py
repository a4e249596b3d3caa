"""The sentences to tune on: dialect with its references, and MSA, which must stay as it is."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, number_keys
from dial2msa.arrays.ragged import take
from dial2msa.arrays.vocabulary import EncodedText
from dial2msa.decode.settings import Settings
from dial2msa.decode.tables import MAIN, SHIPPED
from dial2msa.training.bitext import DEV, Bitext
from dial2msa.training.respell import carelessly

# The package's own sentences teach how to treat text that is unlike the main corpus.
_SHIPPED_SENTENCES, _ENOUGH_SENTENCES = 6000, 20_000
_MSA_SHARE = 0.15  # Of the dialect sentences: so many references, and so many lines of MSA text.
_MAX_MSA_WORDS = 40


class TuningSentences(NamedTuple):
    lines: np.ndarray  # of str
    pairs: np.ndarray  # the first pair of each in the bitext; MISSING for MSA
    folds: np.ndarray
    groups: np.ndarray
    domains: np.ndarray

    def is_msa(self) -> np.ndarray:
        return self.pairs == MISSING


def _dialect_pairs(bitext: Bitext, settings: Settings, random: np.random.Generator) -> np.ndarray:
    """The first pair of each sentence, with dev sentences first."""
    firsts = random.permutation(number_keys(bitext.sentences.astype(np.int64))[1])
    dev, main, shipped = (firsts[bitext.roles[firsts] == role] for role in (DEV, MAIN, SHIPPED))
    limit = settings.max_tuning_sentences
    shipped = shipped[: max(_SHIPPED_SENTENCES, _ENOUGH_SENTENCES - len(main))]
    return np.append(dev, random.permutation(np.append(main[:limit], shipped)))[:limit]


def _lines(text: EncodedText, rows: np.ndarray) -> list[str]:
    text = carelessly(text)
    cut = (row[:_MAX_MSA_WORDS] for row in text.sentences.take(rows).to_rows())
    return [" ".join(map(text.words.__getitem__, row)) for row in cut]


def choose_sentences(
    bitext: Bitext, groups: np.ndarray, monolingual: Sequence[EncodedText], settings: Settings
) -> TuningSentences:
    """Shuffled. `groups` has one for each pair, and `monolingual` are MSA texts as typed."""
    random = np.random.default_rng(settings.seed)
    pairs = _dialect_pairs(bitext, settings, random)
    lines, folds = [bitext.lines[row] for row in pairs], [bitext.folds[pairs]]
    if not settings.reverse:
        # Only the package's own references are sure to be right.
        count = int(_MSA_SHARE * len(pairs))
        rows = random.permutation(np.flatnonzero(bitext.roles == SHIPPED))[:count]
        lines += _lines(bitext.target.spelled, rows)
        folds.append(bitext.folds[rows])
        for text in monolingual:
            rows = random.permutation(np.flatnonzero(text.sentences.lengths()))[
                : count // len(monolingual)
            ]
            lines += _lines(text, rows)
            folds.append(rows % settings.folds)
    # MSA is met beside any dialect, in any domain.
    like = np.append(pairs, random.choice(pairs, len(lines) - len(pairs)))
    pairs = np.pad(pairs, (0, len(lines) - len(pairs)), constant_values=MISSING)
    domains = ~np.isin(bitext.roles[like], (MAIN, DEV))
    columns = (
        np.array(lines, object),
        pairs,
        np.concatenate(folds),
        groups[like],
        domains.astype(np.int64),
    )
    return take(TuningSentences(*columns), random.permutation(len(lines)))
