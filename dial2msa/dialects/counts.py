"""The words of each variety, numbered and counted, and which sentences translate each other."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np
from scipy import sparse

from dial2msa.arrays.ragged import Ragged
from dial2msa.dialects.texts import Text
from dial2msa.io.errors import InputError
from dial2msa.text.normalize import normalize
from dial2msa.text.tokenize import is_word, tokenize

Rows = tuple[np.ndarray, np.ndarray]  # Positions of the same sentences in two varieties.


@dataclass(frozen=True)
class Corpora:
    names: list[str]
    words: list[str]
    sentences: list[Ragged]  # For each variety, positions in `words`.
    counts: list[sparse.csr_matrix]  # For each variety, (sentences, words).
    totals: np.ndarray  # (varieties, words)
    shared_rows: dict[tuple[int, int], Rows]  # For each parallel pair (a, b) with a < b.

    @property
    def is_parallel(self) -> bool:
        return len(self.shared_rows) == len(self.names) * (len(self.names) - 1) // 2

    def sizes(self) -> dict[str, dict[str, int]]:
        return {
            name: {"sentences": rows.row_count(), "words": len(rows.values), "vocabulary": types}
            for name, rows, types in zip(
                self.names, self.sentences, (self.totals > 0).sum(axis=1).tolist(), strict=True
            )
        }


def word_splitter(normalized: bool) -> Callable[[str], list[str]]:
    """Stop words stay and nothing is stemmed, as in Abu Kwaik et al.

    Their corpora came cleaned, so they split at spaces. `normalized` does that cleaning first.
    """

    @cache
    def clean(chunk: str) -> list[str]:
        kept = (token for token in tokenize(chunk) if token[0].isalpha() and "/" not in token)
        return [normalize(token) if is_word(token) else token.casefold() for token in kept]

    if not normalized:
        return str.split
    return lambda line: [word for chunk in line.split() for word in clean(chunk)]


def count_words(texts: Sequence[Text], normalized: bool = True, parallel: bool = True) -> Corpora:
    split, ids = word_splitter(normalized), dict[str, int]()
    sentences, keys = [], []
    for text in texts:
        rows = [[ids.setdefault(word, len(ids)) for word in split(line)] for line in text.lines]
        if not any(rows):
            cause = f"the corpus of {text.name} is empty: it holds no words"
            raise InputError(f"{cause}; add text, or leave it out", text.path)
        sentences.append(Ragged.from_rows(rows))
        keys.append({key: at for key, at in text.rows.items() if parallel and rows[at]})
    counts = [_count(rows, len(ids)) for rows in sentences]
    totals = np.array([np.bincount(rows.values, minlength=len(ids)) for rows in sentences])
    pairs = combinations(range(len(texts)), 2)
    shared = {(a, b): found for a, b in pairs if (found := _shared_rows(keys[a], keys[b]))}
    return Corpora([text.name for text in texts], list(ids), sentences, counts, totals, shared)


def _count(rows: Ragged, width: int) -> sparse.csr_matrix:
    cells = (np.ones(len(rows.values)), (rows.owners(), rows.values))
    return sparse.csr_matrix(cells, shape=(rows.row_count(), width))


def _shared_rows(left: dict[Hashable, int], right: dict[Hashable, int]) -> Rows | None:
    keys = [key for key in left if key in right]
    # Unrelated corpora of pairs share a few short MSA sentences by chance.
    if not keys or 2 * len(keys) < min(len(left), len(right)):
        return None
    return np.array([left[key] for key in keys]), np.array([right[key] for key in keys])
