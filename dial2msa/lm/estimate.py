"""Interpolated modified Kneser-Ney and Witten-Bell estimation.

Both are one formula, for a word w after a context h whose shorter form is h':

    P(w | h) = (a(hw) - D(a(hw))) / sum of a(h.)  +  backoff(h) P(w | h')

where backoff(h) is the share that the discounts D and pruning set free. Below the unigrams
lies the uniform distribution.

                 a, the adjusted count                          D, the discount
    Kneser-Ney   the distinct words seen before hw, if any      one each for a = 1, 2 and more
    Witten-Bell  the count of hw, plus 1                        1
"""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import Literal, NamedTuple, get_args

import numpy as np

from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.parallel import map_in_order
from dial2msa.arrays.vocabulary import EncodedText
from dial2msa.io.errors import InputError
from dial2msa.io.progress import track
from dial2msa.lm.counts import Counts, count_ngrams, mark_sentences, tally
from dial2msa.lm.ngrams import DECIMALS, MARKERS, MAX_ORDER, SENTENCE_START, NgramModel, Ngrams

Smoothing = Literal["kn", "wb"]

# The discounts for adjusted counts of 0, 1, 2 and more.
_FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)
_WITTEN_BELL_DISCOUNTS = (0.0, 1.0, 1.0, 1.0)


class _Evidence(NamedTuple):
    adjusted: np.ndarray  # (rows,) int32
    discounts: np.ndarray  # (4,)
    kept: np.ndarray  # (rows,) bool, False where pruned


def kneser_ney_discounts(adjusted: np.ndarray) -> tuple[float, ...]:
    """Chen and Goodman's estimates, or lmplz's fallback if the text is too small or repetitive."""
    n = {count: int(np.count_nonzero(adjusted == count)) for count in (1, 2, 3, 4)}
    if not (n[1] and n[2] and n[3]):
        return _FALLBACK_DISCOUNTS
    y = n[1] / (n[1] + 2 * n[2])
    discounts = [count - (count + 1) * y * n[count + 1] / n[count] for count in (1, 2, 3)]
    return (0.0, *discounts) if min(discounts) > 1e-9 else _FALLBACK_DISCOUNTS


def _weigh(
    found: Counts, longer: Counts | None, smoothing: Smoothing, threshold: int, is_unigram: bool
) -> _Evidence:
    counts, kept = found.counts, found.counts > threshold
    if smoothing == "wb":
        adjusted = counts + (counts > 0)
    elif longer is None:
        adjusted = counts.copy() if is_unigram else counts
    else:
        adjusted = tally(longer.suffixes, len(counts))
        np.copyto(adjusted, counts, where=adjusted == 0)  # Nothing comes before <s>.
    if is_unigram:
        adjusted[SENTENCE_START], kept[: len(MARKERS)] = 0, True
    discounts = _WITTEN_BELL_DISCOUNTS if smoothing == "wb" else kneser_ney_discounts(adjusted)
    return _Evidence(adjusted, np.array(discounts), kept)


@tight_kernel
def _interpolate(
    contexts: np.ndarray, evidence: _Evidence, probabilities: np.ndarray, backoffs: np.ndarray
) -> None:
    """Turn each P(w | h') in `probabilities` into P(w | h), and set the back-off of each h."""
    adjusted, discounts, kept = evidence
    start, total, freed = 0, 0.0, 0.0
    for last in range(len(contexts)):
        total += adjusted[last]
        freed += discounts[min(adjusted[last], 3)] if kept[last] else adjusted[last]
        if last + 1 == len(contexts) or contexts[last + 1] != contexts[last]:
            backoffs[contexts[last]] = freed / total
            for row in range(start, last + 1):
                own = adjusted[row] - discounts[min(adjusted[row], 3)]
                probabilities[row] = min((own + freed * probabilities[row]) / total, 1.0)
            start, total, freed = last + 1, 0.0, 0.0


def _take_logarithms(values: np.ndarray) -> None:
    """In place, and rounded as in an ARPA file, so that a model scores the same once saved."""
    np.round(np.log10(values, out=values), DECIMALS, out=values)


def check_settings(order: int, smoothing: str, prune: Sequence[int] = ()) -> None:
    if not 1 <= order <= MAX_ORDER:
        raise InputError(f"the order must be from 1 to {MAX_ORDER}, not {order}")
    if smoothing not in get_args(Smoothing):
        raise InputError(f"unknown smoothing {smoothing!r}; use kn or wb")
    if len(prune) > order:
        raise InputError(f"{len(prune)} pruning counts are too many for order {order}")
    if any(low > high for low, high in pairwise([0, *prune])):
        raise InputError("pruning counts must start at 0 or more and never fall, as in 0,0,1")


def estimate(
    text: EncodedText,
    order: int = 3,
    smoothing: Smoothing = "kn",
    prune: Sequence[int] = (),
    jobs: int | None = None,
    max_words: int | None = None,
) -> NgramModel:
    """The language model of a text.

    An n-gram seen at most `prune[n - 1]` times is left out; the last count holds for the
    orders above it. Words past the `max_words` commonest are counted as <unk>.
    """
    check_settings(order, smoothing, prune)
    if max_words is not None and max_words < 1:
        raise InputError(f"the vocabulary limit must be at least 1, not {max_words}")
    if not text.sentences.row_count():
        raise InputError("a language model needs at least one sentence")
    thresholds = [*prune, *[max(prune, default=0)] * (order - len(prune))]
    tokens, words = mark_sentences(text, max_words)
    counts = track(count_ngrams(tokens, len(words), order, jobs), "Counting n-grams", order)
    ngrams: list[Ngrams] = []
    kept = []
    for (found, longer), threshold in zip(pairwise(chain(counts, [None])), thresholds, strict=True):
        assert found is not None
        evidence = _weigh(found, longer, smoothing, threshold, is_unigram=not ngrams)
        if ngrams:
            scores, backoffs = ngrams[-1].scores[found.suffixes], ngrams[-1].backoffs
            backoffs.fill(1)
        else:
            uniform = 1 / (np.count_nonzero(evidence.kept) - 1)  # <s> is never predicted.
            scores, backoffs = np.full(len(words), uniform, np.float32), np.ones(1, np.float32)
        _interpolate(found.contexts, evidence, scores, backoffs)
        ngrams.append(
            Ngrams(found.contexts, found.words, scores, np.zeros(len(scores), np.float32))
        )
        kept.append(evidence.kept)
    ngrams[0].scores[SENTENCE_START] = 1
    logarithms = [level.scores for level in ngrams] + [level.backoffs for level in ngrams[:-1]]
    list(map_in_order(_take_logarithms, logarithms, jobs))
    model = NgramModel(words, ngrams)
    return model.select(kept) if any(thresholds) else model
