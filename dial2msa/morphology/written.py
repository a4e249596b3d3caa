"""The MSA of a reading in standard spelling, for people to read. `generate` is its fast twin."""

from functools import lru_cache

from dial2msa.morphology.clitics import Prefix, Suffix
from dial2msa.morphology.features import CELLS, SUFFIX_PLACE
from dial2msa.morphology.paradigms import alone, before_suffix


def attach(prefix: str, word: str) -> str:
    """ل and البيت make للبيت."""
    return prefix + (word[1:] if prefix.endswith("ل") and word.startswith("ال") else word)


@lru_cache(1 << 16)
def _word(cells: str, name: str, pronoun: str) -> str | None:
    cell = cells.split("\n")[CELLS[name]]
    if not cell or (pronoun and SUFFIX_PLACE not in cell):
        return None
    if not pronoun:
        return alone(cell)
    return before_suffix(cell).replace("ي_", "_" if pronoun == "ي" else "ي_").replace("_", pronoun)


def write_msa(prefix: Prefix, paradigm: tuple[str, bool], suffix: Suffix) -> str:
    """Empty if the MSA word has no such form."""
    cells, takes_object = paradigm
    word = _word(cells, prefix.cell, suffix.attached[takes_object])
    return "" if word is None else attach(prefix.msa.replace("و ", "و"), word) + suffix.detached
