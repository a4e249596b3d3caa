"""Test sets: source sentences, each with all its references."""

from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from dial2msa.corpus.layout import Part, Split
from dial2msa.corpus.read import as_corpus, read_parts
from dial2msa.corpus.releases import MADAR_NAME
from dial2msa.io.arguments import Source, is_path
from dial2msa.io.errors import InputError
from dial2msa.io.omissions import left_out

IN_MEMORY = "test"  # The name of pairs that have no file.


@dataclass(frozen=True)
class TestSet:
    __test__ = False  # Not a class for pytest to collect.

    name: str
    dialect: str | None
    sources: list[str]
    references: list[list[str]]  # By set: references[k][i] translates sources[i].


def read_test_sets(path: Source, split: Split = "test") -> list[TestSet]:
    """One set for each dialect. Aligned files keep every line; a table's rows merge by source."""
    items: dict[str | None, list[tuple[str, list[str]]]] = {}
    merged: dict[tuple[str | None, str], list[str]] = {}
    if is_path(path):
        parts = read_parts(path, split)
    else:
        parts, path = iter([(Part(Path(IN_MEMORY)), as_corpus(path, IN_MEMORY).pairs)]), IN_MEMORY
    for part, pairs in parts:
        if part.translations and not MADAR_NAME.fullmatch(part.path.name):
            for line in zip(*[iter(pairs)] * len(part.translations), strict=True):
                targets = [pair.target for pair in line]
                items.setdefault(line[0].dialect, []).append((line[0].source, targets))
            continue
        halves = []
        for source, target, dialect, _ in pairs:
            if not (source.strip() and target.strip()):
                halves.append(source.strip() or target)
            else:
                if not (targets := merged.setdefault((dialect, source), [])):
                    items.setdefault(dialect, []).append((source, targets))
                targets.append(target)
        left_out(part.path, "row", "with an empty side", halves)
    if not items:
        raise InputError("holds no sentence with a translation to test on", path)
    return [_test_set(code or Path(path).stem, code, lines) for code, lines in items.items()]


def _test_set(name: str, dialect: str | None, items: list[tuple[str, list[str]]]) -> TestSet:
    # Repeating a sentence's first reference, where it has fewer, leaves BLEU and chrF as they are.
    firsts = [targets[0] for _, targets in items]
    references = [
        [first if text is None else text for text, first in zip(column, firsts, strict=True)]
        for column in zip_longest(*(targets for _, targets in items))
    ]
    return TestSet(name, dialect, [source for source, _ in items], references)
