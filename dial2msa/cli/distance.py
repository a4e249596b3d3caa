"""`dial2msa distance`: how far varieties lie apart, as figures and pictures."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from dial2msa.cli.options import Jobs, Json, Output, print_table
from dial2msa.dialects.options import Options
from dial2msa.io.errors import InputError
from dial2msa.io.files import refuse_overwrite

if TYPE_CHECKING:
    from dial2msa.dialects.comparison import Comparison


def _file(help: str, *names: str) -> Any:
    return typer.Option(*names, metavar="FILE", help=help)


def distance(
    texts: Annotated[
        list[str],
        typer.Argument(
            metavar="TEXT...", help="A file for each variety, a table of several, or word lists."
        ),
    ],
    metric: Annotated[
        str | None,
        typer.Option(
            help="For corpora: jaccard (the default), cosine, lsi, hellinger or pearson."
            " For word lists: levenshtein."
        ),
    ] = None,
    only: Annotated[list[str] | None, typer.Option(help="Keep this variety. Repeatable.")] = None,
    without: Annotated[list[str] | None, typer.Option(help="Drop this one. Repeatable.")] = None,
    normalize: Annotated[
        bool | None, typer.Option(help="Fold spelling. Default: in corpora, not in word lists.")
    ] = None,
    parallel: Annotated[
        bool | None, typer.Option(help="Lines translate each other. Default: in tables only.")
    ] = None,
    top: Annotated[int, typer.Option(min=3, help="Frequent words for pearson.")] = Options.top,
    topics: Annotated[
        int | None, typer.Option(min=2, help="Default: 100 for lsi, 20 for hellinger.")
    ] = None,
    sample: Annotated[int, typer.Option(min=2, help="Sentences to fit LDA on.")] = Options.sample,
    seed: Annotated[int, typer.Option(min=0, max=2**31, help="The first seed.")] = Options.seed,
    seeds: Annotated[int, typer.Option(min=1, help="Runs of LSI and LDA.")] = Options.seeds,
    histogram: Annotated[
        bool, typer.Option("--histogram", help="Also count edits between aligned words.")
    ] = False,
    reference: Annotated[
        str | None, typer.Option(help="The variety to align the others with. Default: MSA.")
    ] = None,
    notation: Annotated[
        str | None, typer.Option(help="Of word lists: spelling, ipa or xsampa. Default: a guess.")
    ] = None,
    by_length: Annotated[
        bool, typer.Option("--by-length", help="Divide each cost by the two words' lengths.")
    ] = False,
    variants: Annotated[
        str | None, typer.Option(help="For a cell `a / b`: nearest (the default), all or first.")
    ] = None,
    transpose: Annotated[
        bool | None, typer.Option(help="A word table has a column for each variety, not a row.")
    ] = None,
    similarity: Annotated[
        bool, typer.Option("--similarity", help="Tabulate 1 minus the distance, as papers do.")
    ] = False,
    as_json: Json = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the matrix as CSV.")] = False,
    output: Output = "-",
    heatmap: Annotated[str | None, _file("Draw a heat map: .png, .svg or .pdf.")] = None,
    dendrogram: Annotated[str | None, _file("Draw the tree.")] = None,
    plane: Annotated[str | None, _file("Draw a two-dimensional map.", "--map")] = None,
    histogram_plot: Annotated[str | None, _file("Draw the histogram.")] = None,
    newick: Annotated[str | None, _file("Write the tree in Newick form; - prints it.")] = None,
    report: Annotated[str | None, _file("Write every metric and picture as HTML.")] = None,
    linkage: Annotated[
        str, typer.Option(help="average, weighted, complete, single or ward.")
    ] = "average",
    groups: Annotated[int | None, typer.Option(min=1, max=7, help="Clusters to colour.")] = None,
    jobs: Jobs = None,
) -> None:
    """Measure how far varieties lie apart, from corpora or word lists.

    Example: dial2msa distance egy.txt lev.txt msa.txt --report distances.html
    """
    from dial2msa.dialects import exports
    from dial2msa.dialects.comparison import compare
    from dial2msa.dialects.sources import list_files

    if as_json and as_csv:
        raise InputError("give either --json or --csv, not both")
    files = exports.Files(heatmap, dendrogram, plane, histogram_plot, newick, report)
    for path in (output, *files):
        refuse_overwrite(path, list_files(texts))
    exports.check_exports(files, output, linkage)
    options = Options(
        metric=metric and metric.lower(),
        only=only or (),
        without=without or (),
        normalize=normalize,
        parallel=parallel,
        top=top,
        topics=topics,
        sample=sample,
        seed=seed,
        seeds=seeds,
        histogram=histogram or bool(histogram_plot or reference),
        reference=reference,
        jobs=jobs,
        notation=notation,
        by_length=by_length,
        variants=variants,
        transpose=transpose,
    )
    comparison = compare(texts, options, everything=bool(report))
    if output != "-" or as_json or as_csv:
        suffix = ".json" if as_json else ".csv" if as_csv else None
        exports.write_matrix(comparison, output, suffix, similarity)
    if not (as_json or as_csv or "-" in files):
        _print(comparison, similarity, with_matrix=output == "-")
    exports.write_exports(comparison, files, linkage, groups, similarity)


def _print(comparison: "Comparison", similarity: bool, with_matrix: bool) -> None:
    from dial2msa.dialects.exports import matrix_rows

    distances = comparison.results[0]
    if with_matrix:
        print_table(["", *distances.names], matrix_rows(distances, similarity), digits=3)
    typer.echo(distances.describe(similarity), err=True)
    if distances.spread is not None:
        typer.echo(f"Largest standard deviation over seeds: {distances.spread.max():.3f}", err=True)
    if comparison.histograms:
        rows = [
            [" - ".join(histogram.names), kind, *shares]
            for histogram in comparison.histograms
            for kind, shares in histogram.percentages().items()
        ]
        print()
        print_table(["% at edits", "of", *comparison.histograms[0].to_json()["edits"]], rows, 1)
