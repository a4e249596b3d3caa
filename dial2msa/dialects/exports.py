"""Writing a comparison to files. Only what is asked for is imported: a matrix needs no scipy."""

import json
from typing import Any, NamedTuple

from dial2msa.dialects.comparison import Comparison
from dial2msa.dialects.matrix import Distances
from dial2msa.dialects.options import LINKAGES
from dial2msa.io.errors import check_choice
from dial2msa.io.files import refuse_shared_output, write_text
from dial2msa.io.formats import HTML_SUFFIXES, JSON_SUFFIXES, check_format, format_suffix
from dial2msa.io.tables import check_table_format, write_table


class Files(NamedTuple):
    heatmap: str | None = None
    dendrogram: str | None = None
    map: str | None = None
    histogram: str | None = None
    newick: str | None = None
    report: str | None = None

    def pictures(self) -> list[str]:
        return list(filter(None, (self.heatmap, self.dendrogram, self.map, self.histogram)))


def check_exports(files: Files, matrix_path: str, linkage: str) -> None:
    """Refuse before the measuring what would fail after it."""
    check_choice("linkage", linkage, LINKAGES)
    check_table_format(matrix_path)
    check_format(files.report, "a web page", HTML_SUFFIXES)
    check_format(files.newick, "a Newick tree", [".nwk"])
    refuse_shared_output(path for path in (matrix_path, *files) if path != "-")
    if files.pictures() or files.report:
        from dial2msa.dialects import pictures

        pictures.check_matplotlib()
        for picture in files.pictures():
            pictures.check_picture_path(picture)


def matrix_rows(distances: Distances, similarity: bool = False) -> list[list[Any]]:
    matrix = distances.similarity if similarity else distances.matrix
    rows = matrix.round(6).tolist()
    return [[name, *row] for name, row in zip(distances.names, rows, strict=True)]


def write_matrix(
    comparison: Comparison, path: str, suffix: str | None = None, similarity: bool = False
) -> None:
    """The chosen metric as CSV, TSV or JSON. JSON also holds the histograms."""
    distances, suffix = comparison.results[0], suffix or format_suffix(path)
    if suffix not in JSON_SUFFIXES:
        write_table(path, ["", *distances.names], matrix_rows(distances, similarity), suffix)
        return
    check_format(path, "JSON", JSON_SUFFIXES)
    value = distances.to_json()
    if comparison.histograms:
        value["histograms"] = [histogram.to_json() for histogram in comparison.histograms]
    _write_line(path, json.dumps(value, ensure_ascii=False, allow_nan=False))


def _write_line(path: str, text: str) -> None:
    with write_text(path) as file:
        file.write(text + "\n")


def write_exports(
    comparison: Comparison,
    files: Files,
    linkage: str = "average",
    groups: int | None = None,
    similarity: bool = False,
) -> None:
    if not any(files):
        return
    from dial2msa.dialects import pictures
    from dial2msa.dialects.grouping import cluster
    from dial2msa.dialects.report import render_report

    distances = comparison.results[0]
    tree = cluster(distances, linkage)
    if files.newick:
        _write_line(files.newick, tree.newick())
    if files.heatmap:
        pictures.save_picture(pictures.heat_map(distances, tree, similarity), files.heatmap)
    if files.dendrogram:
        pictures.save_picture(pictures.dendrogram(distances, tree, groups), files.dendrogram)
    if files.map:
        pictures.save_picture(pictures.plane_map(distances, tree, groups), files.map)
    if files.histogram:
        pictures.save_picture(pictures.histogram_bars(comparison.histograms), files.histogram)
    if files.report:
        _write_line(files.report, render_report(comparison, linkage, groups, similarity).rstrip())
