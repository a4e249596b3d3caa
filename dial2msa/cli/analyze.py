"""`dial2msa analyze`: the readings of dialect words, their segments, or a list to annotate."""

import gc
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import chain
from typing import TYPE_CHECKING, Annotated

import typer

from dial2msa.cli.options import (
    Input,
    Jobs,
    Output,
    Text,
    input_batches,
    refuse_shared_input,
    repeated,
    write_batches,
)
from dial2msa.io.errors import InputError
from dial2msa.io.files import read_lines, refuse_overwrite
from dial2msa.text.varieties import parse_code

if TYPE_CHECKING:
    from dial2msa.morphology.lemmas import Lemma

_BATCH_CHARACTERS = 2_000_000


class Format(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"


def _joined(batches: Iterable[list[str]]) -> Iterator[list[str]]:
    """Each distinct word of a batch is analysed once, so all the lines at hand go together."""
    lines, size = list[str](), 0
    for batch in chain(batches, [[]]):
        lines, size = lines + batch, size + sum(map(len, batch))
        if lines and (not batch or size > _BATCH_CHARACTERS):
            yield lines
            lines, size = [], 0


def _read_lemmas(path: str) -> list["Lemma"]:
    from dial2msa.lexicon.files import read_lexicon
    from dial2msa.lexicon.forms import entry_lemma

    lemmas = ((entry_lemma(entry, 0), entry.gloss) for entry in read_lexicon(path))
    return [lemma._replace(gloss=gloss) for lemma, gloss in lemmas if lemma]


def analyze(
    text: Text = None,
    input_path: Input = None,
    output: Output = "-",
    segment: Annotated[
        bool, typer.Option("--segment", help="Print the text with + between segments.")
    ] = False,
    wordlist: Annotated[
        bool, typer.Option("--wordlist", help="List the words by frequency, ready to annotate.")
    ] = False,
    dialect: Annotated[
        str, typer.Option(metavar="CODE|auto", help="Prefer this dialect's readings.")
    ] = "auto",
    top: Annotated[
        int | None, typer.Option(min=1, help="Readings to print for each word. Default: all.")
    ] = None,
    form: Annotated[Format, typer.Option("--format", help="How to print readings.")] = Format.TABLE,
    lexicon: Annotated[list[str] | None, repeated("Add the lemmas of this lexicon.")] = None,
    stems: Annotated[list[str] | None, repeated("Take stems from this plain text.")] = None,
    annotated: Annotated[
        list[str] | None, repeated("Learn from this table of word, segmentation and pos.")
    ] = None,
    bama: Annotated[
        str | None, typer.Option(metavar="FOLDER", help="Add the readings of these BAMA tables.")
    ] = None,
    bama_rules: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Rules for BAMA's affixes. Default: those for Algiers."),
    ] = None,
    jobs: Jobs = None,
) -> None:
    """Give each word's prefixes, stem, suffixes, features and glosses, ranked in context.

    Example: dial2msa analyze --segment "ماقلتلهمش عالموضوع"
    """
    if segment + wordlist + (form is Format.JSONL or top is not None) > 1:
        raise InputError(
            "give only one of --segment, --wordlist and the options --format and --top"
        )
    if bama_rules and not bama:
        raise InputError("--bama-rules needs --bama FOLDER")
    code = None if dialect.lower() == "auto" else parse_code(dialect)
    lexicon, stems, annotated = lexicon or [], stems or [], annotated or []
    refuse_overwrite(output, [input_path, bama_rules, *lexicon, *stems, *annotated])
    source = input_path or ("-" if text in (None, "-") else None)
    refuse_shared_input([source, *lexicon, *stems, *annotated])
    batches = _joined(input_batches(text, input_path, pauses=True))

    from dial2msa.arrays.garbage import without_collection
    from dial2msa.io.tables import write_table
    from dial2msa.morphology.analysis import listing
    from dial2msa.morphology.analysis import output as printed
    from dial2msa.morphology.analysis.analyzer import Analyzer
    from dial2msa.morphology.analysis.bama import ALGIERS_RULES, BamaSource
    from dial2msa.morphology.analysis.labelled import read_labelled

    analyzer = Analyzer(
        code,
        [lemma for path in lexicon for lemma in _read_lemmas(path)],
        chain.from_iterable(map(read_lines, stems)),
        [sentence for path in annotated for sentence in read_labelled(path)],
        [BamaSource(bama, bama_rules or ALGIERS_RULES)] if bama else [],
        jobs,
    )
    if wordlist:
        counts = listing.count_words(chain.from_iterable(batches))
        write_table(output, listing.COLUMNS, listing.list_words(analyzer, counts))
    elif not segment and form is Format.TABLE:
        with without_collection():
            printed.write_readings(output, analyzer, batches, top)
            gc.freeze()  # Or the collector would walk all remembered readings before the exit.
    elif segment:
        write_batches(output, (printed.segment_lines(analyzer, lines) for lines in batches))
    else:
        write_batches(output, (printed.json_lines(analyzer, x, top) for x in batches), True)
