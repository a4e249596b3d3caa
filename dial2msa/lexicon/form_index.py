"""Inflected forms in arrays that can be stored, from which only those asked for are rebuilt."""

import json
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from dial2msa.arrays.textindex import TextIndex, finder, index_texts
from dial2msa.morphology.inflect import Form, Slot, Usage, inflect, without_collection
from dial2msa.morphology.lemmas import Lemma
from dial2msa.morphology.paradigms import Paradigm
from dial2msa.text.normalize import fold

_REMEMBERED_KEYS = 1 << 17
_SHARED_FIELDS = (Slot, Paradigm, Usage, Lemma)  # The last four of a form.


class _Texts(NamedTuple):
    utf8: np.ndarray
    offsets: np.ndarray


class _Side(NamedTuple):
    forms: TextIndex  # From a normalised text to the numbers of the forms that have it.
    expressions: np.ndarray  # The texts of several words, as lines of UTF-8.


class StoredForms(NamedTuple):
    rows: np.ndarray  # (forms, 5): the groups, and the row in `shared` of each shared field
    sides: _Texts  # Each form's dialect text, a tab and its MSA.
    shared: _Texts  # JSON
    dialect: _Side
    msa: _Side


def _texts(texts: Sequence[str]) -> _Texts:
    utf8 = np.frombuffer("\n".join(["", *texts, ""]).encode(), np.uint8)
    return _Texts(utf8, np.flatnonzero(utf8 == ord("\n")).astype(np.int32))


def _side(keys: list[str]) -> _Side:
    expressions = "\n".join(dict.fromkeys(key for key in keys if " " in key))
    numbers = np.arange(len(keys), dtype=np.int32)
    return _Side(index_texts(keys, numbers), np.frombuffer(expressions.encode(), np.uint8))


@without_collection()
def store_forms(lemmas: Sequence[Lemma]) -> StoredForms:
    forms = [form for form in inflect(lemmas) if form.dialect]
    shared = {id(field): field for form in forms for field in form[4:]}
    numbers = dict(zip(shared, range(len(shared)), strict=True))
    rows = [(form.groups, *map(numbers.__getitem__, map(id, form[4:]))) for form in forms]
    encode = json.JSONEncoder(ensure_ascii=False).encode
    return StoredForms(
        np.array(rows, np.int32),
        _texts([f"{form.dialect}\t{form.msa}" for form in forms]),
        _texts(list(map(encode, shared.values()))),
        _side([form.dialect for form in forms]),
        _side(fold("".join(f"{form.msa}\n" for form in forms)).split("\n")[:-1]),
    )


def _reader(texts: _Texts) -> Callable[[int], str]:
    utf8, offsets = texts.utf8.data, texts.offsets.data
    return lambda row: str(utf8[offsets[row] + 1 : offsets[row + 1]], "utf-8")


class FormIndex:
    """The forms by one of their sides."""

    def __init__(self, stored: StoredForms, side: _Side) -> None:
        self._rows, self._side, self._find = stored.rows, side, finder(side.forms)
        self._sides, shared = _reader(stored.sides), _reader(stored.shared)
        self._shared: Any = cache(lambda kind, row: kind._make(json.loads(shared(row))))
        self.get = lru_cache(_REMEMBERED_KEYS)(self._get)

    def _form(self, number: int) -> Form:
        groups, *rows = self._rows[number].tolist()
        dialect, msa = self._sides(number).split("\t")
        slot, paradigm, usage, lemma = map(self._shared, _SHARED_FIELDS, rows)
        return Form(dialect, msa, groups, lemma.rank, slot, paradigm, usage, lemma)

    def _get(self, key: str) -> list[Form]:
        """The forms with this normalised side, in the order of their lemmas."""
        return list(map(self._form, self._find(key)))

    def expressions(self) -> list[str]:
        return self._side.expressions.tobytes().decode().splitlines()
