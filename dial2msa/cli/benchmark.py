"""`dial2msa benchmark`."""

import os
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from dial2msa.cli.options import Jobs, Json, Tokenize, print_json, print_table
from dial2msa.io.files import refuse_overwrite, write_text
from dial2msa.io.formats import HTML_SUFFIXES, check_format


def benchmark(
    tests: Annotated[
        list[str], typer.Argument(metavar="TEST...", help="Files or folders with references.")
    ],
    models: Annotated[
        list[str] | None,
        typer.Option("--model", "-m", help="A model folder; repeat it. Default: the starter."),
    ] = None,
    outputs: Annotated[
        list[str] | None,
        typer.Option(
            "--system",
            "-s",
            metavar="PATH",
            help="Another system's output: egy.txt, ... or a file.",
        ),
    ] = None,
    report: Annotated[
        str | None, typer.Option(metavar="FILE.html", help="Also write a page that compares them.")
    ] = None,
    save: Annotated[
        str | None, typer.Option(metavar="FOLDER", help="Keep the outputs, as SYSTEM/SET.txt.")
    ] = None,
    identify: Annotated[
        bool, typer.Option("--identify", help="Do not tell the models the dialect.")
    ] = False,
    tokenize: Tokenize = "13a",
    as_json: Json = False,
    jobs: Jobs = None,
) -> None:
    """Score systems on each dialect, beside copying the input.

    Example: dial2msa benchmark data/dial2msa/test -m models/mine --report report.html
    """
    from dial2msa.evaluate.bootstrap import RESAMPLES, SIGNIFICANCE
    from dial2msa.experiments.benchmark import benchmark
    from dial2msa.experiments.benchmark_report import (
        benchmark_page,
        benchmark_table,
        comparison_table,
    )

    check_format(report, "a web page", HTML_SUFFIXES)
    inputs = [*tests, *(outputs or ())]
    inside = (file for path in inputs for file in Path(path).rglob("*") if file.suffix != ".html")
    refuse_overwrite(report, chain(inputs, inside))
    default = [] if outputs else [os.environ.get("DIAL2MSA_MODEL") or None]
    result = benchmark(tests, models or default, outputs or (), identify, jobs, tokenize)
    summary = result.to_json()
    if as_json:
        print_json(summary)
    else:
        print_table(*benchmark_table(summary))
        print()
        print_table(*comparison_table(summary))
        print(f"* Significant: p < {SIGNIFICANCE} in {RESAMPLES:,} paired resamples.")
        signatures = dict.fromkeys(" ".join(result.signatures).split())
        print("", *sorted(signatures), sep="\n")
    if report:
        with write_text(report) as file:
            file.write(benchmark_page(result))
    if save:
        result.save_outputs(save)
