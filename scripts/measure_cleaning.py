"""How many seeded errors `corpus clean` mends in unseen clean text, and how much else it changes.

    python scripts/measure_cleaning.py CLEAN_TEXT... --reference wikipedia.txt.xz

CLEAN_TEXT has a sentence on each line, or is a CoNLL-U file with `# text` lines.
"""

import argparse
import random
import re
from collections import Counter
from itertools import accumulate

from dial2msa.cli.options import print_table
from dial2msa.corpus.clean import corrector, plain_words
from dial2msa.io.files import read_lines
from dial2msa.lm.text import read_encoded

# A slip, and how often a word that allows it gets it. Dropping a mark is commoner than adding one.
SLIPS = {
    "hamza dropped": (lambda word: re.sub("[أإآ]", "ا", word), 0.3),
    "ة as ه": (lambda word: re.sub("ة$", "ه", word), 0.3),
    "ى as ي": (lambda word: re.sub("ى$", "ي", word), 0.3),
    "ي as ى": (lambda word: re.sub("ي$", "ى", word), 0.1),
    "ه as ة": (lambda word: re.sub("ه$", "ة", word), 0.05),
    "hamza misplaced": (lambda word: word.translate(str.maketrans("أإ", "إأ")), 0.05),
    "hamza added": (lambda word: re.sub("^ا(?!ل)", "إ", word), 0.1),
}


def read_sentences(path):
    lines = list(read_lines(path))
    if ".conllu" in path:
        lines = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    return [words for line in lines if (words := plain_words(line))]


def misspell(word, draw):
    for kind, (slip, chance) in SLIPS.items():
        if slip(word) != word and draw.random() < chance:
            return kind, slip(word)
    return "right words among errors, changed", word


def letter_outcomes(sentences, correct, draw):
    typed = [[misspell(word, draw) for word in words] for words in sentences]
    mended = correct([" ".join(word for _, word in words) for words in typed])
    for words, slips, line in zip(sentences, typed, mended, strict=True):
        for right, (kind, _), found in zip(words, slips, placed(words, line), strict=True):
            yield kind, (found == right) == (kind in SLIPS)
            if kind in SLIPS:
                yield "all hamza, ة and ى errors", found == right


def placed(words, line):
    """The line's word that stands where each right word does, or None. Only spaces move."""
    found = line.split()
    at = dict(zip(accumulate(map(len, found)), found, strict=True))
    return [at.get(end) for end in accumulate(map(len, words))]


def space_outcomes(sentences, correct, draw):
    """One space dropped, then one put in, in each sentence."""
    long = [words for words in sentences if len(words) > 1 and max(map(len, words)) > 3]
    joins = [draw.randrange(1, len(words)) for words in long]
    lines = [" ".join(w[:at]) + " ".join(w[at:]) for w, at in zip(long, joins, strict=True)]
    for words, at, line in zip(long, joins, correct(lines), strict=True):
        yield "joined words", placed(words, line)[at - 1 : at + 1] == words[at - 1 : at + 1]
    breaks = [draw.choice([at for at, word in enumerate(w) if len(word) > 3]) for w in long]
    lines = []
    for words, at in zip(long, breaks, strict=True):
        cut = draw.randrange(1, len(words[at]))
        lines.append(" ".join([*words[:at], words[at][:cut], words[at][cut:], *words[at + 1 :]]))
    for words, at, line in zip(long, breaks, correct(lines), strict=True):
        yield "split words", placed(words, line)[at] == words[at]


def harm_outcomes(sentences, correct):
    for words, line in zip(sentences, correct(list(map(" ".join, sentences))), strict=True):
        for right, found in zip(words, placed(words, line), strict=True):
            yield "words of the clean text, changed", found != right


def measure(sentences, correct):
    draw, cases, hits = random.Random(0), Counter(), Counter()
    for outcomes in (
        letter_outcomes(sentences, correct, draw),
        space_outcomes(sentences, correct, draw),
        harm_outcomes(sentences, correct),
    ):
        for kind, is_hit in outcomes:
            cases[kind] += 1
            hits[kind] += is_hit
    return [(kind, cases[kind], 100 * hits[kind] / cases[kind]) for kind in sorted(cases)]


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("texts", nargs="+")
    parser.add_argument("--reference", nargs="*", default=[])
    parser.add_argument("--no-spaces", action="store_true", help="Mend letters only.")
    args = parser.parse_args()
    clean = read_encoded(args.reference, plain_words) if args.reference else None
    correct = corrector(clean, spaces=not args.no_spaces)
    for path in args.texts:
        print_table([path, "cases", "%"], measure(read_sentences(path), correct))


if __name__ == "__main__":
    main()
