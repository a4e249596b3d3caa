"""What the corpus tools stream: pairs, lines of plain text, or a table with a column of text."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any, Literal, NamedTuple

from dial2msa.corpus.columns import dialect_in
from dial2msa.corpus.layout import Split, find_parts
from dial2msa.corpus.read import SAMPLE_LINES, stream_pairs, text_pairs
from dial2msa.corpus.write import PAIR_COLUMNS, pair_writer
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath, read_lines, write_text
from dial2msa.io.tables import TABLE_SUFFIXES, format_suffix, read_table, table_writer
from dial2msa.text.varieties import group_of

_BATCH_ROWS = 2048

Cells = Sequence[Any]


class Rows(NamedTuple):
    kind: Literal["pairs", "lines", "table"]
    header: Sequence[str]
    rows: Iterator[Cells]  # Pairs are `Pair`s, and a line is a row of one cell.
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
    if not as_lines and path != "-":
        parts = find_parts(Path(path), split)
        # Beside egy.txt, msa.txt is as likely to be other text as its translation.
        is_paired = format_suffix(path) != ".txt" and any(
            part.translations and part.path == Path(path) for part in parts
        )
        if is_paired or Path(path).is_dir() or format_suffix(path) in (*TABLE_SUFFIXES, ".xml"):
            files = [file for part in parts for file in (part.path, *part.translations)]
            return Rows("pairs", PAIR_COLUMNS, stream_pairs(path, split), files=files)
    lines = read_lines(path)
    sample = list(islice(lines, SAMPLE_LINES))
    lines = chain(sample, lines)
    if not as_lines and _holds_pairs(sample, path):
        pairs = text_pairs(lines, path, dialect_in(Path(path).name))
        return Rows("pairs", PAIR_COLUMNS, pairs, files=[path])
    return Rows("lines", ["text"], zip(lines), files=[path])


def _holds_pairs(sample: list[str], path: AnyPath) -> bool:
    try:
        return next(text_pairs(iter(sample), path, None), None) is not None
    except InputError:
        return False


@contextmanager
def row_writer(
    path: AnyPath, like: Rows, layout: str | None = None
) -> Iterator[Callable[[Cells], object]]:
    """A function that writes one such row, in the layout that is named or that the path implies."""
    suffix = f".{layout}" if layout else format_suffix(path)
    if like.kind == "pairs":
        with pair_writer(path, layout) as write:
            yield write
    elif layout and suffix not in TABLE_SUFFIXES:
        raise InputError(f"holds no pairs, which the layout {layout} needs", like.files[0])
    elif like.kind == "table" or suffix in TABLE_SUFFIXES:
        with table_writer(path, like.header, suffix) as write_cells:
            yield write_cells
    else:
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
