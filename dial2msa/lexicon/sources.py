"""Where entries come from: the package's own lexicon, a table, or Maknuune."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path

from dial2msa.corpus.pairs import Pair
from dial2msa.corpus.read import read_corpus
from dial2msa.io.arguments import Source, is_path
from dial2msa.io.errors import InputError
from dial2msa.io.omissions import left_out
from dial2msa.io.tables import Table, read_tables
from dial2msa.lexicon.entries import Entry
from dial2msa.lexicon.files import is_header, read_entries, table_entries
from dial2msa.lexicon.marks import without_rejected
from dial2msa.morphology.rows import DATA

SHIPPED = "shipped"
SHIPPED_SENTENCES = DATA / "sentences"

_MAKNUUNE_COLUMNS = ("entry", "lemma", "form", "pos", "features", "gloss_msa", "gloss_en")
_MAKNUUNE_POS = {"noun_act": "participle", "noun_pass": "adj", "verb_pseudo": "pseudoverb"}
_MAKNUUNE_POS |= {"pron_dem": "dem", "noun_num": "num"}
# Longer MSA glosses are definitions, which no translation could use.
_LONGEST_EQUIVALENT = 4


@cache
def _shipped() -> list[Entry]:
    files = sorted((DATA / "lexicon").glob("*.tsv"))
    return [entry._replace(origin=SHIPPED) for path in files for entry in read_entries(path)]


def shipped_entries() -> list[Entry]:
    """The model-labelled lexicon that comes with the package."""
    return list(_shipped())


def is_shipped(entries: Sequence[Entry]) -> bool:
    """Whether all are the package's own, so that what is made of them is worth a cache."""
    return bool(entries) and all(entry.origin == SHIPPED for entry in entries)


def shipped_pairs() -> list[Pair]:
    """The model-labelled sentences that come with the package."""
    return read_corpus(SHIPPED_SENTENCES).pairs


def load_entries(*lexicons: Source) -> list[Entry]:
    """The senses of lexicons, less those that any of them rejects."""
    return without_rejected([entry for each in lexicons for entry in load_rows(each)])


def load_rows(path: Source) -> list[Entry]:
    """A lexicon in any layout, with the rejected entries and those with only an English gloss.

    None or "shipped" names the package's. An entry with no origin gets the file's name.
    """
    if path is not None and not is_path(path):
        return read_entries(path)
    if path is None or (path == SHIPPED and not Path(path).is_file()):
        return shipped_entries()
    tables = read_tables(path, is_header)
    if not set(_MAKNUUNE_COLUMNS) <= set(tables[0].names):
        entries = table_entries(tables)
    elif not (entries := [entry for table in tables for entry in _maknuune_entries(table)]):
        raise InputError("holds no entries; add rows below the header", path)
    name = Path(path).name
    return [entry if entry.origin else entry._replace(origin=name) for entry in entries]


def _maknuune_entries(table: Table) -> Iterator[Entry]:
    """Maknuune has a row for each form, sense or phrase, and does not repeat a gloss."""
    columns = {name: table.column(name) for name in _MAKNUUNE_COLUMNS}
    others = [name for name in table.names if name not in columns]
    left_out(table.place, "column", "that a lexicon does not use", others, usual=True)
    rows, unglossed = [], []
    for line, cells in table.rows:
        rows.append({name: " ".join(cells[at].split()) for name, at in columns.items()})
        if not rows[-1]["form"]:
            raise InputError("the form cell is empty; fill it or delete the row", table.path, line)
    for _, group in groupby(rows, lambda row: row["entry"]):
        words: list[dict[str, str]] = []
        phrases: list[dict[str, str]] = []
        for row in group:
            (phrases if row["pos"] == "PHRASE" else words).append(row)
        cited = [(_citation(words), words)] if words else []
        for citation, own in [*cited, *((phrase["form"], [phrase]) for phrase in phrases)]:
            senses = list(_senses(citation, own))
            unglossed += [] if senses else [citation]
            yield from senses
    left_out(table.place, "word", "with no gloss", unglossed)


def _citation(rows: list[dict[str, str]]) -> str:
    seconds = [row["form"] for row in rows[1:] if row["features"] in ("i.", "pl.")]
    return "/".join([rows[0]["form"], *seconds[:1]])


def _senses(citation: str, rows: list[dict[str, str]]) -> Iterator[Entry]:
    def glosses(column: str) -> list[str]:
        parts = (part.strip(" .؟?") for row in rows for part in row[column].split(";"))
        return list(dict.fromkeys(filter(None, parts)))

    tag = rows[0]["pos"].lower()
    pos = _MAKNUUNE_POS.get(tag) or re.split("[_/]", tag)[0]
    equivalents = [msa for msa in glosses("gloss_msa") if len(msa.split()) <= _LONGEST_EQUIVALENT]
    definitions = [msa for msa in glosses("gloss_msa") if msa not in equivalents]
    gloss = "; ".join(glosses("gloss_en") + definitions)
    for msa in equivalents or [""] * bool(gloss):
        yield Entry(citation, msa, "pal", pos, gloss, origin="Maknuune")
