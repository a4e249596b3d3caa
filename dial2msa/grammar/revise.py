"""The grammar pass: from a draft's words to those that change, and their order."""

from functools import cache
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, combine, number_keys
from dial2msa.arrays.memo import text_keys
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import from_letters
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.generate import rewrite, spellings
from dial2msa.grammar.hamza import without_hamzat_wasl
from dial2msa.grammar.lemmas import table
from dial2msa.grammar.lexicon import msa_lexicon
from dial2msa.grammar.rules.apply import apply_rules
from dial2msa.grammar.tagger import guess_unknown, tag_words

_EDIT_FIELDS = ("first_lemma", "first_form", "lemma", "form", "added", "added_form")
_BLANK = np.zeros((), w.WORD)
for _name in ("lemma", "place", "piece", "added"):
    _BLANK[_name] = MISSING
_BLANK["kind"] = t.BOUNDARY


class Draft(NamedTuple):
    """Words of a translation, in clauses."""

    letters: Ragged
    hints: np.ndarray  # bits of `grammar.words`
    persons: np.ndarray  # what a listed source word shows: the owner of ديالي, the gender of انتي
    pieces: np.ndarray
    clauses: np.ndarray  # the number of each word's clause, from 0 up
    openings: np.ndarray  # the hints of the gap before each clause
    closings: np.ndarray


class Revision(NamedTuple):
    order: np.ndarray  # the words that remain, in their new order
    changed: np.ndarray  # the words that are written anew, or dropped
    texts: list[str]  # what each becomes, with any word that goes before it
    reasons: np.ndarray  # for every word, bits of `words.REASONS`


@cache
def describe(reasons: int) -> str:
    phrases = {row.text("name"): row.text("reason") for row in table("grammar/reasons")}
    return "; ".join(phrases[name] for bit, name in enumerate(w.REASONS) if reasons >> bit & 1)


def _lay_out(draft: Draft, rows: np.ndarray) -> w.Words:
    """Each clause lies between two boundaries of its own, so no rule sees into another line."""
    count, clauses = len(rows), np.arange(len(draft.openings))
    words = _BLANK.repeat(count + 2 * len(clauses) + 1 + w.PADDING)
    at = np.arange(count) + 2 * draft.clauses + 2
    columns = {"kind": 0, "row": rows, "place": np.arange(count), "piece": draft.pieces}
    for name, column in (columns | {"hints": draft.hints, "was": draft.persons}).items():
        words[name][at] = column
    words["hints"][at[np.searchsorted(draft.clauses, clauses)] - 1] = draft.openings
    words["hints"][at[np.searchsorted(draft.clauses, clauses, "right") - 1] + 1] = draft.closings
    return words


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
    rows, firsts = number_keys(text_keys(draft.letters))
    rows, letters = rows + 1, draft.letters.take(np.append(MISSING, firsts))  # Row 0 is no word.
    tags, words = tag_words(letters), _lay_out(draft, rows)
    letters, is_respelled = without_hamzat_wasl(letters, tags)
    guess_unknown(tags, letters)
    apply_rules(words, tags.readings, msa_lexicon().government)

    words = words[: -w.PADDING]
    places, hints, reasons = words["place"], words["hints"], words["reasons"]
    is_word, is_dropped = places != MISSING, hints & w.DROPPED > 0
    reasons |= w.HAMZA * (is_word & is_respelled[words["row"]] & (hints & w.FROZEN == 0))
    at = np.flatnonzero(reasons)
    texts, differs = _write_edits(words[at], letters)
    is_new = differs | is_dropped[at] | (reasons[at] & w.HAMZA > 0)
    why = np.zeros(len(rows), np.int64)
    why[places[at]] = reasons[at] & np.where(is_new, -1, w.ORDER)  # Else it does not show.
    texts = ["" if is_dropped[at[each]] else texts[each] for each in np.flatnonzero(is_new)]
    return Revision(places[is_word & ~is_dropped], places[at[is_new]], texts, why)
