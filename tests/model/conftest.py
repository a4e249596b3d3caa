from itertools import product

import pytest

from dial2msa import train

_CHOICES = (
    {"شو": "ماذا", "وين": "أين", "ليش": "لماذا", "ايمتى": "متى"},
    {"بدك": "تريد", "بتحكي": "تتكلم", "رايح": "تذهب", "بتشوف": "ترى"},
    {"هلق": "الآن", "بكرا": "غدا", "هون": "هنا", "هونيك": "هناك"},
)
ROWS = [
    tuple(map(" ".join, zip(*words, strict=True)))
    for words in product(*(choice.items() for choice in _CHOICES))
]


@pytest.fixture(scope="session")
def train_bare():
    """Train on nothing but some rows, or 64 regular Levantine ones, and save in `folder`/model."""

    def run(folder, rows=ROWS, more=(), name="lev.tsv", **options):
        folder.mkdir(exist_ok=True)
        lines = map("\t".join, [("dialect", "msa"), *rows, *more])
        (folder / name).write_text("\n".join(lines), encoding="utf-8")
        options |= {"shipped_sentences": False, "shipped_lexicon": False}
        return train(folder / name, folder / "model", **options)

    return run
