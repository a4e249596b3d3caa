"""Lines of text in, and their analyses out, as `dial2msa analyze` prints them."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, count
from typing import Any

import numpy as np

from dial2msa.arrays.parallel import spans
from dial2msa.arrays.ragged import owners_of
from dial2msa.io.delimited import tsv_line
from dial2msa.io.files import AnyPath, write_text
from dial2msa.io.formats import EXCEL_SUFFIXES, JSON_SUFFIXES, check_format, format_suffix
from dial2msa.io.tables import write_table
from dial2msa.morphology.analysis.analyzer import Analyzer
from dial2msa.morphology.analysis.cuts import Cut, segmentation
from dial2msa.morphology.analysis.readings import Reading, Shown
from dial2msa.text.tokenize import tokenize

_FIELDS = ("segmentation", "tags", *Reading._fields[2:])
_ROWS_AT_ONCE = 4096
COLUMNS = ("line", "position", "word", "rank", *_FIELDS)


def _tokenized(lines: Sequence[str]) -> list[list[str]]:
    """No token spans a space, and most of what lies between spaces recurs."""
    tokens_of = cache(tokenize)
    return [list(chain.from_iterable(map(tokens_of, line.split(" ")))) for line in lines]


def segment_lines(analyzer: Analyzer, lines: Sequence[str]) -> Iterator[str]:
    """Each line as typed, with + between the segments of its Arabic words."""
    sentences = _tokenized(lines)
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
    share = round(reading.probability, 4)
    return reading.segmentation, reading.tags, reading.pos, share, *reading[4:]


def _words(
    analyzer: Analyzer, lines: Sequence[str], top: int | None
) -> Iterator[list[tuple[int, str, list[Reading]]]]:
    """The position, token and readings of each Arabic word of each line."""
    sentences = _tokenized(lines)
    for tokens, words in zip(sentences, analyzer.analyze(sentences, top), strict=True):
        yield [word for word in zip(count(1), tokens, words, strict=False) if word[2]]


def _table_rows(
    analyzer: Analyzer, first: int, lines: Sequence[str], top: int | None
) -> Iterator[tuple[Any, ...]]:
    for line, words in enumerate(_words(analyzer, lines, top), first):
        for position, token, readings in words:
            for rank, reading in enumerate(readings, 1):
                yield line, position, token, rank, *_values(reading)


def _last_cells(shown: Shown) -> list[str]:
    """The TSV of each reading after its probability."""
    rows = list(map("\t".join, zip(*shown.fields, strict=True)))
    # Only a user's lexicon or tables can bring a cell that needs quotes.
    text = "".join(rows)
    if text.count("\t") != 7 * len(rows) or any(each in text for each in '"\r\n'):
        return list(map(tsv_line, zip(*shown.fields, strict=True)))
    return rows


@lru_cache(1 << 14)
def _tag_cells(cut: Cut) -> str:
    tags = (*(tag for _, tag in cut.front), cut.tag, *(tag for _, tag in cut.back))
    return f"\t{'+'.join(tags)}\t{cut.tag}\t"


def _tsv_text(
    analyzer: Analyzer, first: int, lines: Sequence[str], top: int | None
) -> Iterator[str]:
    """Writing cell by cell would take longer than the analysis, so each text is made once."""
    sentences = _tokenized(lines)
    offsets, rows, probabilities, shown = analyzer.rank(sentences, top)
    places = [
        f"{line}\t{position}\t{token}\t"
        for line, tokens in enumerate(sentences, first)
        for position, token in enumerate(["", *tokens])
    ]
    tokens = owners_of(offsets)
    ranks = np.arange(len(rows)) - offsets[tokens]
    shares, levels = np.unique(np.rint(probabilities * 1e4), return_inverse=True)
    cuts = [segmentation(word, length, cut) + _tag_cells(cut) for word, length, cut in shown.cut]
    columns = [
        (np.array(texts, object), at)
        for texts, at in (
            (places, tokens),
            ([f"{rank + 1}\t" for rank in range(ranks.max(initial=0) + 1)], ranks),
            (cuts, shown.cuts[rows]),
            ([f"{share / 1e4}\t" for share in shares.tolist()], levels),
            ([cells + "\n" for cells in _last_cells(shown)], rows),
        )
    ]
    for start, stop in spans(len(rows), _ROWS_AT_ONCE):
        cells = np.column_stack([texts[at[start:stop]] for texts, at in columns])
        yield "".join(cells.ravel().tolist())


def write_readings(
    path: AnyPath, analyzer: Analyzer, batches: Iterable[Sequence[str]], top: int | None = None
) -> None:
    """A table with a row of COLUMNS for each reading of each Arabic word."""

    def each(write: Callable[..., Iterator[Any]]) -> Iterator[Any]:
        first = 1
        for lines in batches:
            yield from write(analyzer, first, lines, top)
            first += len(lines)

    if format_suffix(path) in (".csv", *JSON_SUFFIXES, *EXCEL_SUFFIXES):
        write_table(path, COLUMNS, each(_table_rows))
        return
    check_format(path)
    with write_text(path) as file:
        file.write(tsv_line(COLUMNS) + "\n")
        file.writelines(each(_tsv_text))


def json_lines(analyzer: Analyzer, lines: Sequence[str], top: int | None = None) -> Iterator[str]:
    for line, words in zip(lines, _words(analyzer, lines, top), strict=True):
        described = [
            {
                "position": position,
                "word": token,
                "readings": [dict(zip(_FIELDS, _values(each), strict=True)) for each in readings],
            }
            for position, token, readings in words
        ]
        yield json.dumps({"text": line, "words": described}, ensure_ascii=False)
