"""Inflected forms in arrays that can be stored, from which only those asked for are rebuilt."""

import json
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from dial2msa.arrays.garbage import without_collection
from dial2msa.arrays.hashing import find_all
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import from_letters, hash_words, to_letters
from dial2msa.io.cache import cached_arrays
from dial2msa.io.storage import freeze
from dial2msa.lexicon.entries import Entry
from dial2msa.lexicon.forms import entry_lemma
from dial2msa.lexicon.sources import is_shipped
from dial2msa.morphology import clitics
from dial2msa.morphology.clitics import Prefix, Suffix
from dial2msa.morphology.features import MARKS, group_bits
from dial2msa.morphology.inflect import Form, Slot, Usage, inflect
from dial2msa.morphology.lemmas import Lemma
from dial2msa.morphology.paradigms import Paradigm
from dial2msa.morphology.reader import Reader, Reading, form_costs
from dial2msa.morphology.readings import Grammar
from dial2msa.morphology.tables import compile_grammar, number_objects
from dial2msa.morphology.written import attach
from dial2msa.text.normalize import fold

_REMEMBERED_FORMS = 1 << 17
_SHARED_FIELDS = (Slot, Paradigm, Usage, Lemma)  # The last four of a form.
_MSA_CELLS = ("plain", "definite", "perfect", "indicative", "imperative")


class _Side(NamedTuple):
    grammar: Grammar
    forms: np.ndarray  # The form of each of its stems.
    expressions: Ragged  # The letters of the stems of several words.


class StoredForms(NamedTuple):
    rows: np.ndarray  # (forms, 5): the groups, and the row in `shared` of each shared field
    costs: np.ndarray
    sides: Ragged  # Each form's dialect text, a tab and its MSA.
    shared: Ragged  # JSON
    dialect: _Side
    msa: _Side


@cache
def _msa_affixes() -> tuple[list[tuple[str, Prefix]], list[tuple[str, Suffix]]]:
    """Those that MSA writes within the word, each after its MSA letters."""
    prefixes = [
        (fold(attach(written, "ال" * (prefix.cell == "definite"))), prefix)
        for prefix in clitics.prefixes()
        # Only the context could say where a present marker belongs, so verbs stay bare.
        if prefix.cell in _MSA_CELLS and not prefix.marks & MARKS["present"]
        if " " not in (written := prefix.msa.replace("و ", "و"))
    ]
    usable = (each for each in clitics.suffixes() if not each.detached and not each.has_sh)
    return prefixes, [(key, each) for each in usable for key in dict.fromkeys(each.attached)]


def _side(grammar: Grammar, keys: Sequence[str], forms: Sequence[int]) -> _Side:
    expressions = list(dict.fromkeys(key for key in keys if " " in key))
    return _Side(grammar, np.array(forms, np.int32), to_letters(expressions))


def _msa_side(forms: Sequence[Form]) -> _Side:
    keys = fold("".join(f"{form.msa}\n" for form in forms)).split("\n")[:-1]
    bound = [at for at, key in enumerate(keys) if key.endswith("ه")]  # ة is ت before a pronoun.
    rows = [*range(len(forms)), *bound]
    (front, prefixes), (back, suffixes) = (zip(*each, strict=True) for each in _msa_affixes())
    # What a suffix may follow is a letter of the dialect stem, which the MSA does not show.
    affixes = prefixes, [suffix._replace(after="") for suffix in suffixes]
    spelled = front, [*keys, *(keys[at][:-1] + "ت" for at in bound)], back
    return _side(compile_grammar([forms[at] for at in rows], affixes, spelled), keys, rows)


@without_collection()
def store_forms(lemmas: Sequence[Lemma]) -> StoredForms:
    forms = [form for form in inflect(lemmas) if form.dialect]
    numbers, firsts = number_objects(fields := [field for form in forms for field in form[4:]])
    encode = json.JSONEncoder(ensure_ascii=False).encode
    stored = StoredForms(
        np.column_stack([np.array([x.groups for x in forms], np.int32), numbers.reshape(-1, 4)]),
        form_costs(forms),
        to_letters([f"{form.dialect}\t{form.msa}" for form in forms]),
        to_letters([encode(fields[first]) for first in firsts.tolist()]),
        _side(compile_grammar(forms), [form.dialect for form in forms], range(len(forms))),
        _msa_side(forms),
    )
    return freeze(stored)


def _text_reader(texts: Ragged) -> Callable[[int], str]:
    units, offsets = texts.values.data, texts.offsets.data  # Faster to index than arrays.
    return lambda row: str(units[offsets[row] : offsets[row + 1]], "utf-16-le")


class FormIndex(Reader):
    """Reads the words of one side: the dialect, or else MSA."""

    def __init__(self, stored: StoredForms, of_msa: bool = False) -> None:
        self._rows, self._side = stored.rows, stored.msa if of_msa else stored.dialect
        self._sides, shared = _text_reader(stored.sides), _text_reader(stored.shared)
        self._shared: Any = cache(lambda kind, row: kind._make(json.loads(shared(row))))
        affixes: Any = [[affix for _, affix in each] for each in _msa_affixes()] if of_msa else None
        form = lru_cache(_REMEMBERED_FORMS)(self._rebuild)
        super().__init__(self._side.grammar, form, stored.costs[self._side.forms], affixes)

    def _rebuild(self, stem: int) -> Form:
        number = self._side.forms.item(stem)
        groups, *rows = self._rows[number].tolist()
        dialect, msa = self._sides(number).split("\t")
        slot, paradigm, usage, lemma = map(self._shared, _SHARED_FIELDS, rows)
        return Form(dialect, msa, groups, lemma.rank, slot, paradigm, usage, lemma)

    def get(self, key: str) -> list[Form]:
        """The forms with this normalised side, in the order of their lemmas."""
        stems = self._side.grammar.stems
        found = stems.spelled.row(find_all(stems.lookup, hash_words([key])).item())
        return [self.form(stem) for stem in found.tolist() if stem < len(self._rows)]

    def expressions(self) -> list[str]:
        return from_letters(self._side.expressions)


class Forms:
    """The forms of some entries, by their normalised dialect side and by their MSA side."""

    def __init__(self, entries: Sequence[Entry], ranks: Sequence[int]) -> None:
        self._positions: dict[Lemma, list[int]] = {}
        for position, (entry, rank) in enumerate(zip(entries, ranks, strict=True)):
            if lemma := entry_lemma(entry, rank):
                self._positions.setdefault(lemma, []).append(position)
        lemmas = list(self._positions)
        make = partial(store_forms, lemmas)
        is_kept = is_shipped(entries)
        self.stored = cached_arrays("forms", StoredForms, make, repr(lemmas)) if is_kept else make()
        self.by_dialect, self.by_msa = FormIndex(self.stored), FormIndex(self.stored, of_msa=True)

    def positions(self, form: Form) -> list[int]:
        """The entries that a form comes from. `inflect` also gives يجب for the sense يجب أن."""
        lemma = form.lemma
        return self._positions.get(lemma) or self._positions[lemma._replace(msa=f"{lemma.msa} أن")]

    def readings(self, key: str, variety: str | None = None) -> list[Reading]:
        return self.by_dialect.readings(key, group_bits(variety))
