"""Tagging a draft's words, and running the rules over them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, hash_rows, number_keys
from dial2msa.arrays.memo import text_keys
from dial2msa.arrays.ragged import Ragged, offsets_of, owners_of
from dial2msa.arrays.vocabulary import change_each, to_letters
from dial2msa.grammar import tags as t
from dial2msa.grammar import words as w
from dial2msa.grammar.gaps import Clauses
from dial2msa.grammar.hamza import without_hamzat_wasl
from dial2msa.grammar.lexicon import msa_lexicon
from dial2msa.grammar.rules.apply import apply_rules
from dial2msa.grammar.source import read_source_words
from dial2msa.grammar.tagger import guess_unknown, tag_words
from dial2msa.text.normalize import normalize

_BLANK = np.zeros((), w.WORD)
for _name in ("first_lemma", "lemma", "place", "piece", "added", "verb", "start", "head"):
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


def draft_of(clauses: Clauses, sources: Sequence[str] | None = None) -> Draft:
    """With each word as the translation of one source word, by default itself."""
    letters = to_letters([word for clause in clauses.words for word in clause])
    news = change_each(normalize, letters)
    olds = change_each(normalize, to_letters(sources)) if sources else news
    hints, persons = read_source_words(olds)
    hints |= w.ALONE | w.CHANGED * (hash_rows(*olds) != hash_rows(*news))
    owners = owners_of(offsets_of(list(map(len, clauses.words))))
    gaps = np.array(clauses.openings), np.array(clauses.closings)
    return Draft(letters, hints, persons, np.arange(len(hints)), owners, *gaps)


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


def parse(draft: Draft) -> tuple[w.Words, Ragged]:
    """The words as the rules leave them, with padding, and the letters of each `row`."""
    rows, firsts = number_keys(text_keys(draft.letters))
    rows, letters = rows + 1, draft.letters.take(np.append(MISSING, firsts))  # Row 0 is no word.
    tags, words = tag_words(letters), _lay_out(draft, rows)
    letters, is_respelled = without_hamzat_wasl(letters, tags)
    guess_unknown(tags, letters)
    apply_rules(words, tags.readings, msa_lexicon().government)
    words[-1] = _BLANK  # Moves leave a copy of some word there.
    is_free = (words["place"] != MISSING) & (words["hints"] & w.FROZEN == 0)
    words["reasons"] |= w.HAMZA * (is_free & is_respelled[words["row"]])
    return words, letters
