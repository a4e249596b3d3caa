"""The package's own tables about Arabizi. All are model-labelled."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from dial2msa.io.build import DATA
from dial2msa.io.tables import read_table

# The Maghreb spells as French does (ch, ou, 9 for ق), and the East as English (sh, oo, 2 for ق).
FRENCH, ENGLISH = CONVENTIONS = range(2)
ARTICLE, PREFIX = "article", "prefix"


class Sound(NamedTuple):
    arabic: str  # Empty for a short vowel.
    spellings: tuple[dict[str, float], ...]  # With their shares, in each convention.


class Particle(NamedTuple):
    """A reading of a short word that may belong to the next: el, fel, w."""

    arabic: str
    joins: str  # ARTICLE, PREFIX, or nothing for a word of its own
    apart: str  # how it is written with no Arabic word to join
    shares: tuple[float, ...]  # Its share of the readings, in each convention


def convention_of(group: str) -> int:
    return FRENCH if group == "mgr" else ENGLISH


def rows_of(name: str, folder: str = "arabizi") -> list[list[str]]:
    return [list(row.cells) for row in read_table(DATA / folder / f"{name}.tsv").rows]


def _shares(cell: str) -> dict[str, float]:
    weights = {latin.strip("-"): float(n) for latin, n in (x.split(":") for x in cell.split())}
    return {latin: weight / sum(weights.values()) for latin, weight in weights.items()}


@cache
def sounds() -> list[Sound]:
    """In the table, - stands for nothing and _ for a space."""
    return [
        Sound(arabic.strip("-").replace("_", " "), tuple(map(_shares, cells)))
        for arabic, _, *cells in rows_of("letters")
    ]


@cache
def particles() -> dict[str, list[Particle]]:
    found = defaultdict(list)
    for spellings, arabic, joins, apart, *shares in rows_of("particles"):
        for latin in spellings.split("|"):
            found[latin].append(Particle(arabic, joins, apart, tuple(map(float, shares))))
    return dict(found)


@cache
def units() -> frozenset[str]:
    """What follows a number in 7pm and 5kg."""
    return frozenset(unit for cell, _ in rows_of("units") for unit in cell.split("|"))
