"""How much a line reads like MSA, which Mubarak (2018) proposes for finding poor translations.

The score is the mean log10 probability of a line's Arabic words and its end. It is at most 0,
and higher is more natural. Links, mentions, numbers, emoji and spelling variants do not count.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import EncodedText, Vocabulary, encode
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath
from dial2msa.lm.arpa import read_arpa
from dial2msa.lm.automaton import Automaton, build_automaton, score_sentences
from dial2msa.lm.estimate import estimate
from dial2msa.lm.ngrams import NgramModel
from dial2msa.lm.text import read_encoded
from dial2msa.text.normalize import normalize
from dial2msa.text.tokenize import normalized_words


def _mean_scores(automaton: Automaton, sentences: Ragged) -> np.ndarray:
    return score_sentences(automaton, 0, sentences) / (sentences.lengths() + 1)


class Naturalness(NamedTuple):
    """A model of clean MSA, which must not have been trained on the lines that it judges."""

    vocabulary: Vocabulary
    automaton: Automaton

    @classmethod
    def from_model(cls, model: NgramModel) -> "Naturalness":
        ids, words = encode([list(map(normalize, model.words))])
        return cls(Vocabulary.from_words(words), build_automaton([model], [ids.values]))

    @classmethod
    def from_arpa(cls, path: AnyPath) -> "Naturalness":
        return cls.from_model(read_arpa(path))

    @classmethod
    def from_texts(cls, paths: Iterable[AnyPath], jobs: int | None = None) -> "Naturalness":
        """Train a trigram model on text files."""
        return cls.from_model(estimate(read_encoded(paths, normalized_words, jobs), jobs=jobs))

    def scores(self, lines: Iterable[str]) -> np.ndarray:
        (values, offsets), words = encode(map(normalized_words, lines))
        return _mean_scores(self.automaton, Ragged(self.vocabulary.ids(words)[values], offsets))


def held_out_scores(
    lines: Sequence[str], groups: Sequence[str] | None = None, folds: int = 5
) -> np.ndarray:
    """Scores where there is no clean text: each line is judged by a model of the other folds.

    Lines with the same key in `groups`, such as the translations of one tweet, share a fold and
    so cannot vouch for each other. By default the key is the line's words.
    """
    tokens = list(map(normalized_words, lines))
    sentences, words = encode(tokens)
    keys = list(map(" ".join, tokens)) if groups is None else groups
    if len(keys) != len(lines):
        raise InputError(f"there are {len(lines):,} lines but {len(keys):,} group keys")
    fold_of = encode([keys]).sentences.values % max(folds, 1)
    if not fold_of.any():
        raise InputError("held-out scores need at least two folds and two different lines")
    vocabulary, scores = Vocabulary.from_words(words), np.empty(len(lines))
    for fold in np.unique(fold_of):
        judged = fold_of == fold
        model = estimate(EncodedText(sentences.take(np.flatnonzero(~judged)), words))
        automaton = build_automaton([model], [vocabulary.ids(model.words)])
        scores[judged] = _mean_scores(automaton, sentences.take(np.flatnonzero(judged)))
    return scores
