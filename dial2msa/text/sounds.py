"""The letters that dialects write for those of MSA, as in `data/text/sounds.tsv`."""

from functools import cache

from dial2msa.io.build import DATA
from dial2msa.io.tables import read_table

MERGER, GLOTTAL_STOP = "merger", "glottal stop"  # One consonant said as another; ق as a hamza.


@cache
def sound_changes(*kinds: str) -> list[tuple[str, str]]:
    """Each MSA letter with one that stands for it: of these kinds, or else of all."""
    rows = (cells for _, cells in read_table(DATA / "text" / "sounds.tsv", ["msa"]).rows)
    return [
        (msa, letter)
        for msa, written, kind in rows
        if kind in (kinds or [kind])
        for letter in written.split("|")
    ]


@cache
def merged_consonants() -> dict[str, str]:
    """One letter for all the consonants that some chain of mergers joins."""
    heads: dict[str, str] = {}
    for pair in sound_changes(MERGER):
        kept, lost = (heads.setdefault(letter, letter) for letter in pair)
        heads = {letter: kept if head == lost else head for letter, head in heads.items()}
    return heads
