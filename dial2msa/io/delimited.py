"""Records of CSV and TSV text, each with its line. `tables` is the way in."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from dial2msa.io.errors import InputError
from dial2msa.io.files import MAX_LINE_CHARACTERS, AnyPath

Record = tuple[int, list[str]]

MAX_TSV_CELL_LINES = 1000

# A spreadsheet runs a cell that starts like this, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_QUOTED_CELL = r'"(?:[^"]|"")*+"'
_TSV_CELL = re.compile(rf'\t({_QUOTED_CELL}|[^"\t\n]*+)')
_CLOSED_RECORD = re.compile(f"(?:{_TSV_CELL.pattern})++")
_OPEN_RECORD = re.compile(rf'(?:(?:{_QUOTED_CELL}|[^"\t\n]*+)\t)*+"(?:[^"]|"")*+')
_NEEDS_QUOTES = re.compile('["\t\r\n]')

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))


def keep_as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def as_typed(cell: str) -> str:
    """Undo `keep_as_text`."""
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def csv_records(
    lines: Iterable[str], separator: str, path: AnyPath, first: int = 1, padded: bool = False
) -> Iterator[Record]:
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, strict=True, skipinitialspace=padded)
    line = first
    try:
        for cells in reader:
            if "'" in "".join(cells):
                cells = list(map(as_typed, cells))
            yield line, cells
            line = first + reader.line_num
    except csv.Error as error:
        fix = 'put the cell in quotation marks and write each " inside it as ""'
        raise InputError(f"is not valid CSV ({error}); {fix}", path, line) from error


def _unquote(cell: str, always: bool) -> str:
    inner = cell[1:-1]
    is_quoted = cell[:1] == '"' and (always or "," in inner or _NEEDS_QUOTES.search(inner))
    return inner.replace('""', '"') if is_quoted else cell


def _quoted_cells(lines: list[str], width: int, always: bool) -> list[str] | None:
    """The one record that these lines hold, if a program that quotes cells wrote them."""
    text = "\t" + "\n".join(lines)
    if not _CLOSED_RECORD.fullmatch(text):
        return None
    cells = _TSV_CELL.findall(text)
    all_quoted = len(cells) > 1 and all(cell[:1] == '"' for cell in cells)
    if len(lines) > 1 and not always and not all_quoted:
        are_whole_rows = all(line.count("\t") == width - 1 for line in lines if line)
        if are_whole_rows or (width and len(cells) != width):
            return None
    return [
        _unquote(cell, always or (all_quoted and (len(lines) > 1 or not width))) for cell in cells
    ]


def tsv_records(
    lines: Iterable[str], first: int = 1, width: int = 0, quoted: bool = False
) -> Iterator[Record]:
    """Spreadsheets quote cells, but in most corpora a quotation mark is an ordinary character.

    Marks count as quoting where they are well formed and the cell needs them.
    """
    source, ahead = iter(lines), deque[str]()
    while (line := ahead.popleft() if ahead else next(source, None)) is not None:
        taken, cells = [line], None
        if '"' in line:
            if _OPEN_RECORD.fullmatch(line):
                ahead.extend(islice(source, MAX_TSV_CELL_LINES - len(ahead)))
                for following in ahead:
                    taken.append(following)
                    if following.count('"') % 2:
                        break
            cells = _quoted_cells(taken, width, quoted)
        yield first, cells or line.split("\t")
        first += 1
        for _ in taken[1:] if cells else ():
            ahead.popleft()
            first += 1


def tsv_line(cells: Sequence[str]) -> str:
    # Quoting every cell tells a row with a line break from two rows with stray marks.
    quote_all = any("\n" in cell for cell in cells)
    return "\t".join(
        '"' + cell.replace('"', '""') + '"' if quote_all or _NEEDS_QUOTES.search(cell) else cell
        for cell in cells
    )
