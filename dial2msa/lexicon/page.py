"""A lexicon as a page that can be searched with no server, or as a table, by the file's suffix."""

from collections.abc import Sequence

from dial2msa.io.files import AnyPath, write_text
from dial2msa.io.formats import HTML_SUFFIXES, format_suffix
from dial2msa.io.omissions import left_out
from dial2msa.io.pages import render_page
from dial2msa.io.tables import check_table_format
from dial2msa.lexicon.entries import Entry, key_of
from dial2msa.lexicon.files import write_lexicon
from dial2msa.text.buckwalter import to_buckwalter


def lexicon_page(entries: Sequence[Entry]) -> str:
    rows = [
        entry._asdict()
        | {
            "buckwalter": to_buckwalter(entry.dialect),
            "keys": f"{key_of(entry.dialect)}/{key_of(entry.msa)}/{entry.gloss.lower()}".split("/"),
        }
        for entry in entries
    ]
    varieties = sorted({entry.variety for entry in entries if entry.variety})
    return render_page("lexicon.html", rows=rows, varieties=varieties)


def export_lexicon(path: AnyPath, entries: Sequence[Entry]) -> None:
    """Write HTML, TSV, CSV or JSON Lines."""
    check_table_format(path, HTML_SUFFIXES)
    if format_suffix(path) in HTML_SUFFIXES:
        own = list({title: None for entry in entries for title, _ in entry.notes})
        left_out(path, "column", "that the page does not show", own)
        with write_text(path) as file:
            file.write(lexicon_page(entries))
    else:
        write_lexicon(path, entries)
