import random
from itertools import product

import numpy as np
import pytest

from dial2msa.arrays.ragged import Ragged


@pytest.fixture(scope="session")
def aligned():
    """Seeded pairs over few words, with empty sides, unlinked words and crossing links."""
    draw = random.Random(0)
    pairs = []
    for _ in range(300):
        source, target = ([draw.randrange(5) for _ in range(draw.randrange(7))] for _ in range(2))
        density = draw.choice((0.05, 0.15, 0.3))
        cells = product(range(len(source)), range(len(target)))
        pairs.append((source, target, [cell for cell in cells if draw.random() < density]))
    return pairs


@pytest.fixture(scope="session")
def as_arrays():
    def convert(pairs):
        sources, targets, links = zip(*pairs, strict=True)
        cells = np.array([cell for row in links for cell in row], np.int32).reshape(-1, 2)
        links = Ragged.from_lengths(cells, list(map(len, links)))
        return Ragged.from_rows(sources), Ragged.from_rows(targets), links

    return convert


@pytest.fixture(scope="session")
def brute_force():
    """The textbook's definition: a link inside the box, and none that leaves it."""

    def spans(words, limit):
        bounds = product(range(len(words)), range(1, limit + 1))
        return [range(start, start + size) for start, size in bounds if start + size <= len(words)]

    def extract(source, target, links, limits):
        for here, there in product(spans(source, limits[0]), spans(target, limits[1])):
            inside = [(i in here, j in there) for i, j in links]
            if (True, True) in inside and all(a == b for a, b in inside):
                yield here, there

    return extract
