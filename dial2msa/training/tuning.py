"""Tuning the weights on held-out folds: first on bare lattices, then through the decoder.

The folds are made, searched and learned from in turn, a part at a time, so that little is held.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.network import Scales, measure_scales
from dial2msa.arrays.parallel import in_background, map_in_order
from dial2msa.decode.features.changes import prior_weights
from dial2msa.decode.settings import Settings
from dial2msa.decode.weights import Weights
from dial2msa.io.progress import track
from dial2msa.io.storage import freeze
from dial2msa.search.beam import LanguageModels
from dial2msa.training.descent import Descent, TrainingLattices, count_batches, first_weights
from dial2msa.training.folds import Folds, Part
from dial2msa.training.language_models import Language
from dial2msa.training.lattices import bare_lattices, searched_lattices

SPARSE_RATE = 0.06
FIRST_LM_WEIGHT = 0.7
_FIRST_SENTENCES = 4800  # A first network learns from a fold of so many, or else from two.
_FEW_BATCHES = 150  # With fewer, each pass is made twice.
_WIDER = 2  # The search keeps this many more options and hypotheses than in use.


class Schedule(NamedTuple):
    sizes: list[int]  # the sentences of each of the lattices
    epochs: int
    sparse_rate: float


def _average(members: Sequence[Weights]) -> Weights:
    """Weights that give the mean of the members' scores."""
    hidden, biases, outputs, sparse, seeds, lm, changes = zip(*members, strict=True)
    network = np.hstack(hidden), np.hstack(biases), np.hstack(outputs) / len(members)
    means = (np.mean(each, axis=0) for each in (lm, changes))
    return freeze(Weights(*network, np.mean(sparse, axis=0), seeds[0], *means))


def _descend(
    firsts: Sequence[Weights],
    scales: Scales,
    all_lattices: Iterable[TrainingLattices],
    schedule: Schedule,
    settings: Settings,
    jobs: int | None,
) -> list[Weights]:
    """Each member meets the sentences in its own order, and their mean is steadier than any."""
    batches = count_batches(schedule.sizes)
    passes = schedule.epochs * (1 + (batches < _FEW_BATCHES))
    members = [
        Descent(
            first,
            scales,
            passes * batches,
            schedule.sparse_rate,
            np.random.default_rng([settings.seed, at]),
        )
        for at, first in enumerate(firsts)
    ]

    def teach(*lattices: TrainingLattices) -> None:
        list(map_in_order(lambda member: member.learn(*lattices), members, jobs))

    kept = []
    for lattices in track(all_lattices, "Tuning", len(schedule.sizes)):
        teach(lattices)
        if passes > 1:
            kept.append(lattices)
    for _ in range(passes - 1):
        teach(*kept)
    return [member.weights for member in members]


def _sizes(folds: Folds, numbers: Iterable[int]) -> list[int]:
    return [len(part.lines) for number in numbers for part in folds.sentences[number]]


def _pretrain(folds: Folds, settings: Settings, jobs: int | None) -> tuple[list[Weights], Scales]:
    """First networks, which are good enough to prune by."""
    numbers = list(folds.sentences)
    numbers = numbers[: 1 + (sum(_sizes(folds, numbers[:1])) < _FIRST_SENTENCES)]
    parts = chain.from_iterable(map(folds.hold_out, numbers))
    lattices = map_in_order(lambda part: bare_lattices(folds.examples(part)), parts, jobs)
    first = next(lattices)
    scales, random = measure_scales(first.features), np.random.default_rng(settings.seed)
    networks = [first_weights(scales, random) for _ in range(settings.members)]
    schedule = Schedule(_sizes(folds, numbers), 1, 0.0)
    return _descend(networks, scales, chain([first], lattices), schedule, settings, jobs), scales


def tune(folds: Folds, language: Language, settings: Settings, jobs: int | None) -> Weights:
    (networks, scales), count = _pretrain(folds, settings, jobs), language.model_count
    lm = np.full(count, FIRST_LM_WEIGHT * count**-0.5, np.float32)
    networks = [each._replace(lm=lm, changes=prior_weights()) for each in networks]
    weights = _average(networks)
    wider = replace(
        settings, options=min(settings.options + _WIDER, 50), beam=min(settings.beam + _WIDER, 100)
    )

    def hold_out(number: int) -> list[tuple[Part, LanguageModels]]:
        parts = in_background(folds.hold_out, jobs)(number)
        automaton = language.without(number)[0]
        models = freeze(LanguageModels(automaton, automaton.starts, lm))
        return [(part, models) for part in parts.result()]

    def search(task: tuple[Part, LanguageModels]) -> TrainingLattices:
        return searched_lattices(folds.examples(task[0]), weights, task[1], wider)

    # The dev pairs are the last fold, and the rate is nearly 0 by the end.
    numbers = list(folds.sentences)
    numbers.insert(len(numbers) // 2, numbers.pop())
    lattices = map_in_order(search, chain.from_iterable(map(hold_out, numbers)), jobs)
    schedule = Schedule(_sizes(folds, numbers), settings.epochs, SPARSE_RATE)
    return _average(_descend(networks, scales, lattices, schedule, settings, jobs))
