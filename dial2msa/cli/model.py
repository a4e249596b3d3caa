"""`dial2msa model`: looking into a model, and handing it to Moses."""

import logging
from typing import TYPE_CHECKING, Annotated, Any

import typer

from dial2msa.cli.options import (
    Input,
    Json,
    Model,
    Output,
    Text,
    input_batches,
    print_json,
    write_batches,
)
from dial2msa.io.files import refuse_overwrite

if TYPE_CHECKING:
    from dial2msa.translate.translator import Translator

app = typer.Typer(
    no_args_is_help=True,
    help="Describe a model, or export it for Moses.\n\nExample: dial2msa model info models/mine",
)

Folder = Annotated[
    str | None, typer.Argument(metavar="[MODEL]", help="The same as -m.", show_default=False)
]


def _load(path: str | None) -> "Translator":
    from dial2msa.translate.translator import Translator

    return Translator.load(path)


def _print_nested(values: dict[str, Any], indent: str = "") -> None:
    for key, value in values.items():
        if isinstance(value, dict):
            print(f"{indent}{key}:")
            _print_nested(value, indent + "  ")
        else:
            print(f"{indent}{key}: {value}")


@app.command()
def info(folder: Folder = None, model: Model = None, json: Json = False) -> None:
    """Check a model's files, and show its settings, training data and size.

    Example: dial2msa model info models/mine
    """
    from dial2msa.model.summary import summarize

    (print_json if json else _print_nested)(summarize(_load(folder or model)))


@app.command()
def export(
    output: Annotated[str, typer.Option("--output", "-o", help="The folder to write.")],
    folder: Folder = None,
    model: Model = None,
) -> None:
    """Write a Moses phrase table, an ARPA model and moses.ini.

    Example: dial2msa model export models/mine -o moses-model
    """
    from dial2msa.model.export import export_model

    export_model(_load(folder or model), output)
    logging.getLogger(__name__).info("Wrote %s. Prepare its input with `model tokenize`.", output)


@app.command()
def tokenize(
    text: Text = None, path: Input = None, output: Output = "-", model: Model = None
) -> None:
    """Normalise, split and escape text as an exported model expects it.

    Example: dial2msa model tokenize -m models/mine -i posts.txt | moses -f moses-model/moses.ini
    """
    from dial2msa.model.export import moses_tokens

    refuse_overwrite(output, [path])
    batches, loaded = input_batches(text, path), _load(model).model
    write_batches(output, (moses_tokens(loaded, lines) for lines in batches))
