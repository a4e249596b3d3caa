"""Reading a CORPUS argument: a file or folder in any of the layouts of docs/formats.md."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from pathlib import Path

from dial2msa.corpus.columns import PAIR_COLUMNS, table_pairs
from dial2msa.corpus.labels import dialect_in
from dial2msa.corpus.layout import Part, Split, choose_split, find_parts, split_in
from dial2msa.corpus.pairs import Corpus, Pair
from dial2msa.corpus.releases import MADAR_NAME, madar_pairs, padic_pairs
from dial2msa.corpus.sides import SAMPLE_PAIRS, SUGGESTED, is_msa_first
from dial2msa.corpus.titles import is_header
from dial2msa.corpus.tmx import tmx_pairs
from dial2msa.io.arguments import Source, as_table, is_path, sources
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath, read_lines
from dial2msa.io.formats import TABLE_SUFFIXES, format_suffix
from dial2msa.io.omissions import left_out
from dial2msa.io.plaintext import text_lines
from dial2msa.io.reading import current_reading
from dial2msa.io.tables import holds_array, read_table, read_tables
from dial2msa.io.workbooks import is_workbook

_BARS = re.compile(r"(?:^| )\|\|\|(?: |$)")
SAMPLE_LINES = 20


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


def as_corpus(source: Source, name: str = "corpus", split: Split = "train") -> Corpus:
    """`read_corpus`, which also takes pairs in memory. Messages call those by `name`."""
    if isinstance(source, Corpus):
        return source
    if is_path(source):
        return read_corpus(source, split)
    pairs = list(table_pairs([as_table(source, name, PAIR_COLUMNS, is_header)], None))
    if not pairs:
        raise NoPairsError("holds no pairs; add rows of a dialect sentence and its MSA", name)
    return Corpus(name, pairs, [])


def read_corpora(given: Source, name: str = "corpora", split: Split = "train") -> list[Corpus]:
    """One corpus or several, each a path or in memory."""
    found = sources(given, name, Corpus)
    names = [f"{name}[{at}]" for at in range(len(found))] if len(found) > 1 else [name]
    return [as_corpus(each, names[at], split) for at, each in enumerate(found)]


def stream_pairs(path: AnyPath, split: Split = "train") -> Iterator[Pair]:
    """`read_corpus`, one pair at a time."""
    return chain.from_iterable(pairs for _, pairs in read_parts(path, split))


def read_parts(
    path: AnyPath, split: Split, noted: bool = False
) -> Iterator[tuple[Part, Iterable[Pair]]]:
    """Each file with its pairs. If `noted`, those of a table carry the other cells of their row."""
    if path == "-":
        yield Part(Path("-")), text_pairs(read_lines("-"), "-", None, noted)
        return
    root, skipped = Path(path), []
    parts = find_parts(root, split)
    for part in parts:
        try:
            pairs = _part_pairs(part, root, split, noted)
        except NoPairsError:
            if part.path == root:
                raise
            skipped.append(part.path)
        else:
            yield part, pairs
    if len(skipped) == len(parts):
        raise NoPairsError("holds no table of pairs, and no files such as x.src and x.msa", path)
    # A test folder keeps the raw posts beside the cleaned ones.
    left_out(
        path, "file", "without pairs", [file.name for file in skipped if file.suffix != ".raw"]
    )


def part_dialect(part: Part, root: Path) -> str | None:
    """From the file's name, or else from a folder's between it and the CORPUS argument."""
    folders = (folder for folder in part.path.parents if folder.is_relative_to(root))
    return next(filter(None, (dialect_in(place.name) for place in (part.path, *folders))), None)


def is_table(path: AnyPath) -> bool:
    """By its name, or as one of the tables that cannot be read line by line."""
    suffix = format_suffix(path)
    return suffix in TABLE_SUFFIXES or (not suffix and (is_workbook(path) or holds_array(path)))


def _part_pairs(part: Part, root: Path, split: Split, noted: bool) -> Iterable[Pair]:
    path, dialect = part.path, part_dialect(part, root)
    if (madar := MADAR_NAME.fullmatch(path.name)) and part.translations:
        rows = madar_pairs(path, part.translations[0], madar["city"])
        return choose_split([(split_in(name), pair) for name, pair in rows], split, path)
    if part.translations:
        lines = aligned_lines(path, *part.translations)
        return (Pair(source, target, dialect) for source, *targets in lines for target in targets)
    if format_suffix(path) == ".xml":
        return padic_pairs(path)
    if format_suffix(path) == ".tmx":
        return tmx_pairs(path)
    if is_table(path):
        return table_pairs(read_tables(path, is_header), dialect, noted)
    # In a folder, other kinds of file are not opened: they may be pictures or archives.
    if path != root and format_suffix(path) not in ("", ".txt"):
        raise NoPairsError("is not a corpus file", path)
    return text_pairs(read_lines(path), path, dialect, noted)


def aligned_lines(*paths: AnyPath) -> Iterator[tuple[str, ...]]:
    """The first line of every file, then the second, and so on. Blank lines may trail in any."""
    if paths.count("-") > 1:
        raise InputError("can be read only once; name the other files", "-")
    rows = zip_longest(*map(text_lines, paths))
    for count, row in enumerate(rows):
        if None in row:
            sizes, has_text = [count] * len(paths), False
            for rest in chain([row], rows):
                sizes = [size + (line is not None) for size, line in zip(sizes, rest, strict=True)]
                has_text = has_text or any(line and line.strip() for line in rest)
            if not has_text:
                return
            other = next(at for at, size in enumerate(sizes) if size != sizes[0])
            cause = f"has {sizes[0]:,} lines, but {paths[other]} has {sizes[other]:,}"
            raise InputError(f"{cause}; the files must match line for line", paths[0])
        yield row


def text_pairs(
    lines: Iterator[str], path: AnyPath, dialect: str | None, noted: bool = False
) -> Iterator[Pair]:
    """A file whose name does not say what it holds."""
    sample = list(islice(lines, SAMPLE_LINES))
    filled = [line for line in sample if line.strip()]
    if 2 * sum("|||" in line and "\t" not in line for line in filled) > len(filled):
        return _dialect_first(_bar_pairs(chain(sample, lines), path, dialect), path)
    if filled:
        table = read_table(path, is_header, chain(sample, lines))
        is_tabbed = 2 * sum("\t" in line for line in filled) > len(filled)
        is_said = is_tabbed or current_reading().columns or table.names[-2:] == ["0", "1"]
        if is_header(table.names) or (is_said and len(table.names) > 1):
            return table_pairs([table], dialect, noted)
    fix = "give a table and --columns, lines of `dialect ||| msa`, or files such as x.src and x.msa"
    raise NoPairsError(f"holds no pairs; {fix}", path)


def _dialect_first(pairs: Iterator[Pair], path: AnyPath) -> Iterator[Pair]:
    sample, given = list(islice(pairs, SAMPLE_PAIRS)), current_reading().columns
    if given in (("1", "2"), ("2", "1")):
        is_swapped = given[0] == "2"
    else:
        is_swapped = is_msa_first([pair[:2] for pair in sample], path, SUGGESTED)
    for pair in chain(sample, pairs):
        yield Pair(pair.target, pair.source, pair.dialect) if is_swapped else pair


def _bar_pairs(lines: Iterable[str], path: AnyPath, dialect: str | None) -> Iterator[Pair]:
    for number, line in enumerate(lines, 1):
        sides = _BARS.split(line) if _BARS.search(line) else line.split("|||")
        if len(sides) == 2:
            yield Pair(sides[0], sides[1], dialect)
        elif line.strip():
            cause = f"has ||| {len(sides) - 1} times, not once; mend the line, or use a table"
            raise InputError(cause, path, number)
