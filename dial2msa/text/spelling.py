"""Restoring the letters that `fold` merges: hamza on alif, ى and ة.

A word's variants compete by naive Bayes: how common each is, the words around it, and how
likely a writer is to have typed it as it stands.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import (
    EMPTY_HASH,
    MISSING,
    build_index,
    combine,
    extend_hash,
    extend_hash_over,
    find_all,
    hash_rows,
    number_keys,
)
from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.ragged import Ragged, ranges, row_ranges
from dial2msa.arrays.ranking import group_by, top_in_rows
from dial2msa.arrays.vocabulary import EncodedText, change_each, from_letters, to_letters
from dial2msa.io.cache import cached_arrays
from dial2msa.io.storage import freeze
from dial2msa.text.homographs import is_meant
from dial2msa.text.normalize import plain
from dial2msa.text.passage import find_words, from_codes, slices
from dial2msa.text.protected import find_translatable
from dial2msa.text.variants import boosts, folded, folded_keys, has_hamza, slip_scores
from dial2msa.text.wordlist import word_list

_UNLISTED_ZIPF = 1.0
_DOUBTFUL_SHARE = 0.15
_CAREFUL_SLIPS = 0.2  # How often careful writers slip, beside careless ones.
_RIVAL_SHARE = 0.003
_PRIOR_COUNT = 2.0
_CONTEXT_WEIGHT = 0.6
# What it takes to overrule a writer whose text is otherwise left alone.
_BENEFIT_OF_DOUBT = 2.0
CAREFUL_TRUST = 4.5


class Spelling(NamedTuple):
    lookup: np.ndarray  # index from the hash of a folded word to its row
    offsets: np.ndarray  # (rows + 1,) each row's variants
    variants: Ragged  # uint16 letters
    priors: np.ndarray  # (variants,) float32, log share of the row
    context_lookup: np.ndarray  # index from the hash of a variant and a context
    context_scores: np.ndarray  # float32; the last is 0, for MISSING


class _Listed(NamedTuple):
    letters: Ragged
    zipf: np.ndarray


def _read_listed() -> _Listed:
    words, zipf = word_list()
    return _Listed(to_letters(words), zipf)


@tight_kernel
def _fill_contexts(
    sentences: Ragged, words: Ragged, at: np.ndarray, cues: np.ndarray, keys: np.ndarray
) -> None:
    (tokens, bounds), (letters, offsets), sentence = sentences, words, 0
    for row, token in enumerate(at):
        while bounds[sentence + 1] <= token:
            sentence += 1
        before = after = head = 0
        if token > bounds[sentence]:
            start, stop = offsets[tokens[token - 1]], offsets[tokens[token - 1] + 1]
            before = extend_hash_over(EMPTY_HASH, letters, start, stop)
        if token + 1 < bounds[sentence + 1]:
            start, stop = offsets[tokens[token + 1]], offsets[tokens[token + 1] + 1]
            after = extend_hash_over(EMPTY_HASH, letters, start, stop)
            head = extend_hash_over(EMPTY_HASH, letters, start, min(start + 2, stop))
        for kind, value in enumerate((before, after, head, cues[token])):
            keys[row, kind] = extend_hash(extend_hash(EMPTY_HASH, value), kind)


def _contexts(sentences: Ragged, letters: Ragged, at: np.ndarray, cues: np.ndarray) -> np.ndarray:
    """For some tokens, in order: the words before and after, the latter's start, and the cue."""
    keys, tokens = np.empty((len(at), 4), np.int64), sentences.values.astype(np.int64)
    _fill_contexts(
        Ragged(tokens, sentences.offsets), folded(letters), at, cues.astype(np.int64), keys
    )
    return keys


def _shares(weights: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return weights / np.bincount(rows, weights)[rows]


def _careful_tokens(lines: Ragged, variants: Ragged, priors: np.ndarray) -> np.ndarray:
    """The tokens whose neighbours in the line show a hamza and no doubtful spelling.

    A token has no say about itself, so that rare variants which are words get counted.
    """
    owners = lines.owners()
    marked, doubtful = (
        np.bincount(owners, each)[owners] - each
        for each in (has_hamza(variants)[lines.values], priors[lines.values] < _DOUBTFUL_SHARE)
    )
    return np.flatnonzero((doubtful == 0) & ((marked > 0) | (lines.lengths()[owners] == 1)))


def _without_slips(counts: np.ndarray, variants: Ragged, rows: np.ndarray) -> np.ndarray:
    """The counts, less what slips for each word's commonest variant would explain."""
    seen = np.flatnonzero(counts)
    ranked = seen[np.argsort(counts[seen], kind="stable")]
    commonest = np.zeros(len(rows), np.int64)
    commonest[rows[ranked]] = ranked
    rivals, counts = commonest[rows[seen]], counts.copy()
    chances = _CAREFUL_SLIPS * np.exp(slip_scores(variants.take(seen), variants.take(rivals)))
    counts[seen] = np.maximum(counts[seen] - (seen != rivals) * chances * counts[rivals], 0)
    return counts


def learn_from_tokens(text: EncodedText, cues: np.ndarray | None = None) -> Spelling:
    """Learn from the word list and from the well-spelled among sentences of plain words.

    A cue is any number that `context_lifts` will be given too, such as the word translated; or 0.
    """
    listed, zipf = cached_arrays("word-list", _Listed, _read_listed)
    letters = to_letters(text.words)
    spelled = Ragged.concatenate([listed, letters])
    variant_ids, firsts = number_keys(hash_rows(*spelled))
    variants, tokens = spelled.take(firsts), variant_ids[len(zipf) :][text.sentences.values]
    keys = folded_keys(variants)
    rows, row_firsts = number_keys(keys)
    zipf = np.append(zipf, np.full(len(firsts) - len(zipf), _UNLISTED_ZIPF))
    # Squaring starves the misspellings.
    priors = _shares((10**zipf * np.exp(boosts(variants))) ** 2, rows)
    at = _careful_tokens(text.sentences._replace(values=tokens), variants, priors)
    typed = np.bincount(tokens[at], minlength=len(rows)).astype(np.float64)
    meant = _without_slips(typed, variants, rows)
    priors = _shares(meant + _PRIOR_COUNT * priors, rows)

    is_needed = np.bincount(rows, keys != hash_rows(*variants)) > 0
    needed = group_by(rows, len(is_needed)).take(np.flatnonzero(is_needed))
    new_ids = np.zeros(len(rows), np.int64)
    new_ids[needed.values] = np.arange(len(needed.values))
    is_contested = np.bincount(rows, priors > _RIVAL_SHARE)[rows] > 1
    at = at[(is_contested & (meant > 0))[tokens[at]]]
    cues = np.zeros(len(tokens), np.int64) if cues is None else cues
    seen = combine(_contexts(text.sentences, letters, at, cues), new_ids[tokens[at], None])
    is_given = np.ones(seen.shape, bool)
    is_given[:, -1] = cues[at] != 0
    numbers, firsts = number_keys(seen[is_given])
    owners = np.repeat(tokens[at], is_given.sum(axis=1))[firsts]
    counts = np.bincount(numbers) * meant[owners] / typed[owners]
    lifts = _CONTEXT_WEIGHT * np.log1p(counts / (_PRIOR_COUNT * priors[owners]))
    return freeze(
        Spelling(
            build_index(keys[row_firsts[is_needed]]),
            needed.offsets,
            variants.take(needed.values),
            np.log(priors[needed.values]).astype(np.float32),
            build_index(seen[is_given][firsts]),
            np.append(lifts, 0).astype(np.float32),
        )
    )


def listed_variants(spelling: Spelling, letters: Ragged, is_typed: np.ndarray) -> Ragged:
    """Each word's rows of `spelling.variants`: none if it has no other, or is meant as typed."""
    rows = find_all(spelling.lookup, folded_keys(letters))
    rows[is_meant(letters) & is_typed] = MISSING
    return row_ranges(spelling.offsets, rows)


def context_lifts(
    spelling: Spelling,
    sentences: Ragged,
    letters: Ragged,
    cues: np.ndarray,
    at: np.ndarray,
    variants: Ragged,
) -> np.ndarray:
    """For the listed `variants` of the tokens `at`, what each of the `_contexts` adds."""
    contexts = _contexts(sentences, letters, at, cues).take(variants.owners(), axis=0)
    keys = combine(contexts, variants.values[:, None])
    lifts = spelling.context_scores[find_all(spelling.context_lookup, keys.ravel())]
    return lifts.reshape(keys.shape)


def spell_tokens(
    spelling: Spelling, sentences: Ragged, letters: Ragged, trust: np.ndarray
) -> Ragged:
    """The letters of each token in standard spelling, for sentences of rows of `letters`.

    `trust` has a number for each row: NaN if nobody typed it, else a bonus for leaving it as typed.
    """
    tokens, choices = sentences.values, listed_variants(spelling, letters, ~np.isnan(trust))
    words, variants = choices.owners(), spelling.variants.take(choices.values)
    slips = slip_scores(letters.take(words), variants)
    scores = spelling.priors[choices.values] + np.nan_to_num(slips + trust[words] * (slips == 0))

    own = len(words) + np.arange(len(trust))
    chosen = np.where(choices.lengths() > 0, choices.offsets[:-1], own)[tokens]
    at = np.flatnonzero(choices.lengths()[tokens] > 1)
    rivals, no_cues = row_ranges(choices.offsets, tokens[at]), np.zeros(len(tokens), np.int64)
    listed = rivals._replace(values=choices.values[rivals.values])
    lifts = context_lifts(spelling, sentences, letters, no_cues, at, listed)
    totals = scores[rivals.values] + lifts.sum(axis=1)
    chosen[at] = rivals.values[top_in_rows(Ragged(totals, rivals.offsets), 1).values]
    return Ragged.concatenate([variants, letters]).take(chosen)


def learn_spelling(lines: Iterable[str] = ()) -> Spelling:
    """Learn from the word list and any MSA lines. Misspelled lines are passed over."""
    sentences, letters = find_words(list(lines)).words()
    return learn_from_tokens(EncodedText(sentences, from_letters(change_each(plain, letters))))


def restore(
    spelling: Spelling, lines: Iterable[str], trust: float = _BENEFIT_OF_DOUBT
) -> list[str]:
    """Mend hamza, ة and ى in MSA lines. All else, and any word with marks, stays as typed."""
    passage = find_translatable(list(lines)).passage
    sentences, letters = passage.words()
    spelled = spell_tokens(spelling, sentences, letters, np.full(letters.row_count(), trust))
    passage.codes[ranges(passage.starts, passage.stops).values] = spelled.values
    return slices(from_codes(passage.codes), passage.lines[:-1], passage.lines[1:] - 1)


def glaring_slips(spelling: Spelling, words: Ragged) -> np.ndarray:
    """The words that even a careful writer cannot have meant as they are spelled."""
    count = words.row_count()
    alone = Ragged(np.arange(count), np.arange(count + 1))
    spelled = spell_tokens(spelling, alone, words, np.full(count, CAREFUL_TRUST))
    return hash_rows(*spelled) != hash_rows(*words)
