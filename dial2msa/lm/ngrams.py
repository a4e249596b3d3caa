"""A back-off n-gram model as arrays: what an ARPA file holds."""

import re
from typing import NamedTuple

import numpy as np

MAX_ORDER = 6  # KenLM's wheels read no more.
DECIMALS = 6  # Of the logarithms, in memory and in files alike.

# The first words of every model. The same spelling at a later position is an ordinary word.
MARKERS = ("<unk>", "<s>", "</s>")
UNKNOWN_WORD, SENTENCE_START, SENTENCE_END = range(len(MARKERS))

_MARKER_SPELLING = re.compile(r"<(?<![^ ]<)(/?s|unk|UNK)>(\\*)(?![^ ])")


def escape_markers(words: str) -> str:
    """Add a backslash to words of a text that are spelled as markers, so that they stay words."""
    return _MARKER_SPELLING.sub(r"\g<0>\\", words)


def unescape_markers(words: str) -> str:
    return _MARKER_SPELLING.sub(lambda word: word[0].removesuffix("\\"), words)


class Ngrams(NamedTuple):
    """The n-grams of one order. "a b c" is the row of "a b" in the order below, and the word c.

    Unigrams have context 0, and a unigram's row is its word.
    """

    contexts: np.ndarray  # (rows,) int32
    words: np.ndarray  # (rows,) int32
    scores: np.ndarray  # (rows,) float32, log10 P(word | context)
    backoffs: np.ndarray  # (rows,) float32, log10 of the weight given to the shorter context


class NgramModel(NamedTuple):
    words: list[str]
    ngrams: list[Ngrams]  # Unigrams first.

    @property
    def order(self) -> int:
        return len(self.ngrams)

    def word_columns(self, order: int, rows: slice = slice(None)) -> np.ndarray:
        """The words of some n-grams of one order, as an (order, rows) array."""
        longest = self.ngrams[order - 1]
        columns, contexts = [longest.words[rows]], longest.contexts[rows]
        for ngrams in reversed(self.ngrams[: order - 1]):
            columns.insert(0, ngrams.words.take(contexts))
            contexts = ngrams.contexts.take(contexts)
        return np.stack(columns)

    def select(self, wanted: list[np.ndarray]) -> "NgramModel":
        """Only the n-grams marked in each order whose words and contexts are marked too."""
        word_ids = np.cumsum(wanted[0], dtype=np.int32) - 1
        kept, new_rows, selected = np.ones(1, bool), np.zeros(1, np.int32), []
        for (contexts, words, scores, backoffs), marks in zip(self.ngrams, wanted, strict=True):
            kept = marks & kept[contexts] & wanted[0][words]
            selected.append(
                Ngrams(
                    new_rows[contexts[kept]], word_ids[words[kept]], scores[kept], backoffs[kept]
                )
            )
            new_rows = np.cumsum(kept, dtype=np.int32) - 1
        return NgramModel([self.words[i] for i in np.flatnonzero(wanted[0]).tolist()], selected)
