"""`dial2msa translate`."""

import logging
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Annotated

import typer

from dial2msa.cli.options import (
    Input,
    Jobs,
    KeepLatin,
    Model,
    Output,
    Text,
    input_batches,
    write_batches,
)
from dial2msa.io.errors import InputError
from dial2msa.io.files import refuse_overwrite

_STARTER_NOTE = "This is the starter model. `dial2msa setup` builds a better one."


def translate(
    text: Text = None,
    path: Input = None,
    output: Output = "-",
    model: Model = None,
    dialect: Annotated[
        str,
        typer.Option(
            metavar="CODE|auto", help="egy, glf, irq, lev or mgr; auto identifies each line."
        ),
    ] = "auto",
    to: Annotated[
        str | None, typer.Option(metavar="CODE", help="Go on from MSA into this dialect.")
    ] = None,
    column: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Read a table, and add the MSA beside this column."),
    ] = None,
    review: Annotated[
        bool,
        typer.Option("--review", help="Also add the dialect, confidence and doubtful words."),
    ] = False,
    lexicon: Annotated[
        list[str] | None,
        typer.Option("--lexicon", "-l", metavar="FILE", help="Entries that win over the model's."),
    ] = None,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Names, one on each line, that stay as they are."),
    ] = None,
    memory: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CORPUS", help="Pairs or TMX: a stored sentence gets its translation."
        ),
    ] = None,
    keep_latin: KeepLatin = False,
    nbest: Annotated[
        int, typer.Option(min=1, help="Give this many translations of each line.")
    ] = 1,
    form: Annotated[
        str,
        typer.Option(
            "--format", metavar="text|jsonl", help="jsonl holds spans, offsets and confidences."
        ),
    ] = "text",
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the reason for every word.")
    ] = False,
    lookup_only: Annotated[
        bool, typer.Option("--lookup-only", help="Go word for word through the lexicon.")
    ] = False,
    diacritize: Annotated[
        str | None, typer.Option(metavar="MODEL", help="Vowel the output with this diacritizer.")
    ] = None,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Run on Dask: -i is a folder or glob, -o a folder."),
    ] = None,
    jobs: Jobs = None,
) -> None:
    """Translate dialect to MSA, one line out for each line in.

    Subtitles, HTML, Markdown and Word files keep their format.

    Example: dial2msa translate "مش عارف اعمل ايه"
    """
    from dial2msa.model.starter import STARTER, resolve_model
    from dial2msa.translate.documents.formats import is_document, translate_file
    from dial2msa.translate.pipeline import Pipeline

    if form.lower() not in ("text", "jsonl"):
        raise InputError(f"unknown format {form!r}; use text or jsonl")
    if review and (column is None or to or lookup_only or diacritize or scheduler):
        refused = "--to, --lookup-only, --diacritize or --scheduler"
        raise InputError(f"--review adds columns to a table; give --column, and no {refused}")
    is_detailed = explain or nbest > 1 or form.lower() == "jsonl"
    if is_detailed and (to or lookup_only or diacritize):
        cause = "--explain, --nbest and jsonl describe the model's MSA"
        raise InputError(f"{cause}; leave out --to, --lookup-only and --diacritize")
    if keep and (to or lookup_only):
        raise InputError("--keep constrains the model; leave out --to and --lookup-only")
    if column is not None and (is_detailed or text not in (None, "-")):
        raise InputError("--column takes a table by -i, and no --explain, --nbest or --format")
    refuse_overwrite(output, [path, *(lexicon or ()), *(keep or ()), *(memory or ())])
    batches = input_batches(text, path, pauses=True)
    pipeline = Pipeline(
        model, dialect, lexicon or (), to, lookup_only, jobs, keep or (), memory or (), keep_latin
    )
    if scheduler is not None:
        from dial2msa.model.cluster import translate_files

        if path is None or "-" in (path, output) or is_detailed or diacritize:
            refused = "--explain, --nbest, --format or --diacritize"
            raise InputError(f"--scheduler takes -i FILES and -o FOLDER, and no {refused}")
        translate_files(scheduler, path, output, pipeline, column)
        return

    def stream(batches: Iterable[list[str]]) -> Iterator[list[str]]:
        if is_detailed:
            from dial2msa.cli.reports import detailed_lines

            results = detailed_lines(pipeline, batches, nbest, form.lower(), explain)
        else:
            results = pipeline.stream(batches)
        if diacritize:
            from dial2msa.diacritize.diacritizer import Diacritizer

            results = map(Diacritizer.load(diacritize).apply, results)
        return results

    if column is not None and review:
        from dial2msa.corpus.newcolumn.add import add_columns
        from dial2msa.translate.review import review_columns

        added = review_columns(pipeline.translator, pipeline.dialect, jobs, keep_latin)
        add_columns(path or "-", output, column, added)
    elif column is not None:
        from dial2msa.corpus.newcolumn.add import add_column

        add_column(path or "-", output, column, stream, pipeline.to or "msa")
    elif path is not None and is_document(path):
        if is_detailed:
            raise InputError("is a document, so leave out --explain, --nbest and --format", path)
        translate_file(path, output, lambda lines: list(chain(*stream([lines]))))
    else:
        write_batches(output, stream(batches), form.lower() == "jsonl")
    is_starter = model is None and resolve_model(model) == STARTER
    if is_starter and not lookup_only and sys.stderr.isatty():
        logging.getLogger(__name__).info(_STARTER_NOTE)
