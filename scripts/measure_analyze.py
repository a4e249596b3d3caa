"""Measure the morphology: its MSA proposals, its segmentation, and how many words it can read.

Examples:
  python scripts/measure_analyze.py proposals dial2msa/dev padic/dev.tsv
  python scripts/measure_analyze.py segmentation segmentation/seg_plus_pos_*.txt
  python scripts/measure_analyze.py coverage padic/test.tsv --variety alg --sample 200
"""

import argparse
import csv
import random
from collections import Counter, defaultdict
from itertools import groupby
from pathlib import Path

import numpy as np

from dial2msa.arrays.vocabulary import Vocabulary, to_letters
from dial2msa.cli.options import print_table
from dial2msa.corpus.read import read_corpus
from dial2msa.io.files import read_lines
from dial2msa.morphology.analysis.analyzer import Analyzer
from dial2msa.morphology.analysis.labelled import read_labelled
from dial2msa.morphology.analysis.listing import count_words
from dial2msa.morphology.derive import derive
from dial2msa.morphology.features import GROUP_BITS
from dial2msa.morphology.inflect import inflect, msa_words
from dial2msa.morphology.lemmas import shipped_lemmas
from dial2msa.morphology.propose import propose
from dial2msa.morphology.tables import compile_morphology
from dial2msa.text.normalize import fold, normalize
from dial2msa.text.tokenize import is_word, normalized_words
from dial2msa.text.varieties import group_of
from dial2msa.text.wordlist import word_list

FOLDS = range(1, 6)
OTHER_GROUP, FITS, CLASHES = 1.5, -0.5, 1.0  # Stand-ins for the weights that the decoder learns.


def options_of(words: list[str]) -> tuple[dict[str, list[tuple]], dict[str, int]]:
    """The proposals of each word, and its marks, with wordfreq as the MSA word list."""
    forms = inflect([*(lemmas := shipped_lemmas()), *derive(lemmas)])
    zipf = dict.fromkeys(map(fold, msa_words(forms)), 1.0)
    zipf |= {fold(word): value for word, value in reversed(list(zip(*word_list(), strict=True)))}
    known, values = list(zipf), np.array(list(zipf.values()), np.float32)
    morphology, vocabulary = compile_morphology(forms), Vocabulary.from_words(known)
    proposals, marks = propose(morphology, vocabulary, values, to_letters(words))
    found = proposals.values
    options = defaultdict(list)
    columns = proposals.owners(), found.cost, found.groups, found.wants_before, found.wants_after
    for ids, word, *rest in zip(
        found.targets.to_rows(), *map(np.ndarray.tolist, columns), strict=True
    ):
        if ids:
            options[words[word]].append(({known[each] for each in ids}, *rest))
    return options, dict(zip(words, marks.tolist(), strict=True))


def cost_in_context(option: tuple, group: str, before: int, after: int) -> float:
    _, cost, groups, *wishes = option
    for wanted, marks in zip(wishes, (before, after), strict=True):
        cost += 0 if not wanted else FITS if wanted & marks else CLASHES
    return cost + OTHER_GROUP * (not groups & GROUP_BITS[group])


def proposals(arguments: argparse.Namespace) -> None:
    """Over the source words that no reference keeps."""
    references = defaultdict(list)
    for corpus in map(read_corpus, arguments.paths):
        for pair in corpus.pairs:
            target = normalized_words(pair.target)
            key = corpus.name, group_of(pair.dialect or "mgr"), tuple(normalized_words(pair.source))
            references[key].append({*target, *(word.removeprefix("و") for word in target), "و"})
    options, marks = options_of(sorted({word for key in references for word in key[2]}))
    results = defaultdict(list)
    for (name, group, words), targets in references.items():
        around = [0, *map(marks.get, words), 0]
        for word, before, after in zip(words, around, around[2:], strict=False):
            if not any(word in target for target in targets):
                ranked = sorted(
                    options[word], key=lambda o: cost_in_context(o, group, before, after)
                )
                right = [any(option[0] <= target for target in targets) for option in ranked]
                for key in (f"{name} {group}", "all"):
                    results[key].append((bool(right), any(right), any(right[:1])))
    rows = [(key, len(hits), *100 * np.mean(hits, 0)) for key, hits in sorted(results.items())]
    print_table(("corpus", "words", "has proposals", "one is right", "first is right"), rows, 1)


def read_folds(path: str) -> list[tuple[int, list[dict[str, str]]]]:
    rows = csv.DictReader(read_lines(path), delimiter="\t", quoting=csv.QUOTE_NONE)
    runs = groupby(rows, lambda row: row["Word"] == "EOS")
    return [(int(run[0]["Fold"]), run) for run in (list(run) for is_end, run in runs if not is_end)]


def count_right(analyzer: Analyzer, tweets: list[list[dict[str, str]]]) -> Counter[str]:
    counts: Counter[str] = Counter()
    results = analyzer.segment([[row["Word"] for row in tweet] for tweet in tweets])
    for tweet, words in zip(tweets, results, strict=True):
        for row, segments in zip(tweet, words, strict=True):
            texts, tags = ("+".join(column) for column in zip(*segments, strict=True))
            is_right = normalize(texts) == normalize(row["Segmentation"])
            counts.update(tokens=1, tokens_right=is_right)
            if is_word(row["Word"]):
                counts.update(words=1, right=is_right, tagged=is_right and tags == row["POS"])
    return counts


def segmentation(arguments: argparse.Namespace) -> None:
    """Each fold is segmented after learning from the other four, of all the files."""
    tweets = {Path(path).stem: read_folds(path) for path in arguments.paths}
    labelled = [
        (fold, sentence)
        for path, own in zip(arguments.paths, tweets.values(), strict=True)
        for (fold, _), sentence in zip(own, read_labelled(path), strict=True)
    ]
    shipped, totals = Analyzer(), defaultdict(Counter)
    for test in FOLDS:
        trained = Analyzer(labelled=[sentence for fold, sentence in labelled if fold != test])
        for name, own in tweets.items():
            held_out = [tweet for fold, tweet in own if fold == test]
            for mode, analyzer in (("as shipped", shipped), ("five folds", trained)):
                counts = count_right(analyzer, held_out)
                for part in (name, "all", *["folds 2-5"] * (test > 1)):
                    totals[mode, part].update(counts)
    rows = [
        (
            *key,
            100 * c["right"] / c["words"],
            100 * c["tagged"] / c["words"],
            100 * c["tokens_right"] / c["tokens"],
        )
        for key, c in sorted(totals.items())
    ]
    print_table(("analyser", "data", "Arabic words", "and all tags", "all tokens"), rows, 1)


def coverage(arguments: argparse.Namespace) -> None:
    """Word types with a reading that gives a part of speech on better grounds than a guess."""
    pairs = (pair for path in arguments.paths for pair in read_corpus(path).pairs)
    lines = [pair.source for pair in pairs if pair.dialect == arguments.variety]
    words = sorted(count_words(lines))
    analyses = Analyzer(arguments.variety).analyze([[word] for word in words])
    origins = [{reading.origin for reading in readings} for (readings,) in analyses]
    tests = {"any table": {"name", "pattern"}, "a listed stem": {"name", "pattern", "word list"}}
    rows = [
        (name, len(words), 100 * np.mean([bool(own - weak) for own in origins]))
        for name, weak in tests.items()
    ]
    print_table(("reading from", "types", "%"), rows, 1)
    for at in random.Random(0).sample(range(len(words)), arguments.sample):
        best = analyses[at][0][0]
        print(
            best.segmentation, best.tags, best.person, best.gender, best.number, best.msa, sep="\t"
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    measures = {measure.__name__: measure for measure in (proposals, segmentation, coverage)}
    parser.add_argument("measure", choices=measures)
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--variety", default="alg", help="for coverage")
    parser.add_argument("--sample", type=int, default=0, help="print this many best readings")
    arguments = parser.parse_args()
    measures[arguments.measure](arguments)


if __name__ == "__main__":
    main()
