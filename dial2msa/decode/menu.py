"""All the options of some phrases, measured; and the choice of the best by their scores."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import reduce_rows, top_in_rows
from dial2msa.decode.analyses import Analyst
from dial2msa.decode.cues import option_slots
from dial2msa.decode.features import Faults, measure
from dial2msa.decode.options import Options, gather_options
from dial2msa.decode.spans import Units
from dial2msa.decode.traits import Described, find_traits


class Menu(NamedTuple):
    options: Options
    features: np.ndarray
    faults: Faults
    traits: Described
    slots: np.ndarray


def build_menu(analyst: Analyst, units: Units) -> Menu:
    options, evidence = gather_options(analyst, units)
    features, faults = measure(analyst.knowledge, units, options, evidence)
    traits = find_traits(analyst.knowledge, units, options)
    return Menu(options, features, faults, traits, option_slots(traits.facts))


def choose_options(options: Options, scores: np.ndarray, count: int, margin: float) -> Ragged:
    """The best options of each unit, always with one that writes something."""
    is_empty = options.targets.lengths() == 0
    best = reduce_rows(np.maximum, Ragged(np.where(is_empty, -np.inf, scores), options.offsets))
    scores = np.where(is_empty, np.minimum(scores, best[options.units] - 1e-3), scores)
    return top_in_rows(Ragged(scores, options.offsets), count, margin)
