"""`dial2msa identify`."""

import sys
from typing import Annotated

import typer

from dial2msa.cli.options import Input, Jobs, Json, Model, Text, input_batches, print_json


def identify(
    text: Text = None,
    path: Input = None,
    model: Model = None,
    probability: Annotated[
        bool, typer.Option("--probability", help="Add its probability after a tab.")
    ] = False,
    as_json: Json = False,
    jobs: Jobs = None,
) -> None:
    """Name the dialect of each line: egy, glf, irq, lev, mgr, msa, or other if it is not Arabic.

    Example: dial2msa identify "شو بدك تعمل هلق"
    """
    from dial2msa.translate.translator import Translator

    batches, translator = input_batches(text, path, pauses=True), Translator.load(model)
    for results in translator.identify_batches(batches, jobs):
        for found in results:
            if as_json:
                print_json(found._asdict())
            else:
                print(f"{found.dialect}\t{found.probability:.3f}" if probability else found.dialect)
        sys.stdout.flush()
