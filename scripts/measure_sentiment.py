"""What translation is worth to a tool that knows only MSA: sentiment in customers' reviews.

DATA holds reviews/products.tsv and reviews/restaurants.tsv. A classifier learns from the reviews in
MSA, and is tested on those in dialect, as typed and translated. The model under test has no say in
which are which. Positive reviews are far commoner, so both classes are weighted alike.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from dial2msa import Translator
from dial2msa.cli.options import print_table
from dial2msa.evaluate.bootstrap import bootstrap, paired_difference
from dial2msa.experiments.leftover import dialect_words
from dial2msa.io.files import read_lines
from dial2msa.text.tokenize import normalized_words

LEAST_DIALECT_SHARE = 0.1  # Of a test review's words. A training review has none.
# From the counts of reviews: negative and wrong, negative and right, then the same for positive.
SCORES: dict[str, Callable[[np.ndarray], float]] = {
    "accuracy": lambda counts: 100 * counts[1::2].sum() / counts.sum(),
    "balanced accuracy": lambda counts: 100 * np.mean(counts[1::2] / (counts[::2] + counts[1::2])),
}


def read_reviews(folder: Path) -> tuple[np.ndarray, np.ndarray]:
    """The distinct reviews that are not neutral, and whether each is positive."""
    files = (list(read_lines(folder / f"{name}.tsv"))[1:] for name in ("products", "restaurants"))
    rows = (line.split("\t", 1) for lines in files for line in lines)
    found = {text: mark == "1" for mark, text in rows if mark != "0" and normalized_words(text)}
    return np.array(list(found), object), np.array(list(found.values()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("-m", "--model", help="default: the starter")
    args = parser.parse_args()
    texts, is_positive = read_reviews(args.data / "reviews")
    dialect = dialect_words(texts)
    shares = np.array([np.mean([w in dialect for w in normalized_words(text)]) for text in texts])
    train, test = shares == 0, shares >= LEAST_DIALECT_SHARE
    golds = is_positive[test]
    print(f"{train.sum():,} MSA reviews; {test.sum():,} in dialect, {golds.mean():.0%} positive")

    classifier = make_pipeline(
        TfidfVectorizer(tokenizer=normalized_words, token_pattern=None, ngram_range=(1, 2)),
        LogisticRegression(C=10, class_weight="balanced", max_iter=1000),
    ).fit(texts[train], is_positive[train])
    versions = texts[test], Translator.load(args.model).translate(texts[test].tolist())
    counts = [np.eye(4)[2 * golds + (classifier.predict(each) == golds)] for each in versions]
    rows = []
    for name, score in SCORES.items():
        before, after = (bootstrap(each, score) for each in counts)
        rows.append([name, before.value, after.value, *paired_difference(after, before)[:3]])
    print_table(["%", "as typed", "translated", "gain", "95% from", "to"], rows, 1)


if __name__ == "__main__":
    main()
