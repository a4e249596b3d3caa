"""TMX, in which translators' tools exchange their memories."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from dial2msa.corpus.pairs import Pair
from dial2msa.corpus.releases import xml_elements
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


def _unit_pairs(unit: Element, source_tag: str) -> list[Pair]:
    """Tools often give MSA a country too. The text that is not the source is then the MSA."""
    variants = [
        (tag, " ".join(_text(segment).split()))
        for variant in unit
        for segment in variant
        if _name(segment) == "seg"
        for tag in [_tag(variant.get(_LANGUAGE) or variant.get("lang", ""))]
        if tag in _MSA_TAGS or tag.startswith("ar-") or _dialect(tag)
    ]
    if len(variants) < 2:
        return []
    # Of equals, the last.
    at = max(
        range(len(variants)),
        key=lambda at: (variants[at][0] in _MSA_TAGS, variants[at][0] != source_tag, at),
    )
    if len(variants) == 2 and variants[at][0] == source_tag and variants[1 - at][0] == "ar-sa":
        at = 1 - at
    target = variants.pop(at)[1]
    return [Pair(text, target, _dialect(tag)) for tag, text in variants]


def tmx_pairs(path: Path) -> Iterator[Pair]:
    source_tag, units, skipped = "", 0, 0
    for element in xml_elements(path, "header", "tu"):
        if _name(element) == "header":
            source_tag = _tag(element.get("srclang", ""))
            continue
        pairs = _unit_pairs(element, _tag(element.get("srclang", source_tag)))
        units, skipped = units + 1, skipped + (not pairs)
        yield from pairs
    if units == skipped:
        fix = "give each a dialect, such as ar-EG or arz, and MSA, as ar or arb"
        raise InputError(f"has no translation unit with two Arabic texts; {fix}", path)
    if skipped:
        note(path, f"left out {counted(skipped, 'unit')} without two Arabic texts")
