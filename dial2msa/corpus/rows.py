"""What the corpus tools stream: pairs, lines of plain text, or a table with a column of text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any, Literal, NamedTuple

from dial2msa.corpus.columns import PAIR_COLUMNS
from dial2msa.corpus.labels import dialect_in
from dial2msa.corpus.layout import Part, Split, find_parts
from dial2msa.corpus.pairs import Pair
from dial2msa.corpus.read import SAMPLE_LINES, is_table, read_parts, text_pairs
from dial2msa.corpus.write import pair_writer
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath, read_lines, write_text
from dial2msa.io.formats import TABLE_SUFFIXES, check_format, format_suffix
from dial2msa.io.omissions import quietly
from dial2msa.io.plaintext import check_plain, text_lines
from dial2msa.io.reading import current_reading
from dial2msa.io.tables import read_table, table_writer
from dial2msa.io.workbooks import is_workbook
from dial2msa.text.varieties import group_of

_BATCH_ROWS = 2048

Cells = Sequence[Any]


class Rows(NamedTuple):
    kind: Literal["pairs", "lines", "table"]
    header: Sequence[str]
    rows: Iterator[Cells]  # Pairs start with the fields of `Pair`. A line is a row of one cell.
    column: int = 0  # Of the text; in pairs, of the dialect side.
    files: Sequence[AnyPath] = ()

    def batches(self) -> Iterator[list[Cells]]:
        return iter(lambda: list(islice(self.rows, _BATCH_ROWS)), [])

    def text_columns(self) -> list[int]:
        """The last of them is the MSA side, where there are two."""
        return [0, 1] if self.kind == "pairs" else [self.column]

    def of_dialect(self, code: str | None) -> "Rows":
        """Without the pairs of other dialects. A group takes in its varieties."""
        if code is None or self.kind != "pairs":
            return self
        own = (row for row in self.rows if row[2] in (None, code) or group_of(row[2]) == code)
        return self._replace(rows=own)

    def texts(self) -> Iterator[str]:
        return (row[self.column] for row in self.rows)

    def rewritten(self, rewrite: Callable[[list[str]], list[str]], column: int) -> "Rows":
        """The same rows, with one column passed through a function a batch at a time."""
        rows = (
            (*row[:column], text, *row[column + 1 :])
            for batch in self.batches()
            for row, text in zip(batch, rewrite([row[column] for row in batch]), strict=True)
        )
        return self._replace(rows=rows)


def read_rows(
    path: AnyPath, column: str | None = None, as_lines: bool = False, split: Split = "train"
) -> Rows:
    """The table's `column` if one is named; else pairs if the file holds any; else its lines."""
    if column is not None:
        table = read_table(path, [column])
        cells = (row.cells for row in table.rows)
        return Rows("table", table.header.cells, cells, table.column(column), [path])
    if as_lines:
        lines = text_lines(path) if is_workbook(path) else read_lines(path)
        return Rows("lines", ["text"], zip(lines), files=[path])
    if path != "-":
        with quietly():
            parts = find_parts(Path(path), split)
        # Beside egy.txt, msa.txt is as likely to be other text as its translation.
        is_paired = format_suffix(path) != ".txt" and any(
            part.translations and part.path == Path(path) for part in parts
        )
        is_xml = format_suffix(path) in (".xml", ".tmx")
        if is_paired or Path(path).is_dir() or is_xml or is_table(path):
            return _corpus_rows(path, split, parts)
    lines = read_lines(path)
    sample = list(islice(lines, SAMPLE_LINES))
    lines = chain(sample, lines)
    if _holds_pairs(sample, path):
        return _pair_rows(text_pairs(lines, path, dialect_in(Path(path).name), noted=True), [path])
    check_plain(path, sample)
    return Rows("lines", ["text"], zip(lines), files=[path])


def _pair_rows(pairs: Iterator[Pair], files: Sequence[AnyPath], ahead: Iterable[Pair] = ()) -> Rows:
    """The columns are those of the first pair, and of the pairs `ahead`."""
    first = list(islice(pairs, 1))
    names = list({name: None for pair in (*first, *ahead) for name in getattr(pair, "notes", ())})

    def cells(pair: Pair) -> Cells:
        notes = getattr(pair, "notes", {})
        return (*pair, *(notes.get(name, "") for name in names)) if names else pair

    return Rows("pairs", (*PAIR_COLUMNS, *names), map(cells, chain(first, pairs)), files=files)


def _corpus_rows(path: AnyPath, split: Split, parts: Sequence[Part]) -> Rows:
    with quietly():  # The header must hold the columns of every file.
        opened = read_parts(path, split, noted=True) if len(parts) > 1 else ()
        ahead = [pair for _, pairs in opened for pair in islice(pairs, 1)]
    pairs = chain.from_iterable(pairs for _, pairs in read_parts(path, split, noted=True))
    return _pair_rows(pairs, [f for part in parts for f in (part.path, *part.translations)], ahead)


def _holds_pairs(sample: list[str], path: AnyPath) -> bool:
    try:
        with quietly():
            return next(text_pairs(iter(sample), path, None), None) is not None
    except InputError:
        return bool(current_reading().columns)  # Then the reading says what is wrong.


@contextmanager
def row_writer(
    path: AnyPath, like: Rows, layout: str | None = None
) -> Iterator[Callable[[Cells], object]]:
    """A function that writes one such row, in the layout that is named or that the path implies."""
    suffix = f".{layout}" if layout else format_suffix(path)
    if like.kind == "pairs":
        with pair_writer(path, layout, like.header) as write:
            yield write
    elif layout and suffix not in TABLE_SUFFIXES:
        raise InputError(f"holds no pairs, which the layout {layout} needs", like.files[0])
    elif like.kind == "table" or suffix in TABLE_SUFFIXES:
        with table_writer(path, like.header, suffix) as write_cells:
            yield write_cells
    else:
        check_format(path)
        with write_text(path) as file:
            yield lambda row: file.write(row[0] + "\n")


def write_rows(path: AnyPath, rows: Rows, layout: str | None = None) -> int:
    """Write them all, and say how many there were."""
    count = 0
    with row_writer(path, rows, layout) as write:
        for row in rows.rows:
            write(row)
            count += 1
        if not count:
            raise InputError("is empty; there is nothing to write", rows.files[0])
    return count
