"""Lines of text in, and their analyses out, as `dial2msa analyze` prints them."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, starmap
from typing import Any

from dial2msa.io.delimited import tsv_line
from dial2msa.io.files import AnyPath, write_text
from dial2msa.io.formats import EXCEL_SUFFIXES, JSON_SUFFIXES, check_format, format_suffix
from dial2msa.io.tables import write_table
from dial2msa.morphology.analysis.analyzer import Analyzer
from dial2msa.morphology.analysis.readings import REMEMBERED_MENUS, Menu, Ranked, Reading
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


def _values(reading: Reading, probability: float) -> tuple[Any, ...]:
    return reading.segmentation, reading.tags, reading.pos, round(probability, 4), *reading[4:]


def _rows(word: Ranked, top: int | None) -> Iterator[tuple[Any, ...]]:
    return map(_values, word.menu.readings[:top], word.probabilities)


def _analyses(analyzer: Analyzer, lines: Sequence[str]) -> Iterator[list[tuple[int, Ranked]]]:
    for words in analyzer.rank(list(map(tokenize, lines))):
        yield [(at, word) for at, word in enumerate(words, 1) if word and word.probabilities]


def _table_rows(line: int, position: int, word: Ranked, top: int | None) -> list[tuple[Any, ...]]:
    rows = enumerate(_rows(word, top), 1)
    return [(line, position, word.menu.word, rank, *values) for rank, values in rows]


@lru_cache(REMEMBERED_MENUS)
def _bare_cells(menu: Menu, top: int | None) -> list[tuple[str, str]]:
    """Each TSV row from its word on, around its probability. Empty if a cell needs quotes."""
    cells = []
    for rank, each in enumerate(menu.readings[:top], 1):
        # Only a user's lexicon or tables can bring such a cell; the word has letters alone.
        if tsv_line(["".join(details := each[4:])]).startswith('"'):
            return []
        before = f"{menu.word}\t{rank}\t{each.segmentation}\t{each.tags}\t{each.pos}"
        cells.append((before, "\t".join(details)))
    return cells


def _tsv_text(line: int, position: int, word: Ranked, top: int | None) -> str:
    if not (cells := _bare_cells(word.menu, top)):
        rows = _table_rows(line, position, word, top)
        return "".join(tsv_line(list(map(str, row))) + "\n" for row in rows)
    place, pairs = f"{line}\t{position}", zip(cells, word.probabilities, strict=False)
    return "".join([f"{place}\t{a}\t{round(share, 4)}\t{b}\n" for (a, b), share in pairs])


def write_readings(
    path: AnyPath, analyzer: Analyzer, batches: Iterable[Sequence[str]], top: int | None = None
) -> None:
    """A table with a row of COLUMNS for each reading of each Arabic word."""
    analyses = (words for lines in batches for words in _analyses(analyzer, lines))
    words = ((line, *word, top) for line, words in enumerate(analyses, 1) for word in words)
    if format_suffix(path) in (".csv", *JSON_SUFFIXES, *EXCEL_SUFFIXES):
        write_table(path, COLUMNS, chain.from_iterable(starmap(_table_rows, words)))
        return
    # Writing cell by cell would take longer than the analysis.
    check_format(path)
    with write_text(path) as file:
        file.write(tsv_line(COLUMNS) + "\n")
        file.writelines(starmap(_tsv_text, words))


def json_lines(analyzer: Analyzer, lines: Sequence[str], top: int | None = None) -> Iterator[str]:
    for line, words in zip(lines, _analyses(analyzer, lines), strict=True):
        described = [
            {
                "position": position,
                "word": word.menu.word,
                "readings": [dict(zip(_FIELDS, row, strict=True)) for row in _rows(word, top)],
            }
            for position, word in words
        ]
        yield json.dumps({"text": line, "words": described}, ensure_ascii=False)
