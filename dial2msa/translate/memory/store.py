"""Finding the stored sentences of a line."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from dial2msa.io.arguments import Source
from dial2msa.text.chat import heading_length
from dial2msa.text.normalize import plain
from dial2msa.translate.memory.slots import Sentence, fit, read_sentence

Stored = tuple[str, ...]  # A sentence and its translation.

_SENTENCE_END = re.compile(r"[.!?؟…]\s++(?=\S)")
_MAX_CANDIDATES = 20  # The latest with the same letters, after one that is typed alike.


class Piece(NamedTuple):
    text: str
    stored: str | None = None  # Its translation, with the spaces that were around it.


def read_memory(given: Source) -> list[Stored]:
    from dial2msa.corpus.read import read_corpora

    return [pair[:2] for corpus in read_corpora(given, "memory") for pair in corpus.pairs]


def _one_line(text: str) -> str:
    return " ".join(text.splitlines()).strip()


class Memory:
    """Of two translations of a sentence the later wins, as a newer correction should."""

    def __init__(self, pairs: Iterable[Stored]) -> None:
        self._typed: dict[str, tuple[Sentence, str]] = {}
        self._by_letters: dict[str, list[tuple[Sentence, str]]] = {}
        for source, target in pairs:
            sentence = read_sentence(source := _one_line(source))
            if source and target.strip():
                self._typed[plain(source)] = entry = sentence, _one_line(target)
                self._by_letters.setdefault(sentence.letters, []).append(entry)

    def __bool__(self) -> bool:
        return bool(self._typed)

    def recall(self, text: str) -> str | None:
        sentence = read_sentence(core := text.strip())
        if not (entries := self._by_letters.get(sentence.letters)):
            return None
        if typed := self._typed.get(plain(core)):
            return text.replace(core, typed[1], 1)
        for stored, target in entries[: -_MAX_CANDIDATES - 1 : -1] if sentence.letters else ():
            if (fitted := fit(stored, target, sentence)) is not None:
                return text.replace(core, fitted, 1)
        return None

    def _sentences(self, text: str) -> Iterator[Piece]:
        cuts = [0, *(end.end() for end in _SENTENCE_END.finditer(text)), len(text)]
        start = 0
        for first, last in pairwise(cuts if len(cuts) > 2 else ()):
            if (stored := self.recall(text[first:last])) is not None:
                yield from (Piece(text[start:first]), Piece(text[first:last], stored))
                start = last
        yield Piece(text[start:])

    def cut(self, line: str) -> list[Piece]:
        """The line as stored sentences and the stretches between them."""
        if (stored := self.recall(line)) is not None:
            return [Piece(line, stored)]
        heading, text = line[: (size := heading_length(line))], line[size:]
        stored = self.recall(text) if heading else None
        pieces = [Piece(text, stored)] if stored is not None else list(self._sentences(text))
        if pieces[0].stored is None:
            pieces[0] = Piece(heading + pieces[0].text)
        else:
            pieces.insert(0, Piece(heading))
        return [piece for piece in pieces if piece.text] or [Piece(line)]
