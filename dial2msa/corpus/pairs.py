"""A corpus, as every layout is read into it."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple


class Pair(NamedTuple):
    source: str  # The dialect sentence, as typed.
    target: str  # Its MSA translation, as typed.
    dialect: str | None  # A code of `text.varieties`.
    confidence: float = 1.0


class NotedPair(Pair):
    """With the other cells of its row, for the commands that write pairs again."""

    notes: dict[str, str]


@dataclass(frozen=True)
class Corpus:
    name: str
    pairs: list[Pair]
    files: list[Path]
