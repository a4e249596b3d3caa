"""`dial2msa serve`."""

from typing import Annotated

import typer

from dial2msa.cli.options import Model


def serve(
    model: Model = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[
        str, typer.Option(help="0.0.0.0 opens it to the network, with no password.")
    ] = "127.0.0.1",
    lexicon: Annotated[
        list[str] | None,
        typer.Option(
            "--lexicon", "-l", metavar="FILE", help="Your own entries, to use and search."
        ),
    ] = None,
) -> None:
    """Serve a web page and a JSON API. Needs the extra [serve].

    Example: dial2msa serve -m models/mine --port 8000
    """
    from dial2msa.web.server import serve

    serve(model, lexicon or (), host, port)
