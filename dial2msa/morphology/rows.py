"""Rows of the tab-separated tables, which report a bad cell with its file and line."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from dial2msa.io.build import DATA
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath
from dial2msa.io.tables import read_table
from dial2msa.morphology.features import ALL_GROUPS, GROUP_BITS, MARKS, mask_of


class Row(NamedTuple):
    cells: dict[str, str]
    path: AnyPath
    line: int

    def error(self, message: str) -> InputError:
        return InputError(message, self.path, self.line)

    def text(self, column: str) -> str:
        return self.cells.get(column, "")

    def variants(self, column: str) -> list[str]:
        return [variant.strip() for variant in self.text(column).split("|")]

    def names(self, column: str, known: Collection[str]) -> list[str]:
        return [self.checked(name, column, known) for name in self.text(column).split()]

    def name(self, column: str, known: Collection[str]) -> str:
        return self.checked(self.text(column), column, known)

    def marks(self, column: str) -> int:
        return mask_of(self.names(column, MARKS))

    def groups(self) -> int:
        return mask_of(self.names("groups", GROUP_BITS), GROUP_BITS) or ALL_GROUPS

    def cost(self) -> float:
        try:
            return float(self.text("cost") or 0)
        except ValueError:
            raise self.error(f"the cost {self.text('cost')!r} is not a number") from None

    def checked(self, name: str, column: str, known: Collection[str]) -> str:
        if name not in known:
            choices = ", ".join(filter(None, known))
            raise self.error(f"unknown category {name!r} under {column}; use one of {choices}")
        return name


def read_rows(path: AnyPath, needed: Collection[str] = ()) -> Iterator[Row]:
    """With no `needed` columns to find the header by, it is the first line."""
    table = read_table(path, needed or (lambda _: True))
    for name in needed:
        table.column(name)
    names = table.names
    for line, cells in table.rows:
        yield Row(dict(zip(names, map(str.strip, cells), strict=True)), path, line)


def grammar_rows(name: str) -> Iterator[Row]:
    return read_rows(DATA / "morphology" / f"{name}.tsv")
