"""`dial2msa identify`."""

import sys
from typing import Annotated

import typer

from dial2msa.cli.options import (
    Input,
    Jobs,
    Json,
    KeepLatin,
    Model,
    Text,
    input_batches,
    print_json,
)
from dial2msa.io.errors import InputError
from dial2msa.io.reading import current_reading


def identify(
    text: Text = None,
    path: Input = None,
    output: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", help="With --column: write the table, with a column of dialects."
        ),
    ] = None,
    model: Model = None,
    probability: Annotated[
        bool, typer.Option("--probability", help="Add its probability after a tab.")
    ] = False,
    keep_latin: KeepLatin = False,
    as_json: Json = False,
    jobs: Jobs = None,
) -> None:
    """Name the dialect of each line: egy, glf, irq, lev, mgr, msa, or other if it is not Arabic.

    Example: dial2msa identify "شو بدك تعمل هلق"
    """
    from dial2msa.translate.translator import Translator

    if output is not None:
        from dial2msa.corpus.newcolumn.add import add_columns
        from dial2msa.translate.review import dialect_columns

        if (column := current_reading().column) is None or as_json or text not in (None, "-"):
            raise InputError("-o writes a table; give -i TABLE and --column, and no --json")
        added = dialect_columns(Translator.load(model), probability, jobs, keep_latin)
        add_columns(path or "-", output, column, added)
        return
    batches, translator = input_batches(text, path, pauses=True), Translator.load(model)
    for results in translator.identify_batches(batches, jobs, keep_latin):
        for found in results:
            if as_json:
                print_json(found._asdict())
            else:
                print(f"{found.dialect}\t{found.probability:.3f}" if probability else found.dialect)
        sys.stdout.flush()
