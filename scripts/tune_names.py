"""Fit the weights of data/names/cues.tsv, and print their faults in cross-validation.

    python scripts/tune_names.py [--write]

Logistic regression on each candidate's best kind, held near the weights that the table has. It
learns from the dev rows of data/names.tsv, and from the words that the shipped pairs translate.
"""

import argparse
import re
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from measure_names import SENTENCES, marked_spans

from dial2msa import Translator
from dial2msa.arrays.vocabulary import from_letters
from dial2msa.corpus.read import read_corpus
from dial2msa.decode.constraints.names import find
from dial2msa.decode.constraints.names import tables as t
from dial2msa.decode.constraints.wording import Wording
from dial2msa.io.build import DATA
from dial2msa.morphology.rows import Row, read_rows
from dial2msa.text.normalize import fold, normalize

CUES = DATA / "names" / "cues.tsv"
PAIR_WEIGHT, NAME_WEIGHT = 0.15, 2.3
FOLDS, STEPS, RATE = 5, 200, 0.3


class Examples(NamedTuple):
    cues: np.ndarray  # (examples, rows of the table)
    scores: np.ndarray  # (examples, KINDS)
    is_name: np.ndarray
    is_marked: np.ndarray  # as against taken from a pair


def weigh(lines: list[str]) -> tuple[Wording, find.Weighed]:
    with patch.object(find, "weigh_candidates", wraps=find.weigh_candidates) as spy:
        Translator.load("starter")._decoder.read(lines, None)
    weighed = find.weigh_candidates(*spy.call_args.args)
    assert weighed
    return spy.call_args.args[0], weighed


def cue_matrix(rows: list[Row], weighed: find.Weighed) -> np.ndarray:
    entries = list(map(fold, from_letters(t.shipped_cues().spellings)))

    def column(row: Row) -> np.ndarray:
        if not row.text("words"):
            return weighed.features[row.text("cue")]
        own = [entries.index(fold(words)) for words in row.variants("words")]
        return np.isin(weighed.beside[:, t.SIDE_NAMES.index(row.text("side"))], own)

    return np.stack(list(map(column, rows)), axis=1, dtype=np.float64)


def read_examples(rows: list[Row]) -> Examples:
    marked = [row for row in read_rows(SENTENCES) if row.text("split") == "dev"]
    pairs = read_corpus(DATA / "sentences").pairs
    lines = [re.sub(r"[\[\]]", "", row.text("sentence")) for row in marked]
    wording, weighed = weigh(lines + [pair.source for pair in pairs])
    passage, at = wording.passage, weighed.found.starts
    numbers = np.searchsorted(passage.lines, passage.starts[at], "right") - 1
    words, labels = from_letters(wording.typed.normalized.take(wording.rows[at])), []
    for line, end, word in zip(numbers, passage.stops[at], words, strict=True):
        if line >= len(marked):
            labels.append(-(word in normalize(pairs[line - len(marked)].target)))
            continue
        spans = marked_spans(marked[line].text("sentence"))
        is_marked = any(start < end - passage.lines[line] <= stop for start, stop in spans)
        labels.append(marked[line].text("kind") != "word" if is_marked else -1)
    kept = (np.array(labels) >= 0) & np.isfinite(weighed.scores.max(axis=1))
    columns = weighed.scores / t.TENTHS, np.array(labels) > 0, numbers < len(marked)
    return Examples(*(each[kept] for each in (cue_matrix(rows, weighed), *columns)))


def fit(examples: Examples, stiffness: float) -> np.ndarray:
    """The change to each weight: one that men's and women's names share, plus each kind's own."""
    cues, scores, is_name, is_marked = examples
    weights = np.where(is_marked, np.where(is_name, NAME_WEIGHT, 1), PAIR_WEIGHT)
    own, shared = np.zeros((cues.shape[1], len(t.KINDS))), np.zeros((cues.shape[1], 1))
    is_person, rates = (
        np.array(t.KINDS) <= t.FEMALE,
        RATE / (weights @ cues / 4 + stiffness)[:, None],
    )
    for _ in range(STEPS):
        totals = scores + cues @ (own + shared * is_person)
        errors = weights * (1 / (1 + np.exp(-totals.max(axis=1))) - is_name)
        slopes = cues.T @ (errors[:, None] * np.eye(len(t.KINDS))[totals.argmax(axis=1)])
        own -= rates / 2 * (slopes + 2 * stiffness * own)
        shared -= rates / 2 * ((slopes @ is_person)[:, None] + stiffness * shared)
    return own + shared * is_person


def report(label: object, examples: Examples, totals: np.ndarray) -> None:
    is_wrong, (*_, is_name, is_marked) = (totals.max(axis=1) > 0) != examples.is_name, examples
    groups = {"names missed": is_name, "words kept": ~is_name & is_marked, "in pairs": ~is_marked}
    print(
        label, *(f"{k}: {is_wrong[at].sum()} of {at.sum()}" for k, at in groups.items()), sep="\t"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--stiffness", type=float, nargs="+", default=[3.0])
    parser.add_argument("--write", action="store_true", help="with the last stiffness")
    arguments, rows = parser.parse_args(), list(read_rows(CUES))
    examples = read_examples(rows)
    report("as they are", examples, examples.scores)
    folds = np.arange(len(examples.scores)) % FOLDS
    for stiffness in arguments.stiffness:
        totals = examples.scores.copy()
        for held in (folds == each for each in range(FOLDS)):
            change = fit(Examples(*(each[~held] for each in examples)), stiffness)
            totals[held] += examples.cues[held] @ change
        report(stiffness, examples, totals)
    if arguments.write:
        for row, changes in zip(rows, fit(examples, stiffness), strict=True):
            for name, change in zip(t.COLUMNS, changes, strict=True):
                weight = round(float(row.text(name) or 0) + change, 1)
                row.cells[name] = f"{weight:g}" if weight else ""
        table = [rows[0].cells, *(row.cells.values() for row in rows)]
        CUES.write_text("".join("\t".join(each) + "\n" for each in table), "utf-8")


if __name__ == "__main__":
    main()
