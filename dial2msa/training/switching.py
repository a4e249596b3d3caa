"""Learning which words mark MSA and which dialect, from text of each.

A word's counts are features, so each example gets those of the other folds: the classifier then
meets unseen and rare words as often as it will in use.
"""

from collections.abc import Sequence

import numpy as np

from dial2msa.arrays.hashing import build_index, hash_rows
from dial2msa.arrays.ragged import Ragged, take
from dial2msa.arrays.ranking import reduce_rows
from dial2msa.arrays.vocabulary import EncodedText, change_each, to_letters
from dial2msa.decode.settings import Settings
from dial2msa.decode.switching import (
    SwitchModel,
    describe_spellings,
    levels_of,
    switch_slots,
)
from dial2msa.decode.tables import SHIPPED
from dial2msa.decode.vetting import Reader
from dial2msa.decode.words import IN_DIALECT, IN_MSA, TAGGED, Words
from dial2msa.dialects.identify import fit_classifier
from dial2msa.io.storage import freeze
from dial2msa.text.normalize import normalize
from dial2msa.training.bitext import DEV, Bitext, distinct_rows, in_one_text
from dial2msa.training.respell import carefully, carelessly

_MAX_EXAMPLES, _EXAMPLES_PER_TOKEN = 600_000, 2
_LEFTOVER_RATIO = 4
_MONOLINGUAL_WORDS = 300_000
_MSA_SHARES = 0.47, 0.06, 0.47
_RARE_WORDS, _RARE_ZIPF = 20_000, 3.8


def _is_clean(bitext: Bitext, words: Words, reverse: bool) -> np.ndarray:
    """The references with no word left in dialect, as far as the lexicons and the counts tell."""
    dialect, msa = (side.ids for side in (bitext.source, bitext.target)[:: -1 if reverse else 1])
    in_dialect, in_msa = (
        np.bincount(side.values, minlength=len(words.zipf)) for side in (dialect, msa)
    )
    is_left = words.flags & (IN_DIALECT | IN_MSA | TAGGED) == IN_DIALECT
    is_left |= in_dialect > _LEFTOVER_RATIO * in_msa
    has_leftover = reduce_rows(np.maximum, msa._replace(values=is_left[msa.values]))
    return (bitext.roles == SHIPPED) | ~has_leftover


def _rare_words(words: Words) -> EncodedText:
    """Listed words that no lexicon has, a line each. Real MSA is full of such names and terms."""
    is_unlisted = words.flags & (IN_DIALECT | TAGGED) == 0
    ids = np.flatnonzero(is_unlisted & (words.zipf > 0) & (words.zipf < _RARE_ZIPF))
    keys = np.random.default_rng(0).exponential(size=len(ids)) / 10 ** words.zipf[ids]
    ids = ids[np.argsort(keys, kind="stable")[:_RARE_WORDS]]
    return EncodedText(
        Ragged(np.arange(len(ids)), np.arange(len(ids) + 1)), words.vocabulary.words(ids)
    )


def _levels(counts: np.ndarray, ids: np.ndarray, words: Words) -> tuple[np.ndarray, np.ndarray]:
    """Of each word and of each spelling, from (spellings, 2) counts."""
    by_word = np.stack([np.bincount(ids, each, len(words.zipf)) for each in counts.T], axis=1)
    by_word[words.unknown()] = 0
    levels, used = np.zeros(by_word.shape, np.uint8), np.unique(ids)
    levels[used] = levels_of(by_word[used])
    return levels, levels_of(np.pad(counts, ((0, 1), (0, 0))))


def _examples(kinds: np.ndarray) -> np.ndarray:
    """Tokens in random order, given the kind of each: dialect, reference, rare word or other MSA.

    As many are of dialect as of MSA, so that the odds are likelihood ratios.
    """
    random, count = np.random.default_rng(0), min(_MAX_EXAMPLES, _EXAMPLES_PER_TOKEN * len(kinds))
    sizes = np.bincount(kinds, minlength=4)
    shares = np.array([1, *_MSA_SHARES]) * (sizes > 0)
    shares[1:] /= max(shares[1:].sum(), 1e-9)
    chances = shares[kinds] / sizes[kinds]
    return random.choice(len(kinds), count, p=chances / chances.sum())


def train_switching(
    bitext: Bitext,
    monolingual: Sequence[EncodedText],
    words: Words,
    read: Reader,
    settings: Settings,
) -> list[SwitchModel]:
    """A model without the counts of each fold, and last one with all.

    `monolingual` are MSA texts as spelled, whose lines go to the folds in turn.
    """
    folds, reverse = settings.folds, settings.reverse
    dialect, msa = (
        side.spelled for side in (bitext.source, bitext.target)[:: -1 if reverse else 1]
    )
    is_msa = hash_rows(*bitext.source.ids) != hash_rows(*bitext.target.ids)
    is_msa &= _is_clean(bitext, words, reverse)
    is_counted = bitext.roles != DEV
    parts = [
        (carefully(dialect, msa), distinct_rows(dialect, is_counted)),
        (carelessly(msa), distinct_rows(msa, is_counted & is_msa)),
    ]
    line_folds = [bitext.folds[rows] for _, rows in parts]
    for text in [_rare_words(words), *(() if reverse else monolingual)]:
        step = 1 + len(text.sentences.values) // _MONOLINGUAL_WORDS
        parts.append((carelessly(text), rows := np.arange(0, text.sentences.row_count(), step)))
        line_folds.append(rows % folds)
    lines, spellings = in_one_text(parts)
    tokens, owners = lines.values, lines.owners()
    kinds = np.digitize(owners, np.cumsum([len(rows) for _, rows in parts[:3]]))
    sides, token_folds = np.minimum(kinds, 1), np.concatenate(line_folds)[owners]

    spelled = to_letters(spellings)
    letters = change_each(normalize, spelled)
    described = describe_spellings(words, spelled, letters, read(letters).proposals)
    cells = (token_folds * len(spellings) + tokens) * 2 + sides
    counts = np.bincount(cells, minlength=folds * len(spellings) * 2).reshape(folds, -1, 2)
    total = counts.sum(axis=0)
    levels = [_levels(total - own, described.ids, words) for own in (*counts, 0)]

    slots: list[np.ndarray] = []
    rows = np.zeros(counts.shape[:2], np.int32)
    for fold, (of_words, of_spellings) in enumerate(levels[:folds]):
        at = np.flatnonzero(counts[fold].any(axis=1))
        rows[fold, at] = sum(map(len, slots)) + np.arange(len(at))
        slots.append(
            switch_slots(take(described, at), of_words[described.ids[at]], of_spellings[at])
        )
    at = _examples(kinds)
    samples = Ragged(rows[token_folds[at], tokens[at]], np.arange(len(at) + 1))
    classifier = fit_classifier(samples, sides[at], np.concatenate(slots), 2)
    lookup = build_index(hash_rows(*spelled))
    return [
        freeze(SwitchModel(classifier, of_words, lookup, of_spellings))
        for of_words, of_spellings in levels
    ]
