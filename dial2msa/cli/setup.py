"""`dial2msa setup`."""

import logging
import sys
from typing import Annotated

import typer

from dial2msa.cli.options import Jobs, Mirror


def setup(
    research: Annotated[
        bool,
        typer.Option("--research", help="Add the corpora that are not openly licensed."),
    ] = False,
    mirror: Mirror = None,
    jobs: Jobs = None,
) -> None:
    """Fetch public corpora, train the best model on them, and make it the default.

    Example: dial2msa setup --research
    """
    from dial2msa.corpus.fetch import describe
    from dial2msa.translate.setup import needed_corpora, set_up

    for corpus in needed_corpora(research):
        print(describe(corpus), end="\n\n", file=sys.stderr)
    if research and sys.stdin.isatty():
        typer.confirm("Use these corpora on their terms?", abort=True, err=True)
    print(set_up(research, mirror, jobs))
    hint = "" if research else " For research, `setup --research` builds a better one."
    logging.getLogger(__name__).info(f"This model is now the default.{hint}")
