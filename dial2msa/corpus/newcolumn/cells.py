"""What every format shares: the new columns' names, and the new cells of each row."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, count, islice, tee
from typing import Any, NamedTuple, TypeVar

from dial2msa.io.tables import Row, Table, column_name

Item = TypeVar("Item")
Stream = Callable[[Iterable[list[str]]], Iterable[list[Any]]]  # Batches of lines, and of results.
Cells = Sequence[str | float | None]

_BATCH_LINES = 10_000


class NewColumns(NamedTuple):
    """By default, one column in which each line of a cell has its translation."""

    kinds: Mapping[str, type]  # str or float, for each name
    stream: Stream
    join: Callable[[list[Any]], Cells] = lambda lines: ["\n".join(lines)]
    cut: Callable[[str], list[str]] = lambda text: text.split("\n")


def new_names(table: Table, column: str, new: NewColumns) -> list[str]:
    """For each, the first that the table does not have of msa, tweet_msa, tweet_msa_2 and so on."""

    def free(name: str) -> str:
        longer = f"{column_name(column)}_{name}"
        names = chain([name, longer], (f"{longer}_{number}" for number in count(2)))
        return next(each for each in names if column_name(each) not in table.names)

    return list(map(free, new.kinds))


def with_cells(
    items: Iterable[Item], text_of: Callable[[Item], str], new: NewColumns
) -> Iterator[tuple[Item, Cells]]:
    """Each item with the new cells for its text. Only a few batches are held at a time."""
    ahead, behind = tee((item, new.cut(text_of(item))) for item in items)
    lines = chain.from_iterable(parts for _, parts in ahead)
    done = chain.from_iterable(new.stream(iter(lambda: list(islice(lines, _BATCH_LINES)), [])))
    for item, parts in behind:
        yield item, new.join(list(islice(done, len(parts))))


def new_cells(table: Table, column: str, new: NewColumns) -> Iterator[tuple[Row, Cells]]:
    """The header with the new columns' names, and then each row with its new cells."""
    at = table.column(column)
    rows = with_cells(table.rows, lambda row: row.cells[at], new)
    return chain([(table.header, new_names(table, column, new))], rows)
