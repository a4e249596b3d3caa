"""The analyser: tables, ranker and context put together."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple

import numpy as np

from dial2msa.arrays.parallel import spans
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import Vocabulary, to_letters
from dial2msa.morphology.analysis import context
from dial2msa.morphology.analysis.builtin import Builtin
from dial2msa.morphology.analysis.cuts import Cut, Segment, cut_word
from dial2msa.morphology.analysis.entries import find_entries
from dial2msa.morphology.analysis.labelled import Labelled, read_labelled
from dial2msa.morphology.analysis.ranking import BATCH_WORDS, Labels, Ranker
from dial2msa.morphology.analysis.readings import Ranked, Reading, Word, rank_readings
from dial2msa.morphology.analysis.sources import Source
from dial2msa.morphology.analysis.words import corpus_stems, word_list
from dial2msa.morphology.features import ALL_GROUPS, GROUP_BITS
from dial2msa.morphology.inflect import without_collection
from dial2msa.morphology.lemmas import Lemma
from dial2msa.morphology.propose import propose
from dial2msa.morphology.rows import DATA
from dial2msa.text.normalize import normalize
from dial2msa.text.tokenize import is_word, tokenize
from dial2msa.text.varieties import group_of

_MAX_CUTS, _LEAST_SHARE = 6, 0.002
_MAX_REMEMBERED = 200_000
_SHIPPED_WEIGHT = 0.4  # A user's labels outweigh the package's.


class _Choices(NamedTuple):
    """The likeliest cuts of a token, out of context."""

    cuts: list[Cut]
    shares: list[float]
    sides: list[tuple[int, int]]
    segments: dict[int, list[Segment]]  # Filled as they are asked for.


def _choices(cuts: list[Cut], shares: list[float]) -> _Choices:
    return _Choices(cuts, shares, list(map(context.sides_of, cuts)), {})


@cache
def shipped_labels() -> list[list[Labelled]]:
    folder = DATA / "morphology" / "analysis"
    return [*read_labelled(folder / "sentences.tsv"), *read_labelled(folder / "words.tsv")]


def _count_labels(own: Sequence[Sequence[Labelled]]) -> Labels:
    labels: Labels = {}
    for sentences, weight in ((shipped_labels(), _SHIPPED_WEIGHT if own else 1), (own, 1)):
        for word, cut in chain.from_iterable(sentences):
            if cut:
                labels.setdefault(word, Counter())[cut] += weight  # type: ignore[assignment]
    return labels


class Analyzer:
    """Sentences are lists of tokens, as from `tokenize`. Building takes a second or more."""

    @without_collection()
    def __init__(
        self,
        dialect: str | None = None,
        lemmas: Iterable[Lemma] = (),
        corpus: Iterable[str] = (),
        labelled: Sequence[Sequence[Labelled]] = (),
        tables: Sequence[Source] = (),
    ) -> None:
        groups = GROUP_BITS[group_of(dialect)] if dialect else ALL_GROUPS
        self._words = word_list(corpus_stems(corpus))
        self._builtin = Builtin(list(lemmas), self._words, groups)
        self._tables = [self._builtin, *tables]
        self._ranker = Ranker(self._tables, self._words, _count_labels(labelled))
        self._affinities = context.learn_affinities([*shipped_labels(), *labelled])
        self._known: dict[str, _Choices] = {}
        self._described: dict[str, tuple[Word, int]] = {}

    @without_collection()
    def segment(self, sentences: Sequence[Sequence[str]]) -> list[list[list[Segment]]]:
        """The tagged segments of each token of each sentence."""
        tokens, choices, shares = self._weigh(sentences)
        order = np.lexsort((-shares.values, shares.owners()))
        best = (order[shares.offsets[:-1]] - shares.offsets[:-1]).tolist()
        segments = []
        for token, choice, at in zip(tokens, choices, best, strict=True):
            if at not in choice.segments:
                choice.segments[at] = cut_word(token, choice.cuts[at])
            segments.append(choice.segments[at])
        return _by_sentence(segments, sentences)

    @without_collection()
    def analyze(self, sentences: Sequence[Sequence[str]]) -> list[list[list[Reading]]]:
        """The readings of each token of each sentence, best first; none if it is not Arabic."""
        ranked = self.rank(sentences)
        return [[word.readings() if word else [] for word in words] for words in ranked]

    @without_collection()
    def rank(self, sentences: Sequence[Sequence[str]]) -> list[list[Ranked | None]]:
        """`analyze`, with what does not depend on the context shared among a word's uses."""
        tokens, choices, shares = self._weigh(sentences)
        self._describe(tokens)
        words, marks = zip(*map(self._described.__getitem__, tokens), strict=True)
        ranked = [
            None
            if choice.cuts[0] is context.NOT_A_WORD
            else rank_readings(words[at], own, marks[at - 1], marks[at + 1])
            for at, (choice, own) in enumerate(zip(choices, shares.to_rows(), strict=True))
        ]
        return _by_sentence(ranked, sentences)

    def _weigh(
        self, sentences: Sequence[Sequence[str]]
    ) -> tuple[list[str], list[_Choices], Ragged]:
        """All tokens, with an empty one around each sentence, and their cuts in context."""
        tokens = ["", *chain.from_iterable((*sentence, "") for sentence in sentences)]
        self._find_cuts(tokens)
        choices = [self._known[token] for token in tokens]
        rows: list[Any] = [choice.shares for choice in choices]
        shares = Ragged.from_rows(rows, np.float64)
        sides = chain.from_iterable(chain.from_iterable(choice.sides for choice in choices))
        classes = np.fromiter(sides, np.int64).reshape(-1, 2)
        weighed = context.in_context(shares, classes, self._affinities)
        return tokens, choices, Ragged(weighed, shares.offsets)

    def _find_cuts(self, tokens: Sequence[str]) -> None:
        for words in _new_words(tokens, self._known, _choices([context.NOT_A_WORD], [1.0])):
            found, shares = self._ranker.rank(words)
            order, offsets = np.lexsort((-shares, found.word)), found.offsets()
            is_early = np.arange(len(order)) - offsets[found.word] < _MAX_CUTS
            rows = order[is_early & (shares[order] >= _LEAST_SHARE)]
            cuts, kept = found.cuts(rows), shares[rows].tolist()
            bounds = np.searchsorted(found.word[rows], np.arange(len(words) + 1)).tolist()
            for word, (start, stop) in zip(words, pairwise(bounds), strict=True):
                own = cuts[start:stop] or [Cut((), "NOUN", ())]
                self._known[word] = _choices(own, kept[start:stop] or [1.0])

    def _describe(self, tokens: Sequence[str]) -> None:
        for words in _new_words(tokens, self._described, (Word("", [], {}), 0)):
            letters = to_letters([normalize(word) for word in words])
            vocabulary = Vocabulary(letters, self._words.lookup)  # Only its index is read.
            marks = propose(self._builtin.morphology, vocabulary, self._words.zipf, letters).marks
            cuts = [self._known[word].cuts for word in words]
            known = map(Word, words, cuts, find_entries(self._tables, words))
            described = zip(known, marks.tolist(), strict=True)
            self._described.update(zip(words, described, strict=True))


def _new_words(tokens: Sequence[str], known: dict[str, Any], other: Any) -> Iterator[list[str]]:
    """Batches of the Arabic words that `known` lacks. Other tokens are entered as `other`."""
    if len(known) > _MAX_REMEMBERED:
        known.clear()
    words = []
    for token in dict.fromkeys(tokens):
        if token not in known and is_word(token):
            words.append(token)
        elif token not in known:
            known[token] = other._replace(segments={}) if isinstance(other, _Choices) else other
    return (words[start:stop] for start, stop in spans(len(words), BATCH_WORDS))


def _by_sentence(values: list[Any], sentences: Sequence[Sequence[str]]) -> list[list[Any]]:
    rest = iter(values)
    return [list(islice(rest, 1, len(sentence) + 1)) for sentence in sentences]


@cache
def default_analyzer(dialect: str | None = None) -> Analyzer:
    return Analyzer(dialect)


def segment(sentence: str | Sequence[str], dialect: str | None = None) -> list[list[Segment]]:
    """The tagged segments of each token: "عالبيت" gives [[ع PREP, ال DET, بيت NOUN]]."""
    tokens = tokenize(sentence) if isinstance(sentence, str) else sentence
    return default_analyzer(dialect).segment([tokens])[0]
