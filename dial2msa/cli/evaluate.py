"""`dial2msa evaluate`: score a file of translations."""

from typing import Annotated

import typer

from dial2msa.cli.options import Json, Tokenize, print_json


def evaluate(
    hypothesis: Annotated[
        str, typer.Argument(metavar="HYP", help="Translations, one a line, or - for stdin.")
    ],
    references: Annotated[
        list[str], typer.Argument(metavar="REF...", help="Files of references, line for line.")
    ],
    ter: Annotated[bool, typer.Option(help="Include TER, the slowest of the three.")] = True,
    tokenize: Tokenize = "13a",
    as_json: Json = False,
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes. Default: all cores.")] = None,
) -> None:
    """Score translations with sacreBLEU: BLEU, chrF++ and TER.

    Example: dial2msa evaluate lev.txt lev.ref1 lev.ref2 --json
    """
    from dataclasses import asdict

    from dial2msa.evaluate.metrics import evaluate_files

    scores = evaluate_files(hypothesis, references, ter, tokenize, jobs)
    if as_json:
        print_json(asdict(scores))
        return
    for name, score in (("BLEU", scores.bleu), ("chrF++", scores.chrf), ("TER", scores.ter)):
        if score is not None:
            print(f"{name:7}{score:6.2f}")
    print(*scores.signature.split(), sep="\n")
