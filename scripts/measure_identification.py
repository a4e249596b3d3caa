"""How often `identify` is right on text unlike the training pairs, and how sure it is.

DATA holds comments/dev.tsv, osact6/dev.csv and flores/train.tsv. Settings were chosen on the even
rows of the comments, counted from 0, so only the odd rows are scored.
"""

import argparse
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from dial2msa import Translator, train
from dial2msa.cli.options import print_table
from dial2msa.corpus.testsets import read_test_sets
from dial2msa.dialects.identify import CLASSES
from dial2msa.io.files import read_lines
from dial2msa.io.tables import write_table
from dial2msa.text.varieties import MSA, group_of

FLORES = ("arb", "arz", "apc", "ajp", "ary", "aeb", "acm", "ars")
PROBABILITY_STEPS = (0.5, 0.7, 0.9)

Sets = dict[str, tuple[str, list[str]]]  # The right class and the lines, by name.


def print_classes(translator: Translator, sets: Sets) -> None:
    rows = []
    for name, (right, lines) in sets.items():
        found = Counter(each.dialect for each in translator.identify(lines))
        rows.append([name, *(100 * found[code] / len(lines) for code in (right, *CLASSES))])
    print_table(["lines", "right %", *CLASSES], rows, 1)


def print_comments(translator: Translator, rows: list[list[str]]) -> None:
    """Any answer but the label is wrong, `irq`, `mgr` and `other` too."""
    labels, texts = zip(*rows, strict=True)
    codes = sorted(set(labels))
    print_classes(translator, {x: (x, [t for label, t in rows if label == x]) for x in codes})
    answers, chances, _ = zip(*translator.identify(texts), strict=True)
    is_right, sure = np.array(answers) == labels, np.array(chances)
    bins = np.digitize(sure, PROBABILITY_STEPS)
    parts = {f"from {low}": bins == at for at, low in enumerate((0, *PROBABILITY_STEPS))}
    figures = [
        (name, 100 * part.mean(), 100 * sure[part].mean(), 100 * is_right[part].mean())
        for name, part in (parts | {"all": bins >= 0}).items()
    ]
    print_table(["probability", "lines %", "mean probability %", "right %"], figures, 1)


def other_sets(data: Path) -> Sets:
    speech = read_test_sets(data / "osact6/dev.csv", "dev")
    sets = {f"OSACT6 {test.name}": (group_of(test.name), test.sources) for test in speech}
    sets["OSACT6 references"] = MSA, [line for test in speech for line in test.references[0]]
    header, *rows = (line.split("\t") for line in read_lines(data / "flores/train.tsv"))
    for code in FLORES:
        lines = [row[header.index(code)] for row in rows]
        sets[f"FLORES {code}"] = MSA if code == "arb" else group_of(code), lines
    return sets


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("-m", "--model", help="default: the starter")
    parser.add_argument("--learn", action="store_true", help="from the even rows of the comments")
    args = parser.parse_args()
    translator = Translator.load(args.model)
    _, *comments = (line.split("\t", 1) for line in read_lines(args.data / "comments/dev.tsv"))
    if args.learn:
        with TemporaryDirectory() as folder:
            write_table(path := Path(folder, "even.tsv"), ["label", "text"], comments[::2])
            translator = train([], base=translator.folder, labelled=path)
    print_comments(translator, comments[1::2])
    if not args.learn:
        print_classes(translator, other_sets(args.data))


if __name__ == "__main__":
    main()
