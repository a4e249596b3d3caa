"""What a benchmark compares: a model, files of output, or the input itself."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from dial2msa.corpus.testsets import TestSet
from dial2msa.decode.source import read_source
from dial2msa.io.arguments import Source, has_columns, is_path, is_several, wrong_type
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath
from dial2msa.io.plaintext import text_lines
from dial2msa.model.starter import resolve_model
from dial2msa.text.varieties import AUTO
from dial2msa.translate.translator import Translator


class Output(NamedTuple):
    lines: list[str]
    seconds: float | None = None
    unseen: float | None = None  # Percentage of the source's words.


class System(NamedTuple):
    name: str
    run: Callable[[TestSet], Output]
    files: Sequence[AnyPath] = ()  # That its output was read from.

    def called(self, name: str | None) -> "System":
        return self._replace(name=name or self.name)


COPY = System("copy", lambda test: Output(test.sources))


def output_file(folder: AnyPath, test: TestSet) -> Path:
    return Path(folder, f"{test.name}.txt")


def _unseen_percentage(translator: Translator, lines: list[str]) -> float | None:
    """Of the words that the dialect side of no training pair has."""
    tables = translator.model.tables
    source = read_source(lines, tables.words)
    counts = tables.links.source_counts.take(source.ids[source.lines.values], mode="clip")
    return 100 * float((counts == 0).mean()) if len(counts) else None


def model_system(
    model: AnyPath | Translator | None, identify: bool = False, jobs: int | None = None
) -> System:
    """The model is told each test set's dialect, unless it is to `identify` that of each line."""
    path: AnyPath
    if isinstance(model, Translator):
        translator, path = model, model.folder or "model"
    else:
        translator, path = Translator.load(model), resolve_model(model)
    if translator.settings.reverse:
        raise InputError("translates from MSA; benchmark a model trained without --reverse", path)

    def run(test: TestSet) -> Output:
        dialect = AUTO if identify else test.dialect
        translator.translate(test.sources[:1], dialect)  # Loading the kernels is not timed.
        start = time.perf_counter()
        lines = translator.translate(test.sources, dialect, jobs)
        seconds = time.perf_counter() - start
        return Output(lines, seconds, _unseen_percentage(translator, test.sources))

    return System(Path(path).resolve().name, run)


def named(given: Source) -> Iterator[tuple[str | None, Source]]:
    """One system, several, or a dict of them by name. With no dict, each names itself."""
    if isinstance(given, Mapping):
        return ((str(name), each) for name, each in given.items())
    return ((None, each) for each in (given if is_several(given) else [given]))


def output_system(output: Source, tests: Sequence[TestSet]) -> System:
    """A path; a dict of lines by test set; or for one test set, its lines."""
    if is_path(output):
        return file_system(output, tests)
    names = ", ".join(test.name for test in tests)
    if not isinstance(output, Mapping) and len(tests) > 1:
        raise wrong_type("an output", f"a folder, or a dict with the lines of {names}", output)
    by_set = output if isinstance(output, Mapping) else {tests[0].name: output}
    outputs = {}
    for test in tests:
        place, given = f"the output for test set {test.name}", by_set.get(test.name)
        if not is_several(given) or has_columns(given):
            raise wrong_type(place, "a list of strings", given)
        outputs[test.name] = lines = list(given)
        for line in lines:
            if not isinstance(line, str):
                raise wrong_type(f"each line of {place}", "a string", line)
        if len(lines) != len(test.sources):
            cause = f"{place} has {len(lines):,} lines, not {len(test.sources):,}"
            raise InputError(f"{cause}; give one for each different source")
    return System("output", lambda test: Output(outputs[test.name]))


def file_system(path: AnyPath, tests: Sequence[TestSet]) -> System:
    """A folder with a file for each test set, such as egy.txt; or for one test set, its file."""
    is_folder, outputs = Path(path).is_dir(), {}
    if Path(path).is_file() and len(tests) > 1:
        names = ", ".join(output_file("", test).name for test in tests)
        raise InputError(f"is one file for {len(tests)} test sets; give a folder of {names}", path)
    files = [output_file(path, test) if is_folder else path for test in tests]
    for test, file in zip(tests, files, strict=True):
        outputs[test.name] = lines = list(text_lines(file))
        count = len(test.sources)
        if not "".join([*lines[count:], *test.sources[len(lines) :]]).strip():  # Blanks may trail.
            lines[:] = lines[:count] + [""] * (count - len(lines))
        if len(lines) != count:
            cause = f"has {len(lines):,} lines, but test set {test.name} has {count:,}"
            raise InputError(f"{cause}; translate the source that --save writes", file)
    name = Path(path).resolve().name if is_folder else Path(path).stem
    return System(name, lambda test: Output(outputs[test.name]), files)
