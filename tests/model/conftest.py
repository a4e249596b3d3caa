import pytest

from dial2msa import train

ROWS = [
    ("شو بدك هلق", "ماذا تريد الآن"),
    ("وين رايح هلق", "أين تذهب الآن"),
    ("شو اسمك", "ما اسمك"),
    ("وين المدرسة", "أين المدرسة"),
]


@pytest.fixture(scope="session")
def train_bare():
    """Train on nothing but some rows, or a few Levantine ones, and save in `folder`/model."""

    def run(folder, rows=ROWS, more=(), name="lev.tsv", **options):
        folder.mkdir(exist_ok=True)
        lines = map("\t".join, [("dialect", "msa"), *rows, *more])
        (folder / name).write_text("\n".join(lines), encoding="utf-8")
        options |= {"shipped_sentences": False, "shipped_lexicon": False}
        return train(folder / name, folder / "model", **options)

    return run
