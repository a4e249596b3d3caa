"""A trained diacritizer: its arrays, its folder, and applying it."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np

from dial2msa.arrays.parallel import map_in_order
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import top_in_rows
from dial2msa.diacritize.candidates import Candidates, Vowellings, find_candidates
from dial2msa.diacritize.models import KeyedModels
from dial2msa.diacritize.passes import Pass, contenders
from dial2msa.diacritize.text import are_words, read_passage, write
from dial2msa.diacritize.views import VIEWS
from dial2msa.io.files import AnyPath
from dial2msa.io.storage import Format, freeze, load_folder, save_folder
from dial2msa.text.passage import find_words

FORMAT = Format("dial2msa diacritizer", 2)  # Format 1 has two equal models of a single text.
_CHUNK_CHARACTERS = 140_000


class Arrays(NamedTuple):
    classifier: np.ndarray
    vowellings: Vowellings
    endings: KeyedModels
    patterns: KeyedModels
    words: KeyedModels

    def prepare(self, view: str, found: Candidates, lines: np.ndarray) -> Pass:
        keys = found.keys[list(VIEWS).index(view)]
        return Pass.prepare(getattr(self, view), self.vowellings.text_count(), keys, found, lines)


def _chunks(lines: list[str]) -> list[list[str]]:
    numbers = np.cumsum([len(line) + 1 for line in lines]) // _CHUNK_CHARACTERS
    starts = np.flatnonzero(np.diff(numbers, prepend=-1)).tolist()
    return [lines[start:stop] for start, stop in pairwise([*starts, len(lines)])]


class Diacritizer:
    """It does not change, so threads may share it."""

    def __init__(self, arrays: Arrays, description: Mapping[str, Any]) -> None:
        """`description` has the `weights` of each pass, and facts about the training."""
        self.arrays, self.description = freeze(arrays), description

    @classmethod
    def load(cls, folder: AnyPath) -> "Diacritizer":
        arrays, manifest = load_folder(folder, FORMAT, Arrays)
        # It is read all over. NumPy's own memory has large pages, which a mapped file lacks.
        arrays = arrays._replace(classifier=arrays.classifier.copy())
        return cls(arrays, {key: manifest[key] for key in ("weights", "training")})

    def save(self, folder: AnyPath) -> None:
        save_folder(folder, FORMAT, self.arrays, self.description)

    def apply(self, lines: Iterable[str], jobs: int | None = None) -> list[str]:
        """Each line with marks added. Letters, typed marks and all else stay as they are."""
        if isinstance(lines, str):
            raise TypeError("apply takes a list of lines, not one string")
        return list(chain.from_iterable(map_in_order(self._apply, _chunks(list(lines)), jobs)))

    def stream(self, batches: Iterable[list[str]], jobs: int | None = None) -> Iterator[list[str]]:
        """`apply` to batches as they come, in new batches. An empty one is a pause in the input."""
        chunks = chain.from_iterable(_chunks(lines) or [[]] for lines in batches)
        return map_in_order(self._apply, chunks, jobs, lambda lines: not lines)

    def _apply(self, lines: list[str]) -> list[str]:
        text, places = read_passage(passage := find_words(lines))
        if not are_words(text.tokens).any():
            return lines
        found = find_candidates(self.arrays.vowellings, self.arrays.classifier, text)
        for earlier, view in enumerate(VIEWS):
            weights = np.array(self.description["weights"][view])
            found = contenders(found, weights) if earlier else found
            search = self.arrays.prepare(view, found, text.lines)
            found = found.with_feature(search.log_shares(weights))
        return write(passage, text, places, found.vowelled(likeliest(found)))


def likeliest(found: Candidates) -> np.ndarray:
    """Each token's best candidate, by the latest pass."""
    return top_in_rows(Ragged(found.features[-1], found.rows.offsets), 1).values
