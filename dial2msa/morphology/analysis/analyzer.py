"""The analyser: tables, ranker and context put together."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import chain, compress, islice, pairwise
from typing import Any

import numpy as np

from dial2msa.arrays.garbage import without_collection
from dial2msa.arrays.hashing import MISSING
from dial2msa.arrays.parallel import map_in_order, spans
from dial2msa.arrays.ragged import Ragged, row_ranges
from dial2msa.arrays.ranking import reduce_rows, top_in_rows
from dial2msa.arrays.vocabulary import Vocabulary
from dial2msa.morphology.analysis import context
from dial2msa.morphology.analysis.builtin import Builtin
from dial2msa.morphology.analysis.cuts import Segment, cut_word
from dial2msa.morphology.analysis.entries import Catalogue, Cuts, Senses, find_senses, stacked
from dial2msa.morphology.analysis.labelled import Labelled, read_labelled
from dial2msa.morphology.analysis.ranking import BATCH_WORDS, Labels, Ranker
from dial2msa.morphology.analysis.readings import Ranked, Reading, Shown, Weighed, rank_readings
from dial2msa.morphology.analysis.sources import Source
from dial2msa.morphology.analysis.words import corpus_stems, word_list
from dial2msa.morphology.features import group_bits
from dial2msa.morphology.lemmas import Lemma
from dial2msa.morphology.propose import propose
from dial2msa.morphology.rows import DATA
from dial2msa.morphology.tables import number
from dial2msa.text.tokenize import is_word, tokenize

_SHIPPED_WEIGHT = 0.4  # A user's labels outweigh the package's.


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
        jobs: int | None = None,
    ) -> None:
        self.jobs = jobs
        lemmas, stems, groups = list(lemmas), corpus_stems(corpus), group_bits(dialect)
        self._words = word_list(stems)
        self._builtin = Builtin(lemmas, self._words, groups)
        self._tables = [self._builtin, *tables]
        key = "" if lemmas or stems or labelled or tables else str(groups)
        self._ranker = Ranker(self._tables, self._words, _count_labels(labelled), key)
        self._affinities = context.learn_affinities([*shipped_labels(), *labelled])

    @without_collection()
    def segment(self, sentences: Sequence[Sequence[str]]) -> list[list[list[Segment]]]:
        """The tagged segments of each token of each sentence."""
        tokens, catalogue = _padded(sentences), Catalogue([])
        text, _, _ = self._weigh(tokens, catalogue)
        best = top_in_rows(text.rows._replace(values=text.shares), 1).values
        numbers = np.full(len(tokens), MISSING)
        numbers[text.tokens != MISSING] = text.cuts.cut[text.rows.values[best]]
        cuts = [*catalogue.cuts, context.NOT_A_WORD]
        cut = cache(lambda token, number: cut_word(token, cuts[number]))
        return _by_sentence(list(map(cut, tokens, numbers.tolist())), sentences)

    @without_collection()
    def analyze(
        self, sentences: Sequence[Sequence[str]], top: int | None = None
    ) -> list[list[list[Reading]]]:
        """The readings of each token of each sentence, best first; none if it is not Arabic."""
        offsets, rows, probabilities, shown = self.rank(sentences, top)
        readings = shown.readings(rows, probabilities)
        return _by_sentence([readings[a:b] for a, b in pairwise(offsets.tolist())], sentences)

    @without_collection()
    def rank(self, sentences: Sequence[Sequence[str]], top: int | None = None) -> Ranked:
        """`analyze` as arrays, over all the tokens with an empty one around each sentence."""
        tokens, catalogue = _padded(sentences), Catalogue(self._tables)
        text, letters, readings = self._weigh(tokens, catalogue)
        if not text.words:
            rows, offsets = text.rows
            shown = Shown([], [], rows.reshape(0, 3), rows, [[]] * len(Reading._fields[4:]))
            return Ranked(offsets, rows, text.shares, shown)
        senses = find_senses(catalogue, text.cuts, readings, letters.lengths())
        marks = self._marks(letters, text.tokens, senses)
        return rank_readings(catalogue, text, senses, marks, top, self.jobs)

    def _marks(self, letters: Ragged, tokens: np.ndarray, senses: Senses) -> np.ndarray:
        """Of the tokens that a reading of a neighbour asks about."""
        wants = reduce_rows(np.bitwise_or, Ragged(senses.wants, senses.offsets))
        before, after = np.pad(wants, ((0, 1), (0, 0)))[tokens].T != 0
        asked = np.unique(tokens[(np.roll(before, -1) | np.roll(after, 1)) & (tokens != MISSING)])
        vocabulary = Vocabulary(letters, self._words.lookup)  # Only its index is read.
        marks = np.zeros(letters.row_count() + 1, np.int64)
        find = partial(propose, self._builtin.morphology, vocabulary, self._words.zipf)
        parts = [asked[start:stop] for start, stop in spans(len(asked), BATCH_WORDS)]
        found = map_in_order(lambda part: find(letters.take(part)), parts, self.jobs)
        for part, each in zip(parts, found, strict=True):
            marks[part] = each.marks
        return marks[tokens]

    def _weigh(
        self, tokens: Sequence[str], catalogue: Catalogue
    ) -> tuple[Weighed, Ragged, list[np.ndarray]]:
        """Also the normalised words, and the readings of the catalogue's tables."""
        ids, distinct = number(tokens)
        is_arabic = np.array(list(map(is_word, distinct)))
        words = list(compress(distinct, is_arabic))
        ids = np.where(is_arabic, is_arabic.cumsum() - 1, MISSING)[ids]
        ranked: list[tuple[np.ndarray, ...]] = []
        readings: list[tuple[np.ndarray, ...]] = []
        letters = []
        starts = range(0, len(words) or 1, BATCH_WORDS)
        batches = map_in_order(
            self._ranker.rank, [words[start : start + BATCH_WORDS] for start in starts], self.jobs
        )
        for start, (found, shares) in zip(starts, batches, strict=True):
            letters.append(found.letters)
            for parts, columns in (
                (ranked, catalogue.likeliest(found, shares)),
                (readings, catalogue.readings(found)),
            ):
                parts += [(columns[0] + start, *columns[1:])] if columns else []
        cuts = Cuts(*stacked(ranked))
        rows = row_ranges(np.searchsorted(cuts.word, np.arange(len(words) + 1)), ids)
        sides = np.array(list(map(context.sides_of, catalogue.cuts)))[cuts.cut[rows.values]]
        shares = context.among_tokens(
            rows._replace(values=cuts.share[rows.values]), sides, self._affinities
        )
        return (
            Weighed(words, ids, cuts, rows, shares),
            Ragged.concatenate(letters),
            stacked(readings),
        )


def _padded(sentences: Sequence[Sequence[str]]) -> list[str]:
    return ["", *chain.from_iterable((*sentence, "") for sentence in sentences)]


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
