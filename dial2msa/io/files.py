"""The one place where text files are read and written. The path "-" is a standard stream."""

import bz2
import codecs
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

from dial2msa.io.errors import InputError, naming_full_disk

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
# Windows-1256 accepts any bytes, so Arabic in damaged UTF-8 or unmarked UTF-16 would pass for it.
_UTF8_ARABIC = re.compile(b"(?:[\xd8\xd9][\x80-\xbf]){3}")
_UTF16_ARABIC = re.compile(b"(?:[\x21-\x4a]\x06){3}")


def check_unpacked_size(unpacked: int, packed: int, path: AnyPath) -> None:
    if unpacked > max(UNPACKED_FLOOR_BYTES, MAX_UNPACKED_RATIO * packed):
        cause = f"unpacks to over {MAX_UNPACKED_RATIO} times its size"
        raise InputError(f"{cause}; unpack it yourself if that is intended", path)


def _has_more(stream: Any) -> bool:
    """Whether reading on is sure not to wait for the writer of a pipe."""
    return bool(stream.seekable() or (os.name == "posix" and select.select([stream], [], [], 0)[0]))


def _read_available(stream: Any) -> bytes:
    """A pipe gives little at a time, so gather what follows at once: batches run faster."""
    block = stream.read1(_BLOCK_BYTES)
    while _SMALLEST_CUT_BLOCK <= len(block) < _BLOCK_BYTES and os.name == "posix":
        more = select.select([stream], [], [], _PIPE_SECONDS)[0] and stream.read1(
            _BLOCK_BYTES - len(block)
        )
        if not more:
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


def _encoding_of(head: bytes, path: AnyPath) -> str:
    from bs4.dammit import UnicodeDammit

    if len(head) >= _SMALLEST_CUT_BLOCK:  # A block may end inside a character; a space is whole.
        spaces = (at for at in range(len(head) & ~1, 0, -2) if head[at : at + 1] in b" \n\0")
        head = head[: next((at for at in spaces if at < len(head)), len(head))]
    name = UnicodeDammit(head, user_encodings=["utf-8", "cp1256"]).original_encoding or "utf-8"
    if name in ("utf-8", "cp1256") and _UTF16_ARABIC.search(head[:_SMALLEST_CUT_BLOCK]):
        raise InputError("is UTF-16 with no byte order mark; save it as UTF-8", path)
    if name == "cp1256" and _UTF8_ARABIC.search(head):
        name = "utf-8"
    return {"utf-8": "utf-8-sig"}.get(name, name).removesuffix("le").removesuffix("be")


def _read_pieces(path: AnyPath) -> Iterator[str]:
    decoder, lines = None, 1
    try:
        for block in read_blocks(path):
            if decoder is None:
                decoder = codecs.getincrementaldecoder(_encoding_of(block, path))()
            piece = decoder.decode(block)
            lines += piece.count("\n")
            yield piece
        if decoder:
            decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        line = lines + error.object.count(b"\n", 0, error.start)
        cause = f"is not valid {error.encoding} text; save the file as UTF-8"
        raise InputError(cause, path, line) from error


def read_batches(path: AnyPath, keep_cr: bool = False, pauses: bool = False) -> Iterator[list[str]]:
    """Lines without their ends, in batches that never wait for more input than is there.

    Reads UTF-8, UTF-16 and Windows-1256, packed or not. Only LF and CRLF end a line.
    With `pauses`, an empty batch comes before any wait.
    """
    unfinished, count = "", 0
    for piece in _read_pieces(path):
        lines = (unfinished + piece).replace("\r\n", "\r\n" if keep_cr else "\n").split("\n")
        if len(lines[0]) > MAX_LINE_CHARACTERS:
            cause = f"is longer than {MAX_LINE_CHARACTERS:,} characters; split it into lines"
            raise InputError(cause, path, count + 1)
        unfinished = lines.pop()
        count += len(lines)
        if lines or (pauses and not piece):
            yield lines
    if unfinished:
        yield [unfinished]


def read_lines(path: AnyPath) -> Iterator[str]:
    for batch in read_batches(path):
        yield from batch


def read_text(path: AnyPath) -> str:
    return "".join(_read_pieces(path))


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
    with write_bytes(path) as stream:
        text = io.TextIOWrapper(stream, "utf-8", errors="surrogateescape", newline="")
        try:
            yield text
        finally:
            text.detach()
