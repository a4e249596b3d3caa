"""Columns that tell a reviewer which rows of a table to read."""

from functools import partial
from typing import TYPE_CHECKING

from dial2msa.corpus.newcolumn.cells import Cells, NewColumns
from dial2msa.text.varieties import MSA

if TYPE_CHECKING:
    from dial2msa.translate.explain import Translation
    from dial2msa.translate.translator import Identification, Translator

DOUBTFUL_BELOW = 0.5  # As on the page.
# Not `dialect` and `confidence`, which a corpus reader would take for the text and its weight.
_REVIEW = {MSA: str, "detected_dialect": str, "msa_confidence": float, "doubtful_words": str}


def _review_cells(lines: list["Translation"]) -> Cells:
    """A cell has the dialect of its longest line, and the confidence of its weakest span."""
    msa, longest = "\n".join(line.msa for line in lines), max(lines, key=lambda x: len(x.text))
    if not msa.strip():
        return [msa, None, None, None]
    spans = [span for line in lines for span in line.spans]
    doubtful = dict.fromkeys(span.source for span in spans if span.confidence < DOUBTFUL_BELOW)
    confidence = min((span.confidence for span in spans), default=1.0)
    return [msa, longest.dialect, round(confidence, 3), "\N{ARABIC COMMA} ".join(doubtful)]


def review_columns(
    translator: "Translator", dialect: str, jobs: int | None = None, keep_latin: bool = False
) -> NewColumns:
    explain = partial(translator.explain_batches, dialect=dialect, jobs=jobs, keep_latin=keep_latin)
    return NewColumns(_REVIEW, explain, _review_cells)


def dialect_columns(
    translator: "Translator", probability: bool, jobs: int | None = None, keep_latin: bool = False
) -> NewColumns:
    """Each cell is identified as one text. An empty one gets no label."""
    kinds = {"dialect": str, "probability": float} if probability else {"dialect": str}

    def cells(found: list["Identification"]) -> Cells:
        both: Cells = [found[0].dialect, round(found[0].probability, 3)] if found else [None] * 2
        return both[: len(kinds)]

    identify = partial(translator.identify_batches, jobs=jobs, keep_latin=keep_latin)
    return NewColumns(kinds, identify, cells, lambda text: [" ".join(text.split())] * bool(text))
