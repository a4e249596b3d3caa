"""How well Arabizi is found and spelled.

DATA holds tunisian.tsv, jordanian-words.tsv and languages.tsv. A checksum of each row or sentence
splits them once: settings were chosen on the half `study`, and figures come from the half `report`.
"""

import argparse
import random
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from dial2msa import Translator
from dial2msa.arabizi.reader import ArabiziReader
from dial2msa.cli.options import print_table
from dial2msa.io.files import read_lines
from dial2msa.model.corrections import Corrections
from dial2msa.text.normalize import normalize

HALVES = ("study", "report")
BLIND_LINES = 100
Sentence = list[list[str]]
_LETTER = re.compile("[A-Za-z]")
_FOREIGN = ("english", "french", "foreign")
_MASKED_NAME = re.compile(r"m5abbi\d+")


def checksum(text: str) -> int:
    return zlib.crc32(text.encode())


def rows_of(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in read_lines(path)][1:]


def sentences_of(path: Path, half: int) -> list[Sentence]:
    found = defaultdict(list)
    for number, *cells in rows_of(path):
        found[number].append(cells)
    return [tokens for number, tokens in found.items() if checksum(number) % 2 == half]


def line_of(sentence: Sentence) -> str:
    """The files set clitics apart, and mask names."""
    return re.sub(r" (?=n't\b|'[a-z]{1,2}\b)", "", " ".join(token[0] for token in sentence))


def unvaried(arabic: str) -> str:
    """Without marks, spaces, hamza on alif, ة or ى for ه or ي, ڨ for ق, or the alif of وا."""
    words = normalize(arabic.replace("\u06a8", "ق")).split()
    return "".join(re.sub("وا$", "و", word) for word in words)


def is_variant(typed: str, wanted: str, ours: str) -> bool:
    """Also with hamza on any seat, a final -a as ا, ى or ة, and a final -o as و or ه."""
    ending = "[وه]$" if re.search("[ou]$", typed) else "[ايه]$" if typed.endswith("a") else "$"
    return len({re.sub(ending, "", re.sub("[ئؤ]", "ء", unvaried(x))) for x in (wanted, ours)}) == 1


def percent(results: Iterable[bool]) -> tuple[float, int]:
    counts = Counter(results)
    return 100 * counts[True] / counts.total(), counts.total()


def tunisian_words(
    translator: Translator, sentences: list[Sentence], in_context: bool = True
) -> list[tuple[str, str, str]]:
    """Each Arabizi word with its reference and ours. Words that we join are judged together."""
    sentences = [[t for t in each if not _MASKED_NAME.search(t[0])] for each in sentences]
    lines = [" ".join(token[0] for token in each) for each in sentences]
    read, found = translator._read_arabizi(lines), []
    read = read if in_context else {row: each._replace(taken={}) for row, each in read.items()}
    for row, (line, tokens) in enumerate(zip(lines, sentences, strict=True)):
        choices, start, groups = read[row].choices if row in read else [], 0, []
        spellings = list(zip(choices, read[row].spellings(), strict=True)) if choices else []
        for token in tokens:
            if not any(choice.start < start < choice.stop for choice in choices):
                groups.append((start, []))
            groups[-1][1].append(token)
            start += len(token[0]) + 1
        for start, group in groups:
            typed = " ".join(token[0] for token in group)
            own = [x for c, x in spellings if start <= c.start < start + len(typed)]
            wanted = " ".join(token[2] for token in group)
            counted = sum(t[1] == "arabizi" and bool(_LETTER.search(t[0])) for t in group)
            found += [(typed, wanted, " ".join(own) or line[start:][: len(typed)])] * counted
    return found


def listed_words(translator: Translator, pairs: Sequence[list[str]]) -> list[tuple[str, str, str]]:
    spelled = translator.transliterate([latin for latin, _ in pairs])
    return [(*pair, ours) for pair, ours in zip(pairs, spelled, strict=True)]


def with_spellings(translator: Translator, pairs: list[list[str]]) -> Translator:
    """As `train --spellings` makes it."""
    corrections = Corrections(spellings=tuple(map(tuple, pairs)))
    return Translator(translator.model, translator.description, corrections=corrections)


def words_right(judged: Iterable[tuple[str, str, str]]) -> tuple[float, int, float]:
    found = list(judged)
    strictly = percent(unvaried(wanted) == unvaried(ours) for _, wanted, ours in found)
    return *strictly, percent(is_variant(*each) for each in found)[0]


def split_list(rows: list[list[str]], half: int) -> tuple[list[list[str]], list[list[str]]]:
    """Nine tenths and a tenth. The study's tenth is another, and it sees none of the report's."""
    tenths = [checksum("\t".join(row)) % 10 for row in rows]
    known = [row for row, tenth in zip(rows, tenths, strict=True) if tenth not in (half, 1)]
    return known, [row for row, tenth in zip(rows, tenths, strict=True) if tenth == half]


def lines_by_language(sentences: list[Sentence]) -> tuple[list[str], list[str]]:
    """The lines in which most words are Arabizi, and those in English or French with none."""
    arabizi, foreign = [], []
    for sentence in sentences:
        counts = Counter(label for _, label in sentence if label != "other")
        if 2 * counts["arabizi"] > counts.total():
            arabizi.append(line_of(sentence))
        elif not counts["arabizi"] and not counts["arabic"] and any(map(counts.get, _FOREIGN)):
            foreign.append(line_of(sentence))
    return arabizi, foreign


def is_read(reader: ArabiziReader, lines: list[str], is_presumed: bool = False) -> list[bool]:
    found = reader.find(lines, is_presumed)
    return [row in found for row in range(len(lines))]


def tunisian_labels(data: Path, half: int) -> list[Sentence]:
    tunisian = sentences_of(data / "tunisian.tsv", half)
    return [
        [[text, label if _LETTER.search(text) else "other"] for text, label, _ in kept]
        for kept in ([t for t in each if not _MASKED_NAME.search(t[0])] for each in tunisian)
    ]


def print_blind(translator: Translator, data: Path, half: int) -> None:
    chance = random.Random(0)
    for sentences in (tunisian_labels(data, half), sentences_of(data / "languages.tsv", half)):
        lines = [line for line in lines_by_language(sentences)[0] if line.count(" ") >= 2]
        drawn = chance.sample(lines, BLIND_LINES // 2)
        for line, msa in zip(drawn, translator.translate(drawn), strict=True):
            print(line, msa, sep="\n", end="\n\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--half", choices=HALVES, default="report")
    parser.add_argument("--prose", type=Path, nargs="*", default=[], help="texts with no Arabizi")
    parser.add_argument("--blind", action="store_true", help="print 100 lines to read instead")
    arguments = parser.parse_args()
    data, half, translator = (
        arguments.data,
        HALVES.index(arguments.half),
        Translator.load("starter"),
    )
    if arguments.blind:
        return print_blind(translator, data, half)
    reader, rows = translator.arabizi, rows_of(data / "jordanian-words.tsv")
    own = [row for row in rows if checksum("\t".join(row)) % 2 == half]
    known, tenth = split_list(rows, half)
    trained = with_spellings(translator, known)
    unseen = {latin.lower() for latin, _ in tenth} - {latin.lower() for latin, _ in known}
    taught = listed_words(trained, tenth)
    arabizi, foreign = lines_by_language(sentences_of(data / "languages.tsv", half))
    tunisian = sentences_of(data / "tunisian.tsv", half)
    figures: dict[str, tuple[float, ...]] = {
        "Tunisian words right": words_right(tunisian_words(translator, tunisian)),
        "  by the likeliest spellings": words_right(tunisian_words(translator, tunisian, False)),
        "Jordanian words right": words_right(listed_words(translator, own)),
        "  the tenth, trained on the rest": words_right(taught),
        "  of those, words not in training": words_right(
            x for x in taught if x[0].lower() in unseen
        ),
        "Arabizi lines found": percent(is_read(reader, arabizi)),
    }
    french = lines_by_language(tunisian_labels(data, half))[1]
    texts = {"English and French lines": foreign, "Foreign lines of tunisian.tsv": french}
    texts |= {path.name: list(filter(str.strip, read_lines(path))) for path in arguments.prose}
    for name, lines in texts.items():
        for command, is_presumed in (("translate", False), ("transliterate", True)):
            is_left = (not each for each in is_read(reader, lines, is_presumed))
            figures[f"{name} left by {command}"] = percent(is_left)
    print_table(
        ["", "%", "of", "% with free endings"],
        [(name, *figure) for name, figure in figures.items()],
    )


if __name__ == "__main__":
    main()
