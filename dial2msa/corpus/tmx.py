"""TMX, in which translators' tools exchange their memories."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from dial2msa.corpus.pairs import Pair
from dial2msa.corpus.releases import xml_elements
from dial2msa.corpus.sides import SAMPLE_PAIRS, SUGGESTED, is_msa_first
from dial2msa.io.errors import InputError
from dial2msa.io.omissions import counted, note
from dial2msa.text.varieties import find_code

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_MSA_TAGS = ("ar", "ara", "arb", "msa", "ar-001", "ar-arb", "ar-msa", "ar-x-msa", "ar-arab")
_COUNTRIES = {
    **{"eg": "egy", "sd": "sdn", "iq": "irq", "sa": "ksa", "ae": "uae", "kw": "kwt", "ye": "yem"},
    **{"qa": "glf", "bh": "glf", "om": "glf", "sy": "syr", "lb": "leb", "jo": "jor", "ps": "pal"},
    **{"ma": "mar", "dz": "alg", "tn": "tun", "ly": "lib"},
}


class Variant(NamedTuple):
    tag: str  # Of its language, in lower case.
    text: str


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2].lower()


def _tag(text: str) -> str:
    return text.strip().lower().replace("_", "-")


def _text(element: Element) -> str:
    """Every inline element but `hi` holds the markup of the original file."""
    inner = ((_text(each) if _name(each) == "hi" else "") + (each.tail or "") for each in element)
    return (element.text or "") + "".join(inner)


def _dialect(tag: str) -> str | None:
    """Of tags such as arz, ar-EG and ar-x-lev."""
    language, *rest = tag.split("-")
    if language != "ar":
        return find_code(language)
    return next(filter(None, (_COUNTRIES.get(part) or find_code(part) for part in rest)), None)


def _variants(unit: Element) -> list[Variant]:
    """Those in Arabic of any kind."""
    found = (
        Variant(_tag(each.get(_LANGUAGE) or each.get("lang", "")), " ".join(_text(segment).split()))
        for each in unit
        for segment in each
        if _name(segment) == "seg"
    )
    return [x for x in found if x.tag in _MSA_TAGS or x.tag.startswith("ar-") or _dialect(x.tag)]


def tmx_pairs(path: Path) -> Iterator[Pair]:
    """Tools often give MSA a country, and a dialect none. So the tags only suggest the sides."""
    source_tag, skipped = "", 0
    by_tags: dict[tuple[str, str], list[list[str]]] = {}
    rows = []
    for element in xml_elements(path, "header", "tu"):
        if _name(element) == "header":
            source_tag = _tag(element.get("srclang", ""))
        elif len(variants := _variants(element)) < 2:
            skipped += 1
        else:
            *sources, msa = sorted(
                variants, key=lambda x: (x.tag in _MSA_TAGS, x.tag != source_tag)
            )
            for source in sources:
                rows.append((source, msa))
                by_tags.setdefault((source.tag, msa.tag), []).append([source.text, msa.text])
    if not rows:
        fix = "give each a dialect, such as ar-EG or arz, and MSA, as ar or arb"
        raise InputError(f"has no translation unit with two Arabic texts; {fix}", path)
    if skipped:
        note(path, f"left out {counted(skipped, 'unit')} without two Arabic texts")
    swapped = {x for x in by_tags if is_msa_first(by_tags[x][:SAMPLE_PAIRS], path, SUGGESTED)}
    for row in rows:
        source, msa = row[::-1] if (row[0].tag, row[1].tag) in swapped else row
        yield Pair(source.text, msa.text, _dialect(source.tag))
