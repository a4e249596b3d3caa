"""A corpus, as every layout is read into it."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple


class Pair(NamedTuple):
    source: str  # The dialect sentence, as typed.
    target: str  # Its MSA translation, as typed.
    dialect: str | None  # A code of `core.varieties`.
    confidence: float = 1.0


@dataclass(frozen=True)
class Corpus:
    name: str
    pairs: list[Pair]
    files: list[Path]
