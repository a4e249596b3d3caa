"""A lexicon as a page that can be searched with no server."""

from collections.abc import Sequence
from itertools import chain

from dial2msa.io.pages import render_page
from dial2msa.lexicon.entries import Entry, form_keys, gloss_keys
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
            "keys": [
                *form_keys(entry.dialect),
                *form_keys(entry.msa),
                *gloss_keys(entry.gloss),
                *form_keys(entry.lemma),
            ],
        }
        for entry in entries
    ]
    varieties = sorted({entry.variety for entry in entries if entry.variety})
    return render_page(
        "lexicon.html", rows=rows, varieties=varieties, tables=_search_tables(entries)
    )
