"""Error rates of the diacritizer on Classical Arabic, on news, and on a split of Maknuune.

Example: python scripts/measure_diacritize.py data/diacritized data/maknuune/maknuune.tsv.xz
"""

import argparse
import zlib
from dataclasses import astuple
from pathlib import Path
from tempfile import TemporaryDirectory

from samples import write_lines

from dial2msa.cli.options import print_table
from dial2msa.diacritize.diacritizer import Diacritizer
from dial2msa.diacritize.scores import error_rates, strip_marks
from dial2msa.diacritize.train import train
from dial2msa.io.files import read_lines
from dial2msa.io.tables import read_table
from dial2msa.lexicon.files import is_header

CATT_LINES = 743  # The news file is two corpora with different conventions.


def split_maknuune(path: str) -> tuple[list[str], list[str]]:
    """Forms to train on and to test on. A tenth of the entries go to the test, whole."""
    table = read_table(path, is_header)
    entry, form = table.column("entry"), table.column("form")
    sides: tuple[dict, dict] = ({}, {})
    for _, cells in table.rows:
        sides[zlib.crc32(cells[entry].encode()) % 10 == 0][cells[entry], cells[form]] = None
    return [form for _, form in sides[0]], [form for _, form in sides[1]]


def score(model: Diacritizer, references: list[str]) -> tuple:
    return astuple(error_rates(model.apply(map(strip_marks, references)), references))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with train, train-more, test and news")
    parser.add_argument("maknuune")
    parser.add_argument("--model", help="one already trained on the folder's two training files")
    arguments = parser.parse_args()
    folder = arguments.folder
    if arguments.model:
        classical = Diacritizer.load(arguments.model)
    else:
        classical = train([folder / "train.txt", folder / "train-more.txt.xz"])
    forms, held_out = split_maknuune(arguments.maknuune)
    with TemporaryDirectory() as scratch:
        write_lines(Path(scratch, "forms.txt"), forms)
        palestinian = train([Path(scratch, "forms.txt")])
    news = list(read_lines(folder / "news.txt"))
    runs = [
        ("Classical", "test.txt", classical, list(read_lines(folder / "test.txt"))),
        ("Classical", "news", classical, news),
        ("Classical", "news: CATT", classical, news[:CATT_LINES]),
        ("Classical", "news: WikiNews", classical, news[CATT_LINES:]),
        ("Classical", "Maknuune", classical, held_out),
        ("Maknuune", "Maknuune", palestinian, held_out),
    ]
    header = ["Trained on", "Test", "DER", "WER", "DER, no endings", "WER, no endings"]
    rows = [(trained, test, *score(model, lines)) for trained, test, model, lines in runs]
    print_table([*header, "DER, marked", "Letters", "Words"], rows)


if __name__ == "__main__":
    main()
