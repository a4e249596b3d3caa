"""Tuning the weights on held-out folds: first on bare lattices, then through the decoder.

The folds are made, searched and learned from in turn, so that only a few are held at a time.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from dial2msa.arrays.network import Scales, measure_scales
from dial2msa.arrays.parallel import count_jobs, map_in_order
from dial2msa.decode.features.changes import prior_weights
from dial2msa.decode.settings import Settings
from dial2msa.decode.weights import Weights
from dial2msa.io.progress import busy, track
from dial2msa.io.storage import freeze
from dial2msa.search.beam import LanguageModels
from dial2msa.training.descent import Descent, TrainingLattices, count_batches, first_weights
from dial2msa.training.folds import Fold, Folds
from dial2msa.training.language_models import Language
from dial2msa.training.lattices import bare_lattices, choose_options, searched_lattices

SPARSE_RATE = 0.06
FIRST_LM_WEIGHT = 0.7
_FIRST_FOLDS = 2  # So many are enough for a first network.
_FOLDS_AT_ONCE = 3  # Each has its own copy of the language models.
_FEW_BATCHES = 200  # With fewer, each pass is made twice.
_WIDER = 2  # The search keeps this many more options and hypotheses than in use.


def _average(members: Sequence[Weights]) -> Weights:
    """Weights that give the mean of the members' scores."""
    hidden, biases, outputs, sparse, seeds, lm, changes = zip(*members, strict=True)
    network = np.hstack(hidden), np.hstack(biases), np.hstack(outputs) / len(members)
    means = (np.mean(each, axis=0) for each in (lm, changes))
    return freeze(Weights(*network, np.mean(sparse, axis=0), seeds[0], *means))


def _randoms(settings: Settings) -> list[np.random.Generator]:
    """Each member meets the sentences in its own order, and their mean is steadier than any."""
    return [np.random.default_rng([settings.seed, at]) for at in range(settings.members)]


def _count_passes(sizes: Iterable[int], epochs: int) -> tuple[int, int]:
    """The passes over lattices with these numbers of sentences, and the steps in all."""
    batches = count_batches(sizes)
    passes = epochs * (1 + (batches < _FEW_BATCHES))
    return passes, passes * batches


def _teach(members: list[Descent], jobs: int | None, *lattices: TrainingLattices) -> None:
    list(map_in_order(lambda member: member.learn(*lattices), members, jobs))


def _pretrain(
    folds: list[Fold], scales: Scales, settings: Settings, jobs: int | None
) -> list[Weights]:
    """First networks, which are good enough to prune by."""
    lattices = list(map_in_order(bare_lattices, folds, jobs))
    passes, steps = _count_passes((each.options.row_count() for each in lattices), 1)
    members = [
        Descent(first_weights(scales, random), scales, steps, 0.0, random)
        for random in _randoms(settings)
    ]
    for _ in range(passes):
        _teach(members, jobs, *lattices)
    return [member.weights for member in members]


def tune(folds: Folds, language: Language, settings: Settings, jobs: int | None) -> Weights:
    sizes, count = folds.sizes(), language.model_count
    # The dev pairs are the last fold, and the rate is nearly 0 by the end.
    first, later = list(sizes)[:_FIRST_FOLDS], list(sizes)[_FIRST_FOLDS:][::-1]
    with busy("Holding out folds"):
        made = dict(zip(first, map_in_order(folds.hold_out, first, jobs), strict=True))
        scales = measure_scales(np.concatenate([fold.features.T[::13] for fold in made.values()]))
        networks = _pretrain(list(made.values()), scales, settings, jobs)
    lm = np.full(count, FIRST_LM_WEIGHT * count**-0.5, np.float32)
    networks = [each._replace(lm=lm, changes=prior_weights()) for each in networks]
    weights, (passes, steps) = _average(networks), _count_passes(sizes.values(), settings.epochs)
    members = [
        Descent(each, scales, steps, SPARSE_RATE, random)
        for each, random in zip(networks, _randoms(settings), strict=True)
    ]
    wider = replace(
        settings, options=min(settings.options + _WIDER, 50), beam=min(settings.beam + _WIDER, 100)
    )

    def hold_out(number: int) -> Fold:
        return made.pop(number) if number in made else folds.hold_out(number)

    def search(number: int) -> TrainingLattices:
        automaton = language.without(number)[0]
        models = freeze(LanguageModels(automaton, automaton.starts, lm))
        offers = choose_options(hold_out(number), weights, models, wider.options)
        return searched_lattices(offers, weights, models, wider)

    kept, threads = [], min(count_jobs(jobs), _FOLDS_AT_ONCE)
    for lattices in track(map_in_order(search, first + later, threads), "Tuning", len(sizes)):
        _teach(members, jobs, lattices)
        kept += [lattices] * (passes > 1)
        del lattices
    for _ in range(passes - 1):
        _teach(members, jobs, *kept)
    return _average([member.weights for member in members])
