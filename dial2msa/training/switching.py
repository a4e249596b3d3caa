"""Learning which words mark MSA, which dialect, and which must change, from text of each.

A word's counts are features, so each example gets those of the other folds: the classifier then
meets unseen and rare words as often as it will in use.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, build_index, combine, find_all, hash_rows, number_keys
from dial2msa.arrays.parallel import spans
from dial2msa.arrays.ragged import Ragged, offsets_of, take
from dial2msa.arrays.ranking import reduce_rows
from dial2msa.arrays.vocabulary import EncodedText, change_each, from_letters, to_letters
from dial2msa.decode.constraints.names.tables import shipped_names
from dial2msa.decode.settings import Settings
from dial2msa.decode.switching import (
    CHANGED,
    IN_MSA_TEXT,
    KEPT,
    USES,
    SpelledWords,
    SwitchModel,
    describe_spellings,
    levels_of,
    switch_slots,
    word_features,
)
from dial2msa.decode.tables import SHIPPED
from dial2msa.decode.vetting import Reader, best_costs, best_readings
from dial2msa.decode.words import IN_DIALECT, IN_MSA, TAGGED, Words
from dial2msa.dialects.identify import fit_classifier
from dial2msa.io.storage import freeze
from dial2msa.text.normalize import normalize
from dial2msa.training.bitext import DEV, Bitext, distinct_rows, in_one_text
from dial2msa.training.edits import KINDS, Tokens, train_edits
from dial2msa.training.language_models import Monolingual
from dial2msa.training.respell import carefully, carelessly

_MAX_EXAMPLES, _EXAMPLES_PER_TOKEN = 600_000, 2
_LEFTOVER_RATIO = 4
_MONOLINGUAL_WORDS = 300_000
_MSA_SHARES = 0.47, 0.06, 0.47
_RARE_WORDS, _RARE_ZIPF = 8_000, 3.8
_GOOD_COST = 1.5
_PAIRS_AT_ONCE = 2000  # Their index stays in the cache.

_Levels = tuple[np.ndarray, np.ndarray]  # of each word and of each spelling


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


def _is_changed(source: Ragged, target: Ragged, rows: np.ndarray) -> np.ndarray:
    """Whether the translation of its sentence lacks each source word of some pairs."""
    found = [np.zeros(0, bool)]
    for start, stop in spans(len(rows), _PAIRS_AT_ONCE):
        old, new = (side.take(rows[start:stop]) for side in (source, target))
        keys = combine(new.owners(), new.values)
        index = build_index(keys[number_keys(keys)[1]])
        found.append(find_all(index, combine(old.owners(), old.values)) == MISSING)
    return np.concatenate(found)


def _rare_words(words: Words, read: Reader) -> EncodedText:
    """Names, and listed words that no lexicon has, a line each. Real text is full of such."""
    is_unlisted = words.flags & (IN_DIALECT | TAGGED) == 0
    ids = np.flatnonzero(is_unlisted & (words.zipf > 0) & (words.zipf < _RARE_ZIPF))
    keys = np.random.default_rng(0).exponential(size=len(ids)) / 10 ** words.zipf[ids]
    ids = ids[np.argsort(keys, kind="stable")[:_RARE_WORDS]]
    # The list has dialect too, which a good reading gives away.
    proposals = read(words.vocabulary.letters.take(ids)).proposals
    costs = best_costs(proposals)
    listed = shipped_names()
    plain = from_letters(listed.spellings.take(np.flatnonzero(~listed.is_ambiguous)))
    names = [name for name in "|".join(plain).split("|") if " " not in name]
    found = words.vocabulary.words(ids[costs > _GOOD_COST]) + names
    return EncodedText(Ragged(np.arange(len(found)), np.arange(len(found) + 1)), found)


def _levels(counts: np.ndarray, ids: np.ndarray, words: Words) -> _Levels:
    """From (spellings, USES) counts."""
    rows, firsts = number_keys(ids.astype(np.int64))
    levels = np.zeros((len(words.zipf), len(USES)), np.uint8)
    levels[ids[firsts]] = levels_of(np.stack([np.bincount(rows, each) for each in counts.T], 1))
    levels[words.unknown()] = 0
    return levels, levels_of(np.pad(counts, ((0, 1), (0, 0))))


def _examples(sizes: np.ndarray) -> np.ndarray:
    """Tokens in random order, given how many there are of each of KINDS.

    As many are of dialect as of MSA, so that the odds are likelihood ratios.
    """
    random, count = np.random.default_rng(0), min(_MAX_EXAMPLES, _EXAMPLES_PER_TOKEN * sizes.sum())
    shares = np.array([1, *_MSA_SHARES]) * (sizes > 0)
    shares[1:] /= max(shares[1:].sum(), 1e-9)
    counts = (count * shares / shares.sum()).astype(np.int64)
    # In rounds, since free draws would make a word's odds turn on luck.
    kinds = zip(offsets_of(sizes), map(random.permutation, sizes), counts, strict=False)
    return random.permutation(np.concatenate([at + np.resize(x, size) for at, x, size in kinds]))


class _Text(NamedTuple):
    """Lines of each of KINDS, in that order."""

    lines: Ragged  # rows of `spelled`
    spelled: Ragged  # letters
    kinds: np.ndarray  # of each line
    folds: np.ndarray  # of each line
    uses: np.ndarray  # of each token


def _gather_text(
    bitext: Bitext,
    monolingual: Sequence[Monolingual],
    words: Words,
    read: Reader,
    settings: Settings,
) -> _Text:
    """The lines of `monolingual` go to the folds in turn."""
    reverse = settings.reverse
    sides = (bitext.source, bitext.target)[:: -1 if reverse else 1]
    dialect, msa = (side.spelled for side in sides)
    is_msa = hash_rows(*bitext.source.ids) != hash_rows(*bitext.target.ids)
    is_msa &= _is_clean(bitext, words, reverse)
    is_counted = bitext.roles != DEV
    parts = [
        (carefully(dialect, msa), distinct_rows(dialect, is_counted)),
        (carelessly(msa), distinct_rows(msa, is_counted & is_msa)),
    ]
    folds = [bitext.folds[rows] for _, rows in parts]
    for text in [_rare_words(words, read), *(each.spelled for each in monolingual if not reverse)]:
        step = 1 + len(text.sentences.values) // _MONOLINGUAL_WORDS
        parts.append((carelessly(text), rows := np.arange(0, text.sentences.row_count(), step)))
        folds.append(rows % settings.folds)
    lines, spellings = in_one_text(parts)
    ends = np.cumsum([len(rows) for _, rows in parts[:3]])
    kinds = np.digitize(np.arange(lines.row_count()), ends)
    uses = np.full(len(lines.values), IN_MSA_TEXT, np.int8)
    is_changed = _is_changed(sides[0].ids, sides[1].ids, parts[0][1])
    uses[: len(is_changed)] = np.where(is_changed, CHANGED, KEPT)
    return _Text(lines, to_letters(spellings), kinds, np.concatenate(folds), uses)


def _hold_out(
    text: _Text, words: Words, read: Reader, folds: int
) -> tuple[list[_Levels], np.ndarray, tuple[SpelledWords, np.ndarray, np.ndarray]]:
    """The levels without each fold and with all; each token's row; and what the rows describe.

    There is a row for each spelling in each fold that has it.
    """
    letters, count = change_each(normalize, text.spelled), text.spelled.row_count()
    best = best_readings(words, letters, read(letters).proposals)
    described = describe_spellings(words, text.spelled, letters, best)
    cells = np.repeat(text.folds * np.int64(count), text.lines.lengths()) + text.lines.values
    counts = np.bincount(cells * len(USES) + text.uses, minlength=folds * count * len(USES))
    counts = counts.reshape(folds, count, len(USES))
    total = counts.sum(axis=0)
    levels = [_levels(total - own, described.ids, words) for own in (*counts, 0)]
    rows, firsts = number_keys(cells)
    row_folds, at = np.divmod(cells[firsts], count)
    of_words, of_spellings = map(np.stack, zip(*levels, strict=True))
    held_out = (
        take(described, at),
        of_words[row_folds, described.ids[at]],
        of_spellings[row_folds, at],
    )
    return levels, rows, held_out


def train_switching(
    bitext: Bitext,
    monolingual: Sequence[Monolingual],
    words: Words,
    read: Reader,
    settings: Settings,
) -> list[SwitchModel]:
    """A model without the counts of each fold, and last one with all."""
    text = _gather_text(bitext, monolingual, words, read, settings)
    levels, rows, held_out = _hold_out(text, words, read, settings.folds)
    at = _examples(np.bincount(text.kinds, text.lines.lengths(), len(KINDS)).astype(np.int64))
    classifier = fit_classifier(
        Ragged(rows[at], np.arange(len(at) + 1)),
        text.uses[at].astype(np.int64),
        switch_slots(*held_out),
        len(USES),
    )
    features = word_features(classifier, *held_out)
    del held_out, at  # The network's examples need the room.
    sentences = text.lines._replace(values=Tokens(rows, text.uses == CHANGED))
    network = train_edits(sentences, text.kinds, features)
    lookup = build_index(hash_rows(*text.spelled))
    return [freeze(SwitchModel(classifier, one, lookup, other, network)) for one, other in levels]
