"""Writing pairs in each layout that `read_corpus` reads."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from dial2msa.corpus.columns import PAIR_COLUMNS
from dial2msa.corpus.layout import split_in
from dial2msa.corpus.pairs import Pair
from dial2msa.io.errors import InputError, check_choice
from dial2msa.io.files import PACKERS, AnyPath, write_text
from dial2msa.io.formats import check_format, format_suffix
from dial2msa.io.omissions import left_out
from dial2msa.io.tables import table_writer

WritePair = Callable[[Sequence[Any]], object]

_CONTROLS = re.compile("\r\n|[\0-\x1f\ufffe\uffff]")


def _one_line(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def _label(pair: Pair, path: AnyPath) -> str:
    if pair.dialect is None:
        raise InputError("needs the dialect of every pair; give it with --dialect", path)
    return pair.dialect.upper()


@contextmanager
def _bars(path: AnyPath) -> Iterator[WritePair]:
    def write(pair: Sequence[Any]) -> None:
        sides = [_one_line(text) for text in pair[:2]]
        if any("|||" in text for text in sides):
            raise InputError(f"cannot hold {sides[0][:40]!r}, which has |||; use a table", path)
        file.write(" ||| ".join(sides) + "\n")

    check_format(path, "lines of `dialect ||| msa`")
    with write_text(path) as file:
        yield write


def _aligned_paths(path: AnyPath) -> tuple[Path, Path]:
    """x.src and x.msa, for the name x.src or x."""
    packing = Path(path).suffix if Path(path).suffix.lower() in PACKERS else ""
    stem = str(path).removesuffix(packing).removesuffix(".src")
    return Path(f"{stem}.src{packing}"), Path(f"{stem}.msa{packing}")


@contextmanager
def _aligned(path: AnyPath) -> Iterator[WritePair]:
    def write(pair: Sequence[Any]) -> None:
        sources.write(_one_line(pair[0]) + "\n")
        targets.write(_one_line(pair[1]) + "\n")

    source_path, target_path = _aligned_paths(path)
    with write_text(source_path) as sources, write_text(target_path) as targets:
        yield write


class _Sentences:
    """Numbers the MSA sentences: consecutive pairs share one, while their dialects differ."""

    def __init__(self) -> None:
        self.number = 0
        self._target: str | None = None
        self._labels: set[str] = set()

    def is_new(self, target: str, label: str) -> bool:
        if starts := target != self._target or label in self._labels:
            self.number, self._target, self._labels = self.number + 1, target, set()
        self._labels.add(label)
        return starts


@contextmanager
def _padic(path: AnyPath) -> Iterator[WritePair]:
    def write(cells: Sequence[Any]) -> None:
        pair = Pair(*cells[:4])
        label = _label(pair, path)
        if sentences.is_new(pair.target, label):
            file.write("</Sentence>\n" * (sentences.number > 1) + "<Sentence>\n")
            file.write(f"  <MSA>{escape(_one_line(pair.target))}</MSA>\n")
        file.write(f"  <{label}>{escape(_one_line(pair.source))}</{label}>\n")

    check_format(path, "XML", [".xml"])
    sentences = _Sentences()
    with write_text(path) as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n<padic>\n')
        yield write
        file.write("</Sentence>\n" * (sentences.number > 0) + "</padic>\n")


@contextmanager
def _madar(folder: AnyPath) -> Iterator[WritePair]:
    def write_side(label: str, text: str) -> None:
        if label not in tables:
            path, header = f"MADAR.corpus.{label}.tsv", ("sentID.BTEC", "split", "lang", "sent")
            tables[label] = stack.enter_context(table_writer(Path(folder, path), header))
        tables[label]((sentences.number, split, label, text))

    def write(cells: Sequence[Any]) -> None:
        pair = Pair(*cells[:4])
        label = _label(pair, folder)
        if sentences.is_new(pair.target, label):
            write_side("MSA", pair.target)
        write_side(label, pair.source)

    if any(Path(folder).glob("MADAR.corpus.*")):  # Their numbers would join the wrong sentences.
        raise InputError("already holds MADAR files; choose a new folder", folder)
    sentences, split = _Sentences(), split_in(Path(folder).name) or "train"
    tables: dict[str, WritePair] = {}
    with ExitStack() as stack:
        yield write


_WRITERS: dict[str, Callable[[AnyPath], AbstractContextManager[WritePair]]] = {
    "bars": _bars,
    "aligned": _aligned,
    "padic": _padic,
    "madar": _madar,
}
_TABLES = ("csv", "tsv", "jsonl", "xlsx")
_LABELLED = ("padic", "madar")
_LAYOUT_OF_SUFFIX = {".txt": "bars", ".src": "aligned", ".xml": "padic"}


def layout_of(path: AnyPath, layout: str | None = None) -> str | None:
    """The layout asked for, else that of the suffix. None is any table."""
    layout = layout or _LAYOUT_OF_SUFFIX.get(format_suffix(path))
    if layout:
        check_choice("layout", layout, [*_TABLES, *_WRITERS])
    if layout in ("aligned", "madar") and path == "-":
        raise InputError(f"the layout {layout} is several files; name them with -o")
    return layout


def output_files(path: AnyPath, layout: str | None = None) -> Sequence[AnyPath]:
    """The files that writing pairs to this name may replace."""
    return _aligned_paths(path) if layout_of(path, layout) == "aligned" else [path]


@contextmanager
def pair_writer(
    path: AnyPath, layout: str | None = None, header: Sequence[str] = PAIR_COLUMNS
) -> Iterator[WritePair]:
    """A table keeps every column. The other layouts say which ones they cannot."""
    layout = layout_of(path, layout)
    if layout not in _WRITERS:
        with table_writer(path, header, layout and f".{layout}") as write_row:
            yield write_row
        return
    kept, lost = 3 if layout in _LABELLED else 2, set[int]()

    def write(cells: Sequence[Any]) -> None:
        # An empty cell says nothing, and nor does full confidence.
        lost.update(at for at in range(kept, len(cells)) if cells[at] not in (None, "", 1.0))
        write_pair(cells)

    with _WRITERS[layout](path) as write_pair:
        yield write
    place = "standard output" if path == "-" else path
    left_out(place, "column", f"that {layout} cannot hold", [header[at] for at in sorted(lost)])
