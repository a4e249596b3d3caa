"""Reading a CORPUS argument: a file or folder in any of the layouts of docs/formats.md."""

import logging
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from pathlib import Path

from dial2msa.corpus.columns import dialect_in, is_header, table_pairs
from dial2msa.corpus.layout import Part, Split, choose_split, find_parts, split_in
from dial2msa.corpus.pairs import Corpus, Pair
from dial2msa.corpus.releases import MADAR_NAME, madar_pairs, padic_pairs
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath, read_lines
from dial2msa.io.tables import TABLE_SUFFIXES, format_suffix, read_table

_BARS = re.compile(r"(?:^| )\|\|\|(?: |$)")
SAMPLE_LINES = 20
_log = logging.getLogger(__name__)


class NoPairsError(InputError):
    """The file is plain text, or the folder holds nothing else."""


def read_corpus(path: AnyPath, split: Split = "train") -> Corpus:
    """All the pairs, as typed. From a folder that mixes splits, only those of `split`."""
    pairs: list[Pair] = []
    files: list[Path] = []
    for part, found in read_parts(path, split):
        pairs.extend(found)
        files.extend((part.path, *part.translations) if path != "-" else ())
    if not pairs:
        raise NoPairsError("holds no pairs; add rows of a dialect sentence and its MSA", path)
    place = Path(path).absolute()
    return Corpus(f"{place.parent.name}/{place.name}", pairs, list(dict.fromkeys(files)))


def stream_pairs(path: AnyPath, split: Split = "train") -> Iterator[Pair]:
    """`read_corpus`, one pair at a time."""
    return chain.from_iterable(pairs for _, pairs in read_parts(path, split))


def read_parts(path: AnyPath, split: Split) -> Iterator[tuple[Part, Iterable[Pair]]]:
    if path == "-":
        yield Part(Path("-")), text_pairs(read_lines("-"), "-", None)
        return
    root, skipped = Path(path), []
    parts = find_parts(root, split)
    for part in parts:
        try:
            pairs = _part_pairs(part, root, split)
        except NoPairsError:
            if part.path == root:
                raise
            skipped.append(part.path)
        else:
            yield part, pairs
    if len(skipped) == len(parts):
        raise NoPairsError("holds no table of pairs, and no files such as x.src and x.msa", path)
    # A test folder keeps the raw posts beside the cleaned ones.
    if names := [file.name for file in skipped if file.suffix != ".raw"]:
        _log.warning("%s: found no pairs in %s.", path, ", ".join(names))


def part_dialect(part: Part, root: Path) -> str | None:
    """From the file's name, or else from a folder's between it and the CORPUS argument."""
    folders = (folder for folder in part.path.parents if folder.is_relative_to(root))
    return next(filter(None, (dialect_in(place.name) for place in (part.path, *folders))), None)


def _part_pairs(part: Part, root: Path, split: Split) -> Iterable[Pair]:
    path, dialect = part.path, part_dialect(part, root)
    if (madar := MADAR_NAME.fullmatch(path.name)) and part.translations:
        rows = madar_pairs(path, part.translations[0], madar["city"])
        return choose_split([(split_in(name), pair) for name, pair in rows], split, path)
    if part.translations:
        lines = aligned_lines(path, *part.translations)
        return (Pair(source, target, dialect) for source, *targets in lines for target in targets)
    if format_suffix(path) == ".xml":
        return padic_pairs(path)
    if format_suffix(path) in TABLE_SUFFIXES:
        return table_pairs(read_table(path, is_header), dialect)
    # In a folder, other kinds of file are not opened: they may be pictures or archives.
    if path != root and format_suffix(path) not in ("", ".txt"):
        raise NoPairsError("is not a corpus file", path)
    return text_pairs(read_lines(path), path, dialect)


def aligned_lines(*paths: AnyPath) -> Iterator[tuple[str, ...]]:
    """The first line of every file, then the second, and so on."""
    if paths.count("-") > 1:
        raise InputError("can be read only once; name the other files", "-")
    rows = zip_longest(*map(read_lines, paths))
    for count, row in enumerate(rows):
        if None in row:
            sizes = [count] * len(paths)
            for rest in chain([row], rows):
                sizes = [size + (line is not None) for size, line in zip(sizes, rest, strict=True)]
            other = next(at for at, size in enumerate(sizes) if size != sizes[0])
            cause = f"has {sizes[0]:,} lines, but {paths[other]} has {sizes[other]:,}"
            raise InputError(f"{cause}; the files must match line for line", paths[0])
        yield row


def text_pairs(lines: Iterator[str], path: AnyPath, dialect: str | None) -> Iterator[Pair]:
    """A file whose name does not say what it holds."""
    sample = list(islice(lines, SAMPLE_LINES))
    if len(sample) == 1:  # Old Mac programs end lines with a bare CR.
        sample = sample[0].split("\r")
    filled = [line for line in sample if line.strip()]
    if 2 * sum("|||" in line and "\t" not in line for line in filled) > len(filled):
        return _bar_pairs(chain(sample, lines), path, dialect)
    if filled:
        table = read_table(path, is_header, chain(sample, lines))
        is_tabbed = 2 * sum("\t" in line for line in filled) > len(filled)
        if is_header(table.names) or (is_tabbed and len(table.names) > 1):
            return table_pairs(table, dialect)
    fix = "give a table, lines of `dialect ||| msa`, or two files such as x.src and x.msa"
    raise NoPairsError(f"holds no pairs; {fix}", path)


def _bar_pairs(lines: Iterable[str], path: AnyPath, dialect: str | None) -> Iterator[Pair]:
    for number, line in enumerate(lines, 1):
        sides = _BARS.split(line) if _BARS.search(line) else line.split("|||")
        if len(sides) == 2:
            yield Pair(sides[0], sides[1], dialect)
        elif line.strip():
            cause = f"has ||| {len(sides) - 1} times, not once; mend the line, or use a table"
            raise InputError(cause, path, number)
