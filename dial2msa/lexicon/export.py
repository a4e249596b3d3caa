"""Writing a lexicon in the format that is asked for, or that the file's name promises."""

from collections.abc import Callable, Sequence

from dial2msa.io.errors import check_choice
from dial2msa.io.files import AnyPath, write_text
from dial2msa.io.formats import HTML_SUFFIXES, check_format, format_suffix
from dial2msa.io.omissions import left_out
from dial2msa.io.tables import check_table_format
from dial2msa.lexicon.entries import REJECTED, Entry
from dial2msa.lexicon.files import write_lexicon
from dial2msa.lexicon.lift import lift_document
from dial2msa.lexicon.marks import without_rejected
from dial2msa.lexicon.page import lexicon_page
from dial2msa.lexicon.synonyms import elasticsearch_synonyms, solr_synonyms

# The writer of each format that is no table, and the suffixes that it may have.
_FORMATS: dict[str, tuple[Callable[[Sequence[Entry]], str], Sequence[str]]] = {
    "html": (lexicon_page, HTML_SUFFIXES),
    "lift": (lift_document, (".lift", ".xml")),
    "solr": (solr_synonyms, (".txt",)),
    "elasticsearch": (elasticsearch_synonyms, (".json",)),
}
_BY_SUFFIX = dict.fromkeys(HTML_SUFFIXES, "html") | {".lift": "lift"}


def choose_format(path: AnyPath, name: str | None = None) -> str | None:
    """None for a table. A name that promises another format is refused."""
    if (name := name or _BY_SUFFIX.get(format_suffix(path))) is None:
        check_table_format(path, _BY_SUFFIX)
    else:
        check_choice("format", name, _FORMATS)
        check_format(path, f"the {name} format", _FORMATS[name][1])
    return name


def export_lexicon(path: AnyPath, entries: Sequence[Entry], format: str | None = None) -> None:
    """Only a table keeps the rejected senses."""
    if (format := choose_format(path, format)) is None:
        write_lexicon(path, entries)
        return
    rejected = [entry.dialect for entry in entries if entry.status == REJECTED]
    left_out(path, "sense", "marked as rejected", rejected, usual=True)
    if format == "html":
        own = list({title: None for entry in entries for title, _ in entry.notes})
        left_out(path, "column", "that the page does not show", own)
    text = _FORMATS[format][0](without_rejected(entries))
    with write_text(path) as file:
        file.write(text)
