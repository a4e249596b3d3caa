"""A lexicon as a page that can be searched with no server, or as a table, by the file's suffix."""

from collections.abc import Sequence
from itertools import chain

from dial2msa.io.files import AnyPath, write_text
from dial2msa.io.formats import HTML_SUFFIXES, format_suffix
from dial2msa.io.omissions import left_out
from dial2msa.io.pages import render_page
from dial2msa.io.tables import check_table_format
from dial2msa.lexicon.entries import Entry, form_keys, gloss_keys
from dial2msa.lexicon.files import write_lexicon
from dial2msa.lexicon.forms import dialect_affixes, entry_lemma
from dial2msa.lexicon.lookup import FREE_ENDINGS
from dial2msa.morphology.inflect import inflector
from dial2msa.text.buckwalter import to_buckwalter
from dial2msa.text.clitics import PROCLITICS, PRONOUNS
from dial2msa.text.normalize import fold, normalize


def _search_tables(entries: Sequence[Entry]) -> dict[str, object]:
    """What `lookup` knows of spelling, inflection and clitics, for the page's own search."""
    inflect, (prefixes, suffixes) = inflector(), dialect_affixes()

    def forms(entry: Entry) -> str:
        found = inflect(lemma) if (lemma := entry_lemma(entry, 0)) else []
        return "/".join(
            {key: None for form in found for key in (form.dialect, fold(form.msa)) if key}
        )

    characters = map(chr, chain(range(0x600, 0x900), range(0xFB50, 0xFF00)))
    return {
        "letters": {old: new for old in characters if (new := normalize(old)) != old},
        "prefixes": sorted({*prefixes, *PROCLITICS}),
        "suffixes": sorted({*suffixes, *PRONOUNS}),
        "endings": FREE_ENDINGS,
        "forms": list(map(forms, entries)),
    }


def lexicon_page(entries: Sequence[Entry]) -> str:
    rows = [
        {name: value for name, value in entry._asdict().items() if value not in ("", None, ())}
        | {
            "buckwalter": to_buckwalter(entry.dialect),
            "keys": [*form_keys(entry.dialect), *form_keys(entry.msa), *gloss_keys(entry.gloss)],
        }
        for entry in entries
    ]
    varieties = sorted({entry.variety for entry in entries if entry.variety})
    return render_page(
        "lexicon.html", rows=rows, varieties=varieties, tables=_search_tables(entries)
    )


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
