"""Heat maps, dendrograms, maps and histograms. Matplotlib 3.11 joins and orders Arabic itself."""

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from dial2msa.dialects.grouping import Tree, project
from dial2msa.dialects.matrix import Distances
from dial2msa.io.errors import InputError
from dial2msa.io.extras import require
from dial2msa.io.files import AnyPath, write_bytes
from dial2msa.io.formats import format_suffix

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from dial2msa.dialects.histogram import Histogram

# Without a date, the same input gives the same bytes.
_METADATA = {".png": {}, ".svg": {"Date": None}, ".pdf": {"CreationDate": None}}
# Okabe and Ito's colours, which colour-blind readers can tell apart, without the yellow.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_GREY = "#777777"
_MOST_NUMBERED_ROWS = 20
_LONGEST_LABEL = 40
_LABEL_OFFSETS = [(x, y) for y in (0, 1, -1, 2, -2) for x in (1, -1)]


def check_picture_path(path: AnyPath) -> None:
    if format_suffix(path) not in _METADATA:
        raise InputError(f"is not a picture's name; end it with {', '.join(_METADATA)}", path)
    check_matplotlib()


def check_matplotlib() -> None:
    if require("matplotlib", "plot").__version_info__ < (3, 11):
        fix = "run: pip install --upgrade matplotlib"
        raise InputError(f"matplotlib before 3.11 draws Arabic unjoined and backwards; {fix}")


def picture_bytes(figure: "Figure", suffix: str) -> bytes:
    stream = io.BytesIO()
    with require("matplotlib", "plot").rc_context({"svg.hashsalt": "dial2msa"}):
        options: dict[str, Any] = {"format": suffix[1:], "metadata": _METADATA[suffix]}
        figure.savefig(stream, dpi=130, bbox_inches="tight", **options)
    return stream.getvalue()


def save_picture(figure: "Figure", path: AnyPath) -> None:
    check_picture_path(path)
    with write_bytes(path) as stream:
        stream.write(picture_bytes(figure, format_suffix(path)))


def _figure(width: float, height: float, **options: Any) -> "Figure":
    return require("matplotlib.figure", "plot").Figure((width, height), **options)


def _label(name: str) -> str:
    """A name that fits, and in which a dollar sign does not start a formula."""
    name = " ".join(name.split())
    short = name if len(name) <= _LONGEST_LABEL else name[: _LONGEST_LABEL - 1] + "…"
    return short.replace("$", r"\$")


def _row_size(count: int) -> tuple[float, float]:
    """The inches that one variety gets, and the points of its label."""
    inches = float(np.clip(9 / count, 0.075, 0.6))
    return inches, min(11, inches * 62)


def _colours(tree: Tree, groups: int | None) -> list[str]:
    return [COLOURS[group % len(COLOURS)] for group in tree.groups(groups)]


def heat_map(distances: Distances, tree: Tree, similarity: bool = False) -> "Figure":
    """Rows follow the tree, and the colours span the distances off the diagonal."""
    order, count = tree.order(), len(tree.names)
    values = distances.similarity if similarity else distances.matrix
    kind = "similarity" if similarity else "distance"
    matrix = np.ma.masked_array(values[np.ix_(order, order)], np.eye(count, dtype=bool))
    inches, points = _row_size(count)
    side = max(3, inches * count)
    figure = _figure(side, side)
    axes = figure.add_axes((0, 0, 1, 1), facecolor="#eeeeee")
    high = matrix.max() or 1
    low = matrix.min() if matrix.min() < high else 0
    image = axes.imshow(matrix, "YlGnBu", vmin=low, vmax=high, interpolation="none")
    bar = figure.add_axes((1 + 0.15 / side, 1 - min(1, 5 / side), 0.2 / side, min(1, 5 / side)))
    figure.colorbar(image, cax=bar, label=f"{distances.metric} {kind}")
    labels = [_label(tree.names[at]) for at in order]
    axes.set_yticks(range(count), labels, fontsize=points)
    axes.set_xticks(range(count), labels, fontsize=points, rotation=90)
    axes.tick_params(length=0)
    if count <= _MOST_NUMBERED_ROWS:
        for (row, column), value in np.ma.ndenumerate(matrix):
            colour = "white" if value - low > 0.55 * (high - low) else "black"
            axes.text(column, row, f"{value:.2f}", ha="center", va="center", size=9, color=colour)
    return figure


def dendrogram(distances: Distances, tree: Tree, groups: int | None = None) -> "Figure":
    order, count = tree.order(), len(tree.names)
    inches, points = _row_size(count)
    figure = _figure(6, max(1.5, min(inches, 0.28) * count))
    axes = figure.add_axes((0, 0, 1, 1))
    colours = _colours(tree, groups)
    places = [(0.0, float(row)) for row in np.argsort(order)]
    for left, right, distance, _ in tree.merges:
        (x1, y1), (x2, y2) = places[int(left)], places[int(right)]
        places.append((distance, (y1 + y2) / 2))
        colours.append(colours[int(left)] if colours[int(left)] == colours[int(right)] else _GREY)
        axes.plot([distance, distance], [y1, y2], color=colours[-1], lw=1.2)
        axes.hlines([y1, y2], [x1, x2], distance, [colours[int(left)], colours[int(right)]], lw=1.2)
    axes.set_yticks(range(count), [_label(tree.names[at]) for at in order], fontsize=points)
    axes.set(xlim=(0, 1.03 * tree.merges[:, 2].max() or 1), ylim=(count - 0.5, -0.5))
    axes.set_xlabel(f"{distances.metric} distance, {tree.linkage} linkage")
    axes.tick_params(axis="y", length=0)
    axes.spines[["left", "top", "right"]].set_visible(False)
    return figure


def plane_map(distances: Distances, tree: Tree, groups: int | None = None) -> "Figure":
    plane, count = project(distances), len(tree.names)
    width = float(np.clip(count**0.5 * 1.1, 6.5, 18))
    figure = _figure(width, width * 0.75)
    axes = figure.add_axes((0, 0, 1, 1))
    x, y = plane.points.T
    axes.scatter(x, y, c=_colours(tree, groups), s=36 if count <= 50 else 16)
    axes.margins(0.15 if count <= 50 else 0.05)
    axes.set_aspect("equal", "datalim")
    axes.apply_aspect()
    unlabelled = _place_labels(axes, plane.points, tree.names, 10 if count <= 50 else 6)
    notes = [f"{distances.metric} distance, classical scaling"]
    notes += [] if plane.fit is None else [f"r = {plane.fit:.2f} with the matrix"]
    notes += [f"no room for {unlabelled} of the names"] if unlabelled else []
    axes.set_xlabel("; ".join(notes))
    return figure


def _place_labels(axes: Any, points: np.ndarray, names: list[str], size: float) -> int:
    """Put each name where it covers no other name or point; count those that find no place."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.transforms import Bbox

    renderer = FigureCanvasAgg(axes.figure).get_renderer()
    taken = [Bbox([spot - 3, spot + 3]) for spot in axes.transData.transform(points)]
    unlabelled = 0
    for point, name in zip(points, names, strict=True):
        label = axes.annotate(_label(name), point, (0, 0), textcoords="offset points", size=size)
        for x, y in _LABEL_OFFSETS:
            label.set(position=(5 * x, 1.15 * size * y), ha="left" if x > 0 else "right")
            label.set_verticalalignment("center")
            box = label.get_window_extent(renderer)
            if not box.count_overlaps(taken) and axes.bbox.x0 < box.x0 < box.x1 < axes.bbox.x1:
                taken.append(box)
                if y:  # Away from its point, a name needs a line to it.
                    line = {"arrowstyle": "-", "lw": 0.4, "color": _GREY, "shrinkA": 0}
                    ends = {"xy": point, "xytext": label.get_position(), "arrowprops": line}
                    axes.annotate("", textcoords="offset points", **ends)
                break
        else:
            label.remove()
            unlabelled += 1
    return unlabelled


def histogram_bars(histograms: Sequence["Histogram"]) -> "Figure":
    from dial2msa.dialects.histogram import BINS

    columns = min(3, len(histograms))
    rows = -(-len(histograms) // columns)
    figure = _figure(max(5, 3.6 * columns), 2.6 * rows + 0.4, layout="constrained")
    first = None
    for number, histogram in enumerate(histograms, 1):
        axes = figure.add_subplot(rows, columns, number, sharey=first)
        first = first or axes
        for at, (kind, shares) in enumerate(histogram.percentages().items()):
            axes.bar(np.arange(len(BINS)) + 0.28 * (at - 1), shares, 0.28, color=COLOURS[at])
            axes.containers[-1].set_label(kind)
        axes.set_xticks(range(len(BINS)), BINS)
        axes.set(title=" – ".join(map(_label, histogram.names)), xlabel="edits", ylabel="%")
        axes.spines[["top", "right"]].set_visible(False)
    figure.axes[0].legend(frameon=False)
    return figure
