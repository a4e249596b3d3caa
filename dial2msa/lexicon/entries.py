"""An entry of a lexicon: one dialect word or expression with one MSA sense."""

from collections.abc import Iterable
from typing import NamedTuple

from dial2msa.text.normalize import normalize


class Entry(NamedTuple):
    """Where `pos` is given, a side may be a citation form: verb "راح/يروح", noun "ولد/ولاد"."""

    dialect: str
    msa: str
    variety: str | None = None  # A code of `core.varieties`.
    pos: str = ""
    gloss: str = ""  # In English; semicolons part several.
    probability: float | None = None  # Of the MSA, given the dialect side.
    reverse_probability: float | None = None
    count: int | None = None  # Different sentences that show this sense.
    change: str = ""
    example: str = ""
    example_msa: str = ""
    origin: str = ""


def key_of(text: str) -> str:
    """What the spellings of one word or expression have in common."""
    return " ".join(normalize(text).split())


def form_keys(text: str) -> list[str]:
    """The key of each part of a citation form."""
    return [key for part in text.split("/") if (key := key_of(part))]


def by_headword(entries: Iterable[Entry]) -> dict[tuple[str, str | None], list[Entry]]:
    """The senses of each word of each variety, in the order given."""
    senses: dict[tuple[str, str | None], list[Entry]] = {}
    for entry in entries:
        senses.setdefault((key_of(entry.dialect), entry.variety), []).append(entry)
    return senses
