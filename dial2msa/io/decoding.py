"""From bytes to text: Unicode, the encoding that the user names, or Windows-1256."""

import codecs
import re
from collections.abc import Iterator
from itertools import chain
from os import PathLike

from dial2msa.io.errors import InputError
from dial2msa.io.reading import current_reading

_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    **dict.fromkeys((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    **dict.fromkeys((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
}
_ARABIC_ENCODINGS = ["cp1256", "iso8859_6", "cp720", "mac_arabic", "utf_16_le", "utf_16_be"]
_NOT_ASCII = re.compile(b"[\x80-\xff][^\r\n]{0,200}")
_SAMPLE_BYTES = 1 << 16
_MOST_NOISE = 0.5  # The library's default refuses Arabic that is mixed with French.


def _is_ascii(block: bytes) -> bool:
    """Arabic in UTF-16 has no byte over 127 either, but each of its spaces has a NUL."""
    return block.isascii() and b"\0" not in block


def _is_utf8(sample: bytes) -> bool:
    return "\ufffd" not in codecs.getincrementaldecoder("utf-8")("replace").decode(sample)


def _encoding_of(head: bytes, path: str | PathLike[str]) -> str:
    if marked := next((name for mark, name in _MARKS.items() if head.startswith(mark)), None):
        return marked
    first = _NOT_ASCII.search(head)
    if first and _is_utf8(first[0].replace("\ufffd".encode(), b"")):
        return "utf-8"
    if named := current_reading().encoding:
        return named
    from charset_normalizer import from_bytes

    start = first.start() & ~1 if first else 0
    best = from_bytes(
        head[start : start + _SAMPLE_BYTES],
        threshold=_MOST_NOISE,
        cp_isolation=["utf_8", *_ARABIC_ENCODINGS],
        preemptive_behaviour=False,
    ).best()
    # The others are too like each other to be read on a guess.
    if best and best.encoding in ("utf_8", "cp1256"):
        return best.encoding
    guess = f", which may be {best.encoding.replace('_', '-')}" if best else ", or save it as UTF-8"
    cause = "is not UTF-8 or Windows-1256 text, and has no byte order mark"
    raise InputError(f"{cause}; name its encoding with --encoding{guess}", path)


def decoded(blocks: Iterator[bytes], path: str | PathLike[str]) -> Iterator[str]:
    """The text of each block. An empty block is a pause, and stays one."""
    lines = 1
    for head in blocks:
        if not _is_ascii(head):
            break
        lines += head.count(b"\n")
        yield head.decode("ascii")
    else:
        return
    following = next(blocks, b"")  # The first letter may be the last byte of its block.
    encoding = _encoding_of(head + following, path)
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        for block in chain([head, following], blocks):
            piece = decoder.decode(block)
            lines += piece.count("\n")
            yield piece
        decoder.decode(b"", final=True)
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            lines += error.object.count(b"\n", 0, error.start)
        cause = f"is not valid {encoding.removesuffix('-sig').replace('_', '-')} text"
        fix = "save the file as UTF-8, or name its encoding with --encoding"
        raise InputError(f"{cause}; {fix}", path, lines) from error
