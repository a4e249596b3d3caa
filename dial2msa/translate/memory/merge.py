"""Putting a line together from the memory's translations and the model's."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from dial2msa.translate.memory.store import Memory, Piece

if TYPE_CHECKING:
    from dial2msa.translate.explain import Span, Translation

Result = TypeVar("Result")
Work = Callable[[list[str]], list[Result]]
Join = Callable[[list[Piece], list[Result]], Result]


def with_memory(memory: Memory, work: Work[Result], join: Join[Result]) -> Work[Result]:
    """Stored pieces go through `work` too, which is how their dialect is known."""

    def run(lines: list[str]) -> list[Result]:
        cut = list(map(memory.cut, lines))
        done = iter(work([piece.text for pieces in cut for piece in pieces]))
        return [join(pieces, list(islice(done, len(pieces)))) for pieces in cut]

    return run if memory else work


def join_texts(pieces: list[Piece], texts: list[str]) -> str:
    return "".join(piece.stored or text for piece, text in zip(pieces, texts, strict=True))


def _recalled(text: str, msa: str, dialect: str) -> "Translation":
    from dial2msa.translate.explain import Span, Translation

    start = len(text) - len(text.lstrip())
    old, new = ((start, len(each.rstrip()), each.strip()) for each in (text, msa))
    return Translation(text, msa, dialect, [Span(*old, *new, "memory", "in your memory", 1.0)], [])


def join_explained(pieces: list[Piece], parts: list["Translation"]) -> "Translation":
    """A line with a stored sentence has one version."""
    from dial2msa.translate.nbest import Version

    if all(piece.stored is None for piece in pieces):
        return parts[0]
    text, msa, spans = "", "", list["Span"]()
    for piece, found in zip(pieces, parts, strict=True):
        part = _recalled(piece.text, piece.stored, found.dialect) if piece.stored else found
        spans += [span.moved(len(text), len(msa)) for span in part.spans]
        text, msa = text + part.text, msa + part.msa
    longest = max(parts, key=lambda part: len(part.text))
    return replace(longest, text=text, msa=msa, spans=spans, nbest=[Version(msa, 0.0)])
