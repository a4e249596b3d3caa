"""Reading word lists: a table of varieties by items, or a file of words for each variety."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from statistics import mean

from dial2msa.corpus.read import aligned_lines
from dial2msa.dialects.sources import REMARK_COLUMNS, file_names, is_variety_name
from dial2msa.io.errors import InputError
from dial2msa.io.files import read_lines
from dial2msa.io.formats import TABLE_SUFFIXES, format_suffix
from dial2msa.io.omissions import left_out, quietly
from dial2msa.io.tables import Row, Table, column_name, read_table

# For each variety, the cell that it has for each item, as typed.
WordLists = dict[str, dict[Hashable, str]]

_ITEM_TITLES = ("item", "concept", "gloss", "meaning", "word", "english", "المعنى", "الكلمة")
_SITE_TITLES = ("site", "place", "location", "المكان")
_SAMPLE_ROWS = 20


def is_word_table(path: Path, titled_only: bool = False) -> bool:
    """Whether a file is a table of three or more columns that hold words, not sentences.

    With `titled_only`, its corner must also be empty or say `site`, `item` or the like.
    """
    if not path.is_file() or format_suffix(path) == ".xml":
        return False
    with quietly(), suppress(InputError):  # The reader that follows says what is wrong.
        table = read_table(path)
        is_table = format_suffix(path) in TABLE_SUFFIXES or table.separator == "\t"
        is_titled = table.names[0] in ("", *_ITEM_TITLES, *_SITE_TITLES)
        if is_table and len(table.names) > 2 and (is_titled or not titled_only):
            columns = zip(*(row.cells[1:] for row in islice(table.rows, _SAMPLE_ROWS)), strict=True)
            widths = [mean(len(cell.split("/")[0].split()) for cell in cells) for cells in columns]
            return bool(widths) and mean(widths) < 1.5 and max(widths) <= 4
    return False


def read_word_lists(paths: Sequence[Path], transposed: bool | None = None) -> WordLists:
    """Tables are joined by item. `transposed` says that varieties are columns, not rows."""
    if len(paths) > 1 and not any(map(_is_table, paths)):
        columns = list(zip(*aligned_lines(*paths), strict=True)) or [()] * len(paths)
        names = file_names(paths).values()
        return {name: dict(enumerate(words)) for name, words in zip(names, columns, strict=True)}
    lists: WordLists = {}
    for path in paths:
        table = _tidy(read_table(str(path)))
        if len(table.names) < 2:
            fix = "give a table of varieties by items, or a file of words for each variety"
            raise InputError(f"has one column, so only one variety; {fix}", path)
        for line, name, cells in _varieties(table, transposed):
            if not name or name in lists:
                cause = f"has a second variety named {name!r}" if name else "has an unnamed variety"
                raise InputError(f"{cause}; give each a name of its own", path, line)
            lists[name] = cells
    return lists


def _is_table(path: Path) -> bool:
    return format_suffix(path) in TABLE_SUFFIXES or any("\t" in line for line in read_lines(path))


def _tidy(table: Table) -> Table:
    """Without remarks, and with the one filled column that has no title, of names, put first."""
    rows, names = list(table.rows), table.names
    kept = [at for at, name in enumerate(names) if name not in REMARK_COLUMNS]
    remarks = [name for name in names if name in REMARK_COLUMNS]
    left_out(table.path, "column", "of remarks", remarks, usual=True)
    untitled = [at for at in kept if not names[at] and any(row.cells[at].strip() for row in rows)]
    if len(untitled) == 1 and names[0] not in ("", *_ITEM_TITLES, *_SITE_TITLES):
        kept.sort(key=lambda at: at != untitled[0])
    header, *rows = (Row(line, [cells[at] for at in kept]) for line, cells in (table.header, *rows))
    return Table(table.path, header, iter(rows))


def _items(titles: Sequence[str]) -> list[Hashable]:
    """A text may hold a word twice, so a title's second use is another item."""
    uses: Counter[str] = Counter()
    items: list[Hashable] = []
    for title in map(column_name, titles):
        uses[title] += 1
        items.append((title, uses[title]))
    return items


def _varieties(
    table: Table, transposed: bool | None
) -> Iterator[tuple[int, str, dict[Hashable, str]]]:
    rows = list(table.rows)
    if not rows:
        raise InputError("is empty below its header; add a row for each variety", table.path)
    if transposed is None:
        named = sum(map(is_variety_name, table.names))
        transposed = table.names[0] in _ITEM_TITLES or 2 * named > len(table.names)
    if not transposed:
        items = _items(table.header.cells[1:])
        for line, (name, *cells) in rows:
            yield line, name.strip(), dict(zip(items, cells, strict=True))
        return
    has_titles = not is_variety_name(table.names[0])
    items = _items([row.cells[0] if has_titles else "" for row in rows])
    for at in range(has_titles, len(table.names)):
        name, cells = table.header.cells[at].strip(), [row.cells[at] for row in rows]
        if name or any(map(str.strip, cells)):
            yield table.header.line, name, dict(zip(items, cells, strict=True))
