"""Reading the six files of a Buckwalter (BAMA) dictionary."""

import logging
import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath, read_lines
from dial2msa.text.buckwalter import from_buckwalter
from dial2msa.text.normalize import normalize

DICTIONARIES = ("dictPrefixes", "dictStems", "dictSuffixes")
# Each table, and the two dictionaries whose categories it pairs.
TABLES = {"tableAB": (0, 1), "tableBC": (1, 2), "tableAC": (0, 2)}

_POS = re.compile("<pos>(.*?)</pos>")
_BUCKWALTER_OR_ARABIC = re.compile("[\u0621-\u064a]*")

Piece = tuple[str, str]  # Normalised letters, perhaps none, and a BAMA tag.


class BamaEntry(NamedTuple):
    pieces: tuple[Piece, ...]
    category: str
    gloss: str = ""
    lemma: str = ""
    vowelled: str = ""
    hosts: str = ""  # If given, the affix joins only stems whose category starts with a match.

    def spelling(self) -> str:
        return "".join(letters for letters, _ in self.pieces)


class Bama(NamedTuple):
    dictionaries: list[list[BamaEntry]]  # in the order of DICTIONARIES
    tables: list[set[tuple[str, ...]]]  # in the order of TABLES


def _find_file(folder: AnyPath, name: str) -> Path:
    if not Path(folder).is_dir():
        raise InputError("is not a folder; give the folder that holds dictStems", folder)
    for path in sorted(Path(folder).iterdir()):
        if path.name.partition(".")[0].lower() == name.lower():
            return path
    names = ", ".join((*DICTIONARIES, *TABLES))
    raise InputError(f"has no file {name}; a BAMA folder holds {names}", folder)


def _letters(text: str) -> str:
    return normalize(from_buckwalter(text.replace("(null)", "")))


def _pieces(spelling: str, pos: str, category: str) -> tuple[Piece, ...]:
    parts = [part.rpartition("/") for part in pos.split("+") if part.strip()]
    pieces = [(_letters(text.strip()), tag.strip()) for text, _, tag in parts]
    if spelling.endswith("لل") and pieces and pieces[-1][0] == "ال":
        pieces[-1] = "ل", pieces[-1][1]
    if "".join(letters for letters, _ in pieces) == spelling:
        return tuple(pieces)
    return ((spelling, pieces[-1][1] if pieces else category),)


def _read_dictionary(path: Path, categories: Collection[str]) -> list[BamaEntry]:
    entries, lemma = [], ""
    for number, line in enumerate(read_lines(path), 1):
        if line.startswith(";; "):
            lemma = from_buckwalter(re.split(r"[-_]", line[3:].strip())[0])
        if line.startswith(";") or not line.strip():
            continue
        cells = [cell.strip() for cell in line.split("\t")]
        if len(cells) < 3 or any(cells[4:]):
            cause = f"has {len(cells)} tab-separated fields; give form, vowelled, category, gloss"
            raise InputError(cause, path, number)
        spelling, vowelled, category, gloss = _letters(cells[0]), *[*cells, ""][1:4]
        if category not in categories:
            cause = f"unknown category {category!r}; correct it, or add it to the tables"
            raise InputError(cause, path, number)
        if not _BUCKWALTER_OR_ARABIC.fullmatch(spelling):
            raise InputError(f"{cells[0]!r} is neither Buckwalter nor Arabic letters", path, number)
        pieces = _pieces(spelling, "".join(_POS.findall(gloss)), category)
        gloss = _POS.sub("", gloss).strip()
        entries.append(BamaEntry(pieces, category, gloss, lemma, from_buckwalter(vowelled)))
    if not entries:
        raise InputError("has no entries", path)
    return entries


def _read_pairs(path: Path) -> dict[tuple[str, ...], int]:
    pairs = {}
    for number, line in enumerate(read_lines(path), 1):
        if line.strip() and not line.startswith(";"):
            if len(pair := tuple(line.split())) != 2:
                raise InputError(f"has {len(pair)} categories; give two to a line", path, number)
            pairs[pair] = number
    if not pairs:
        raise InputError("has no pairs of categories, so no word could be read", path)
    return pairs


def read_bama(folder: AnyPath) -> Bama:
    paths = [_find_file(folder, name) for name in TABLES]
    tables = list(map(_read_pairs, paths))
    named: list[dict[str, tuple[Path, int]]] = [{} for _ in DICTIONARIES]
    for path, pairs, sides in zip(paths, tables, TABLES.values(), strict=True):
        for pair, line in pairs.items():
            for category, side in zip(pair, sides, strict=True):
                named[side].setdefault(category, (path, line))
    dictionaries = []
    for name, places in zip(DICTIONARIES, named, strict=True):
        dictionaries.append(_read_dictionary(_find_file(folder, name), places))
        used = {entry.category for entry in dictionaries[-1]}
        for category in sorted(places.keys() - used):  # Harmless, and usual in a trimmed copy.
            cause = f"unknown category {category!r}: no entry of {name} has it"
            logging.getLogger(__name__).warning(InputError(cause, *places[category]))
    return Bama(dictionaries, list(map(set, tables)))
