"""A call of each function that the manual shows, for time_commands.py."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from dial2msa import Translator, evaluate, train
from dial2msa.diacritize.diacritizer import Diacritizer
from dial2msa.dialects.comparison import compare
from dial2msa.dialects.options import Options
from dial2msa.experiments.benchmark import benchmark
from dial2msa.io.files import read_lines
from dial2msa.lexicon.lookup import Lexicon
from dial2msa.lm.arpa import write_arpa
from dial2msa.lm.estimate import estimate
from dial2msa.lm.naturalness import Naturalness
from dial2msa.lm.ngrams import NgramModel
from dial2msa.lm.text import read_normalized
from dial2msa.morphology.analysis.analyzer import Analyzer, segment
from dial2msa.text.tokenize import tokenize


class Inputs(NamedTuple):
    folder: Path
    lines: list[str]
    msa: list[str]
    sources: list[str]
    targets: list[str]
    lm: NgramModel


def _estimate(folder: Path) -> NgramModel:
    return estimate(read_normalized([folder / "msa.txt"]))


def read_inputs(folder: Path) -> Inputs:
    names = ("da", "msa", "source", "target")
    da, msa, sources, targets = (list(read_lines(folder / f"{name}.txt")) for name in names)
    return Inputs(folder, da, msa, sources, targets, _estimate(folder))


def public_calls(model: Path, vowels: Path) -> dict[str, Callable[[Inputs], object]]:
    """Translators and analysers are new in each call, since they remember the words they met."""
    lexicon = Lexicon.load()
    return {
        "train": lambda x: train(x.folder / "pairs.tsv"),
        "Translator.load": lambda _: Translator.load(model),
        "Translator.translate": lambda x: Translator.load(model).translate(x.lines),
        "Translator.stream": lambda x: list(Translator.load(model).stream(iter(x.lines))),
        "Translator.explain": lambda x: Translator.load(model).explain(x.lines),
        "Translator.identify": lambda x: Translator.load(model).identify(x.lines),
        "evaluate": lambda x: evaluate(x.sources, [x.targets]),
        "benchmark": lambda x: benchmark([x.folder / "held.tsv"], [model]).to_json(),
        "compare": lambda x: compare([x.folder / "da.txt", x.folder / "msa.txt"], Options()),
        "Diacritizer.apply": lambda x: Diacritizer.load(vowels).apply(x.msa),
        "Lexicon.load": lambda _: Lexicon.load(),
        "Lexicon.lookup, a word a line": lambda x: [lexicon.lookup(y.split()[0]) for y in x.lines],
        "Analyzer.analyze": lambda x: Analyzer().analyze(list(map(tokenize, x.lines))),
        "segment, a line a call": lambda x: list(map(segment, x.lines)),
        "read_normalized, estimate": lambda x: _estimate(x.folder),
        "write_arpa": lambda x: write_arpa(x.lm, x.folder / "msa.arpa"),
        "Naturalness.scores": lambda x: Naturalness.from_model(x.lm).scores(x.lines),
    }
