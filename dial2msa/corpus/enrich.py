"""Drafting dialect sentences from MSA ones, as in Harrat et al. (2014), section 2.2."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq, Levenshtein
from rapidfuzz.process import cdist

from dial2msa.arrays.parallel import map_in_order, spans
from dial2msa.io.errors import InputError
from dial2msa.io.progress import track
from dial2msa.text.buckwalter import to_buckwalter
from dial2msa.text.normalize import normalize
from dial2msa.text.tokenize import change_words, count_spellings, normalized_words, split_words

THRESHOLD = 0.03
THRESHOLDS = (0.0, 0.01, 0.02, THRESHOLD, 0.05, 0.1, 0.2, 0.4, 0.7)
EPSILON = 0.01  # The paper gives no value. It only ranks the sentences with no word in common.

_CHUNK_CELLS = 1 << 23
_FARTHEST = 254  # Distances are held in bytes.


class Draft(NamedTuple):
    dialect: str
    msa: str
    distance: float


class Effort(NamedTuple):
    threshold: float
    sentences: int
    share: float
    effort: float | None  # None where no sentence is under the threshold.
    character_error_rate: float | None


def dialect_vocabulary(lines: Iterable[str], min_count: int = 1) -> dict[str, str]:
    """Normalised words, commonest first, each with its commonest spelling."""
    counts, spellings = count_spellings(lines)
    if not (kept := [key for key, count in counts.most_common() if count >= min_count]):
        raise InputError("the dialect text gives no vocabulary; it needs Arabic words")
    return {key: spellings[key] for key in kept}


def nearest_words(
    words: Iterable[str], vocabulary: Sequence[str], jobs: int | None = None
) -> dict[str, tuple[str, int]]:
    """For each word, the first of the vocabulary's nearest words, and how many edits away."""
    nearest = {word: (word, 0) for word in vocabulary}
    # Words of like length fill rapidfuzz's vector lanes best, and ASCII is its fastest alphabet.
    others = sorted(set(words) - nearest.keys(), key=len)
    choices = list(map(to_buckwalter, vocabulary))

    def search(span: tuple[int, int]) -> Iterator[tuple[int, int]]:
        queries = list(map(to_buckwalter, others[slice(*span)]))
        edits = cdist(
            queries, choices, scorer=Levenshtein.distance, dtype=np.uint8, score_cutoff=_FARTHEST
        )
        return zip(edits.argmin(axis=1).tolist(), edits.min(axis=1).tolist(), strict=True)

    chunks = spans(len(others), max(_CHUNK_CELLS // len(choices), 64))
    found = track(map_in_order(search, chunks, jobs), "Finding the nearest words", len(chunks))
    for word, (position, edits) in zip(others, chain.from_iterable(found), strict=True):
        nearest[word] = vocabulary[position], edits
    return nearest


def draft_sentences(
    lines: Iterable[str],
    vocabulary: dict[str, str],
    threshold: float | None = None,
    jobs: int | None = None,
) -> list[Draft]:
    """A draft of each distinct Arabic line that is within the threshold, the nearest first.

    Its distance is the mean of edits per letter, over the number of words that need no edit.
    """
    key_of = cache(normalize)
    sentences = {line: list(map(key_of, split_words(line)[0])) for line in lines}
    if not any(sentences.values()):
        raise InputError("the MSA text has no Arabic sentence to rewrite")
    nearest = nearest_words(chain.from_iterable(sentences.values()), list(vocabulary), jobs)
    cost = {word: edits / len(word) for word, (_, edits) in nearest.items()}
    drafts = []
    for line, words in sentences.items():
        if costs := list(map(cost.__getitem__, words)):
            distance = sum(costs) / len(costs) / max(EPSILON, costs.count(0))
            if threshold is None or distance <= threshold:
                text = change_words(line, lambda word: vocabulary[nearest[key_of(word)][0]])
                drafts.append(Draft(text, line, distance))
    return sorted(drafts, key=lambda draft: draft.distance)


def correction_effort(draft: Sequence[str], corrected: Sequence[str]) -> float:
    """The mean part of each corrected word's letters that had to be typed."""
    typed = 0.0
    for edit in Levenshtein.editops(draft, corrected):
        if edit.tag != "delete":
            word = corrected[edit.dest_pos]
            reused = LCSseq.similarity(draft[edit.src_pos], word) if edit.tag == "replace" else 0
            typed += 1 - reused / len(word)
    return typed / len(corrected)


def effort_by_threshold(
    corrected: Iterable[Sequence[Any]],
    vocabulary: dict[str, str],
    thresholds: Iterable[float] = THRESHOLDS,
    jobs: int | None = None,
) -> list[Effort]:
    """What it took to turn the drafts of these pairs' MSA sides into their dialect sides."""
    pairs = [(words, msa) for source, msa, *_ in corrected if (words := normalized_words(source))]
    drafts = {d.msa: d for d in draft_sentences((msa for _, msa in pairs), vocabulary, jobs=jobs)}
    figures = []
    for right, msa in pairs:
        if draft := drafts.get(msa):
            words, text = normalized_words(draft.dialect), " ".join(right)
            errors = Levenshtein.distance(" ".join(words), text)
            figures.append((draft.distance, correction_effort(words, right), errors, len(text)))
    table, report = np.array(figures), []
    for threshold in thresholds:
        _, efforts, edits, sizes = table[table[:, 0] <= threshold].T
        effort = float(efforts.mean()) if len(sizes) else None
        rate = float(edits.sum() / sizes.sum()) if len(sizes) else None
        report.append(Effort(threshold, len(sizes), len(sizes) / len(table), effort, rate))
    return report
