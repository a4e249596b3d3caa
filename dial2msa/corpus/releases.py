"""The published layouts of PADIC (XML) and MADAR (a file for each city)."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from dial2msa.corpus.labels import parse_label
from dial2msa.corpus.pairs import Pair
from dial2msa.corpus.realign import without_repeats
from dial2msa.corpus.titles import ARABIC_LETTER
from dial2msa.io.errors import InputError
from dial2msa.io.files import read_text
from dial2msa.io.jsonrows import MAX_NESTING, too_deep
from dial2msa.io.omissions import counted, left_out, note
from dial2msa.io.tables import read_table
from dial2msa.text.buckwalter import from_buckwalter
from dial2msa.text.varieties import find_code

MADAR_NAME = re.compile(r"MADAR\.corpus\.(?P<city>[\w.]+?)\.tsv", re.IGNORECASE)

_LATIN = re.compile("[A-Za-z]")
_MSA_TAGS = ("msa", "modern-standard-arabic")


def xml_elements(path: Path, *names: str) -> Iterator[Element]:
    """The elements of these names, in any namespace. Each is emptied when the next is asked for."""
    from defusedxml import DefusedXmlException, ElementTree

    depth = 0
    try:
        text = io.StringIO(read_text(path).lstrip())
        for event, element in ElementTree.iterparse(text, ("start", "end")):
            depth += 1 if event == "start" else -1
            if depth > MAX_NESTING:
                raise too_deep(path)
            if event == "end" and element.tag.rpartition("}")[2].lower() in names:
                yield element
                element.clear()
    except ParseError as error:
        cause = f"is not well-formed XML ({error}); mend it, or export it again"
        raise InputError(cause, path, error.position[0]) from error
    except DefusedXmlException as error:
        raise InputError("declares XML entities; write their text in place", path) from error


def _is_buckwalter(texts: Iterable[str]) -> bool:
    """Letters and marks that the scheme lacks, such as ڨ and ،, stay Arabic in it."""
    whole = "".join(texts)
    return len(_LATIN.findall(whole)) > len(ARABIC_LETTER.findall(whole))


def padic_pairs(path: Path) -> Iterator[Pair]:
    rows = [
        {child.tag.lower(): "".join(child.itertext()).strip() for child in sentence}
        for sentence in xml_elements(path, "sentence")
    ]
    tags = list({tag: None for row in rows for tag in row})
    unknown = [tag for tag in tags if tag not in _MSA_TAGS and not find_code(tag)]
    left_out(path, "kind", "of element that names no dialect", unknown)
    columns = [[row.get(tag) for row in rows] for tag in tags if tag not in unknown]
    mended = without_repeats(columns)
    if dropped := sum(map(len, columns)) - sum(map(len, mended)):
        note(path, f"left out {counted(dropped, 'repeated sentence')}, and realigned the rest")
    is_all_buckwalter = _is_buckwalter(text or "" for column in columns for text in column)
    for cells in zip_longest(*mended):
        known = (tag for tag in tags if tag not in unknown)
        texts = {tag: text for tag, text in zip(known, cells, strict=True) if text is not None}
        if is_all_buckwalter:
            texts = {tag: from_buckwalter(text) for tag, text in texts.items()}
        target = next((texts[tag] for tag in _MSA_TAGS if tag in texts), "")
        yield from (Pair(t, target, code) for tag, t in texts.items() if (code := find_code(tag)))


def _sentence_id(text: str) -> float | str:
    """A spreadsheet may have turned 5 into 5.0, in one file and not the other."""
    try:
        return float(text)
    except ValueError:
        return text.strip()


def _madar_rows(path: Path) -> Iterator[tuple[int, str, str, str]]:
    table = read_table(path, ["sentID.BTEC"])
    number, split, text = (table.column(name) for name in ("sentID.BTEC", "split", "sent"))
    return ((line, row[number], row[split], row[text]) for line, row in table.rows)


def madar_pairs(path: Path, msa_path: Path, city: str) -> Iterator[tuple[str, Pair]]:
    """Each pair of one city, after the name of its split."""
    if not msa_path.is_file():
        raise InputError(f"needs {msa_path.name} beside it, which holds the MSA side", path)
    targets: dict[float | str, str] = {}
    for line, number, _, text in _madar_rows(msa_path):
        if number.strip() and targets.setdefault(_sentence_id(number), text) != text:
            cause = f"gives sentence {number[:20]!r} a second text; keep one of them"
            raise InputError(cause, msa_path, line)
    dialect = parse_label(city, path)
    for line, number, split, text in _madar_rows(path):
        if (target := targets.get(_sentence_id(number))) is not None:
            yield split, Pair(text, target, dialect)
        elif text.strip():
            cause = f"sentence {number[:20]!r} is not in {msa_path.name}"
            raise InputError(f"{cause}; add it there, or remove this row", path, line)
