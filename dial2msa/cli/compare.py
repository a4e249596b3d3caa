"""`dial2msa lm compare`."""

from dataclasses import replace
from typing import Annotated

import typer

from dial2msa.cli.options import Corpora, Jobs, Json, print_json, print_table


def compare(
    corpora: Corpora,
    tests: Annotated[
        list[str],
        typer.Option("--test", metavar="CORPUS", help="Pairs to score on; each gets a table."),
    ],
    dev: Annotated[
        list[str] | None, typer.Option(metavar="CORPUS", help="Further pairs to tune on.")
    ] = None,
    mono: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help="Text for a second model; each gets rows of its own."),
    ] = None,
    orders: Annotated[
        list[int] | None,
        typer.Option("--order", min=1, max=6, help="An order to try; repeat it. Default: 3."),
    ] = None,
    dialect: Annotated[
        str | None, typer.Option(metavar="CODE", help="Leave out the pairs of other dialects.")
    ] = None,
    reverse: Annotated[
        bool, typer.Option("--reverse", help="Translate from MSA into the dialect.")
    ] = False,
    config: Annotated[
        str | None, typer.Option(metavar="FILE", help="A TOML file of training settings.")
    ] = None,
    plot: Annotated[
        str | None, typer.Option(metavar="FILE", help="Also draw it, as PNG, SVG or PDF.")
    ] = None,
    json: Json = False,
    jobs: Jobs = None,
) -> None:
    """Compare Kneser-Ney with Witten-Bell by perplexity, BLEU and chrF++.

    Example: dial2msa lm compare train.tsv --test dev.tsv --mono msa.txt --plot lm.png
    """
    from dial2msa.decode.settings import Settings, read_settings
    from dial2msa.dialects.pictures import check_picture_path, save_picture
    from dial2msa.experiments.smoothing import Grid, compare_models
    from dial2msa.experiments.smoothing_report import comparison_plot, comparison_table

    if plot:
        check_picture_path(plot)
    settings = read_settings(config) if config else Settings()
    settings = replace(settings, reverse=reverse or settings.reverse)
    grid = Grid(mono or (), orders or [settings.order])
    results = compare_models(corpora, tests, grid, settings, dev or (), dialect, jobs)
    if json:
        print_json(results)
    else:
        for name, rows in results.items():
            print(name)
            print_table(*comparison_table(rows))
    if plot:
        save_picture(comparison_plot(results), plot)
