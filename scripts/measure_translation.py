"""What `benchmark` does not show of a model: MSA left alone, and confidence.

DATA holds dial2msa/dev and treebank/ar_pud-ud-test.conllu.
"""

import argparse
from pathlib import Path

import numpy as np
from rapidfuzz.distance import LCSseq

from dial2msa import Translator
from dial2msa.cli.options import print_table
from dial2msa.corpus.testsets import read_test_sets
from dial2msa.io.files import read_lines
from dial2msa.text.tokenize import normalized_words

CONFIDENCE_STEPS = (0.4, 0.6, 0.8, 0.95)


def changed_words(translator: Translator, lines: list[str]) -> float:
    """The percentage of words that the output lacks, spelling aside."""
    pairs = [
        list(map(normalized_words, pair))
        for pair in zip(lines, translator.translate(lines), strict=True)
    ]
    kept = sum(LCSseq.similarity(*pair) for pair in pairs)
    return 100 * (1 - kept / sum(len(before) for before, _ in pairs))


def print_confidence(translator: Translator, dev: Path) -> None:
    """A span counts as right if some reference has each of its words."""
    spans = []
    for test in read_test_sets(dev, "dev"):
        for result, *references in zip(
            translator.explain(test.sources), *test.references, strict=True
        ):
            known = {word.removeprefix("و") for word in normalized_words(" ".join(references))}
            for span in result.spans:
                words = {word.removeprefix("و") for word in normalized_words(span.msa)} - {""}
                spans += [(span.confidence, words <= known)] * bool(words)
    confidences, is_right = np.array(spans).T
    bins = np.digitize(confidences, CONFIDENCE_STEPS)
    rows = [
        (low, 100 * np.mean(bins == step), 100 * is_right[bins == step].mean())
        for step, low in enumerate((0, *CONFIDENCE_STEPS))
    ]
    print_table(["confidence from", "spans %", "in the reference %"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("-m", "--model", help="default: the starter")
    args = parser.parse_args()
    translator = Translator.load(args.model)

    treebank = read_lines(args.data / "treebank/ar_pud-ud-test.conllu")
    news = [line.removeprefix("# text = ") for line in treebank if line.startswith("# text = ")]
    print(f"Words changed in {len(news):,} MSA sentences: {changed_words(translator, news):.2f}%\n")

    print_confidence(translator, args.data / "dial2msa/dev")


if __name__ == "__main__":
    main()
