"""`dial2msa data`: the public corpora."""

import sys
from typing import Annotated

import typer

from dial2msa.cli.options import Json, Mirror, print_json, print_table

app = typer.Typer(
    no_args_is_help=True,
    help="List and download public corpora.\n\nExample: dial2msa data fetch dial2msa",
)


@app.command("list")
def list_corpora(as_json: Json = False) -> None:
    """Show the corpora that can be fetched, with their licences.

    Example: dial2msa data list
    """
    from dial2msa.corpus.catalogue import datasets

    if as_json:
        keys = ("name", "about", "licence", "credit")
        print_json([{key: getattr(item, key) for key in keys} for item in datasets().values()])
    else:
        rows = [
            (item.name, f"{item.about}\nLicence: {item.licence}") for item in datasets().values()
        ]
        print_table(["name", "content"], rows)


@app.command()
def fetch(
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="As in `data list`.")],
    output: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", help="Make a folder NAME here. Default: $DIAL2MSA_CACHE or the cache."
        ),
    ] = None,
    mirror: Mirror = None,
) -> None:
    """Download corpora, check them, show their licences and print their folders.

    Example: dial2msa data fetch dial2msa emirati msa -o data
    """
    from dial2msa.corpus import fetch as fetching
    from dial2msa.corpus.catalogue import find_dataset

    for dataset in [find_dataset(name) for name in names]:
        print(fetching.describe(dataset), file=sys.stderr)
        print(fetching.fetch(dataset, output, mirror), flush=True)
