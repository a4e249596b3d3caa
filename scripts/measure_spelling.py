"""How many words of MSA end up spelled otherwise, as written and after a careless writer's slips.

    python scripts/measure_spelling.py TEXT [-m MODEL] [--lines 1000]

The text's own slips count as faults when they are mended. Lines in which a word changes by more
than hamza, ة or ى are left out.
"""

import argparse
import re

from dial2msa import Translator
from dial2msa.io.files import read_lines
from dial2msa.text.normalize import fold, plain

SLIPS = {
    "as written": ("", ""),
    "without hamza": ("أإآ", "ااا"),
    "and with ه for ة": ("أإآة", "اااه"),
}


def words_of(line: str) -> list[str]:
    return re.findall("[ء-ي]+", plain(line))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("text")
    parser.add_argument("-m", "--model")
    parser.add_argument("--lines", type=int, default=1000)
    arguments = parser.parse_args()
    lines = [line for line in read_lines(arguments.text) if 60 < len(line) < 200]
    lines = lines[:: max(1, len(lines) // arguments.lines)]
    translator = Translator.load(arguments.model)
    for name, letters in SLIPS.items():
        typed = [line.translate(str.maketrans(*letters)) for line in lines]
        total = before = after = 0
        for versions in zip(lines, typed, translator.translate(typed), strict=True):
            right, given, written = map(words_of, versions)
            if fold(" ".join(right)) == fold(" ".join(written)):
                total += len(right)
                before += sum(map(str.__ne__, right, given))
                after += sum(map(str.__ne__, right, written))
        print(f"{name}: {before / total:.1%} of {total} words before, {after / total:.1%} after")


if __name__ == "__main__":
    main()
