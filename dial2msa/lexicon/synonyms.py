"""A lexicon as synonym rules for Lucene's parser, which Solr and Elasticsearch both use."""

import json
import logging
import re
from collections.abc import Iterable, Iterator

from dial2msa.lexicon.entries import Entry, key_of
from dial2msa.text.normalize import unmarked

MAX_RULES_IN_SET = 10_000  # The limit of Elasticsearch 8.
_SYNTAX = re.compile(r"[\\,=#]")


def _term(text: str) -> str:
    return _SYNTAX.sub(r"\\\g<0>", text)


def _like_forms(entry: Entry) -> Iterator[tuple[str, str]]:
    """شاف/يشوف and رأى/يرى give two pairs. Lucene refuses a term that has no token."""
    sides = (side.split("/") if entry.cited_pos() else [side] for side in entry[:2])
    for pair in zip(*sides, strict=False):
        dialect, msa = (" ".join(unmarked(side).split()) for side in pair)
        if dialect != msa and all(any(map(str.isalnum, side)) for side in (dialect, msa)):
            yield dialect, msa


def synonym_rules(entries: Iterable[Entry]) -> list[str]:
    """A rule for each word: its spellings become themselves and its MSA senses."""
    words: dict[str, tuple[dict[str, None], dict[str, None]]] = {}
    for entry in entries:
        for dialect, msa in _like_forms(entry):
            spellings, senses = words.setdefault(key_of(dialect), ({}, {}))
            spellings[dialect] = spellings[key_of(dialect)] = senses[msa] = None
    return [
        " => ".join(", ".join(map(_term, side)) for side in (spellings, spellings | senses))
        for spellings, senses in words.values()
    ]


def solr_synonyms(entries: Iterable[Entry]) -> str:
    return "".join(f"{rule}\n" for rule in synonym_rules(entries))


def elasticsearch_synonyms(entries: Iterable[Entry]) -> str:
    """The body of `PUT _synonyms/NAME`."""
    if len(rules := synonym_rules(entries)) > MAX_RULES_IN_SET:
        cause = f"{len(rules):,} rules exceed the {MAX_RULES_IN_SET:,} of a set in Elasticsearch 8"
        logging.getLogger(__name__).warning("%s; give --dialect, or use --format solr.", cause)
    body = {"synonyms_set": [{"synonyms": rule} for rule in rules]}
    return json.dumps(body, ensure_ascii=False, indent=1) + "\n"
