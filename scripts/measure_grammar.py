"""The grammar pass: constructions by kind, endings restored in a treebank, and BLEU.

Example: python scripts/measure_grammar.py --treebank ar_pud-ud-test.conllu --bleu osact6/dev.csv
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from dial2msa import Translator, evaluate
from dial2msa.cli.options import print_table
from dial2msa.corpus.testsets import read_test_sets
from dial2msa.grammar.correct import correct_clauses
from dial2msa.grammar.gaps import split_clauses
from dial2msa.io.files import read_lines
from dial2msa.morphology.rows import read_rows
from dial2msa.text.normalize import plain

SUITE = Path(__file__).parent.parent / "tests/grammar/data/constructions.tsv"
ARABIC = re.compile("[\u0621-\u064a]+")
PROCLITICS, RELATIVES = (
    ["و", "ف", "ب", "ل", "ك", "س"],
    ["التي", "الذين", "اللذان", "اللذين", "اللتان", "اللتين", "اللاتي"],
)
BROKEN = re.compile("(شؤ|د?عي|دي|فن|سج|قر)ون$")
PRONOUNS = ["ه", "ها", "هم", "هن", "هما", "ك", "كم", "نا", "ني", "ي"]


class Word(NamedTuple):
    right: str
    stripped: str
    kind: str  # of what was stripped


def without_pass(translator: Translator) -> Translator:
    settings = translator.description["settings"] | {"grammar": False}
    return Translator(translator.model, {**translator.description, "settings": settings})


def passes(translator: Translator, suite: Path) -> dict[str, list[bool]]:
    """For each kind, whether each output has what is wanted and nothing unwanted."""
    rows, found = list(read_rows(suite)), {}
    for row, msa in zip(
        rows, translator.translate([row.text("source") for row in rows]), strict=True
    ):
        is_wrong = row.text("unwanted") and re.search(row.text("unwanted"), plain(msa))
        is_right = re.search(row.text("wanted"), plain(msa)) and not is_wrong
        found.setdefault(row.text("kind"), []).append(bool(is_right))
    return found | {"all": [each for results in found.values() for each in results]}


def strip(word: str, pos: str, features: str, relation: str) -> Word:
    """A word as a dialect would have it, going by the treebank's own features."""
    is_nominal, is_many = pos in ("NOUN", "ADJ", "NUM"), re.search("=(Dual|Plur)", features)
    is_sound = word.endswith("ان" if "Dual" in features else "ون") and not BROKEN.search(word)
    if is_nominal and is_many and is_sound and "Case=Nom" in features:
        return Word(word, word[:-2] + "ين", "nominative")
    # Dialects keep the ا of adverbs.
    is_adverb = relation.startswith(("advmod", "obl", "fixed"))
    has_alif = word.endswith("ا") and "Definite=Def" not in features and not word.startswith("ال")
    if is_nominal and "Case=Acc" in features and has_alif and not is_adverb:
        return Word(word, word[:-1], "accusative")
    if pos in ("VERB", "AUX") and re.search("Mood=(Sub|Jus)", features) and word.endswith("وا"):
        return Word(word, word[:-1] + "ن", "mood")
    if word in RELATIVES:
        return Word(word, "الذي", "relative")
    return Word(word, word, "")


def treebank_sentences(path: Path) -> Iterator[list[Word]]:
    """The treebank's tokens, with their clitics joined to them again."""
    for is_token, lines in groupby(read_lines(path), lambda line: bool(re.match(r"\d", line))):
        words: list[Word] = []
        is_open = False
        for cells in (line.split("\t") for line in lines if is_token and re.match(r"\d+\t", line)):
            text = plain(cells[1])
            word = strip(text, cells[3], cells[5], cells[7])
            is_suffix = text in PRONOUNS and "Case=Nom" not in cells[5]
            if words and (is_open or is_suffix):
                last = words.pop()
                heads = (
                    each if is_open else re.sub("ة$", "ت", re.sub("(?<=[عإ]ل)ى$", "ي", each))
                    for each in last[:2]
                )
                joined = (
                    re.sub("^(و?)لال", r"\1لل", head + tail)
                    for head, tail in zip(heads, word, strict=False)
                )
                word = Word(*joined, word.kind or last.kind)
            words.append(word)
            is_open = text in PROCLITICS
        if words:
            yield words


def restore(sentences: list[list[Word]], is_stripped: bool) -> list[Counter[str]]:
    """The words of each sentence, after it has gone through the pass as a dialect's would."""
    texts = [" ".join(w.stripped if is_stripped else w.right for w in each) for each in sentences]
    clauses = split_clauses(texts)
    words = (word for clause in clauses.words for word in clause)
    sources = ["اللي" if is_stripped and word == "الذي" else word for word in words]
    corrected = map(" ".join, correct_clauses(clauses, sources))
    counts = (len(split_clauses([text]).words) for text in texts)
    return [Counter(" ".join(islice(corrected, count)).split()) for count in counts]


def print_restored(path: Path) -> None:
    total, missed, words, spoiled = Counter(), Counter(), 0, 0
    sentences = list(treebank_sentences(path))
    outputs = (restore(sentences, is_stripped) for is_stripped in (True, False))
    for sentence, restored, kept in zip(sentences, *outputs, strict=True):
        right = Counter(word.right for word in sentence if ARABIC.fullmatch(word.right))
        lacking = right - restored
        for word in sentence:
            if word.kind and word.right in right:
                total.update([word.kind, "all"])
                missed.update([word.kind, "all"] * (lacking[word.right] > 0))
                lacking[word.right] -= 1
        words, spoiled = words + right.total(), spoiled + (right - kept).total()
    rows = [
        [kind, count, 100 - 100 * missed[kind] / count] for kind, count in sorted(total.items())
    ]
    print_table(["stripped", "words", "% restored"], rows)
    print(f"Taken for dialect but not stripped, {spoiled} of {words} words are changed.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-m", "--model")
    parser.add_argument("--suite", type=Path, default=SUITE)
    parser.add_argument("--treebank", type=Path, help="CoNLL-U with case and mood")
    parser.add_argument("--bleu", type=Path, nargs="*", default=[], help="test sets")
    args = parser.parse_args()

    translator = Translator.load(args.model)
    systems = without_pass(translator), translator
    before, after = (passes(each, args.suite) for each in systems)
    rows = [[kind, len(after[kind]), sum(before[kind]), sum(after[kind])] for kind in after]
    print_table(["construction", "sentences", "right without", "right with"], rows)
    if args.treebank:
        print_restored(args.treebank)
    rows = [
        [
            test.name,
            *(
                evaluate(each.translate(test.sources), test.references, ter=False).bleu
                for each in systems
            ),
        ]
        for path in args.bleu
        for test in read_test_sets(path)
    ]
    if rows:
        print_table(["test", "BLEU without", "BLEU with"], rows)


if __name__ == "__main__":
    main()
