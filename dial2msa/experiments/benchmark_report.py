"""A benchmark laid out for reading: as a table for a terminal, or as one HTML page."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from dial2msa.evaluate.bootstrap import RESAMPLES, SIGNIFICANCE
from dial2msa.evaluate.scoring import METRICS
from dial2msa.experiments.benchmark import MEAN, Benchmark, Run
from dial2msa.io.pages import render_page
from dial2msa.text.normalize import normalize
from dial2msa.text.tokenize import split_words

EXAMPLES = 5
COMMONEST_LEFTOVERS = 15
PERCENTAGES = {
    "leftover": "leftover %",
    "negation_lost": "neg. lost %",
    "negation_added": "neg. added %",
    "unseen": "unseen %",
}


class Version(NamedTuple):
    """One system's translation of a sentence."""

    chrf: float
    pieces: list[tuple[str, bool]]  # The text, cut so that each leftover word is a piece: True.
    notes: list[str]


def _shown_tests(summary: dict[str, Any]) -> list[str]:
    return [*summary["tests"], MEAN] if len(summary["tests"]) > 1 else list(summary["tests"])


def benchmark_table(summary: dict[str, Any]) -> tuple[list[str], list[list[Any]]]:
    """From `Benchmark.to_json`: for each test set, a row for each system."""
    rows = []
    for test in _shown_tests(summary):
        for system, sets in summary["systems"].items():
            own = sets[test]
            scores = ((own[key], _interval(*own[f"{key}_interval"])) for key in METRICS)
            rows.append([test, system, *chain(*scores), *map(own.get, PERCENTAGES)])
    titles = chain(*((title, "95% interval") for title in METRICS.values()))
    return ["test", "system", *titles, *PERCENTAGES.values()], rows


def _interval(low: float, high: float, sign: str = "") -> str:
    return f"[{low:{sign}.1f}, {high:{sign}.1f}]"


def comparison_table(summary: dict[str, Any]) -> tuple[list[str], list[list[Any]]]:
    """The paired difference of each two systems on each test set. A star marks significance."""

    def cells(value: float, low: float, high: float, p: float) -> list[Any]:
        return [value, _interval(low, high, "+"), f"p={p:.3f}" + " *" * (p < SIGNIFICANCE)]

    rows = [
        [test, each["system"], each["against"], *chain(*(cells(**each[key]) for key in METRICS))]
        for test in _shown_tests(summary)
        for each in summary["comparisons"]
        if each["test"] == test
    ]
    titles = chain(*((f"{title} gain", "95% interval", "") for title in METRICS.values()))
    return ["test", "system", "against", *titles], rows


def _version(run: Run, row: int) -> Version:
    faults, (words, gaps) = run.scored.faults[row], split_words(run.output.lines[row])
    pieces = [(gaps[0], False)]
    for word, gap in zip(words, gaps[1:], strict=True):
        pieces += [(word, normalize(word) in faults.leftover), (gap, False)]
    notes = {"negation lost": faults.negation_lost, "negation added": faults.negation_added}
    return Version(run.scored.sentence_chrf[row], pieces, [note for note in notes if notes[note]])


def _examples(result: Benchmark, system: str, rival: str) -> Iterator[dict[str, Any]]:
    """In each test set, where the system gains and loses most against its rival, and is worst."""
    for at, test in enumerate(result.tests):
        ours, theirs = (result.runs[name][at].scored.sentence_chrf for name in (system, rival))
        gains = [one - other for one, other in zip(ours, theirs, strict=True)]
        order = sorted(range(len(gains)), key=gains.__getitem__)
        best = [row for row in reversed(order[-EXAMPLES:]) if gains[row] > 0]
        worst = [row for row in order[:EXAMPLES] if gains[row] < 0]
        titles = {
            f"Where {system} gains most over {rival}": best,
            f"Where {system} loses most to {rival}": worst,
            f"Where {system} scores lowest": sorted(order, key=ours.__getitem__)[:EXAMPLES],
        }
        for title, rows in titles.items():
            sentences = [
                {
                    "number": row + 1,
                    "gain": gains[row],
                    "references": list(dict.fromkeys(each[row] for each in test.references)),
                    "versions": {name: _version(r[at], row) for name, r in result.runs.items()},
                }
                for row in rows
            ]
            yield {"test": test.name, "title": title, "sentences": sentences}


def _leftovers(runs: list[Run]) -> list[tuple[str, int]]:
    words = (word for run in runs for faults in run.scored.faults for word in faults.leftover)
    return Counter(words).most_common(COMMONEST_LEFTOVERS)


def benchmark_page(result: Benchmark) -> str:
    """The examples set the first system against the second, or if it is alone, against copy."""
    summary, (copy, *systems) = result.to_json(), result.runs
    system, rival = [*systems, copy, copy][:2]
    shown = _shown_tests(summary)
    tops = {
        (test, key): max(sets[test][key] for sets in summary["systems"].values())
        for test in shown
        for key in METRICS
    }
    return render_page(
        "benchmark.html",
        **summary,
        shown=shown[-1:] + shown[:-1],
        tops=tops,
        metrics=METRICS,
        percentages=PERCENTAGES,
        resamples=RESAMPLES,
        significance=SIGNIFICANCE,
        leftovers={name: _leftovers(runs) for name, runs in result.runs.items()},
        judged=system,
        rival=rival,
        examples=list(_examples(result, system, rival)),
    )
