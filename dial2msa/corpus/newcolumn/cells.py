"""What every format shares: the new column's name, and the translation of each row's cell."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count, islice, tee
from typing import TypeVar

from dial2msa.io.tables import Row, Table, column_name
from dial2msa.text.varieties import MSA

Item = TypeVar("Item")
Stream = Callable[[Iterable[list[str]]], Iterable[list[str]]]  # Batches of lines, in and out.

_BATCH_LINES = 10_000


def new_name(table: Table, column: str, name: str = MSA) -> str:
    """The first that the table does not have of msa, tweet_msa, tweet_msa_2 and so on."""
    longer = f"{column_name(column)}_{name}"
    names = chain([name, longer], (f"{longer}_{number}" for number in count(2)))
    return next(each for each in names if each not in table.names)


def translated(
    items: Iterable[Item], text_of: Callable[[Item], str], stream: Stream
) -> Iterator[tuple[Item, str]]:
    """Each item with its text's translation. Only a few batches are held at a time."""
    ahead, behind = tee((item, text_of(item).split("\n")) for item in items)
    lines = chain.from_iterable(parts for _, parts in ahead)
    done = chain.from_iterable(stream(iter(lambda: list(islice(lines, _BATCH_LINES)), [])))
    for item, parts in behind:
        yield item, "\n".join(islice(done, len(parts)))


def new_cells(table: Table, column: str, name: str, stream: Stream) -> Iterator[tuple[Row, str]]:
    """The header with the new column's name, and then each row with its new cell."""
    at = table.column(column)
    rows = translated(table.rows, lambda row: row.cells[at], stream)
    return chain([(table.header, new_name(table, column, name))], rows)
