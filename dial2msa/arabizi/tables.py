"""The package's own tables about Arabizi. All are model-labelled."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from dial2msa.io.build import DATA
from dial2msa.io.tables import read_table

# The Maghreb spells as French does (ch, ou, 9 for ق). Egypt has g for ج and 2 for ق, Lebanon e for
# a long a, and Jordan and the Gulf a digit for each letter that English lacks (9 for ص, 8 for ق).
FRENCH, EGYPTIAN, LEBANESE, GULF = CONVENTIONS = range(4)
_CONVENTIONS_OF = {"mgr": [FRENCH], "egy": [EGYPTIAN], "lev": [LEBANESE, GULF]}
ARTICLE, PREFIX, SUFFIX = "article", "prefix", "suffix"


class Sound(NamedTuple):
    arabic: str  # Empty for a short vowel.
    spellings: tuple[dict[str, float], ...]  # With their shares, in each convention.


class Particle(NamedTuple):
    """A reading of a short word that may belong to another: el, fel, w."""

    arabic: str
    joins: str  # ARTICLE, PREFIX, SUFFIX, or nothing for a word of its own
    apart: str  # how it is written with no Arabic word to join
    shares: tuple[float, ...]  # Its share of the readings, in each convention


def conventions_of(variety: str) -> list[int]:
    """Those that its writers use, the likeliest first. Jordan, the Gulf and Iraq have one."""
    return _CONVENTIONS_OF.get(variety, [GULF])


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
def weights(model: int) -> dict[str, float]:
    """Of the features of a spelling, for a convention or a user's model."""
    return {name: float(cells[model]) for name, _, *cells in rows_of("weights")}


@cache
def units() -> frozenset[str]:
    """What follows a number in 7pm and 5kg."""
    return frozenset(unit for cell, _ in rows_of("units") for unit in cell.split("|"))
