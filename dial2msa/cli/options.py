"""Options and output forms that several commands share."""

import json
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

import typer

from dial2msa.io.errors import InputError
from dial2msa.io.files import split_lines
from dial2msa.io.plaintext import text_batches

Text = Annotated[
    str | None, typer.Argument(help="The text itself. Default: standard input.", show_default=False)
]
Input = Annotated[str | None, typer.Option("--input", "-i", help="Read this file, or - for stdin.")]
Output = Annotated[str, typer.Option("--output", "-o", help="Write this file, or - for stdout.")]
Model = Annotated[
    str | None,
    typer.Option(
        "--model",
        "-m",
        envvar="DIAL2MSA_MODEL",
        help="A model folder, or starter. Default: that of `setup`, or else the starter.",
    ),
]
Corpora = Annotated[
    list[str], typer.Argument(metavar="CORPUS...", help="Files or folders of dialect-MSA pairs.")
]
Jobs = Annotated[int | None, typer.Option(min=1, help="Threads to use. Default: all cores.")]
Tokenize = Annotated[
    Literal["13a", "intl"],
    typer.Option(help="BLEU's tokeniser. 13a is the published one; intl also splits off ، and ؟."),
]
Mirror = Annotated[
    str | None,
    typer.Option(envvar="DIAL2MSA_MIRROR", help="A server with the paths of github.com."),
]
KeepLatin = Annotated[bool, typer.Option("--keep-latin", help="Take no Latin letters for Arabizi.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def input_batches(text: str | None, path: str | None, pauses: bool = False) -> Iterable[list[str]]:
    """The lines of the TEXT argument, of -i, or else of standard input."""
    if text is None or (text == "-" and path is None):
        return text_batches(path or "-", pauses=pauses)
    if path is not None:
        raise InputError("give either TEXT or -i FILE, not both")
    return [split_lines(text)]


def print_json(value: Any) -> None:
    print(json.dumps(value, ensure_ascii=False, allow_nan=False))


def print_table(header: Sequence[str], rows: Iterable[Sequence[Any]], digits: int = 2) -> None:
    from tabulate import tabulate

    print(tabulate(rows, header, floatfmt=f".{digits}f"))
