"""Running systems on test sets, and comparing them with each other and with copying the input."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from dial2msa.corpus.testsets import IN_MEMORY, TestSet, read_test_sets
from dial2msa.evaluate.bootstrap import Estimate, mean_estimate, paired_difference
from dial2msa.evaluate.causes import find_causes, warn_of
from dial2msa.evaluate.scoring import METRICS, ReferenceSet, Scored
from dial2msa.evaluate.statistics import TOKENIZERS
from dial2msa.experiments.leftover import dialect_words
from dial2msa.experiments.systems import (
    COPY,
    Output,
    model_system,
    named,
    output_file,
    output_system,
)
from dial2msa.io.arguments import Source, is_path, sources
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath, refuse_overwrite, write_text
from dial2msa.io.names import distinct_names
from dial2msa.io.progress import track

MEAN = "mean"


class Run(NamedTuple):
    """One system on one test set."""

    output: Output
    scored: Scored


class Figures(NamedTuple):
    estimates: dict[str, Estimate]
    percentages: dict[str, float | None]
    words: int
    seconds: float | None

    def to_json(self) -> dict[str, Any]:
        return {
            **{key: each.value for key, each in self.estimates.items()},
            **{f"{key}_interval": each.interval() for key, each in self.estimates.items()},
            **self.percentages,
            "words_per_second": self.words / self.seconds if self.seconds else None,
        }


def _figures(test: TestSet, run: Run) -> Figures:
    percentages = run.scored.fault_rates() | {"unseen": run.output.unseen}
    words = sum(len(line.split()) for line in test.sources)
    return Figures(run.scored.estimates, percentages, words, run.output.seconds)


def _mean(sets: Sequence[Figures]) -> Figures:
    """Each test set counts alike, whatever its size."""

    def percentage(key: str) -> float | None:
        known = [value for each in sets if (value := each.percentages[key]) is not None]
        return fmean(known) if known else None

    return Figures(
        {key: mean_estimate([each.estimates[key] for each in sets]) for key in METRICS},
        {key: percentage(key) for key in sets[0].percentages},
        sum(each.words for each in sets),
        sum(each.seconds or 0 for each in sets),
    )


def _comparisons(figures: dict[str, dict[str, Figures]]) -> Iterator[dict[str, Any]]:
    for other, system in combinations(figures, 2):
        for test, one in figures[system].items():
            theirs = figures[other][test].estimates
            yield {"system": system, "against": other, "test": test} | {
                key: paired_difference(one.estimates[key], theirs[key])._asdict() for key in METRICS
            }


@dataclass(frozen=True)
class Benchmark:
    tests: list[TestSet]
    signatures: list[str]  # Of each test set.
    runs: dict[str, list[Run]]  # By system, copy first; then one for each test set.
    files: list[AnyPath]  # Of other systems' output.

    def _figures(self, system: str) -> dict[str, Figures]:
        runs = zip(self.tests, self.runs[system], strict=True)
        sets = {test.name: _figures(test, run) for test, run in runs}
        return sets | {MEAN: _mean(list(sets.values()))}

    def to_json(self) -> dict[str, Any]:
        figures = {system: self._figures(system) for system in self.runs}
        return {
            "tests": {
                test.name: {
                    "dialect": test.dialect,
                    "lines": len(test.sources),
                    "references": len(test.references),
                    "signature": signature,
                }
                for test, signature in zip(self.tests, self.signatures, strict=True)
            },
            "systems": {
                system: {test: each.to_json() for test, each in sets.items()}
                for system, sets in figures.items()
            },
            "comparisons": list(_comparisons(figures)),
        }

    def save_outputs(self, folder: AnyPath) -> None:
        """Write SYSTEM/SET.txt, a line for each sentence. The files of copy are the sources."""
        outputs = {
            output_file(Path(folder, system), test): run.output.lines
            for system, runs in self.runs.items()
            for test, run in zip(self.tests, runs, strict=True)
        }
        for path in outputs:
            refuse_overwrite(path, self.files)
        for path, lines in outputs.items():
            with write_text(path) as file:
                file.writelines(line.replace("\n", " ") + "\n" for line in lines)


def read_tests(given: Source) -> list[TestSet]:
    """Where two sets share a name, each set is named after its path too: test-egy, dev-egy."""
    found = [
        (each if is_path(each) else IN_MEMORY, test)
        for each in sources(given, "tests")
        for test in read_test_sets(each)
    ]
    if not found:
        raise InputError("there is nothing to test on; give a path or pairs")
    names = [test.name for _, test in found]
    if len(set(names)) < len(names):
        names = [f"{Path(path).resolve().stem}-{test.name}" for path, test in found]
    names = distinct_names([MEAN, *names])[1:]
    return [replace(test, name=name) for (_, test), name in zip(found, names, strict=True)]


def benchmark(
    tests: Source,
    models: Source = (None,),
    outputs: Source = (),
    identify: bool = False,
    jobs: int | None = None,
    tokenize: str = TOKENIZERS[0],
) -> Benchmark:
    """Compare models (None is the default one) and other systems' output. A dict names them."""
    sets = read_tests(tests)
    # Outputs are quick to check, so they come before any model.
    others = [output_system(each, sets).called(name) for name, each in named(outputs)]
    own = [model_system(each, identify, jobs).called(name) for name, each in named(models)]
    systems = [COPY, *own, *others]
    runs: dict[str, list[Run]] = {name: [] for name in distinct_names([s.name for s in systems])}
    signatures: list[str] = []
    causes: dict[str, None] = {}
    for seed, test in enumerate(track(sets, "Translating and scoring")):
        references = ReferenceSet(test.references, seed, tokenize)
        signatures.append(references.signature())
        for system, done in zip(systems, runs.values(), strict=True):
            output = system.run(test)
            done.append(Run(output, references.score(output.lines, dialect_words(output.lines))))
        has_4grams = done[-1].scored.has_4grams
        causes |= dict.fromkeys(find_causes(output.lines, test.references, tokenize, has_4grams))
    warn_of(causes)
    return Benchmark(sets, signatures, runs, [file for other in others for file in other.files])
