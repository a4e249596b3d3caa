"""The distinct cuts that the sources find for a batch of words."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import to_letters
from dial2msa.morphology.analysis.cuts import TAGS, Affix, Cut, letters_of
from dial2msa.morphology.analysis.sources import Found, Source
from dial2msa.morphology.readings import PREFIX, STEM, SUFFIX
from dial2msa.text.normalize import normalize

_COLUMNS = ("word", "front", "tag", "back", "origin", "cost")


class Candidates(NamedTuple):
    """Parallel arrays in the order of the words, with the cheapest reading behind each cut."""

    word: np.ndarray
    front: np.ndarray  # a position in `affixes`, as is `back`
    tag: np.ndarray
    back: np.ndarray
    origin: np.ndarray
    cost: np.ndarray
    affixes: list[Affix]
    typed: Sequence[str]
    letters: Ragged  # of the normalised words

    def cuts(self, rows: np.ndarray) -> list[Cut]:
        columns = (column[rows].tolist() for column in (self.front, self.tag, self.back))
        return [
            Cut(self.affixes[front], TAGS[tag], self.affixes[back])
            for front, tag, back in zip(*columns, strict=True)
        ]

    def offsets(self) -> np.ndarray:
        return np.searchsorted(self.word, np.arange(len(self.typed) + 1))

    def stem_spans(self) -> tuple[np.ndarray, np.ndarray]:
        """Where each stem starts and stops in `letters.values`."""
        sizes = np.array([len(letters_of(affix)) for affix in self.affixes], np.int64)
        offsets = self.letters.offsets
        return offsets[self.word] + sizes[self.front], offsets[self.word + 1] - sizes[self.back]


def _columns(source: Source, found: Found, numbers: dict[Affix, int]) -> tuple[np.ndarray, ...]:
    def numbered(keys: np.ndarray, affix_of: Callable[[int], Affix]) -> np.ndarray:
        distinct, positions = np.unique(keys, return_inverse=True)
        affixes = map(affix_of, distinct.tolist())
        values = [numbers.setdefault(affix, len(numbers)) for affix in affixes]
        return np.array(values, np.int64)[positions]

    def back_of(key: int) -> Affix:
        ending, suffix = divmod(key, len(source.backs))
        return source.endings[ending] + source.backs[suffix]

    stems = found.rows[:, STEM]
    front = numbered(found.rows[:, PREFIX], source.fronts.__getitem__)
    back = numbered(source.stem_ending[stems] * len(source.backs) + found.rows[:, SUFFIX], back_of)
    return found.word, front, source.stem_tag[stems], back, source.stem_origin[stems], found.cost


def find_candidates(sources: Sequence[Source], typed: Sequence[str]) -> Candidates:
    letters = to_letters([normalize(word) for word in typed])
    numbers: dict[Affix, int] = {}
    parts = [_columns(source, source.find(letters), numbers) for source in sources]
    columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
    word, front, tag, back, _, cost = columns
    keys = ((word * len(numbers) + front) * len(numbers) + back) * len(TAGS) + tag
    order = np.lexsort((cost, keys))
    rows = order[np.diff(keys[order], prepend=-1) != 0]
    found = Candidates(*(column[rows] for column in columns), list(numbers), typed, letters)  # type: ignore[call-arg]
    starts, stops = found.stem_spans()
    has_stem = starts < stops  # An ending may have swallowed it.
    return found._replace(**{name: getattr(found, name)[has_stem] for name in _COLUMNS})
