"""Lines of text in, and their analyses out, as `dial2msa analyze` prints them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, pairwise
from json.encoder import encode_basestring
from typing import Any

import numpy as np

from dial2msa.arrays.parallel import map_in_order, spans
from dial2msa.arrays.pieces import Column, PiecedText
from dial2msa.arrays.ragged import offsets_of, owners_of
from dial2msa.io.delimited import tsv_line
from dial2msa.io.files import AnyPath, write_bytes
from dial2msa.io.formats import EXCEL_SUFFIXES, JSON_SUFFIXES, check_format, format_suffix
from dial2msa.io.tables import write_table
from dial2msa.morphology.analysis.analyzer import Analyzer
from dial2msa.morphology.analysis.cuts import segmenter
from dial2msa.morphology.analysis.readings import Reading, Shown
from dial2msa.text.tokenize import tokenize

_FIELDS = ("segmentation", "tags", *Reading._fields[2:])
_ROWS_AT_ONCE = 16_384
_STEPS = 10_000  # A probability has four decimals.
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


class _Rows:
    """Arrays with a row for each reading. `words`, `cuts` and `readings` are rows of `shown`."""

    def __init__(self, analyzer: Analyzer, lines: Sequence[str], top: int | None) -> None:
        sentences = _tokenized(lines)
        offsets, self.readings, probabilities, self.shown = analyzer.rank(sentences, top)
        starts, tokens = offsets_of([len(each) + 1 for each in sentences]), owners_of(offsets)
        self.line_offsets = offsets[starts]
        self.lines = owners_of(self.line_offsets)
        self.positions = tokens - starts.take(self.lines)
        self.ranks = np.arange(1, len(tokens) + 1) - offsets.take(tokens)
        # In double precision, a product could round to a half that the probability is not.
        self.steps = np.rint(probabilities.astype(np.longdouble) * _STEPS).astype(np.int64)
        self.cuts = self.shown.cut_rows.take(self.readings)
        self.words = self.shown.cut_words[:, 0].take(self.cuts)


def _segmented(shown: Shown) -> Iterator[tuple[str, str, str]]:
    """The segmentation, tags and part of speech of each of `shown.cut_words`."""
    find = cache(lambda length, cut: segmenter(shown.cuts[cut], length))
    for word, length, cut in zip(*shown.cut_words.T.tolist(), strict=True):
        yield find(length, cut)(shown.words[word])


def _table_rows(
    analyzer: Analyzer, first: int, lines: Sequence[str], top: int | None
) -> Iterator[tuple[Any, ...]]:
    rows = _Rows(analyzer, lines, top)
    shown, cuts = rows.shown, list(_segmented(rows.shown))
    rests = list(zip(*shown.fields, strict=True))
    columns = [rows.lines + first, rows.positions, rows.ranks, rows.steps / _STEPS]
    columns += rows.words, rows.cuts, rows.readings
    for start, stop in spans(len(rows.ranks), _ROWS_AT_ONCE):
        values = (column[start:stop].tolist() for column in columns)
        for line, position, rank, share, word, cut, row in zip(*values, strict=True):
            yield line, position, shown.words[word], rank, *cuts[cut], share, *rests[row]


def _tsv_rests(shown: Shown) -> list[str]:
    """The cells of each reading after its probability."""
    rows = list(map("\t".join, zip(*shown.fields, strict=True)))
    # Only a user's lexicon or tables can bring a cell that needs quotes.
    text = "".join(rows)
    if text.count("\t") != 7 * len(rows) or any(each in text for each in '"\r\n'):
        return list(map(tsv_line, zip(*shown.fields, strict=True)))
    return rows


def _counted(form: str, numbers: np.ndarray) -> Column:
    return list(map(form.format, range(numbers.max(initial=0) + 1))), numbers


def _shares(form: str, steps: np.ndarray) -> Column:
    return [form.format(step / _STEPS) for step in range(_STEPS + 1)], steps


def _tsv_bytes(
    analyzer: Analyzer, first: int, lines: Sequence[str], top: int | None
) -> Iterator[memoryview]:
    """Writing cell by cell would take longer than the analysis, so each text is made once."""
    rows = _Rows(analyzer, lines, top)
    text = PiecedText(
        ([f"{first + line}\t" for line in range(len(lines))], rows.lines),
        _counted("{}\t", rows.positions),
        (rows.shown.words, rows.words),
        _counted("\t{}\t", rows.ranks),
        (list(map("\t".join, _segmented(rows.shown))), rows.cuts),
        _shares("\t{}\t", rows.steps),
        (_tsv_rests(rows.shown), rows.readings),
        (["\n"], np.zeros_like(rows.readings)),
    )
    chunks = spans(len(rows.ranks), _ROWS_AT_ONCE)
    return map_in_order(lambda span: text.utf8(*span), chunks, analyzer.jobs)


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
    with write_bytes(path) as file:
        file.write(f"{tsv_line(COLUMNS)}\n".encode())
        file.writelines(each(_tsv_bytes))


def _members(names: Sequence[str], columns: Iterable[Iterable[str]]) -> list[str]:
    """Some members of a JSON object, for each row of the columns."""
    form = ", ".join(f'"{name}": {{}}' for name in names)
    return list(map(form.format, *(map(encode_basestring, each) for each in columns)))


def json_lines(analyzer: Analyzer, lines: Sequence[str], top: int | None = None) -> Iterator[str]:
    """The `text` of each line and its `words`, each with its `position`, `word` and `readings`."""
    rows, closing = _Rows(analyzer, lines, top), "}]}"
    is_first, cuts = rows.ranks == 1, list(_segmented(rows.shown))
    opening, positions = _counted('}}]}}, {{"position": {}, ', rows.positions * is_first)
    words = [f'{each}, "readings": [{{' for each in _members(["word"], [rows.shown.words])]
    text = PiecedText(
        (["}, {", *opening[1:]], positions),
        (["", *words], (rows.words + 1) * is_first),
        (_members(_FIELDS[:3], ([cut[at] for cut in cuts] for at in range(3))), rows.cuts),
        _shares(', "probability": {}, ', rows.steps),
        (_members(_FIELDS[4:], rows.shown.fields), rows.readings),
    )
    for line, (start, stop) in zip(lines, pairwise(rows.line_offsets.tolist()), strict=True):
        # A word starts by closing the one before, which the first of a line must not do.
        found = str(text.utf8(start, stop), "utf-8").removeprefix(f"{closing}, ")
        yield f'{{"text": {encode_basestring(line)}, "words": [{found}{found and closing}]}}'
