"""Finding inflected forms by one side, while inflecting only the lemmas that have them."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from typing import Literal, NamedTuple

import numpy as np

from dial2msa.arrays.textindex import TextIndex, finder, index_texts
from dial2msa.io.cache import cached_arrays
from dial2msa.morphology.inflect import Form, without_collection
from dial2msa.morphology.lemmas import Lemma
from dial2msa.text.normalize import fold

_REMEMBERED_KEYS = 1 << 17


class _Keys(NamedTuple):
    lemmas: TextIndex  # From a normalised form to the numbers of the lemmas that have it.
    expressions: np.ndarray  # The forms of several words, as lines of UTF-8.


class FormIndex:
    """It is built on first use, which inflects every lemma, unless it `is_cached` from before."""

    def __init__(
        self,
        side: Literal["dialect", "msa"],
        lemmas: Sequence[Lemma],
        forms_of: Callable[[Lemma], list[Form]],
        is_cached: bool,
    ) -> None:
        self._side, self._lemmas, self._forms_of = side, lemmas, forms_of
        self._is_cached, self._by_key = is_cached, cache(self._group)
        self.get = lru_cache(_REMEMBERED_KEYS)(self._get)

    def _group(self, number: int) -> dict[str, list[Form]]:
        groups: dict[str, list[Form]] = {}
        for form in self._forms_of(self._lemmas[number]):
            if form.dialect:
                key = form.dialect if self._side == "dialect" else fold(form.msa)
                groups.setdefault(key, []).append(form)
        return groups

    @without_collection()
    def _index(self) -> _Keys:
        groups = list(map(self._by_key, range(len(self._lemmas))))
        keys = [key for group in groups for key in group]
        numbers = np.repeat(np.arange(len(groups), dtype=np.int32), list(map(len, groups)))
        expressions = "\n".join(dict.fromkeys(key for key in keys if " " in key))
        return _Keys(index_texts(keys, numbers), np.frombuffer(expressions.encode(), np.uint8))

    @cached_property
    def _keys(self) -> _Keys:
        if self._is_cached:
            return cached_arrays(f"{self._side}-forms", _Keys, self._index, repr(self._lemmas))
        return self._index()

    @cached_property
    def _find(self) -> Callable[[str], list[int]]:
        return finder(self._keys.lemmas)

    def _get(self, key: str) -> list[Form]:
        """The forms with this normalised side, in the order of their lemmas."""
        return [form for number in self._find(key) for form in self._by_key(number)[key]]

    def expressions(self) -> list[str]:
        return self._keys.expressions.tobytes().decode().splitlines()
