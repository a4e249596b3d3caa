"""Comparing language models inside the translator: smoothing by order by text.

The pairs are aligned and extracted once. Each cell of the grid is then tuned and scored.
"""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np

from dial2msa.corpus.pairs import Corpus
from dial2msa.corpus.testsets import TestSet, read_test_sets
from dial2msa.decode.settings import Settings
from dial2msa.decode.source import read_source
from dial2msa.decode.tables import SHIPPED
from dial2msa.evaluate.bootstrap import Estimate, mean_estimate, paired_difference
from dial2msa.evaluate.scoring import METRICS, ReferenceSet
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath
from dial2msa.io.names import distinct_names
from dial2msa.lm.arpa import write_arpa
from dial2msa.lm.ngrams import MARKERS, NgramModel
from dial2msa.lm.scoring import Score, load_kenlm, score_lines, total
from dial2msa.text.varieties import group_of, parse_code
from dial2msa.training.inputs import assign_roles, read_inputs
from dial2msa.training.language_models import estimate_text
from dial2msa.training.pipeline import finish, lay_groundwork
from dial2msa.translate.translator import Translator

IN_DOMAIN = "in-domain"
SMOOTHINGS = ("kn", "wb")


class Cell(NamedTuple):
    text: str
    order: int
    smoothing: str


class Result(NamedTuple):
    fit: Score  # Of the cell's text's own model, on the first references.
    estimates: dict[str, Estimate]  # By metric; the mean over a test's dialects.


@dataclass(frozen=True)
class Grid:
    """Each of `texts` is tried as a second model beside that of the training targets."""

    texts: Sequence[AnyPath] = ()
    orders: Sequence[int] = (3,)


def _is_in(label: str | None, code: str | None) -> bool:
    return label is None or code is None or code in (label, group_of(label))


def _only_dialect(given: list[tuple[Corpus, int]], code: str | None) -> list[tuple[Corpus, int]]:
    corpora = []
    for corpus, role in given:
        wanted = code and (group_of(code) if role == SHIPPED else code)
        if not (pairs := [pair for pair in corpus.pairs if _is_in(pair.dialect, wanted)]):
            raise InputError(f"has no pair in {code}; choose another --dialect", corpus.name)
        corpora.append((replace(corpus, pairs=pairs), role))
    return corpora


def _read_test(path: AnyPath, code: str | None, reverse: bool) -> list[TestSet]:
    sets = [each for each in read_test_sets(path) if _is_in(each.dialect, code)]
    if not sets:
        raise InputError(f"has no sentence in {code}; choose another --dialect", path)
    if reverse:
        sets = [replace(x, sources=x.references[0], references=[x.sources]) for x in sets]
    return [replace(each, dialect=each.dialect or code) for each in sets]


def fit_of(model: NgramModel, sentences: list[str]) -> Score:
    """KenLM scores the sentences. It is handed only the n-grams of their words, to save time."""
    used = {*MARKERS, *" ".join(sentences).split()}
    longer = (np.ones(len(ngrams.words), bool) for ngrams in model.ngrams[1:])
    part = model.select([np.array([word in used for word in model.words]), *longer])
    with TemporaryDirectory() as folder:
        write_arpa(part, path := Path(folder, "part.arpa"))
        return total(score_lines(load_kenlm(path), sentences, None))


class _Test:
    def __init__(self, sets: list[TestSet]) -> None:
        self.sets = sets
        self.references = [ReferenceSet(each.references, seed) for seed, each in enumerate(sets)]

    def run(self, translator: Translator, model: NgramModel, jobs: int | None) -> Result:
        golds = [line for each in self.sets for line in each.references[0]]
        lines, types = read_source(golds, translator.model.tables.words).normalized()
        sentences = [" ".join(types[at] for at in row) for row in lines.to_rows()]
        scored = [
            references.score(translator.translate(each.sources, each.dialect, jobs)).estimates
            for each, references in zip(self.sets, self.references, strict=True)
        ]
        means = {key: mean_estimate([each[key] for each in scored]) for key in METRICS}
        return Result(fit_of(model, sentences), means)


def _rows(results: dict[Cell, Result]) -> Iterator[dict[str, Any]]:
    """Witten-Bell is tested against its Kneser-Ney twin, and that against the first cell."""
    cells = list(results)
    for cell, (fit, estimates) in results.items():
        twin = cell._replace(smoothing=SMOOTHINGS[0])
        rival = cells[0] if twin == cell else twin
        row = {**cell._asdict(), **fit.figures()}
        row["against"] = None if rival == cell else cells.index(rival)
        for key, estimate in estimates.items():
            gap = paired_difference(estimate, results[rival].estimates[key])
            row[key], row[f"{key}_interval"] = estimate.value, estimate.interval()
            row[f"{key}_difference"] = None if rival == cell else gap._asdict()
        yield row


def compare_models(
    corpora: Sequence[AnyPath],
    tests: Sequence[AnyPath],
    grid: Grid,
    settings: Settings,
    dev: Sequence[AnyPath] = (),
    dialect: str | None = None,
    jobs: int | None = None,
) -> dict[str, list[dict[str, Any]]]:
    """For each test, a row of figures for each cell. `dialect` keeps only that dialect's pairs."""
    variants = [
        replace(settings, order=order, smoothing=smoothing)
        for order, smoothing in product(sorted(set(grid.orders)), SMOOTHINGS)
    ]
    code = parse_code(dialect) if dialect else None
    held_out = {str(path): _Test(_read_test(path, code, settings.reverse)) for path in tests}
    inputs = read_inputs(corpora, dev, grid.texts, jobs=jobs)
    work = lay_groundwork(
        _only_dialect(assign_roles(inputs, settings), code), inputs, settings, jobs
    )
    names = distinct_names([IN_DOMAIN, *(f"+ {Path(path).name}" for path in grid.texts)])
    texts = zip(names, [None, *work.monolingual], strict=True)
    results: dict[str, dict[Cell, Result]] = {name: {} for name in held_out}
    for (name, text), variant in product(texts, variants):
        cell = Cell(name, variant.order, variant.smoothing)
        logging.getLogger(__name__).info("Tuning for %s, order %d, %s.", *cell)
        others = [estimate_text(text.text, variant, jobs)] if text else []
        model, description, of_targets = finish(work, others, variant, jobs)
        translator, lm = Translator(model, description), others[0] if others else of_targets
        for path, test in held_out.items():
            results[path][cell] = test.run(translator, lm, jobs)
    return {path: list(_rows(each)) for path, each in results.items()}
