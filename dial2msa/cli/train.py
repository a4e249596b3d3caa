"""`dial2msa train`: a model from pairs."""

import logging
import time
from typing import Annotated, Any

import typer

from dial2msa.cli.options import Jobs, repeated
from dial2msa.io.errors import InputError


def train(
    output: Annotated[str, typer.Option("--output", "-o", help="The model folder to write.")],
    corpora: Annotated[
        list[str] | None,
        typer.Argument(metavar="CORPUS...", help="Files or folders of dialect-MSA pairs."),
    ] = None,
    base: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="MODEL", help="Add the pairs to this model, as corrections."
        ),
    ] = None,
    dev: Annotated[
        list[str] | None,
        repeated("Pairs like the text to translate, to tune on.", metavar="CORPUS"),
    ] = None,
    mono: Annotated[
        list[str] | None, repeated("MSA text for a further language model.", metavar="TEXT")
    ] = None,
    lm: Annotated[list[str] | None, repeated("An ARPA language model made elsewhere.")] = None,
    lexicon: Annotated[list[str] | None, repeated("Entries that win over the model's.")] = None,
    spellings: Annotated[list[str] | None, repeated("Arabizi beside its Arabic script.")] = None,
    labelled: Annotated[
        list[str] | None,
        repeated("A table of text and label, to learn identification from."),
    ] = None,
    config: Annotated[
        str | None, typer.Option(metavar="FILE", help="A TOML file of settings.")
    ] = None,
    smoothing: Annotated[
        str | None, typer.Option(metavar="kn|wb", help="Kneser-Ney (default) or Witten-Bell.")
    ] = None,
    reverse: Annotated[
        bool, typer.Option("--reverse", help="Translate from MSA into the dialects.")
    ] = False,
    jobs: Jobs = None,
) -> None:
    """Train and tune a translation model.

    Example: dial2msa train pairs.csv --dev dev.csv -o models/mine
    """
    from dial2msa.arrays.heap import share_one_heap
    from dial2msa.translate.train import train

    if not (corpora or spellings or labelled):
        raise InputError("there is nothing to train on; give a CORPUS, --spellings or --labelled")
    changes: dict[str, Any] = {"reverse": True} if reverse else {}
    changes |= {"smoothing": smoothing.lower()} if smoothing else {}
    changes |= {"dev": dev or (), "mono": mono or (), "lm": lm or (), "lexicon": lexicon or ()}
    changes |= {"spellings": spellings or (), "labelled": labelled or ()}
    share_one_heap()
    start = time.perf_counter()
    model = train(corpora or (), output, base=base, config=config, jobs=jobs, **changes)
    pairs = model.description["pairs"]
    seconds = time.perf_counter() - start
    logging.getLogger(__name__).info(
        f"Trained {output} on {sum(pairs.values()):,} pairs in {seconds:.1f} s."
    )
