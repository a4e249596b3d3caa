import random

import pytest

from dial2msa.arrays.vocabulary import encode
from dial2msa.lm.arpa import write_arpa
from dial2msa.lm.estimate import estimate


@pytest.fixture(scope="session")
def zipf_text():
    """Seeded lines whose words follow Zipf's law, so that discounts can be estimated."""

    def make(lines, words=80, seed=0):
        draw = random.Random(seed).random
        return [
            " ".join(f"w{int(words ** draw())}" for _ in range(int(draw() * 9)))
            for _ in range(lines)
        ]

    return make


@pytest.fixture
def train(tmp_path):
    """Lines in, the path of an ARPA file out."""

    def run(lines, *settings, name="model.arpa", **named):
        write_arpa(estimate(encode(map(str.split, lines)), *settings, **named), tmp_path / name)
        return tmp_path / name

    return run


@pytest.fixture(scope="session")
def entries():
    """A plain ARPA reader: {n-gram: (log10 probability, back-off)}."""

    def read(path):
        rows = (line.split("\t") for line in path.read_text("utf-8").split("\n") if "\t" in line)
        return {tuple(row[1].split(" ")): (float(row[0]), float([*row, 0][2])) for row in rows}

    return read
