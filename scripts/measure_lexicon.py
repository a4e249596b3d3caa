"""The quality of a lexicon built from Dial2MSA's training pairs.

Usage: python scripts/measure_lexicon.py DATA sample|maknuune|settings|translation|into-dialect

DATA holds dial2msa/, maknuune/ and msa/.
sample        Senses to judge, drawn from them all and shown without figures.
maknuune      How often a Levantine first sense agrees with Maknuune's MSA glosses.
settings      Each aligner, and consensus references, scored on the dev pairs.
translation   Lookup against the sentence translator, on the test lines.
into-dialect  The dev references put into each dialect, scored against the tweets.
"""

import argparse
import random
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from statistics import mean

from dial2msa.cli.options import print_table
from dial2msa.corpus.read import read_corpus
from dial2msa.corpus.testsets import TestSet, read_test_sets
from dial2msa.evaluate.metrics import evaluate
from dial2msa.io.files import read_lines
from dial2msa.lexicon.build import build_lexicon
from dial2msa.lexicon.change import TRANSLATION, kind_of_change
from dial2msa.lexicon.entries import Entry, by_headword, form_keys, key_of
from dial2msa.lexicon.into_dialect import into_dialect
from dial2msa.lexicon.lookup import Lexicon
from dial2msa.lexicon.sources import load_entries, shipped_entries
from dial2msa.lexicon.word_for_word import word_for_word
from dial2msa.text.tokenize import normalized_words, split_words

SAMPLE = 200

System = Callable[[TestSet], list[str]]


def built(data: Path, **settings) -> list[Entry]:
    return build_lexicon([read_corpus(data / "dial2msa" / "train")], **settings)


def first_senses(entries: list[Entry]) -> list[Entry]:
    return [senses[0] for senses in by_headword(entries).values()]


def by_lookup(entries: list[Entry]) -> System:
    lexicon = Lexicon(entries, lazy=True)
    return lambda test: word_for_word(lexicon, test.dialect).lines(test.sources)


def scores(system: System, tests: list[TestSet]) -> list[float]:
    """BLEU for each set, then mean BLEU and mean chrF++."""
    found = [evaluate(system(test), test.references, ter=False) for test in tests]
    return [*(s.bleu for s in found), mean(s.bleu for s in found), mean(s.chrf for s in found)]


def print_scores(systems: dict[str, System], tests: list[TestSet]) -> None:
    rows = [[name, *scores(system, tests)] for name, system in systems.items()]
    print_table(["system", *(test.name for test in tests), "BLEU", "chrF++"], rows, 1)


def sample(arguments: argparse.Namespace) -> None:
    entries = built(arguments.data)
    for number, e in enumerate(random.Random(arguments.seed).sample(entries, SAMPLE), 1):
        print(number, e.variety, e.dialect, e.msa, e.lemma, e.pos, e.gloss, sep="\t")
    lemmas = {(key_of(entry.lemma), entry.variety) for entry in entries}
    print(f"{len(entries)} senses, {len(by_headword(entries))} headwords, {len(lemmas)} lemmas")
    for field in ("pos", "gloss"):
        print(f"With a {field}: {mean(bool(getattr(entry, field)) for entry in entries):.1%}")


def maknuune(arguments: argparse.Namespace) -> None:
    """Only words that Maknuune cites in that very form; homographs share their glosses."""
    glosses: dict[str, set[str]] = {}
    for entry in load_entries(arguments.data / "maknuune" / "maknuune.tsv.xz"):
        for key in form_keys(entry.dialect) if entry.msa else ():
            glosses.setdefault(key, set()).add(key_of(entry.msa))
    rows = []
    for name, entries in (("built", built(arguments.data)), ("shipped", shipped_entries())):
        same, related = [], []
        for entry in first_senses([entry for entry in entries if entry.variety == "lev"]):
            theirs = set().union(*(glosses.get(key, ()) for key in form_keys(entry.dialect)))
            if theirs:
                ours = form_keys(entry.msa)
                words = {word for gloss in theirs for word in (gloss, *gloss.split())}
                same.append(not theirs.isdisjoint(ours))
                related.append(
                    any(kind_of_change(a, b) != TRANSLATION for a in ours for b in words)
                )
        rows.append([name, len(same), 100 * mean(same), 100 * mean(related)])
    print_table(["lexicon", "shared words", "same MSA %", "same stem %"], rows, 1)


def confirmed(entries: list[Entry], tests: list[TestSet]) -> tuple[int, float]:
    """The uses of headwords, and the percentage whose first sense is in a reference."""
    first = {word: key_of(senses[0].msa) for word, senses in by_headword(entries).items()}
    hits = []
    for test in tests:
        for source, *references in zip(test.sources, *test.references, strict=True):
            said = " " + " | ".join(" ".join(normalized_words(each)) for each in references) + " "
            senses = (first.get((word, test.dialect)) for word in normalized_words(source))
            hits += [f" {sense} " in said or f" و{sense} " in said for sense in senses if sense]
    return len(hits), 100 * mean(hits)


def settings(arguments: argparse.Namespace) -> None:
    tests, rows = read_test_sets(arguments.data / "dial2msa" / "dev", "dev"), []
    trials = {method: {"method": method} for method in ("hmm", "ibm2", "smith-waterman", "ibm1")}
    for name, chosen in {**trials, "hmm, consensus": {"consensus": True}}.items():
        entries = built(arguments.data, **chosen)
        figures = *confirmed(entries, tests), *scores(by_lookup(entries), tests)[-2:]
        rows.append([name, len(by_headword(entries)), *figures])
    print_table(["setting", "headwords", "dev uses", "confirmed %", "BLEU", "chrF++"], rows, 1)


def translation(arguments: argparse.Namespace) -> None:
    from dial2msa.translate.train import train

    own, shipped = built(arguments.data), shipped_entries()
    translator = train(arguments.data / "dial2msa" / "train")
    systems: dict[str, System] = {
        "input unchanged": lambda test: test.sources,
        "lookup, shipped": by_lookup(shipped),
        "lookup, built": by_lookup(own),
        "lookup, built then shipped": by_lookup(own + shipped),
        "sentence translator": lambda test: translator.translate(test.sources, test.dialect),
    }
    print_scores(systems, read_test_sets(arguments.data / "dial2msa" / "test"))
    lines = islice(read_lines(arguments.data / "msa" / "wikipedia.txt.xz"), 30_000, 60_000, 30)
    words = [word for line in lines for word in split_words(line)[0]]
    for name, entries in (("shipped", shipped), ("built", own)):
        written = word_for_word(Lexicon(entries, lazy=True)).lines(words)
        changed = mean(key_of(new) != key_of(old) for new, old in zip(written, words, strict=True))
        print(f"Wikipedia words changed by lookup, {name}: {changed:.1%}")


def into(arguments: argparse.Namespace) -> None:
    def by_reversal(entries: list[Entry]) -> System:
        lexicon = Lexicon(entries, lazy=True)
        return lambda test: into_dialect(lexicon, test.name).lines(test.sources)

    tests = [
        TestSet(test.name, test.dialect, test.references[0], [test.sources])
        for test in read_test_sets(arguments.data / "dial2msa" / "dev", "dev")
    ]
    systems = {
        "shipped": by_reversal(shipped_entries()),
        "built": by_reversal(built(arguments.data)),
    }
    print_scores({"input unchanged": lambda test: test.sources, **systems}, tests)


def main() -> None:
    measures = {each.__name__: each for each in (sample, maknuune, settings, translation)}
    measures["into-dialect"] = into
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    measures[arguments.measure](arguments)


if __name__ == "__main__":
    main()
