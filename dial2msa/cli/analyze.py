"""`dial2msa analyze`: the readings of dialect words, their segments, or a list to annotate."""

import gc
from enum import StrEnum
from itertools import chain
from typing import TYPE_CHECKING, Annotated

import typer

from dial2msa.cli.options import Input, Output, Text, input_batches
from dial2msa.io.errors import InputError
from dial2msa.io.files import read_lines, refuse_overwrite, write_text
from dial2msa.io.formats import check_format
from dial2msa.text.varieties import parse_code

if TYPE_CHECKING:
    from dial2msa.morphology.lemmas import Lemma

_BATCH_LINES = 25_000  # Each distinct word of a batch is analysed once.


class Format(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"


def _files(description: str) -> typer.models.OptionInfo:
    return typer.Option(metavar="FILE", help=f"{description} May be repeated.")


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
    lexicon: Annotated[list[str] | None, _files("Add the lemmas of this lexicon.")] = None,
    stems: Annotated[list[str] | None, _files("Take stems from this plain text.")] = None,
    annotated: Annotated[
        list[str] | None, _files("Learn from this table of word, segmentation and pos.")
    ] = None,
    bama: Annotated[
        str | None, typer.Option(metavar="FOLDER", help="Add the readings of these BAMA tables.")
    ] = None,
    bama_rules: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Rules for BAMA's affixes. Default: those for Algiers."),
    ] = None,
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
    if [input_path or ("-" if text in (None, "-") else ""), *lexicon, *stems, *annotated].count(
        "-"
    ) > 1:
        raise InputError("only one input can be standard input; give files for the others")
    batches = (
        lines[start : start + _BATCH_LINES]
        for lines in input_batches(text, input_path)
        for start in range(0, len(lines), _BATCH_LINES)
    )

    from dial2msa.io.tables import write_table
    from dial2msa.morphology.analysis import listing
    from dial2msa.morphology.analysis import output as printed
    from dial2msa.morphology.analysis.analyzer import Analyzer
    from dial2msa.morphology.analysis.bama import ALGIERS_RULES, BamaSource
    from dial2msa.morphology.analysis.labelled import read_labelled
    from dial2msa.morphology.inflect import without_collection

    analyzer = Analyzer(
        code,
        [lemma for path in lexicon for lemma in _read_lemmas(path)],
        chain.from_iterable(map(read_lines, stems)),
        [sentence for path in annotated for sentence in read_labelled(path)],
        [BamaSource(bama, bama_rules or ALGIERS_RULES)] if bama else [],
    )
    if wordlist:
        counts = listing.count_words(chain.from_iterable(batches))
        write_table(output, listing.COLUMNS, listing.list_words(analyzer, counts))
    elif not segment and form is Format.TABLE:
        with without_collection():
            printed.write_readings(output, analyzer, batches, top)
            gc.freeze()  # Or the collector would walk all remembered readings before the exit.
    else:
        check_format(output, "text", [] if segment else [".jsonl", ".ndjson"])
        with write_text(output) as file:
            for lines in batches:
                results = (
                    printed.segment_lines(analyzer, lines)
                    if segment
                    else printed.json_lines(analyzer, lines, top)
                )
                file.writelines(f"{result}\n" for result in results)
                file.flush()
