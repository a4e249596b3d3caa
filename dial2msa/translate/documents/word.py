"""Word: the text of the body, notes, comments, headers and boxes. All else is copied unchanged."""

import io
import re
import zipfile
import zlib
from functools import partial
from html import escape
from xml.parsers import expat

from dial2msa.io.errors import InputError
from dial2msa.io.files import check_unpacked_size
from dial2msa.translate.documents.html import MAX_DEPTH
from dial2msa.translate.documents.prose import HELD, SPACE, Paragraph, Run, splice
from dial2msa.translate.documents.reflow import Translate, translate_paragraphs

_NAMESPACES = (
    "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "http://purl.oclc.org/ooxml/wordprocessingml/main",  # Strict.
)
# The styles that Word, LibreOffice and pandoc give to code.
_CODE_STYLE = re.compile("code|verbatim|preformatted|sourcetext|macrotext", re.IGNORECASE)
_OBJECTS = ("drawing", "object", "pict", "sym", "tab")
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _element(prefix: str, text: str) -> str:
    return f'<{prefix}t xml:space="preserve">{escape(_NOT_IN_XML.sub(" ", text), quote=False)}'


class _PartReader:
    """A run is a `t` element up to its end tag, and its places count bytes."""

    def __init__(self, part: bytes) -> None:
        self.part, self.paragraphs = part, list[Paragraph]()
        self._names: list[str] = []
        self._open: list[Paragraph] = [[]]  # A text box has paragraphs within a paragraph.
        self._code_depth = self._start = 0
        self._texts: list[str] = []
        self._parser = parser = expat.ParserCreate("utf-8", " ")
        parser.StartElementHandler, parser.EndElementHandler = self._enter, self._leave
        parser.CharacterDataHandler = self._texts.append
        parser.StartDoctypeDeclHandler = self._refuse_entities
        parser.Parse(part, True)

    def _refuse_entities(self, *_: object) -> None:
        raise InputError("declares XML entities, which are never expanded; save it again")

    def _enter(self, tag: str, attributes: dict[str, str]) -> None:
        namespace, _, name = tag.rpartition(" ")
        self._names.append(name := name if namespace in _NAMESPACES else "")
        if len(self._names) > MAX_DEPTH:
            raise InputError(f"nests elements over {MAX_DEPTH} deep; save it again")
        self._texts.clear()
        if name == "p":
            self._open.append([])
        elif name == "t":
            self._start = self._parser.CurrentByteIndex
        elif name in ("pStyle", "rStyle") and self._names[-3:-2] in (["p"], ["r"]):
            if not self._code_depth and _CODE_STYLE.search(attributes.get(f"{namespace} val", "")):
                self._code_depth = len(self._names) - 2
        elif self._names[-2:-1] == ["r"] and name in ("br", "cr", *_OBJECTS):
            self._open[-1].append(HELD if name in _OBJECTS else SPACE)

    def _leave(self, _: str) -> None:
        if len(self._names) == self._code_depth:
            self._code_depth = 0
        name = self._names.pop()
        if name == "p":
            self.paragraphs.append(self._open.pop())
        elif name == "t" and self._texts:
            start, end = self._start, self._parser.CurrentByteIndex
            tag = self.part[start + 1 : self.part.index(b">", start)].split()[0].decode()
            run = Run(start, end, "".join(self._texts), partial(_element, tag[:-1]))
            self._open[-1].append(HELD if self._code_depth else run)


def _translated_part(part: bytes, translate: Translate) -> bytes:
    edits = translate_paragraphs(_PartReader(part).paragraphs, translate)
    return splice(part, ((start, end, text.encode()) for start, end, text in edits))


def translate_word(content: bytes, name: str, translate: Translate) -> bytes:
    fix = "save it again as .docx, with no password"
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
            check_unpacked_size(sum(each.file_size for each in members), len(content), name)
            parts = {member: archive.read(member) for member in members}
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise InputError(f"is not a Word document ({error}); {fix}", name) from error
    with_prose = [
        member
        for member, part in parts.items()
        if member.filename.endswith(".xml") and any(each.encode() in part for each in _NAMESPACES)
    ]
    if not with_prose:
        raise InputError(f"holds no Word text; {fix}", name)
    for member in with_prose:
        try:
            parts[member] = _translated_part(parts[member], translate)
        except expat.ExpatError as error:
            raise InputError(f"is damaged in {member.filename} ({error}); {fix}", name) from error
        except InputError as error:
            raise InputError(str(error), name) from error
    with zipfile.ZipFile(result := io.BytesIO(), "w") as archive:
        for member, part in parts.items():
            archive.writestr(member, part)
    return result.getvalue()
