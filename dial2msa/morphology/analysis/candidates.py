"""The distinct cuts that the sources find for a batch of words."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import combine, number_keys
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import change_each, to_letters
from dial2msa.morphology.analysis.cuts import TAGS, Affix, Cut, letters_of
from dial2msa.morphology.analysis.sources import Found, Source
from dial2msa.morphology.readings import PREFIX, STEM, SUFFIX
from dial2msa.text.normalize import normalize

_COLUMNS = ("word", "front", "tag", "back", "origin", "cost")


class Listed(NamedTuple):
    """Every reading of one source, with its affixes numbered as those of the candidates."""

    found: Found
    front: np.ndarray
    tag: np.ndarray
    back: np.ndarray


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
    listed: list[Listed]  # for each source

    def numbered_cuts(self, columns: Sequence[np.ndarray], numbers: dict[Cut, int]) -> np.ndarray:
        """The number of each cut, given by its front, tag and back. New ones are added."""
        distinct, firsts = number_keys(combine(*columns))
        cuts = (
            Cut(self.affixes[front], TAGS[tag], self.affixes[back])
            for front, tag, back in zip(*(each[firsts].tolist() for each in columns), strict=True)
        )
        return np.array([numbers.setdefault(cut, len(numbers)) for cut in cuts], np.int64)[distinct]

    def offsets(self) -> np.ndarray:
        return np.searchsorted(self.word, np.arange(len(self.typed) + 1))

    def stem_spans(self) -> tuple[np.ndarray, np.ndarray]:
        """Where each stem starts and stops in `letters.values`."""
        sizes = np.array([len(letters_of(affix)) for affix in self.affixes], np.int64)
        offsets = self.letters.offsets
        return offsets[self.word] + sizes[self.front], offsets[self.word + 1] - sizes[self.back]


def cheapest(keys: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """The first of the cheapest rows with each key, in the order in which the keys appear."""
    numbers, rows = number_keys(keys)
    lowest = costs[rows]
    np.minimum.at(lowest, numbers, costs)
    at = np.flatnonzero(costs == lowest[numbers])[::-1]
    best = np.empty(len(rows), np.int64)
    best[numbers[at]] = at
    return best


def _columns(source: Source, found: Found, numbers: dict[Affix, int]) -> tuple[np.ndarray, ...]:
    def numbered(keys: np.ndarray, affix_of: Callable[[int], Affix]) -> np.ndarray:
        positions, firsts = number_keys(keys.astype(np.int64))
        affixes = map(affix_of, keys[firsts].tolist())
        values = [numbers.setdefault(affix, len(numbers)) for affix in affixes]
        return np.array(values, np.int64)[positions]

    def back_of(key: int) -> Affix:
        ending, suffix = divmod(key, len(source.backs))
        return source.endings[ending] + source.backs[suffix]

    stems = found.rows[:, STEM]
    front = numbered(found.rows[:, PREFIX], source.fronts.__getitem__)
    back = numbered(
        source.stem_ending[stems].astype(np.int64) * len(source.backs) + found.rows[:, SUFFIX],
        back_of,
    )
    tag, origin = (each[stems].astype(np.int64) for each in (source.stem_tag, source.stem_origin))
    return found.word, front, tag, back, origin, found.cost


def find_candidates(sources: Sequence[Source], typed: Sequence[str]) -> Candidates:
    letters = change_each(normalize, to_letters(typed))
    numbers: dict[Affix, int] = {}
    every = [source.find(letters) for source in sources]
    parts = [_columns(*each, numbers) for each in zip(sources, every, strict=True)]
    columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
    rows = cheapest(combine(*columns[:4]), columns[-1])
    rows = rows[np.argsort(columns[0][rows], kind="stable")]
    listed = [Listed(each, *part[1:4]) for each, part in zip(every, parts, strict=True)]
    found = Candidates(*(column[rows] for column in columns), list(numbers), typed, letters, listed)  # type: ignore[call-arg]
    starts, stops = found.stem_spans()
    has_stem = starts < stops  # An ending may have swallowed it.
    return found._replace(**{name: getattr(found, name)[has_stem] for name in _COLUMNS})
