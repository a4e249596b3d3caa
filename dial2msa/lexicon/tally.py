"""Counting, in aligned sentences, what each dialect word or expression is translated as."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.align.aligner import align
from dial2msa.arrays.hashing import combine, hash_rows, number_keys
from dial2msa.arrays.ranking import group_by
from dial2msa.corpus.pairs import Pair
from dial2msa.lexicon.expected import Expected, expected_senses
from dial2msa.lexicon.sides import (
    MAX_WORDS,
    NO_SPAN,
    Side,
    drop_conjunctions,
    hash_texts,
    read_side,
)
from dial2msa.phrases.extract import Phrases, extract_phrases

_LEAST_CONFIDENCE = 0.05

Word = tuple[str, str | None]  # A normalised word or expression, and the variety of its sentence.


class Sense(NamedTuple):
    msa: str  # Normalised.
    probability: float
    reverse_probability: float
    count: int  # type: ignore[assignment]  # Different sentences.
    word_uses: float  # The weight of all uses of the dialect word, aligned or not.
    rows: np.ndarray  # Its occurrences in `Tally.phrases`.


class Tally(NamedTuple):
    source: Side
    target: Side
    phrases: Phrases
    senses: dict[Word, list[Sense]]
    expected: Expected


def tally_pairs(
    pairs: Sequence[Pair], least_probability: float, method: str = "hmm", jobs: int | None = None
) -> Tally:
    """Align pairs that have both sides, and list the translations of each word and expression."""
    source, target = read_side([p.source for p in pairs]), read_side([p.target for p in pairs])
    links = align(source.keys, target.keys, method, jobs=jobs)
    source, target = drop_conjunctions(source, target, links)
    expected = expected_senses(source.keys.words, target.keys.words)
    sentences = source.keys.sentences, target.keys.sentences
    phrases = extract_phrases(*sentences, links, MAX_WORDS, MAX_WORDS, jobs)
    hashes = source.span_hashes(), target.span_hashes()
    phrases, is_expected = _sound_phrases(phrases, *hashes, expected)
    tally = Tally(source, target, phrases, {}, expected)
    _add_senses(tally, pairs, hashes, is_expected, least_probability)
    return tally


def _sound_phrases(
    phrases: Phrases, sources: np.ndarray, targets: np.ndarray, expected: Expected
) -> tuple[Phrases, np.ndarray]:
    """At most one translation for each span of the dialect side, and whether it is expected."""
    phrases = phrases.take((phrases.unlinked_sources == 0) & (phrases.unlinked_targets < 2))
    starts, lengths = phrases.source_starts, phrases.source_lengths
    last = phrases.target_starts + phrases.target_lengths - 1
    word, msa = (
        sources[lengths - 1, starts],
        targets[phrases.target_lengths - 1, phrases.target_starts],
    )
    words = np.repeat(hash_texts(list(expected)), list(map(len, expected.values())))
    known = combine(words, hash_texts([each for senses in expected.values() for each in senses]))
    is_expected = np.isin(combine(word, msa), known)
    # An unlinked word belongs to a sense only if expected, as the كيف of كيف حالك; أن never does.
    is_completed = is_expected & (targets[0, last] != hash_texts(["ان"])[0])
    is_sound = (
        ((phrases.unlinked_targets == 0) | is_completed) & (word != NO_SPAN) & (msa != NO_SPAN)
    )
    for step in (-1, 1):  # Two words that change places are easily linked crosswise.
        is_taken = np.isin(combine(sources[0].take(starts + step, mode="clip"), msa), known)
        is_sound &= ~is_taken | is_expected | (word == msa) | (lengths > 1)
    rows = np.flatnonzero(is_sound)
    rows = rows[np.argsort(-phrases.target_lengths[rows], kind="stable")]
    rows = np.sort(rows[number_keys(combine(starts[rows], lengths[rows]))[1]])
    return phrases.take(rows), is_expected[rows]


def _weigh(pairs: Sequence[Pair], source: Side) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each pair's variety, sentence and weight. The translations of a sentence weigh 1 together."""
    varieties = number_keys(hash_texts([pair.dialect or "" for pair in pairs]))[0]
    sentences = number_keys(combine(hash_rows(*source.keys.sentences), varieties))[0]
    trust = np.maximum([pair.confidence for pair in pairs], _LEAST_CONFIDENCE)
    return varieties, sentences, trust / np.bincount(sentences, trust)[sentences]


def _number_spans(
    side: Side, hashes: np.ndarray, varieties: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """A number for each span in each variety, and the weight of each number."""
    owners = side.owners()
    numbers = number_keys(combine(hashes, varieties[owners]).ravel())[0]
    return numbers.reshape(hashes.shape), np.bincount(numbers, np.tile(weights[owners], MAX_WORDS))


def _add_senses(
    tally: Tally,
    pairs: Sequence[Pair],
    hashes: tuple[np.ndarray, np.ndarray],
    is_expected: np.ndarray,
    least_probability: float,
) -> None:
    source, target, phrases = tally[:3]
    varieties, sentences, weights = _weigh(pairs, source)
    words, word_uses = _number_spans(source, hashes[0], varieties, weights)
    msas, msa_uses = _number_spans(target, hashes[1], varieties, weights)
    words = words[phrases.source_lengths - 1, phrases.source_starts]
    msas = msas[phrases.target_lengths - 1, phrases.target_starts]
    senses, firsts = number_keys(combine(words, msas))
    weight = np.bincount(senses, weights[phrases.sentences])
    counts = np.bincount(senses[number_keys(combine(senses, sentences[phrases.sentences]))[1]])
    uses = word_uses[words[firsts]]
    is_kept = (phrases.source_lengths[firsts] == 1) | (counts > 1) | is_expected[firsts]
    kept = np.flatnonzero(is_kept & (weight >= (least_probability - 1e-9) * uses))
    first, occurrences = phrases.take(firsts[kept]), group_by(senses, len(firsts))
    figures = weight / uses, weight / msa_uses[msas[firsts]], counts, uses
    for key, pair, *fields in zip(
        source.texts(first.source_starts, first.source_lengths),
        first.sentences.tolist(),
        target.texts(first.target_starts, first.target_lengths),
        *(column[kept].tolist() for column in figures),
        map(occurrences.row, kept.tolist()),
        strict=True,
    ):
        tally.senses.setdefault((key, pairs[pair].dialect), []).append(Sense(*fields))
