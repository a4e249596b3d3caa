"""A lexicon as LIFT 0.13, which dictionary editors such as FieldWorks and WeSay exchange."""

import re
import uuid
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from dial2msa.lexicon.entries import Entry

_MSA, _ENGLISH = "ar", "en"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FIELDS = {"msa": "The MSA of an attested form"}


def _form(parent: Element, language: str, text: str, tag: str = "form") -> Element:
    SubElement(SubElement(parent, tag, lang=language), "text").text = text
    return parent


def _joined(texts: Iterable[str]) -> str:
    """LIFT allows one form for each language, and one note of each type."""
    return "; ".join(dict.fromkeys(filter(None, map(str.strip, texts))))


def _add_sense(entry: Element, msa: str, rows: Sequence[Entry], language: str) -> None:
    sense = SubElement(entry, "sense", id=_guid(entry.attrib["guid"], msa))
    if rows[0].pos:
        SubElement(sense, "grammatical-info", value=rows[0].pos)
    glosses = _joined(part for row in rows for part in row.gloss.split(";"))
    for code, gloss in ((_MSA, msa), (_ENGLISH, glosses)):
        if gloss:
            _form(sense, code, gloss, "gloss")
    for text, row in {row.example: row for row in rows if row.example}.items():
        example = _form(SubElement(sense, "example"), language, text)
        if row.origin:
            example.set("source", row.origin)
        if row.example_msa:
            _form(SubElement(example, "translation"), _MSA, row.example_msa)
    cells = [("source", row.origin) for row in rows] + [x for row in rows for x in row.notes]
    for title in dict(cells):
        if text := _joined(cell for own, cell in cells if own == title):
            _form(SubElement(sense, "note", type=title), _ENGLISH, text)
    _add_status(sense, rows)


def _add_status(parent: Element, rows: Sequence[Entry]) -> None:
    """Only one that all the rows have: a checked form does not vouch for the others."""
    if rows[0].status and all(row.status == rows[0].status for row in rows):
        SubElement(parent, "trait", name="status", value=rows[0].status)


def _guid(*names: str) -> str:
    """The same in every export, so that an editor updates an entry and does not add it again."""
    return str(uuid.uuid5(uuid.NAMESPACE_OID, ascii(names)))


def _add_entry(root: Element, lemma: str, language: str, pos: str, rows: list[Entry]) -> None:
    guid = _guid(lemma, language, pos)
    entry = SubElement(root, "entry", id=f"{lemma}_{guid}", guid=guid)
    _form(SubElement(entry, "lexical-unit"), language, lemma)
    forms: dict[str, list[Entry]] = {}
    senses: dict[str, list[Entry]] = {}
    for row in rows:
        senses.setdefault(row.msa_lemma or row.msa, []).append(row)
        for form in _cited_forms(row):
            forms.setdefault(form, []).append(row)
    for form, own in forms.items():
        if form != lemma:
            variant = _form(SubElement(entry, "variant"), language, form)
            if msa := _joined(row.msa for row in own if row.msa_lemma):
                _form(SubElement(variant, "field", type="msa"), _MSA, msa)
            _add_status(variant, own)
    for msa, own in senses.items():
        _add_sense(entry, msa, own, language)


def _cited_forms(row: Entry) -> list[str]:
    return list(map(str.strip, row.dialect.split("/"))) if row.cited_pos() else [row.dialect]


def lift_document(entries: Iterable[Entry]) -> str:
    """An entry for each lemma, with a sense for each MSA lemma and a variant for each form."""
    root = Element("lift", version="0.13", producer="dial2msa")
    fields = SubElement(SubElement(root, "header"), "fields")
    for tag, description in _FIELDS.items():
        _form(SubElement(fields, "field", {"tag": tag}), _ENGLISH, description)
    lemmas: dict[tuple[str, str, str], list[Entry]] = {}
    for row in entries:
        language = f"{_MSA}-x-{row.variety or 'dialect'}"
        lemmas.setdefault((row.lemma or _cited_forms(row)[0], language, row.pos), []).append(row)
    for key, rows in lemmas.items():
        _add_entry(root, *key, rows)
    indent(root)
    text = _NOT_IN_XML.sub("\ufffd", tostring(root, "unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'
