"""Rows of the tab-separated tables, which report a bad cell with its file and line."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from dial2msa.io.build import DATA
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath, read_lines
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


def read_rows(path: AnyPath) -> Iterator[Row]:
    lines = enumerate(read_lines(path), 1)
    header = next(lines, (0, ""))[1].split("\t")
    for number, line in lines:
        if line.strip():
            cells = map(str.strip, line.split("\t"))
            yield Row(dict(zip(header, cells, strict=False)), path, number)


def read_user_rows(path: AnyPath, needed: Collection[str]) -> Iterator[Row]:
    """`read_rows` for a table in any of the forms in which people save one."""
    table = read_table(path, needed)
    for name in needed:
        table.column(name)
    for row in table.rows:
        yield Row(dict(zip(table.names, map(str.strip, row.cells), strict=True)), path, row.line)


def grammar_rows(name: str) -> Iterator[Row]:
    return read_rows(DATA / "morphology" / f"{name}.tsv")
