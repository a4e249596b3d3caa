"""Compiling forms and clitics to the arrays that the kernels read."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from dial2msa.arrays.hashing import build_index, number_keys
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import hash_words, to_letters
from dial2msa.io.storage import freeze
from dial2msa.morphology import clitics
from dial2msa.morphology.features import CELLS, MARKS, PERSONS, SENSE_COST, marks_open_to
from dial2msa.morphology.inflect import Form, grammar_forms
from dial2msa.morphology.paradigms import alone, before_suffix
from dial2msa.morphology.readings import Grammar, build_grammar, index_entries
from dial2msa.morphology.rows import grammar_rows
from dial2msa.text.normalize import fold

Item = TypeVar("Item", bound=Hashable)


class Parts(NamedTuple):
    """What each prefix, or each suffix, adds to a reading."""

    msa: Ragged  # uint16. A suffix has three rows: on a noun, on a verb, and the words after.
    cost: np.ndarray  # float32
    marks: np.ndarray  # int64
    reason: np.ndarray  # int16 row of Morphology.reasons


class Senses(NamedTuple):
    """What a stem means, apart from its MSA word. Many stems share one row."""

    cost: np.ndarray  # float32
    marks: np.ndarray  # int64, as are the next three
    open_marks: np.ndarray  # the marks that a prefix may give to this person
    wants_before: np.ndarray
    wants_after: np.ndarray
    person: np.ndarray  # int16 position in PERSONS
    reason: np.ndarray  # int16; 0 leaves the reason to the prefix
    from_lexicon: np.ndarray  # bool


class Paradigms(NamedTuple):
    alone: Ragged  # uint16, CELL_COUNT rows for each paradigm
    before_suffix: Ragged
    takes_object: np.ndarray  # bool


class Morphology(NamedTuple):
    grammar: Grammar
    prefixes: Parts
    prefix_cell: np.ndarray  # int16
    prefix_wants: np.ndarray  # int64
    suffixes: Parts
    stem_sense: np.ndarray  # int32 row of `senses`
    stem_paradigm: np.ndarray  # int32 row of `paradigms`
    stem_meaning: np.ndarray  # int32, the same for all forms of one MSA lemma
    senses: Senses
    paradigms: Paradigms
    marked_lookup: np.ndarray  # index from a word's hash to its row of `word_marks`
    word_marks: np.ndarray  # int64
    reasons: Ragged  # uint16 text
    suffix_reasons: Ragged


def number(items: Iterable[Item]) -> tuple[np.ndarray, list[Item]]:
    """The number of each item in order of first appearance, and the distinct items."""
    numbers: dict[Item, int] = {}
    values = [numbers.setdefault(item, len(numbers)) for item in items]
    return np.array(values, np.int32), list(numbers)


def number_objects(items: Sequence[object]) -> tuple[np.ndarray, np.ndarray]:
    """`number_keys` by identity, which is far quicker than by value."""
    return number_keys(np.fromiter(map(id, items), np.int64, len(items)))


def _number_shared(items: Sequence[Item]) -> tuple[np.ndarray, list[Item]]:
    """`number` for a long list of few objects, hashing each object once."""
    numbers, firsts = number_objects(items)
    merged, distinct = number(items[first] for first in firsts.tolist())
    return merged[numbers], distinct


def fit_table(rows: Sequence[Any], columns: Sequence[Any], test: Callable[..., bool]) -> np.ndarray:
    fits = [test(row, column) for row in rows for column in columns]
    return np.array(fits, bool).reshape(len(rows), len(columns))


def _representatives(items: Sequence[Any], fields: Sequence[str]) -> tuple[np.ndarray, list[Any]]:
    """Categories of the items that agree in these fields, and one item of each."""
    numbers, _ = number(tuple(getattr(item, field) for field in fields) for item in items)
    return numbers, [items[first] for first in np.unique(numbers, return_index=True)[1]]


def compile_grammar(
    forms: Sequence[Form],
    affixes: tuple[Sequence[clitics.Prefix], Sequence[clitics.Suffix]] | None = None,
    spelled: Sequence[Sequence[str]] = (),
) -> Grammar:
    """With all the clitics, and prefixes, stems and suffixes `spelled` as in the dialect."""
    prefixes, suffixes = affixes or (clitics.prefixes(), clitics.suffixes())
    slot_numbers, slots = _number_shared([form.slot for form in forms])
    prefix_category, fronts = _representatives(prefixes, ("hosts", "persons", "sh", "cell"))
    slot_category, middles = _representatives(slots, ("kind", "person", "suffix"))
    suffix_category, backs = _representatives(suffixes, ("hosts", "tags", "person", "may_ask"))
    front, spellings, back = spelled or (
        list(map(clitics.spelling_of, prefixes)),
        [form.dialect for form in forms],
        list(map(clitics.spelling_of, suffixes)),
    )
    entries = (
        index_entries(front, prefix_category, [each.groups for each in prefixes]),
        index_entries(spellings, slot_category[slot_numbers], [form.groups for form in forms]),
        index_entries(back, suffix_category, [each.groups for each in suffixes]),
    )
    fits = (
        fit_table(fronts, middles, lambda a, b: clitics.prefix_fits_stem(a, b.kind, b.person)),
        fit_table(
            middles, backs, lambda b, c: clitics.suffix_fits_stem(c, b.kind, b.suffix, b.person)
        ),
        fit_table(fronts, backs, clitics.prefix_fits_suffix),
    )
    return build_grammar(entries, spellings, [suffix.after for suffix in suffixes], fits)


def _parts(affixes: Sequence[Any], texts: list[str], reasons: list[str]) -> Parts:
    return Parts(
        to_letters([fold(text) for text in texts]),
        np.array([affix.cost for affix in affixes], np.float32),
        np.array([affix.marks for affix in affixes], np.int64),
        np.array([reasons.index(affix.reason) for affix in affixes], np.int16),
    )


def _sense(form: Form, reasons: list[str]) -> tuple[Any, ...]:
    slot, usage = form.slot, form.usage
    own = marks_open_to(slot.person)
    before, after = usage.wants_before, usage.wants_after
    if slot.kind == "participle":  # It has no person of its own, and agrees with its neighbours.
        before, after = MARKS["pronoun"] & own, after & own
    cost = slot.cost + usage.cost + SENSE_COST * form.rank
    person, reason = list(PERSONS).index(slot.person), reasons.index(usage.reason)
    return cost, usage.marks, own, before, after, person, reason, usage.from_lexicon


def _senses(forms: Sequence[Form], reasons: list[str]) -> tuple[np.ndarray, Senses]:
    slots, _ = _number_shared([form.slot for form in forms])
    usages, _ = _number_shared([form.usage for form in forms])
    ranks = np.array([form.rank for form in forms], np.int64)
    keys = ranks << 40 | usages.astype(np.int64) << 20 | slots
    _, firsts, numbers = np.unique(keys, return_index=True, return_inverse=True)
    columns = zip(*(_sense(forms[first], reasons) for first in firsts), strict=True)
    types = (np.float32, *[np.int64] * 4, np.int16, np.int16, np.bool_)
    return numbers.astype(np.int32), Senses(*map(np.array, columns, types))


def _paradigms(forms: Sequence[Form]) -> tuple[np.ndarray, Paradigms]:
    numbers, paradigms = _number_shared([form.paradigm for form in forms])
    text = "\n".join(paradigm.cells for paradigm in paradigms)
    plain, bound = (to_letters([fold(spell(text))]) for spell in (alone, before_suffix))
    return numbers, Paradigms(plain, bound, np.array([each.takes_object for each in paradigms]))


def _word_marks() -> dict[str, int]:
    marks: dict[str, int] = {}
    for row in grammar_rows("marked_words"):
        for word in map(fold, row.variants("words")):
            marks[word] = marks.get(word, 0) | row.marks("marks")
    return marks


def _meanings(forms: Sequence[Form]) -> np.ndarray:
    numbers, firsts = number_objects([form.lemma for form in forms])
    return number(forms[first].lemma.msa for first in firsts.tolist())[0][numbers]


def stem_forms(forms: Iterable[Form]) -> list[Form]:
    """The grammar's own forms and the one-word forms of a lexicon, in the order of the stems.

    Where both give a particle the same sense, the grammar's entry knows the context, and stays.
    """
    own = grammar_forms()
    particles = {form[:2] for form in own if form.usage.wants_after}
    words = {dialect for dialect, _ in particles}
    return own + [
        form
        for form in forms
        if " " not in form.dialect and not (form.dialect in words and form[:2] in particles)
    ]


def compile_morphology(forms: Iterable[Form]) -> Morphology:
    """The tables for `propose`. They hold letters, not ids, so they suit any vocabulary."""
    stems = stem_forms(forms)
    prefixes, suffixes = clitics.prefixes(), clitics.suffixes()
    stem_reasons = sorted({form.usage.reason for form in stems})
    reasons = list(dict.fromkeys(["", *(each.reason for each in prefixes), *stem_reasons]))
    suffix_reasons = list(dict.fromkeys(suffix.reason for suffix in suffixes))
    suffix_texts = [text for each in suffixes for text in (*each.attached, each.detached)]
    stem_sense, senses = _senses(stems, reasons)
    stem_paradigm, paradigms = _paradigms(stems)
    marks = _word_marks()
    morphology = Morphology(
        compile_grammar(stems),
        _parts(prefixes, [prefix.msa for prefix in prefixes], reasons),
        np.array([CELLS[prefix.cell] for prefix in prefixes], np.int16),
        np.array([prefix.wants_before for prefix in prefixes], np.int64),
        _parts(suffixes, suffix_texts, suffix_reasons),
        stem_sense,
        stem_paradigm,
        _meanings(stems),
        senses,
        paradigms,
        build_index(hash_words(list(marks))),
        np.array(list(marks.values()), np.int64),
        to_letters(reasons),
        to_letters(suffix_reasons),
    )
    return freeze(morphology)
