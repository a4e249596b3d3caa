"""How many names translation changes, and how many other words it takes for names.

    python scripts/measure_names.py [-m MODEL] [--split dev|test] [--show]

data/names.tsv has model-written dialect sentences with the words in question in brackets: plain
names, names that are also words, and such words where they are no name.
Work on the cues with the dev rows, and report the test rows.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from dial2msa import Translator
from dial2msa.morphology.rows import read_rows
from dial2msa.text.normalize import normalize
from dial2msa.translate.explain import Translation

SENTENCES = Path(__file__).parent / "data" / "names.tsv"
LABELS = {
    "name": "plain names changed",
    "word_name": "names that are also words changed",
    "word": "other words kept as names",
}


def marked_spans(sentence: str) -> Iterator[tuple[int, int]]:
    """Where the bracketed words are, once the brackets are gone."""
    for count, match in enumerate(re.finditer(r"\[.*?\]", sentence)):
        yield match.start() - 2 * count, match.end() - 2 * count - 2


def is_fault(kind: str, result: Translation, start: int, stop: int) -> bool:
    spans = [span for span in result.spans if span.start < stop and span.end > start]
    if kind == "word":
        return any(span.reason == "a name" for span in spans)
    if not spans:
        return False
    first, last = min(span.msa_start for span in spans), max(span.msa_end for span in spans)
    name, written = normalize(result.text[start:stop]), normalize(result.msa[first:last])
    # A preposition on the name may be translated.
    forms = {name, re.sub("^لل", "ال", name), re.sub("^[بلع](?=...)", "", name)}
    return not any(re.search(rf"(?<!\w)[وبل]?{form}(?!\w)", written) for form in forms)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("-m", "--model")
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--show", action="store_true", help="print each fault")
    arguments = parser.parse_args()
    rows = [row.cells for row in read_rows(SENTENCES) if row.text("split") == arguments.split]
    lines = [re.sub(r"[\[\]]", "", row["sentence"]) for row in rows]
    totals, faults = Counter[str](), Counter[str]()
    for row, result in zip(rows, Translator.load(arguments.model).explain(lines), strict=True):
        for start, stop in marked_spans(row["sentence"]):
            totals[row["kind"]] += 1
            if is_fault(row["kind"], result, start, stop):
                faults[row["kind"]] += 1
                if arguments.show:
                    print(row["kind"], row["sentence"], result.msa, sep="\t")
    for kind, label in LABELS.items():
        print(f"{label}: {faults[kind]} of {totals[kind]} ({faults[kind] / totals[kind]:.1%})")


if __name__ == "__main__":
    main()
