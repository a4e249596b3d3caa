"""The lemma lexicon: dialect words in their citation form, with MSA equivalents."""

from typing import NamedTuple

from dial2msa.morphology.features import GROUP_BITS, KINDS, PERSONS
from dial2msa.morphology.rows import DATA, Row, read_rows
from dial2msa.text.normalize import plain
from dial2msa.text.varieties import group_of

VERBAL_POS = ("verb", "participle", "pseudoverb")
UNINFLECTED_POS = ("pron", "dem", "adv", "conj", "part", "interj", "num", "phrase")
PARTS_OF_SPEECH = (*VERBAL_POS, "noun", "adj", "prep", *UNINFLECTED_POS)


class Use(NamedTuple):
    """The forms in which a lemma that no lexicon lists is taken. An empty field allows all."""

    kinds: tuple[str, ...]
    persons: tuple[str, ...]
    suffix: str  # "always" for only those with a clitic after them.
    cost: float
    reason: str


class Lemma(NamedTuple):
    """One spelling with one sense. A verb is perfect/imperfect, a noun singular[/plural]."""

    dialect: str
    msa: str
    pos: str
    gloss: str
    groups: int  # Bit i stands for GROUPS[i].
    rank: int  # 0 for the first sense.
    use: Use | None = None


def use_of(row: Row) -> Use:
    kinds, persons = tuple(row.names("kinds", KINDS)), tuple(row.names("persons", PERSONS))
    return Use(kinds, persons, row.name("suffix", ("", "always")), row.cost(), row.text("reason"))


def lemmas_of(row: Row, groups: int) -> list[Lemma]:
    """Each spelling of a lexicon row with each of its senses."""
    pos = row.name("pos", PARTS_OF_SPEECH)
    spellings = [spelling for spelling in row.variants("dialect") if spelling]
    senses = [sense for sense in row.variants("msa") if sense]
    return [
        # Maghrebi ڤ is read as ف, and عرڤ "sweat" must not pass for عرف "know".
        Lemma(plain(spelling), sense, pos, row.text("gloss"), groups, rank + ("ڤ" in spelling))
        for spelling in spellings
        for rank, sense in enumerate(senses)
    ]


def shipped_lemmas() -> list[Lemma]:
    """The package's lexicon. An entry that several groups share is listed once."""
    merged: dict[tuple[str, str, str, int], Lemma] = {}
    for path in sorted((DATA / "lexicon").glob("*.tsv")):
        bit = GROUP_BITS[group_of(path.stem)]
        for row in read_rows(path):
            for lemma in lemmas_of(row, bit):
                key = (lemma.dialect, lemma.msa, lemma.pos, lemma.rank)
                known = merged.get(key)
                merged[key] = known._replace(groups=known.groups | bit) if known else lemma
    return list(merged.values())
