"""Options and output forms that several commands share."""

import json
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

import typer

from dial2msa.io.errors import InputError
from dial2msa.io.files import split_lines, write_text
from dial2msa.io.formats import check_format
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
Jobs = Annotated[int | None, typer.Option(min=1, help="Cores to use. Default: all cores.")]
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


def repeated(purpose: str, *names: str, metavar: str = "FILE") -> Any:
    return typer.Option(*names, metavar=metavar, help=f"{purpose} May be repeated.")


def refuse_shared_input(paths: Sequence[str | None]) -> None:
    if paths.count("-") > 1:
        raise InputError("only one input can be standard input; give files for the others")


def write_batches(path: str, batches: Iterable[Iterable[str]], is_jsonl: bool = False) -> None:
    """Lines of text. Each batch is sent on at once, so that a pipe need not wait for the next."""
    check_format(path, "text", [".jsonl", ".ndjson"] if is_jsonl else [])
    with write_text(path) as file:
        for lines in batches:
            file.writelines(f"{line}\n" for line in lines)
            file.flush()


def print_json(value: Any) -> None:
    print(json.dumps(value, ensure_ascii=False, allow_nan=False))


def print_table(header: Sequence[str], rows: Iterable[Sequence[Any]], digits: int = 2) -> None:
    from tabulate import tabulate

    print(tabulate(rows, header, floatfmt=f".{digits}f"))
