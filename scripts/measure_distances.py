"""Print our distances beside those of the papers, for docs/distances.md.

Usage: python scripts/measure_distances.py DATA [--topics]
DATA holds the folders padic, shami and dialectometry.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer
from tabulate import tabulate

from dial2msa.dialects.comparison import compare
from dial2msa.dialects.counts import count_words
from dial2msa.dialects.grouping import cluster
from dial2msa.dialects.histogram import BINS
from dial2msa.dialects.lexical import cosine
from dial2msa.dialects.options import Options
from dial2msa.dialects.sources import list_files
from dial2msa.dialects.texts import read_texts
from dial2msa.text.letters import WAW

# Abu Kwaik et al. (2018), tables 8 to 12. Our lev mixes their Palestinian and Syrian.
METRICS = ("jaccard", "cosine", "lsi", "hellinger", "pearson")
PADIC = {
    ("msa", "alg"): ("0.10", "0.27", "0.68", "0.91", "0.76"),
    ("msa", "tun"): ("0.14", "0.38", "0.75", "0.83", "0.92"),
    ("msa", "lev"): ("0.19, 0.14", "0.50, 0.37", "0.75, 0.69", "0.77, 0.77", "0.85, 0.67"),
    ("alg", "tun"): ("0.17", "0.44", "0.82", "0.72", "0.92"),
    ("alg", "lev"): ("0.13, 0.12", "0.38, 0.34", "0.78, 0.74", "0.73, 0.87", "0.97, 0.83"),
    ("tun", "lev"): ("0.14, 0.16", "0.47, 0.41", "0.82, 0.74", "0.64, 0.81", "0.95, 0.71"),
}
SHAMI = {
    ("Palestinian", "Lebanees"): ("0.15", "0.84", "0.84", "0.26", "0.31"),
    ("Palestinian", "jordinian"): ("0.21", "0.86", "0.86", "0.18", "0.42"),
    ("jordinian", "Lebanees"): ("0.16", "0.84", "0.84", "0.20", "0.47"),
}


def show(header: Sequence[str], rows: Sequence[Sequence[object]], digits: int = 2) -> None:
    print(tabulate(rows, header, "github", f".{digits}f"), end="\n\n", flush=True)


def beside_paper(
    path: Path, paper: dict[tuple[str, str], tuple[str, ...]], metric: str, **changes: Options
) -> None:
    """One column for each set of options. Hellinger is a distance, the others similarities."""
    names = list(dict.fromkeys(name for pair in paper for name in pair))
    rows: list[list[object]] = [[*pair, row[METRICS.index(metric)]] for pair, row in paper.items()]
    for options in changes.values():
        result = compare([path], replace(options, metric=metric, only=names)).results[0]
        matrix = result.similarity if result.has_similarity else result.matrix
        for row, pair in zip(rows, paper, strict=True):
            cell = tuple(map(names.index, pair))
            spread = "" if result.spread is None else f" ± {result.spread[cell]:.3f}"
            row.append(f"{matrix[cell]:.2f}{spread}")
    show([metric, "", "paper", *changes], rows)


def query_cosines(path: Path) -> None:
    """The paper's way: idf from the first variety, and the second's other words dropped."""
    texts = {text.name: text for text in read_texts([path])}

    def similarity(first: str, second: str) -> float:
        corpora = count_words([texts[first], texts[second]])
        known = np.flatnonzero(corpora.totals[0])
        sides = zip(corpora.counts, corpora.shared_rows[0, 1], strict=True)
        left, right = (counts[rows][:, known] for counts, rows in sides)
        weigh = TfidfTransformer().fit(left).transform
        return weigh(left).multiply(weigh(right)).sum(axis=1).mean()

    show(["cosine", "", "as a query"], [[*pair, similarity(*pair)] for pair in PADIC])


def histograms(path: Path) -> None:
    found = compare([path], Options(only=["msa", "alg", "anb"], histogram=True)).histograms
    rows = [[h.names[0], kind, *shares] for h in found for kind, shares in h.percentages().items()]
    show(["% at edits", "", *BINS], rows, 1)


def without_detached_waw(path: Path) -> None:
    """One of Shami's files writes the conjunction apart far more often than the others."""
    corpora = count_words(read_texts(list_files([path])))
    waw = corpora.words.index(WAW)
    shares = 100 * corpora.totals[:, waw] / corpora.totals.sum(axis=1)
    corpora.totals[:, waw] = 0
    rows = zip(corpora.names, shares, cosine(corpora, Options()).similarity, strict=True)
    show(["cosine without waw", "% waw", *corpora.names], [[n, s, *row] for n, s, row in rows])


def norwegian(path: Path) -> None:
    distances = compare([path]).results[0]
    tree = cluster(distances)
    print(tree.newick())
    groups = tree.groups()
    for group in np.unique(groups):
        print(" ", ", ".join(np.array(tree.names)[groups == group]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--topics", action="store_true", help="also run LSI and LDA")
    arguments = parser.parse_args()
    padic, shami = arguments.data / "padic" / "train.tsv", arguments.data / "shami"
    ours, as_typed = Options(), Options(normalize=False)
    beside_paper(padic, PADIC, "jaccard", ours=ours, as_typed=as_typed)
    whole = Options(parallel=False)
    beside_paper(padic, PADIC, "cosine", ours=ours, as_typed=as_typed, whole=whole)
    query_cosines(padic)
    beside_paper(shami, SHAMI, "jaccard", ours=ours, as_typed=as_typed)
    for metric in ("pearson", "lsi", "hellinger") if arguments.topics else ("pearson",):
        beside_paper(padic, PADIC, metric, ours=ours)
    for metric in METRICS[1:] if arguments.topics else ("cosine", "pearson"):
        beside_paper(shami, SHAMI, metric, ours=ours)
    without_detached_waw(shami)
    histograms(padic)
    norwegian(arguments.data / "dialectometry" / "Nordavinden-20.txt")


if __name__ == "__main__":
    main()
