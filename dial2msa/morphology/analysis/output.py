"""Lines of text in, and their analyses out, as `dial2msa analyze` prints them."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from dial2msa.morphology.analysis.analyzer import Analyzer
from dial2msa.morphology.analysis.readings import Reading
from dial2msa.text.tokenize import tokenize

_FIELDS = ("segmentation", "tags", *Reading._fields[2:])
COLUMNS = ("line", "position", "word", "rank", *_FIELDS)


def segment_lines(analyzer: Analyzer, lines: Sequence[str]) -> Iterator[str]:
    """Each line as typed, with + between the segments of its Arabic words."""
    sentences = list(map(tokenize, lines))
    for line, tokens, words in zip(lines, sentences, analyzer.segment(sentences), strict=True):
        parts: list[str] = []
        written = at = 0
        for token, segments in zip(tokens, words, strict=True):
            at = line.index(token, at) + len(token)
            if len(segments) > 1:
                parts += line[written : at - len(token)], "+".join([text for text, _ in segments])
                written = at
        yield "".join(parts) + line[written:]


def _values(reading: Reading) -> tuple[Any, ...]:
    probability = round(reading.probability, 4)
    return reading.segmentation, reading.tags, reading.pos, probability, *reading[4:]


def _analyses(
    analyzer: Analyzer, lines: Sequence[str], top: int | None
) -> Iterator[list[tuple[int, str, list[Reading]]]]:
    sentences = list(map(tokenize, lines))
    for tokens, words in zip(sentences, analyzer.analyze(sentences), strict=True):
        numbered = enumerate(zip(tokens, words, strict=True), 1)
        yield [(position, token, found[:top]) for position, (token, found) in numbered if found]


def reading_rows(
    analyzer: Analyzer, batches: Iterable[Sequence[str]], top: int | None = None
) -> Iterator[tuple[Any, ...]]:
    """A row of COLUMNS for each reading of each Arabic word."""
    analyses = (words for lines in batches for words in _analyses(analyzer, lines, top))
    for line, words in enumerate(analyses, 1):
        for position, word, readings in words:
            for rank, reading in enumerate(readings, 1):
                yield line, position, word, rank, *_values(reading)


def json_lines(analyzer: Analyzer, lines: Sequence[str], top: int | None = None) -> Iterator[str]:
    for line, words in zip(lines, _analyses(analyzer, lines, top), strict=True):
        described = [
            {
                "position": position,
                "word": word,
                "readings": [dict(zip(_FIELDS, _values(each), strict=True)) for each in readings],
            }
            for position, word, readings in words
        ]
        yield json.dumps({"text": line, "words": described}, ensure_ascii=False)
