"""Changes on the way to another layout: labels, script, and a split that keeps a sentence whole."""

import math
import random
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from scipy.cluster.hierarchy import DisjointSet

from dial2msa.corpus.rows import Cells, Rows
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath
from dial2msa.io.formats import format_suffix
from dial2msa.io.omissions import counted, note
from dial2msa.text.addresses import around_addresses
from dial2msa.text.buckwalter import from_buckwalter, to_buckwalter
from dial2msa.text.tokenize import sentence_key

_NAMES = {2: ("train", "test"), 3: ("train", "dev", "test")}


def labelled(rows: Rows, dialect: str | None) -> Rows:
    """Give this dialect to the pairs that name none."""
    if rows.kind != "pairs":
        return rows
    return rows._replace(rows=((*row[:2], row[2] or dialect, *row[3:]) for row in rows.rows))


def transliterated(rows: Rows, to_ascii: bool = True) -> Rows:
    """Links, addresses and mentions stay as typed. Other Latin words cannot be told from Arabic."""
    change = partial(around_addresses, to_buckwalter if to_ascii else from_buckwalter)
    if to_ascii:
        rows = rows._replace(rows=_noting_latin(rows))
    for column in rows.text_columns():
        rows = rows.rewritten(lambda texts: list(map(change, texts)), column)
    return rows


def _noting_latin(rows: Rows) -> Iterator[Cells]:
    count = 0
    for row in rows.rows:
        texts = (row[at] for at in rows.text_columns())
        count += any(around_addresses(from_buckwalter, text) != text for text in texts)
        yield row
    if count:
        cause = "with Latin letters or signs, which --from-buckwalter would turn into Arabic"
        note(rows.files[0], f"{counted(count, 'row')} {cause}")


def parse_shares(text: str) -> dict[str, float]:
    """The parts for "80,10,10" or "0.9,0.1", each with its share of 1."""
    try:
        sizes = [float(size) for size in text.split(",")]
    except ValueError:
        sizes = []
    if len(sizes) not in _NAMES or not all(0 < size < math.inf for size in sizes):
        raise InputError(f"cannot split by {text!r}; give shares such as 80,10,10 or 90,10")
    return {name: size / sum(sizes) for name, size in zip(_NAMES[len(sizes)], sizes, strict=True)}


def part_path(path: AnyPath, name: str) -> str:
    """pairs.train.tsv.gz, for pairs.tsv.gz."""
    whole, suffix = Path(path).name, format_suffix(path)
    cut = whole.lower().rindex(suffix) if suffix else len(whole)
    return str(Path(path).with_name(f"{whole[:cut]}.{name}{whole[cut:]}"))


def _groups(sentences: Sequence[Sequence[str]]) -> list[list[int]]:
    """Rows are tied by a sentence on either side, in any spelling."""
    ties = DisjointSet(range(len(sentences)))
    first_rows: dict[tuple[int, str], int] = {}
    for row, sides in enumerate(sentences):
        for side, key in enumerate(map(sentence_key, sides)):
            if key:
                ties.merge(row, first_rows.setdefault((side, key), row))
    return sorted(map(sorted, ties.subsets()))


def split_rows(rows: Rows, shares: dict[str, float], seed: int = 0) -> dict[str, Rows]:
    """The rows of each part, in their first order."""
    every = list(rows.rows)
    groups = _groups([[row[at] for at in rows.text_columns()] for row in every])
    random.Random(seed).shuffle(groups)
    parts: dict[str, list[int]] = {name: [] for name in shares}
    for group in groups:
        # The part that would be least full, so that a large group does not swamp a small part.
        name = min(parts, key=lambda name: (len(parts[name]) + len(group) / 2) / shares[name])
        parts[name] += group
    if not all(parts.values()):
        cause = f"has {len(groups):,} different sentences, too few for these shares"
        raise InputError(f"{cause}; add sentences, or make the small parts larger", rows.files[0])
    return {
        name: rows._replace(rows=map(every.__getitem__, sorted(numbers)))
        for name, numbers in parts.items()
    }


def split_parts(rows: Rows, shares: str, seed: int, output: AnyPath) -> dict[str, Rows]:
    """The rows of each part, under the name of its file."""
    parts = split_rows(rows, parse_shares(shares), seed)
    return {part_path(output, name): part for name, part in parts.items()}
