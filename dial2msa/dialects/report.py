"""Every distance, with its pictures, as one HTML page that needs no other file."""

import base64
from typing import TYPE_CHECKING, Any

import numpy as np

from dial2msa.dialects import pictures
from dial2msa.dialects.comparison import Comparison
from dial2msa.dialects.grouping import cluster
from dial2msa.dialects.matrix import Distances
from dial2msa.dialects.verdict import judge
from dial2msa.io.pages import render_page

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Past this a matrix cannot be read as a table, and the page lists nearest neighbours instead.
MOST_TABLE_ROWS = 30
MOST_PRINTED_ROWS = 10
_NEIGHBOURS = 3


def _address(figure: "Figure") -> str:
    content = base64.b64encode(pictures.picture_bytes(figure, ".png")).decode()
    return f"data:image/png;base64,{content}"


def _neighbours(distances: Distances) -> list[list[int]]:
    others = distances.matrix + np.diag(np.full(len(distances.names), np.inf))
    return np.argsort(others, kind="stable")[:, :_NEIGHBOURS].tolist()


def _section(
    distances: Distances, linkage: str, groups: int | None, similarity: bool
) -> dict[str, Any]:
    similarity &= distances.has_similarity
    tree = cluster(distances, linkage)
    figures = {
        "Heat map": pictures.heat_map(distances, tree, similarity),
        "Dendrogram": pictures.dendrogram(distances, tree, groups),
        "Two-dimensional map": pictures.plane_map(distances, tree, groups),
    }
    return {
        "distances": distances,
        "kind": "similarity" if similarity else "distance",
        "method": distances.describe(similarity),
        "matrix": distances.similarity if similarity else distances.matrix,
        "is_tabled": len(tree.names) <= MOST_TABLE_ROWS,
        "spread": distances.spread,
        "neighbours": _neighbours(distances) if len(tree.names) > MOST_PRINTED_ROWS else None,
        "pictures": {title: _address(figure) for title, figure in figures.items()},
        "newick": tree.newick(),
    }


def render_report(
    comparison: Comparison,
    linkage: str = "average",
    groups: int | None = None,
    similarity: bool = False,
) -> str:
    histograms = comparison.histograms
    return render_page(
        "distances.html",
        sections=[
            _section(distances, linkage, groups, similarity) for distances in comparison.results
        ],
        verdict=judge(comparison),
        sizes=comparison.sizes,
        histograms=histograms,
        histogram_picture=_address(pictures.histogram_bars(histograms)) if histograms else None,
        left_out=comparison.left_out,
    )
