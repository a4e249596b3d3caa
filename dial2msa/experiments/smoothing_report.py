"""A comparison of language models as a table and as a plot."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from dial2msa.dialects.pictures import COLOURS
from dial2msa.evaluate.scoring import METRICS
from dial2msa.io.extras import require

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Rows = Sequence[Mapping[str, Any]]

_NAMES = {"kn": "Kneser-Ney", "wb": "Witten-Bell"}
_PANELS = {"perplexity": "Perplexity (lower is better)", **METRICS}


def _gap(difference: Mapping[str, float] | None) -> str:
    return "{value:+.2f} (p {p:.3f})".format(**difference) if difference else ""


def comparison_table(rows: Rows) -> tuple[list[str], list[list[Any]]]:
    header = ["Row", "LM text", "Order", "Smoothing", "Perplexity", "OOV %", *METRICS.values()]
    return [*header, "Against", *(f"{name} gap" for name in METRICS.values())], [
        [
            number,
            *(row["text"], row["order"], row["smoothing"].upper()),
            *(row["perplexity"], 100 * row["oov"] / row["tokens"]),
            *(row[key] for key in METRICS),
            "" if row["against"] is None else f"row {row['against'] + 1}",
            *(_gap(row[f"{key}_difference"]) for key in METRICS),
        ]
        for number, row in enumerate(rows, 1)
    ]


def _draw(axes: Any, rows: Rows, key: str) -> None:
    for shift, (smoothing, name), colour, marker in zip(
        (-0.12, 0.12), _NAMES.items(), COLOURS, "os", strict=False
    ):
        own = [row for row in rows if row["smoothing"] == smoothing]
        heights = [at + shift for at in range(len(own))]
        axes.plot([row[key] for row in own], heights, marker, color=colour, label=name)
        if key in METRICS:
            lows, highs = zip(*(row[f"{key}_interval"] for row in own), strict=True)
            axes.hlines(heights, lows, highs, colour)
    labels = [f"{row['text']}, order {row['order']}" for row in own]
    axes.set_yticks(range(len(own)), labels, parse_math=False)
    axes.set(xlabel=_PANELS[key], ylim=(len(own) - 0.5, -0.5))
    axes.grid(axis="x", alpha=0.3)


def comparison_plot(tests: Mapping[str, Rows]) -> "Figure":
    """A row of panels for each test. The bars are 95% intervals."""
    height = sum(1.3 + 0.25 * len(rows) for rows in tests.values())
    figure = require("matplotlib.figure", "plot").Figure((11, height), layout="constrained")
    grid = figure.subplots(len(tests), len(_PANELS), sharey="row", squeeze=False)
    for panels, (name, rows) in zip(grid, tests.items(), strict=True):
        for axes, key in zip(panels, _PANELS, strict=True):
            _draw(axes, rows, key)
        panels[0].set_title(name, loc="left", parse_math=False)
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure
