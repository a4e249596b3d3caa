"""The vowellings that each token may take, and what speaks for each."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, build_index, find_all, number_keys
from dial2msa.arrays.kernels import int64, tight_kernel
from dial2msa.arrays.ragged import Ragged, offsets_of, row_ranges
from dial2msa.arrays.ranking import group_by, keep_best, reduce_rows
from dial2msa.diacritize.classifier import STEP, letter_scores
from dial2msa.diacritize.guess import guess
from dial2msa.diacritize.models import estimate_models
from dial2msa.diacritize.text import (
    Text,
    Words,
    are_words,
    bare,
    distinct_words,
    keys_of,
    labels_of,
)
from dial2msa.diacritize.units import LABELS, SHADDA, VOWEL_BITS
from dial2msa.diacritize.views import view_keys
from dial2msa.lm.automaton import Automaton, score_sentences

# With the weights that tuning starts from.
FEATURES = {"letters": 0.5, "last letter": 0.0, "letter model": 0.2, "count": 0.0}
FEATURES |= {"count in first text": 0.0, "seen": 0.5, "seen in first text": 0.0, "marks": 0.0}
_LETTER_ORDER = 6
_COMMON_COUNT = 20  # The seen forms of such a word are taken to be all that it has.
_MOST_CANDIDATES, _MARGIN = 12, 12.0
_RULED_OUT = -30_000  # As a score of the classifier, far past every margin.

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

    def text_count(self) -> int:
        """2 if the first text is only a part of all the text, and else 1."""
        return 1 if np.array_equal(*self.counts.T) else 2


class Candidates(NamedTuple):
    forms: Ragged  # uint16
    keys: np.ndarray  # (VIEWS, forms)
    rows: Ragged  # For each token, the form of each candidate.
    features: tuple[np.ndarray, ...]  # (candidates,) float32 each

    def vowelled(self, candidates: np.ndarray) -> Ragged:
        return self.forms.take(self.rows.values[candidates])

    def with_feature(self, values: np.ndarray) -> "Candidates":
        return self._replace(features=(*self.features, values.astype(np.float32)))

    def select(self, is_kept: np.ndarray) -> "Candidates":
        kept = np.flatnonzero(is_kept)
        rows = Ragged(self.rows.values[kept], offsets_of(is_kept)[self.rows.offsets])
        return self._replace(rows=rows, features=tuple(each[kept] for each in self.features))


class _Offers(NamedTuple):
    """The seen forms of each word, and then the guesses for each token."""

    forms: Ragged
    keys: np.ndarray
    seen: np.ndarray  # (words + 1,) the forms of each
    guessed: np.ndarray  # (tokens, 2) the first and past-the-last form of each
    scores: np.ndarray  # by the letter model; those of a guess include the classifier's
    counts: np.ndarray  # (seen forms, 4) float32 features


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


def _allowed_scores(weights: np.ndarray, text: Text, words: Words) -> Ragged:
    scores, typed = letter_scores(weights, words, text.lines), labels_of(text.tokens)
    marked, values = np.flatnonzero(typed), scores.values
    values[marked] = np.where(_ALLOWED[typed[marked]], values[marked], _RULED_OUT)
    values[text.tokens.offsets[:-1][~are_words(text.tokens)], 1:] = _RULED_OUT
    return scores


def _offers(known: Vowellings, words: Words, scores: Ragged) -> tuple[_Offers, np.ndarray]:
    """Also the keys of each form in each view."""
    listed = find_all(known.lookup, keys_of(bare(words.units)))
    listed[listed == MISSING] = len(known.offsets) - 2
    seen = row_ranges(known.offsets, listed)
    owners, forms, counts = seen.owners(), known.forms.take(seen.values), known.counts[seen.values]
    allowed = _ALLOWED[labels_of(words.units.take(owners)), labels_of(forms)]
    fits = reduce_rows(np.minimum, forms._replace(values=allowed))
    is_rare = np.bincount(owners, counts[:, 0] * fits, len(listed)) < _COMMON_COUNT
    rare = np.flatnonzero(is_rare[words.rows])
    rare = rare[np.argsort(words.rows[rare])]
    guesses = guess(known.letter_model, words, scores, rare)
    stops = np.zeros(len(words.rows), np.int64)
    stops[rare] = len(owners) + guesses.counts[rare].cumsum()
    owners = np.append(owners, words.rows[rare].repeat(guesses.counts[rare]))
    fluency = np.append(score_sentences(known.letter_model, 0, _as_ids(forms)), guesses.scores)
    forms = Ragged.concatenate([forms, guesses.forms])
    keys = view_keys(forms, owners, words.affixes)
    guessed = np.column_stack([stops - guesses.counts, stops])
    features = np.hstack([np.log1p(counts), counts > 0], dtype=np.float32)
    return _Offers(forms, keys[-1], seen.offsets, guessed, fluency, features), keys


@tight_kernel
def _list_offers(offers: _Offers, word: int, token: int, listed: np.ndarray) -> int:
    """Fill in the token's distinct forms, and return their number."""
    count = 0
    for form in range(offers.seen[word], offers.seen[word + 1]):
        listed[count], count = form, count + 1
    for form in range(offers.guessed[token, 0], offers.guessed[token, 1]):
        listed[count], is_new = form, True
        for other in range(offers.seen[word], offers.seen[word + 1]):
            is_new &= offers.keys[other] != offers.keys[form]
        count += is_new
    return count


@tight_kernel
def _collect(
    offers: _Offers, words: np.ndarray, scores: Ragged, work: tuple, rows: Ragged, out: np.ndarray
) -> None:
    (listed, totals, best), (units, offsets), row = work, offers.forms, 0
    for token, word in enumerate(words):
        count = _list_offers(offers, word, token, listed)
        own = scores.values[scores.offsets[token] : scores.offsets[token + 1]]
        for rank in range(count):
            totals[rank] = 0
            for at in range(len(own)):
                totals[rank] += own[at, units[offsets[listed[rank]] + at] % LABELS]
        for rank in best[: keep_best(totals, int64(0), count, _MARGIN / STEP, best)]:
            form, features, marks = listed[rank], out[:, row], 0
            for at in range(offsets[form], offsets[form + 1]):
                marks += units[at] % LABELS > 0
            last = own[-1, units[offsets[form + 1] - 1] % LABELS]
            is_seen = form < len(offers.counts)
            # What all of a token's candidates share decides nothing, and would cost precision.
            features[0] = STEP * (totals[rank] - totals[best[0]])
            features[1] = STEP * (last - own[-1, units[offsets[listed[best[0]] + 1] - 1] % LABELS])
            features[2] = offers.scores[form] - (0 if is_seen else STEP * totals[rank])
            for column in range(offers.counts.shape[1]):
                features[3 + column] = offers.counts[form, column] if is_seen else 0
            features[-1], rows.values[row], row = marks, form, row + 1
        rows.offsets[token + 1] = row


def find_candidates(known: Vowellings, weights: np.ndarray, text: Text) -> Candidates:
    """The seen forms that agree with the typed marks, and guesses where those may not do."""
    words = distinct_words(text.tokens)
    scores = _allowed_scores(weights, text, words)
    offers, keys = _offers(known, words, scores)
    sizes = np.diff(offers.seen)[words.rows] + offers.guessed[:, 1] - offers.guessed[:, 0]
    work = *np.empty((2, sizes.max(initial=0)), np.int64), np.empty(_MOST_CANDIDATES, np.int64)
    room = np.minimum(sizes, _MOST_CANDIDATES).sum()
    rows = Ragged(np.empty(room, np.int64), np.zeros(len(sizes) + 1, np.int64))
    features = np.empty((len(FEATURES), room), np.float32)
    _collect(offers, words.rows, scores, work, rows, features)
    count = rows.offsets[-1]
    rows = rows._replace(values=rows.values[:count])
    return Candidates(offers.forms, keys, rows, tuple(features[:, :count]))
