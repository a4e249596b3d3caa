"""Time the `treebank` commands as whole processes, on a text and on ten times as much.

Example: python scripts/time_treebank.py msa.conllu data/shami/Palestinian.txt
"""

import argparse
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from samples import write_lines
from time_diacritize import HEADER, first_words, timed

from dial2msa.cli.options import print_table
from dial2msa.io.files import read_lines, write_text
from dial2msa.treebank.conllu import Tree, format_tree, read_trees

DISFLUENCIES = {"advmod": "PRN", "appos": "EDITED", "dep": "INTJ", "det": "NP-UNF"}


def bracketed(tree: Tree, number: int = 0) -> str:
    """A synthetic Penn tree with the shape of a dependency tree, and some disfluencies."""
    parts = {at: bracketed(tree, at) for at, word in enumerate(tree, 1) if word.head == number}
    if not number:
        return f"(S {' '.join(parts.values())})"
    word = tree[number - 1]
    parts[number] = f"({word.tag} {word.form if word.form.isalpha() else '-'})"
    label = DISFLUENCIES.get(word.relation, word.tag + "P")
    return f"({label} {' '.join(parts[at] for at in sorted(parts))})"


def repeated(trees: list[Tree], words: int) -> list[Tree]:
    taken, source = [], cycle(trees)
    while words > 0:
        taken.append(next(source))
        words -= len(taken[-1])
    return taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trees", help="MSA trees in CoNLL-U; repeated if there are too few")
    parser.add_argument("text", help="Levantine text to parse")
    parser.add_argument("--words", type=int, default=5_000, help="to parse; ten times it to clean")
    parser.add_argument("--model", type=Path, help="a trained parser; training is then not timed")
    arguments = parser.parse_args()
    trees, rows = list(read_trees(arguments.trees)), []
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        model = (arguments.model or folder / "model").resolve()
        options = ["-m", model, "--dialect", "lev"]
        for words in (arguments.words, 10 * arguments.words):
            write_lines(folder / "trees.penn", map(bracketed, repeated(trees, 10 * words)))
            write_lines(folder / "text.txt", first_words(read_lines(arguments.text), words))
            with write_text(folder / "trees.conllu") as file:
                file.writelines(format_tree(tree, 1) for tree in repeated(trees, words))
            rows.append(timed(["treebank", "clean", "trees.penn"], 10 * words, folder))
            if not arguments.model:
                rows.append(
                    timed(["treebank", "train", "trees.conllu", "-o", model], words, folder)
                )
            if words == arguments.words:
                timed(["treebank", "parse", "شو", *options], 1, folder)  # This run compiles.
            rows.append(timed(["treebank", "parse", "-i", "text.txt", *options], words, folder))
    print_table(HEADER, sorted(rows), digits=1)


if __name__ == "__main__":
    main()
