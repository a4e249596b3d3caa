"""Counting, in aligned sentences, what each dialect word or expression is translated as."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.align.aligner import align
from dial2msa.core.ragged import Ragged
from dial2msa.core.vocabulary import EncodedText, encode
from dial2msa.corpus.pairs import Pair
from dial2msa.lexicon.expected import Expected, expected_senses
from dial2msa.lexicon.frequency import zipf
from dial2msa.phrases.extract import Phrases, extract_phrases
from dial2msa.text.letters import STANDARD_LETTERS, WAW
from dial2msa.text.normalize import fold, plain
from dial2msa.text.tokenize import is_word, tokenize

MAX_WORDS = 3
_LEAST_CONFIDENCE = 0.05
_RECURRING = 1.5  # The weight of an expression that is in more than one sentence.

Word = tuple[str, str | None]  # A normalised word or expression, and the variety of its sentence.


class Side(NamedTuple):
    typed: EncodedText  # Plain letters, with hamza, ة and ى as typed.
    keys: EncodedText  # Normalised.
    tokens: list[str]  # The key of each token in the corpus.
    heads: list[str]  # The same without the conjunction و, as the first word of an entry.

    def key(self, start: int, size: int) -> str:
        head = self.heads[start]
        return head if size == 1 else " ".join([head, *self.tokens[start + 1 : start + size]])


class Occurrence(NamedTuple):
    pair: int
    source_start: int  # Tokens are counted through the corpus.
    target_start: int


class Tally(NamedTuple):
    source: Side
    target: Side
    weights: list[float]  # Of each pair. The translations of one sentence weigh 1 together.
    sentences: list[int]  # For each pair, a number that those with the same source share.
    senses: dict[Word, dict[str, list[Occurrence]]]
    source_totals: dict[Word, float]  # The weight of all uses, aligned or not.
    target_totals: dict[Word, float]
    expected: Expected


def _side(texts: Sequence[str]) -> Side:
    raw = encode(map(tokenize, texts))
    typed = raw._replace(words=[plain(word) if is_word(word) else word for word in raw.words])
    folded = encode([list(map(fold, typed.words))])
    values = folded.sentences.values[raw.sentences.values]
    tokens = list(map(folded.words.__getitem__, values.tolist()))
    keys = EncodedText(raw.sentences._replace(values=values), folded.words)
    return Side(typed, keys, tokens, list(tokens))


def _drop_conjunctions(source: Side, target: Side, links: Ragged) -> None:
    """Count وعايز with عايز, but not وين with ين: the MSA must have و too, on a commoner word."""
    joined = {w for w in target.keys.words if w[0] == WAW and w[2:] and zipf(w[1:]) > zipf(w)}
    uses, owners = Counter(source.tokens), links.owners()
    starts = (side.keys.sentences.offsets[owners] for side in (source, target))
    for i, j in (links.values + np.column_stack(list(starts))).tolist():
        if target.tokens[j] in joined:
            target.heads[j], word = target.tokens[j][1:], source.tokens[i]
            if word[0] == WAW and uses[word[1:]] >= uses[word]:
                source.heads[i] = word[1:]


def _weigh(pairs: Sequence[Pair], source: Side) -> tuple[list[float], list[int]]:
    numbers: dict[tuple[bytes, str | None], int] = {}
    rows = (source.keys.sentences.row(at).tobytes() for at in range(len(pairs)))
    texts = zip(rows, (pair.dialect for pair in pairs), strict=True)
    sentences = [numbers.setdefault(text, len(numbers)) for text in texts]
    trust = np.maximum([pair.confidence for pair in pairs], _LEAST_CONFIDENCE)
    return (trust / np.bincount(sentences, trust)[sentences]).tolist(), sentences


def _totals(side: Side, pairs: Sequence[Pair], weights: list[float]) -> dict[Word, float]:
    totals: dict[Word, float] = defaultdict(float)
    offsets, tokens = side.keys.sentences.offsets.tolist(), side.tokens
    for pair, weight, start, stop in zip(pairs, weights, offsets, offsets[1:], strict=False):
        for at in range(start, stop):
            key = side.heads[at]
            totals[key, pair.dialect] += weight
            for token in tokens[at + 1 : min(at + MAX_WORDS, stop)]:
                key = f"{key} {token}"
                totals[key, pair.dialect] += weight
    return dict(totals)


def _is_arabic(side: Side, starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Whether each span is of Arabic words alone, with no lone و."""
    is_other = np.array([bool(w.strip(STANDARD_LETTERS)) or w == WAW for w in side.keys.words])
    others = np.append(0, np.cumsum(is_other[side.keys.sentences.values]))
    return others[starts + lengths] == others[starts]


def _usable_phrases(source: Side, target: Side, links: Ragged, jobs: int | None) -> Phrases:
    """Those of Arabic words that are all linked, but for the MSA of a single word."""
    spans = source.keys.sentences, target.keys.sentences
    phrases = extract_phrases(*spans, links, MAX_WORDS, MAX_WORDS, jobs)
    is_kept = phrases.unlinked_sources + phrases.unlinked_targets == 0
    is_kept |= phrases.source_lengths == 1
    is_kept &= _is_arabic(source, phrases.source_starts, phrases.source_lengths)
    is_kept &= _is_arabic(target, phrases.target_starts, phrases.target_lengths)
    return phrases.take(is_kept)


def tally_pairs(pairs: Sequence[Pair], method: str = "hmm", jobs: int | None = None) -> Tally:
    """Align pairs that have both sides, and list the translation of each span that has one."""
    source, target = _side([p.source for p in pairs]), _side([p.target for p in pairs])
    links = align(source.keys, target.keys, method, jobs=jobs)
    _drop_conjunctions(source, target, links)
    weights, sentences = _weigh(pairs, source)
    totals = _totals(source, pairs, weights), _totals(target, pairs, weights)
    expected = expected_senses(source.keys.words, [*target.keys.words, *target.heads])
    chosen: dict[tuple[int, int], tuple[Word, str, Occurrence]] = {}
    columns = (column.tolist() for column in _usable_phrases(source, target, links, jobs))
    for pair, i, n, j, m, _, unlinked in zip(*columns, strict=True):
        key, msa = source.key(i, n), target.key(j, m)
        word = key, pairs[pair].dialect
        if msa in expected.get(key, ()):
            # An unlinked word belongs to a sense only if expected, as the كيف of كيف حالك.
            is_sound = not (unlinked and msa.endswith(" ان"))
        elif n > 1:
            is_sound = not unlinked and totals[0][word] > _RECURRING
        else:  # Two words that change places are easily linked crosswise.
            near = source.heads[max(i - 1, 0) : i + 2]
            is_taken = msa != key and any(msa in expected.get(other, ()) for other in near)
            is_sound = not unlinked and not is_taken
        if is_sound:
            chosen[i, n] = word, msa, Occurrence(pair, i, j)
    senses: dict[Word, dict[str, list[Occurrence]]] = {}
    for word, msa, occurrence in chosen.values():
        senses.setdefault(word, {}).setdefault(msa, []).append(occurrence)
    return Tally(source, target, weights, sentences, senses, *totals, expected)
