"""An entry of a lexicon: one dialect word or expression with one MSA sense."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from dial2msa.text.addresses import masked
from dial2msa.text.normalize import normalize
from dial2msa.text.varieties import group_of

CHECKED, REJECTED = "checked", "rejected"


class Entry(NamedTuple):
    """Where `pos` is given, a side may be a citation form: verb "راح/يروح", noun "ولد/ولاد"."""

    dialect: str
    msa: str
    variety: str | None = None  # A code of `text.varieties`.
    pos: str = ""
    gloss: str = ""  # In English; semicolons part several.
    probability: float | None = None  # Of the MSA, given the dialect side.
    reverse_probability: float | None = None
    count: int | None = None  # type: ignore[assignment]  # Different sentences with this sense.
    change: str = ""
    example: str = ""
    example_msa: str = ""
    origin: str = ""
    notes: tuple[tuple[str, str], ...] = ()  # The title and cell of each of the user's own columns.
    lemma: str = ""
    msa_lemma: str = ""  # With one, the sides are forms as they were seen, which do not inflect.
    status: str = ""  # CHECKED, REJECTED, or a word of the user's own.

    def cited_pos(self) -> str:
        """The part of speech by which the sides inflect, if they are citation forms."""
        return "" if self.msa_lemma else self.pos

    def is_marked(self) -> bool:
        return self.status in (CHECKED, REJECTED)


@lru_cache(1 << 16)
def key_of(text: str) -> str:
    """What the spellings of one word or expression have in common."""
    return " ".join(normalize(text).split())


def as_example(sentence: str) -> str:
    """On one line, and with nothing that leads to a person: lexicons are passed around."""
    return masked(" ".join(sentence.split()))


def form_keys(text: str) -> list[str]:
    """The key of each part of a citation form."""
    return [key for part in text.split("/") if (key := key_of(part))]


def by_headword(entries: Iterable[Entry]) -> dict[tuple[str, str | None], list[Entry]]:
    """The senses of each word of each variety, in the order given."""
    senses: dict[tuple[str, str | None], list[Entry]] = {}
    for entry in entries:
        senses.setdefault((key_of(entry.dialect), entry.variety), []).append(entry)
    return senses


def shares(senses: Sequence[Entry]) -> list[float]:
    """The probability of each sense of one word. If none is given, the n-th weighs 1/n."""
    total = sum(1 / rank for rank in range(1, len(senses) + 1))
    return [
        1 / rank / total if sense.probability is None else sense.probability
        for rank, sense in enumerate(senses, 1)
    ]


def is_used_in(entry: Entry, variety: str | None) -> bool:
    """Whether the entry is of the variety's group. An unlabelled entry suits every variety."""
    return not (variety and entry.variety) or group_of(entry.variety) == group_of(variety)


def same_pos(one: Entry, other: Entry) -> bool:
    """Whether two entries may be of one part of speech. That of a mere form is only a guess."""
    return len({one.cited_pos(), other.cited_pos()} - {""}) < 2


def gloss_keys(gloss: str) -> list[str]:
    """ "To leave; go away" gives ["leave", "go away"]."""
    parts = (" ".join(part.split()) for part in gloss.lower().split(";"))
    return [part.removeprefix("to ").removeprefix("a ") for part in parts if part]
