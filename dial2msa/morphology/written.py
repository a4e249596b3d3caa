"""The MSA of a reading in standard spelling, for people to read. `generate` is its fast twin."""

from dial2msa.morphology.clitics import Prefix, Suffix
from dial2msa.morphology.features import CELLS, SUFFIX_PLACE
from dial2msa.morphology.paradigms import Paradigm, alone, before_suffix


def attach(prefix: str, word: str) -> str:
    """ل and البيت make للبيت."""
    return prefix + (word[1:] if prefix.endswith("ل") and word.startswith("ال") else word)


def write_msa(prefix: Prefix, paradigm: Paradigm, suffix: Suffix) -> str:
    """Empty if the MSA word has no such form."""
    cell = paradigm.cells.split("\n")[CELLS[prefix.cell]]
    pronoun = suffix.attached[paradigm.takes_object]
    if not cell or (pronoun and SUFFIX_PLACE not in cell):
        return ""
    if pronoun:
        cell = before_suffix(cell).replace("ي_", "_" if pronoun == "ي" else "ي_")
    word = cell.replace(SUFFIX_PLACE, pronoun) if pronoun else alone(cell)
    return attach(prefix.msa.replace("و ", "و"), word) + suffix.detached
