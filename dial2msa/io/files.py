"""The one place where text files are read and written. The path "-" is a standard stream."""

import bz2
import gzip
import io
import lzma
import os
import re
import select
import shutil
import sys
import uuid
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any

from dial2msa.io.decoding import decoded
from dial2msa.io.errors import InputError, naming_full_disk
from dial2msa.io.formats import BINARY_SUFFIXES, check_format, format_suffix

AnyPath = str | os.PathLike[str]

MAX_LINE_CHARACTERS = 2_000_000
# Text packs about five to one. A packed file may reach the floor at any ratio.
MAX_UNPACKED_RATIO = 200
UNPACKED_FLOOR_BYTES = 100_000_000
PACKERS: dict[str, Callable[..., Any]] = {
    ".gz": partial(gzip.GzipFile, "", mtime=0, compresslevel=6),
    ".bz2": lambda mode, fileobj: bz2.BZ2File(fileobj, mode),
    ".xz": lambda mode, fileobj: lzma.LZMAFile(fileobj, mode),  # noqa: SIM115
}

_BLOCK_BYTES = 1 << 20
_PIPE_SECONDS = 0.005
_SMALLEST_CUT_BLOCK = 4096
# Python's csv module on Windows writes CR CR LF, unless it is told not to.
_CRLF = re.compile("\r(?<!\r\r)\r*+\n")


def check_unpacked_size(unpacked: int, packed: int, path: AnyPath) -> None:
    if unpacked > max(UNPACKED_FLOOR_BYTES, MAX_UNPACKED_RATIO * packed):
        cause = f"unpacks to over {MAX_UNPACKED_RATIO} times its size"
        raise InputError(f"{cause}; unpack it yourself if that is intended", path)


def _has_more(stream: Any, seconds: float = 0) -> bool:
    """Whether reading on is sure not to wait for the writer of a pipe."""
    if stream.seekable():
        return True
    return os.name == "posix" and bool(select.select([stream], [], [], seconds)[0])


def _read_available(stream: Any) -> bytes:
    """A pipe gives little at a time, so gather what follows at once: batches run faster."""
    block = stream.read1(_BLOCK_BYTES)
    while _SMALLEST_CUT_BLOCK <= len(block) < _BLOCK_BYTES and _has_more(stream, _PIPE_SECONDS):
        if not (more := stream.read1(_BLOCK_BYTES - len(block))):
            break
        block += more
    return block


def read_blocks(path: AnyPath) -> Iterator[bytes]:
    """The bytes of a file, unpacked, as they become available. An empty block is a pause."""
    unpack = PACKERS.get(Path(path).suffix.lower())
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as raw:
            stream: Any = unpack(mode="rb", fileobj=raw) if unpack else raw
            size = 0
            while block := stream.read(_BLOCK_BYTES) if unpack else _read_available(stream):
                size += len(block)
                if unpack:
                    check_unpacked_size(size, raw.tell(), path)
                yield block
                if not _has_more(raw):
                    yield b""
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise InputError(f"cannot be read: {cause}", path) from error


def split_lines(text: str) -> list[str]:
    """LF and CRLF end a line, and so does CR in text that has no LF."""
    return _cut(text, "\n" if "\n" in text else "\r", keep_ends=False)


def read_batches(
    path: AnyPath, keep_ends: bool = False, pauses: bool = False
) -> Iterator[list[str]]:
    """The lines of `split_lines`, in batches that never wait for more input than is there.

    With `pauses`, an empty batch comes before any wait.
    """
    unfinished, count, end = "", 0, ""
    for piece in decoded(read_blocks(path), path):
        text = unfinished + piece
        if not end and ("\n" in piece or len(text) > MAX_LINE_CHARACTERS):
            end = "\n" if "\n" in piece else "\r"
        lines = _cut(text, end, keep_ends) if end else [text]
        if len(lines[0]) > MAX_LINE_CHARACTERS:
            cause = f"is longer than {MAX_LINE_CHARACTERS:,} characters; split it into lines"
            raise InputError(cause, path, count + 1)
        unfinished = lines.pop()
        count += len(lines)
        if lines or (pauses and not piece):
            yield lines
    *lines, last = _cut(unfinished, end or "\r", keep_ends)
    if lines or last:
        yield [*lines, last] if last else lines


def _cut(text: str, end: str, keep_ends: bool) -> list[str]:
    if "\r" in text:
        text = _CRLF.sub("\r\n" if keep_ends else "\n", text)
    *lines, last = text.split(end)
    return [*(line + end for line in lines), last] if keep_ends else [*lines, last]


def read_lines(path: AnyPath) -> Iterator[str]:
    for batch in read_batches(path):
        yield from batch


def read_text(path: AnyPath) -> str:
    return "".join(decoded(read_blocks(path), path))


def refuse_overwrite(output: AnyPath | None, inputs: Iterable[AnyPath | None]) -> None:
    """Stop before an output replaces one of the files that it is made from."""
    if output is None or output == "-" or not Path(output).is_file():
        return
    read = [Path(path).stat() for path in inputs if path is not None and Path(path).exists()]
    with suppress(OSError):  # Standard input may be closed, or be the file itself: `-o a < a`.
        read.append(os.fstat(0))
    if any(os.path.samestat(each, Path(output).stat()) for each in read):
        raise InputError("is also an input; choose another name for the output", output)


def refuse_shared_output(outputs: Iterable[AnyPath | None]) -> None:
    """Stop before one output replaces another, however the two paths are spelled."""
    seen = set()
    for path in filter(None, outputs):
        if (place := Path(path).resolve()) in seen:
            raise InputError("is named for two outputs; give each its own file", path)
        seen.add(place)


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("DIAL2MSA_CACHE") or user_cache_path("dial2msa"))


def staging_path(destination: Path) -> Path:
    """An unused name beside the destination, so that a rename can finish the writing."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    return destination.with_name(f".{destination.name}.{uuid.uuid4().hex[:8]}.partial")


@contextmanager
def write_bytes(path: AnyPath) -> Iterator[IO[bytes]]:
    """A stream whose content replaces the file only if the block ends without an error."""
    if path == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    if Path(path).exists() and not Path(path).is_file():  # A device or a pipe cannot be renamed.
        with naming_full_disk(path), Path(path).open("wb") as device:
            yield device
        return
    destination = Path(path).resolve()
    staging = staging_path(destination)
    pack = PACKERS.get(Path(path).suffix.lower())
    try:
        with naming_full_disk(path), staging.open("wb") as raw:
            if destination.exists():
                shutil.copymode(destination, staging)
            with pack(mode="wb", fileobj=raw) if pack else nullcontext(raw) as stream:
                yield stream
        staging.replace(destination)
    finally:
        staging.unlink(missing_ok=True)


@contextmanager
def write_text(path: AnyPath) -> Iterator[IO[str]]:
    """`write_bytes` for UTF-8 text, with line ends left as they are written."""
    if format_suffix(path) in BINARY_SUFFIXES:
        check_format(path)
    with write_bytes(path) as stream:
        text = io.TextIOWrapper(stream, "utf-8", errors="surrogateescape", newline="")
        try:
            yield text
        finally:
            text.detach()
