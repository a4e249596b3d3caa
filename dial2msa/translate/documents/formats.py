"""The way in: a document's bytes and its name give the translated document's bytes."""

import codecs
from contextlib import ExitStack, suppress

from dial2msa.io.decoding import decoded
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath, read_blocks, refuse_overwrite, write_bytes
from dial2msa.io.formats import HTML_SUFFIXES, check_format, format_suffix
from dial2msa.io.reading import current_reading, reading
from dial2msa.translate.documents.html import CHARSET, read_html
from dial2msa.translate.documents.prose import Paragraph, splice
from dial2msa.translate.documents.reflow import Translate, translate_paragraphs
from dial2msa.translate.documents.subtitles import read_subtitles
from dial2msa.translate.documents.word import translate_word

MAX_DOCUMENT_BYTES = 100_000_000
_HEAD_BYTES = 1 << 16


def _read_markdown(source: str) -> list[Paragraph]:
    from dial2msa.translate.documents.markdown import read_markdown  # Slow to import.

    return read_markdown(source)


_READERS = {
    **dict.fromkeys((".srt", ".vtt"), read_subtitles),
    **dict.fromkeys((*HTML_SUFFIXES, ".xhtml"), read_html),
    **dict.fromkeys((".md", ".markdown"), _read_markdown),
}
DOCUMENT_SUFFIXES = (*_READERS, ".docx")


def is_document(name: AnyPath) -> bool:
    return format_suffix(name) in DOCUMENT_SUFFIXES


def _check_size(size: int, name: AnyPath) -> None:
    if size > MAX_DOCUMENT_BYTES:
        raise InputError(f"is larger than {MAX_DOCUMENT_BYTES // 10**6} MB; split it", name)


def _text_of(content: bytes, name: str, is_html: bool) -> str:
    with ExitStack() as stack:
        declared = CHARSET.search(content[:_HEAD_BYTES].decode("latin-1")) if is_html else None
        # Old pages name UTF-8 or a Western set wrongly, so only an Arabic one is believed.
        if declared and not current_reading().encoding:
            with suppress(LookupError, ValueError):
                if (
                    "\N{ARABIC LETTER ALEF}".encode(declared[1])
                    and "utf" not in declared[1].lower()
                ):
                    stack.enter_context(reading(declared[1]))
        return "".join(decoded(iter([content]), name))


def _as_utf8_page(page: str, old: bytes) -> str:
    """A page that changes its encoding must say so."""
    if page.isascii():
        return page
    if declared := CHARSET.search(page, 0, _HEAD_BYTES):
        is_right = declared[1].lower() in ("utf-8", "utf8")
        return page if is_right else splice(page, [(*declared.span(1), "utf-8")])
    with suppress(UnicodeDecodeError):
        old.decode()
        return page
    return "\ufeff" + page


def translate_document(content: bytes, name: str, translate: Translate) -> bytes:
    """The document with its prose translated. `name` gives the format, and is never opened.

    `translate` takes and gives a list of lines, as `Translator.translate` does.
    """
    if not is_document(name):
        raise InputError(f"is not a document; name a {', '.join(DOCUMENT_SUFFIXES)} file", name)
    _check_size(len(content), name)
    if (read := _READERS.get(format_suffix(name))) is None:
        return translate_word(content, name, translate)
    source = _text_of(content, name, read is read_html)
    try:
        text = splice(source, translate_paragraphs(read(source), translate))
    except InputError as error:
        raise InputError(str(error), name) from error
    text = _as_utf8_page(text, content) if read is read_html else text
    return codecs.BOM_UTF8 * content.startswith(codecs.BOM_UTF8) + text.encode()


def translate_file(path: AnyPath, output: AnyPath, translate: Translate) -> None:
    """`translate_document`, from one file to another of the same format."""
    suffix = format_suffix(path)
    refuse_overwrite(output, [path])
    same = HTML_SUFFIXES if suffix in HTML_SUFFIXES else (suffix,)
    check_format(output, f"a {suffix} document", same)
    if suffix == ".docx" and output != "-" and format_suffix(output) != suffix:
        raise InputError("would hold a Word document; name it .docx", output)
    content = bytearray()
    for block in read_blocks(path):
        content += block
        _check_size(len(content), path)
    result = translate_document(bytes(content), str(path), translate)
    with write_bytes(output) as file:
        file.write(result)
