"""The vowellings that each token may take, and what speaks for each."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, build_index, combine, find_all, number_keys
from dial2msa.arrays.ragged import Ragged, ranges
from dial2msa.arrays.ranking import group_by, reduce_rows, top_in_rows
from dial2msa.diacritize.classifier import letter_scores
from dial2msa.diacritize.guess import guess
from dial2msa.diacritize.models import estimate_models
from dial2msa.diacritize.text import Text, are_words, bare, keys_of, labels_of, once_each
from dial2msa.diacritize.units import LABELS, SHADDA, VOWEL_BITS
from dial2msa.lm.automaton import Automaton, score_sentences

# With the weights that tuning starts from.
FEATURES = {"letters": 0.5, "last letter": 0.0, "letter model": 0.2, "count": 0.0}
FEATURES |= {"count in first text": 0.0, "seen": 0.5, "seen in first text": 0.0, "marks": 0.0}
_LETTER_ORDER = 6
_COMMON_COUNT = 20  # The seen forms of such a word are taken to be all that it has.
_MOST_CANDIDATES, _MARGIN = 12, 12.0

_ALL, _TYPED = np.arange(LABELS), np.arange(LABELS)[:, None]
# _ALLOWED[typed, label]: a typed vowel settles a letter, and a typed shadda stays.
_ALLOWED = np.where(_TYPED & VOWEL_BITS, _TYPED == _ALL, _TYPED & SHADDA <= _ALL)


class Vowellings(NamedTuple):
    """The vowelled forms of the training text, grouped by their bare word."""

    lookup: np.ndarray  # index from the hash of a bare word to its number
    offsets: np.ndarray  # (words + 2,) int64, the forms of each; the last word has none
    forms: Ragged  # uint16
    counts: np.ndarray  # (forms, 2) int32, in all the text and in the first
    letter_model: Automaton


class Candidates(NamedTuple):
    forms: Ragged  # uint16
    offsets: np.ndarray  # (tokens + 1,) int64, the candidates of each
    features: np.ndarray  # (candidates, FEATURES) float32

    def tokens(self) -> np.ndarray:
        return Ragged(self.features, self.offsets).owners()

    def with_feature(self, values: np.ndarray) -> "Candidates":
        return self._replace(features=np.column_stack([self.features, values.astype(np.float32)]))


def count_vowellings(tokens: Ragged, first_tokens: int, jobs: int | None) -> Vowellings:
    ids, firsts = number_keys(keys_of(tokens))
    forms = tokens.take(firsts)
    keys = keys_of(bare(forms))
    words, first_forms = number_keys(keys)
    order, offsets = group_by(words, len(first_forms) + 1)
    counts = [np.bincount(part, minlength=len(firsts)) for part in (ids, ids[:first_tokens])]
    # Each form counts once: unseen words are like rare ones, not like common ones.
    letter_model = estimate_models([_as_ids(forms)], _LETTER_ORDER, jobs)
    ordered = np.stack(counts, axis=1, dtype=np.int32)[order]
    return Vowellings(
        build_index(keys[first_forms]), offsets, forms.take(order), ordered, letter_model
    )


def _as_ids(forms: Ragged) -> Ragged:
    return Ragged(forms.values.astype(np.int32), forms.offsets)


def _form_scores(scores: np.ndarray, text: Text, tokens: np.ndarray, forms: Ragged) -> Ragged:
    letters = ranges(text.tokens.offsets[tokens], text.tokens.offsets[tokens + 1])
    return Ragged(scores[letters.values, labels_of(forms)], forms.offsets)


def _allowed_scores(weights: np.ndarray, text: Text) -> np.ndarray:
    scores, typed = letter_scores(weights, text), labels_of(text.tokens)
    marked = np.flatnonzero(typed)
    kept = np.where(_ALLOWED[typed[marked]], scores[marked], -np.inf)
    scores[marked] = kept - kept.max(axis=1, keepdims=True)
    signs = text.tokens.offsets[:-1][~are_words(text.tokens)]
    scores[signs] = np.where(_ALL, -np.inf, 0)
    return scores


def find_candidates(known: Vowellings, weights: np.ndarray, text: Text) -> Candidates:
    """The seen forms that agree with the typed marks, and guesses where those may not do."""
    scores = _allowed_scores(weights, text)
    words = find_all(known.lookup, keys_of(bare(text.tokens)))
    words[words == MISSING] = len(known.offsets) - 2
    seen = ranges(known.offsets[words], known.offsets[words + 1])
    tokens, forms, counts = seen.owners(), known.forms.take(seen.values), known.counts[seen.values]
    fits = np.isfinite(reduce_rows(np.add, _form_scores(scores, text, tokens, forms)))
    rare = np.flatnonzero(np.bincount(tokens, counts[:, 0] * fits, len(words)) < _COMMON_COUNT)
    rare_scores = Ragged(scores, text.tokens.offsets).take(rare).values
    guessed, guesses = guess(known.letter_model, text.tokens.take(rare), rare_scores)

    tokens, forms = np.concatenate([tokens, rare[guessed]]), Ragged.concatenate([forms, guesses])
    # The hash goes first: after a number, that of a one-letter form could cancel it.
    distinct = number_keys(combine(keys_of(forms), tokens))[1]
    order, offsets = group_by(tokens[distinct], len(words))
    rows = distinct[order]
    letters = _form_scores(scores, text, tokens[rows], forms.take(rows))
    totals = reduce_rows(np.add, letters)
    best, offsets = top_in_rows(Ragged(totals, offsets), _MOST_CANDIDATES, _MARGIN)
    forms, counts = forms.take(rows[best]), np.pad(counts, ((0, len(guessed)), (0, 0)))[rows[best]]
    features = [
        totals[best],
        letters.values[letters.offsets[best + 1] - 1],
        once_each(lambda each: score_sentences(known.letter_model, 0, _as_ids(each)), forms),
        *np.log1p(counts).T,
        *(counts > 0).T,
        reduce_rows(np.add, Ragged(np.sign(labels_of(forms)).astype(np.int32), forms.offsets)),
    ]
    return Candidates(forms, offsets, np.stack(features, axis=1, dtype=np.float32))
