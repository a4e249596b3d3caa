"""The grammar pass: from a draft's words to those that change, and their order."""

from functools import cache
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, combine, number_keys
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import from_letters
from dial2msa.grammar import words as w
from dial2msa.grammar.cases import choose_cases
from dial2msa.grammar.generate import rewrite, spellings
from dial2msa.grammar.learning import case_weights
from dial2msa.grammar.lemmas import table
from dial2msa.grammar.parse import Draft, parse

_EDIT_FIELDS = ("first_lemma", "first_form", "lemma", "form", "added", "added_form")


class Revision(NamedTuple):
    order: np.ndarray  # the words that remain, in their new order
    changed: np.ndarray  # the words that are written anew, or dropped
    texts: list[str]  # what each becomes, with any word that goes before it
    reasons: np.ndarray  # for every word, bits of `words.REASONS`


@cache
def describe(reasons: int) -> str:
    phrases = {row.text("name"): row.text("reason") for row in table("grammar/reasons")}
    return "; ".join(phrases[name] for bit, name in enumerate(w.REASONS) if reasons >> bit & 1)


def _write(word: str, edit: list[int]) -> str:
    *change, added, added_form = edit
    before = "" if added == MISSING else spellings(added, added_form)[0] + " "
    return before + rewrite(word, *change)


def _write_edits(edited: w.Words, letters: Ragged) -> tuple[list[str], np.ndarray]:
    """Each word's new text, and whether that differs from its letters."""
    edits = np.stack([edited[name] for name in _EDIT_FIELDS], axis=1)
    numbers, firsts = number_keys(combine(edited["row"], *edits.T))
    olds = from_letters(letters.take(edited["row"][firsts]))
    news = list(map(_write, olds, edits[firsts].tolist()))
    differs = np.fromiter(map(str.__ne__, olds, news), bool)
    return list(map(news.__getitem__, numbers.tolist())), differs[numbers]


def revise(draft: Draft) -> Revision:
    words, letters = parse(draft)
    choose_cases(words, case_weights())
    words = words[: -w.PADDING]
    places, hints, reasons = words["place"], words["hints"], words["reasons"]
    is_word, is_dropped = places != MISSING, hints & w.DROPPED > 0
    at = np.flatnonzero(reasons)
    texts, differs = _write_edits(words.take(at), letters)
    is_new = differs | is_dropped[at] | (reasons[at] & w.HAMZA > 0)
    why = np.zeros(len(draft.hints), np.int64)
    why[places[at]] = reasons[at] & np.where(is_new, -1, w.ORDER)  # Else it does not show.
    texts = ["" if is_dropped[at[each]] else texts[each] for each in np.flatnonzero(is_new)]
    return Revision(places[is_word & ~is_dropped], places[at[is_new]], texts, why)
