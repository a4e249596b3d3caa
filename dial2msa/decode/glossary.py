"""What the user adds to a model: terms that win over it, senses to weigh, and names to keep."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import from_letters, to_letters
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath, read_lines
from dial2msa.io.formats import TABLE_SUFFIXES, format_suffix
from dial2msa.io.storage import freeze
from dial2msa.io.tables import read_table
from dial2msa.lexicon.entries import Entry, key_of
from dial2msa.morphology.features import ALL_GROUPS, group_bits

NAME_POS = "name"
INFLECTED_POS = "inflected"  # Of a format 1 model, which stores each form and not its entry.
MAX_NAME_CHARACTERS = 200


class StoredGlossary(NamedTuple):
    dialect: Ragged  # uint16 letters
    msa: Ragged
    groups: np.ndarray  # uint8 masks
    pos: Ragged


class Term(NamedTuple):
    dialect: str
    msa: str
    groups: int
    pos: str = ""
    probability: float | None = None  # With one, the search may choose otherwise.

    def is_cited(self) -> bool:
        """Whether its sides are citation forms, which inflect."""
        return self.pos not in ("", NAME_POS, INFLECTED_POS)


def reverse_entries(entries: Iterable[Entry]) -> list[Entry]:
    """The entries for a model that translates into dialect, which does not inflect them."""
    return [
        entry._replace(dialect=entry.msa, msa=entry.dialect, pos="", probability=chance)
        for entry in entries
        for chance in [entry.probability and (entry.reverse_probability or entry.probability)]
    ]


def glossary_terms(entries: Iterable[Entry]) -> list[Term]:
    """An entry that gives a word as itself is a name."""
    terms = []
    for entry in entries:
        dialect, msa = (" ".join(side.split()) for side in entry[:2])
        pos = entry.cited_pos() or NAME_POS * (key_of(dialect) == key_of(msa))
        terms.append(Term(dialect, msa, group_bits(entry.variety), pos, entry.probability))
    return terms


def _listed_names(path: AnyPath) -> Iterable[tuple[int, str]]:
    if format_suffix(path) not in TABLE_SUFFIXES:
        return enumerate(read_lines(path), 1)
    table = read_table(path, ["name", "names"])
    is_list = not any(table.header.cells[1:])
    column = table.find("name", "names") if is_list else table.column("name", "names")
    rows = [table.header, *table.rows] if column is None else table.rows  # A list needs no header.
    return ((line, cells[column or 0]) for line, cells in rows)


def read_names(path: AnyPath) -> list[Term]:
    """A name on each line; or in a table, those of the column `name`, or of its only one."""
    names = []
    for line, text in _listed_names(path):
        if len(name := " ".join(text.split())) > MAX_NAME_CHARACTERS:
            cause = f"a name is longer than {MAX_NAME_CHARACTERS} characters"
            raise InputError(f"{cause}; write one on each line", path, line)
        if any(map(str.isalpha, name)):
            names.append(Term(name, name, ALL_GROUPS, NAME_POS))
    if not names:
        raise InputError("holds no names; write one on each line", path)
    return names


def store_terms(terms: Sequence[Term]) -> StoredGlossary:
    """Only those that are forced. Training learns the others as it does the shipped lexicon."""
    terms = [term for term in terms if term.probability is None]
    dialect, msa, pos = (
        to_letters([getattr(term, field) for term in terms]) for field in ("dialect", "msa", "pos")
    )
    return freeze(
        StoredGlossary(dialect, msa, np.array([term.groups for term in terms], np.uint8), pos)
    )


def stored_terms(stored: StoredGlossary) -> list[Term]:
    dialect, msa, pos = map(from_letters, (stored.dialect, stored.msa, stored.pos))
    return list(map(Term, dialect, msa, stored.groups.tolist(), pos))
