"""What `benchmark` does not show of a model: MSA left alone, identification and confidence.

DATA holds dial2msa/dev, osact6/dev.csv, flores/train.tsv and treebank/ar_pud-ud-test.conllu.
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np
from rapidfuzz.distance import LCSseq

from dial2msa import Translator
from dial2msa.cli.options import print_table
from dial2msa.corpus.testsets import read_test_sets
from dial2msa.dialects.identify import CLASSES
from dial2msa.io.files import read_lines
from dial2msa.text.tokenize import normalized_words
from dial2msa.text.varieties import MSA, group_of

FLORES = ("arb", "arz", "apc", "ajp", "ary", "aeb", "acm", "ars")
CONFIDENCE_STEPS = (0.4, 0.6, 0.8, 0.95)


def changed_words(translator: Translator, lines: list[str]) -> float:
    """The percentage of words that the output lacks, spelling aside."""
    pairs = [
        list(map(normalized_words, pair))
        for pair in zip(lines, translator.translate(lines), strict=True)
    ]
    kept = sum(LCSseq.similarity(*pair) for pair in pairs)
    return 100 * (1 - kept / sum(len(before) for before, _ in pairs))


def print_identification(translator: Translator, sets: dict[str, tuple[str, list[str]]]) -> None:
    rows = []
    for name, (right, lines) in sets.items():
        found = Counter(each.dialect for each in translator.identify(lines))
        rows.append([name, *(100 * found[code] / len(lines) for code in (right, *CLASSES))])
    rows.append(["mean", np.mean([row[1] for row in rows])])
    print_table(["lines", "right %", *CLASSES], rows, 1)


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

    speech = read_test_sets(args.data / "osact6/dev.csv", "dev")
    sets = {f"OSACT6 {test.name}": (group_of(test.name), test.sources) for test in speech}
    sets["OSACT6 references"] = MSA, [line for test in speech for line in test.references[0]]
    print_identification(translator, sets)
    header, *rows = (line.split("\t") for line in read_lines(args.data / "flores/train.tsv"))
    columns = dict(zip(header, map(list, zip(*rows, strict=True)), strict=True))
    print()
    print_identification(
        translator,
        {
            f"FLORES {code}": (MSA if code == "arb" else group_of(code), columns[code])
            for code in FLORES
        },
    )
    print()
    print_confidence(translator, args.data / "dial2msa/dev")


if __name__ == "__main__":
    main()
