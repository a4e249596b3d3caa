"""Kneser-Ney against Witten-Bell on Dial2MSA, and on PADIC's Algiers and Annaba both ways.

Usage: python scripts/measure_smoothing.py DATA [--only NAME...] [--order N...]

Models are tuned on folds of the training pairs, so dev and test are both held out.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from samples import write_lines

from dial2msa.cli.options import print_table
from dial2msa.corpus.read import read_corpus
from dial2msa.decode.settings import Settings
from dial2msa.experiments.smoothing import Grid, compare_models
from dial2msa.experiments.smoothing_report import comparison_table

TASKS = ("dial2msa", "alg-msa", "anb-msa", "msa-alg", "msa-anb")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=TASKS, default=TASKS)
    parser.add_argument("--order", nargs="+", type=int, default=[3])
    arguments = parser.parse_args()
    data = arguments.data
    with TemporaryDirectory() as folder:
        # There is no large Algerian text, so into dialect the second model is of Maghrebi tweets.
        tweets = read_corpus(data / "dial2msa/train/mgr_train.csv").pairs
        write_lines(maghrebi := Path(folder, "maghrebi.txt"), dict.fromkeys(p[0] for p in tweets))
        for task in arguments.only:
            is_padic, is_reverse = task != "dial2msa", task.startswith("msa-")
            pattern = "padic/{}.tsv" if is_padic else "dial2msa/{}"
            train, *tests = (data / pattern.format(split) for split in ("train", "dev", "test"))
            grid = Grid(
                [maghrebi if is_reverse else data / "msa/wikipedia.txt.xz"], arguments.order
            )
            settings = Settings(reverse=is_reverse, shipped_sentences=not is_padic)
            dialect = task.replace("msa", "").strip("-") if is_padic else None
            for name, rows in compare_models([train], tests, grid, settings, (), dialect).items():
                print(f"\n{task}, {Path(name).stem}")
                print_table(*comparison_table(rows))


if __name__ == "__main__":
    main()
