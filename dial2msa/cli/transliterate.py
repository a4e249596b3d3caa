"""`dial2msa transliterate`."""

from typing import Annotated

import typer

from dial2msa.cli.options import Input, Jobs, Model, Output, Text, input_batches, write_batches
from dial2msa.io.files import refuse_overwrite


def transliterate(
    text: Text = None,
    path: Input = None,
    output: Output = "-",
    model: Model = None,
    dialect: Annotated[
        str,
        typer.Option(metavar="CODE|auto", help="Spell as this dialect does; auto asks each line."),
    ] = "auto",
    jobs: Jobs = None,
) -> None:
    """Write Arabizi in Arabic script, still as dialect. Foreign words stay as they are.

    Example: dial2msa transliterate "ana mesh 3aref"
    """
    from dial2msa.translate.translator import Translator

    refuse_overwrite(output, [path])
    batches, translator = input_batches(text, path, pauses=True), Translator.load(model)
    write_batches(output, translator.transliterate_batches(batches, dialect, jobs))
