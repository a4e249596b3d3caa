"""A blind reading: draw dialect sentences, shuffle systems' outputs, and count a reader's labels.

    blind_reading.py draw DATA FOLDER --seed N --system NAME=COMMAND...
    blind_reading.py count FOLDER

A COMMAND translates standard input. The reader gets FOLDER/sheet.txt and writes labels*.txt there,
each line an output's id and one of LABELS. Only the odd rows of reviews and comments are drawn,
which leaves the even ones to work from.
"""

import argparse
import json
import random
import re
import subprocess
from collections import Counter
from pathlib import Path

from dial2msa.cli.options import print_table
from dial2msa.io.build import DATA
from dial2msa.io.files import read_lines

LABELS = "right", "ungrammatical", "dialect", "meaning"
COUNT, WORDS = 100, range(4, 26)
# Reviews have no label, so a sentence counts as dialect if it has one of these or a strong word.
MARKERS = "مش مو موب اللي عشان مافي مافيه ايش وش ليش شوي شويه كويس لسه زي كده بس كمان ده دي"


def rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in read_lines(path)][1:]


def pools(data: Path) -> dict[str, list[str]]:
    markers = {*MARKERS.split(), *(row[0] for row in rows(DATA / "strong_words.tsv"))}
    reviews = (row[-1] for path in sorted(data.glob("reviews/*.tsv")) for row in rows(path)[1::2])
    sentences = (each.strip() for text in reviews for each in re.split("[.!؟]", text))
    return {
        "reviews": [each for each in sentences if markers & set(each.split())],
        "comments": [row[1] for row in rows(data / "comments/dev.tsv")[1::2] if row[0] != "msa"],
        "padic": [row[2] for row in rows(data / "padic/test.tsv")],
    }


def draw(data: Path, folder: Path, seed: int, systems: dict[str, str]) -> None:
    chance, drawn = random.Random(seed), []
    for name, pool in pools(data).items():
        fitting = sorted({line for line in pool if len(line.split()) in WORDS})
        drawn += [(name, line) for line in chance.sample(fitting, COUNT)]
    chance.shuffle(drawn)
    text = "".join(line + "\n" for _, line in drawn)
    outputs = {
        name: subprocess.check_output(command, shell=True, input=text, text=True).splitlines()
        for name, command in systems.items()
    }
    sheet, key = [], []
    for number, (origin, line) in enumerate(drawn):
        distinct = sorted({lines[number] for lines in outputs.values()})
        chance.shuffle(distinct)
        ids = {output: f"{number}{chr(ord('a') + at)}" for at, output in enumerate(distinct)}
        sheet += [f"{number} {line}", *(f"  {ids[output]} {output}" for output in distinct)]
        key += [[name, origin, ids[lines[number]]] for name, lines in outputs.items()]
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in {
        "source.txt": text,
        "sheet.txt": "\n".join(sheet),
        "key.json": json.dumps(key),
    }.items():
        (folder / name).write_text(content, encoding="utf-8")


def count(folder: Path) -> None:
    lines = (line.split() for path in folder.glob("labels*.txt") for line in read_lines(path))
    labels, counts = {words[0]: words[1] for words in lines if words}, dict[tuple, Counter]()
    for system, origin, output in json.loads((folder / "key.json").read_text(encoding="utf-8")):
        for part in ("all", origin):
            counts.setdefault((part, system), Counter())[labels[output]] += 1
    shares = [
        [*key, *(100 * each[x] / each.total() for x in LABELS)]
        for key, each in sorted(counts.items())
    ]
    print_table(["text", "system", *LABELS], shares, 1)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("step", choices=["draw", "count"])
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--system", action="append", default=[])
    args = parser.parse_args()
    if args.step == "draw":
        draw(*args.paths, args.seed, dict(each.split("=", 1) for each in args.system))
    else:
        count(*args.paths)


if __name__ == "__main__":
    main()
