"""Lines that have a label of their dialect, or of MSA, and no translation."""

from collections.abc import Sequence
from typing import NamedTuple

from dial2msa.corpus.columns import holds_arabic, mostly, without_header
from dial2msa.corpus.labels import find_label
from dial2msa.corpus.titles import ARABIC_LETTER, LABELS, SOURCES, TEXTS, english_title, in_english
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath
from dial2msa.io.omissions import left_out
from dial2msa.io.tables import Row, Table, read_table
from dial2msa.text.varieties import MSA, OTHER, find_variety, unknown_dialect

_LABELS = ("label", *LABELS, "country", "class")
_TEXTS = (*TEXTS, *SOURCES, "comment", "review", "message", "dialect")
_SAMPLE_ROWS = 100


class Labelled(NamedTuple):
    text: str
    code: str  # of a dialect, or msa


def _is_header(names: list[str]) -> bool:
    return any(english_title(name) in (*_LABELS, *_TEXTS) for name in names)


def _columns(table: Table, sample: Sequence[Row]) -> tuple[int, int]:
    """Of the text and the label: by what the columns hold, and among several, by their titles."""
    names = in_english(table).names
    labels = [at for at in range(len(names)) if mostly(sample, at, find_variety)]
    texts = [at for at in range(len(names)) if holds_arabic(sample, at) and at not in labels]

    def choose(found: list[int], titles: Sequence[str], title: str) -> int:
        among = found or [at for at in range(len(names)) if at not in (*texts, *labels)]
        titled = [at for name in titles for at in among if names[at] == name]
        if titled or len(found) == 1:
            return (titled or found)[0]
        cause = f"has the columns {table.describe_columns()}, and no one of them is the {title}"
        fix = "give a table with the columns text and label"
        raise InputError(f"{cause}; {fix}", table.place, table.header.line)

    return choose(texts, _TEXTS, "text"), choose(labels, _LABELS, "label")


def read_labelled(path: AnyPath) -> list[Labelled]:
    table = read_table(path, _is_header)
    if not _is_header(table.names) and any(map(find_variety, table.names)):
        table = without_header(table)
    sample, table = table.peek(_SAMPLE_ROWS)
    (text_at, label_at), found, unused = _columns(table, sample), [], []
    for line, cells in table.rows:
        text, label = cells[text_at].strip(), cells[label_at].strip()
        if label.lower() in ("", OTHER) or not ARABIC_LETTER.search(text):
            unused.append(line)
        elif code := find_variety(label) or find_label(label):
            found.append(Labelled(text, code))
        else:
            raise InputError(unknown_dialect(label, MSA), table.place, line)
    if not found:
        raise InputError("has no Arabic line with a label; fill the columns text and label", path)
    left_out(table.place, "row", "with no dialect or no Arabic text, by line", unused)
    return found
