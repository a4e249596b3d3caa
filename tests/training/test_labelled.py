import gzip

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from dial2msa import Translator, train
from dial2msa.arrays.ragged import Ragged
from dial2msa.decode.varieties import adapted
from dial2msa.dialects.identify import word_votes
from dial2msa.training import labelled

WORDS = "ديالي", "بزاف", "دابا", "واخا", "مزيان", "غادي"
UNSEEN = "مزيان دابا واخا"


@pytest.fixture(scope="module")
def taught(train_bare, tmp_path_factory):
    """A model of Levantine pairs, with lines of one other dialect and of nothing else."""
    folder = tmp_path_factory.mktemp("labelled")
    rows = [f"{one} {other} @rami 0599123456,Morocco" for one in WORDS for other in WORDS] * 8
    (folder / "lines.csv").write_text("\n".join(["text,label", *rows]), encoding="utf-8")
    return train_bare(folder, labelled=folder / "lines.csv")


def dialects(translator):
    return [each.dialect for each in translator.identify([UNSEEN, "شو بدك هلق", "ماذا تريد الآن"])]


def test_lines_teach_their_class_and_the_others_are_not_unlearned(taught, train_bare, tmp_path):
    assert dialects(train_bare(tmp_path))[0] != "mgr"
    assert dialects(taught) == ["mgr", "lev", "msa"]


def test_the_folder_keeps_the_lines_for_another_build(taught, tmp_path, monkeypatch):
    (path,) = taught.folder.glob("labelled.*")
    text = gzip.decompress(path.read_bytes()).decode()
    assert WORDS[0] in text and "rami" not in text and "0599" not in text
    monkeypatch.setattr("dial2msa.model.folder.build_id", lambda: "a later build")
    monkeypatch.setattr("dial2msa.model.folder.cached_arrays", lambda _, __, make, *a, **k: make())
    assert Translator.load(taught.folder).identify([UNSEEN]) == taught.identify([UNSEEN])


def test_added_pairs_keep_the_lines(taught, tmp_path):
    (tmp_path / "lev.tsv").write_text("dialect\tmsa\nشو صار\tماذا حدث\n", encoding="utf-8")
    assert dialects(train(tmp_path / "lev.tsv", base=taught.folder))[0] == "mgr"


def test_the_command_adds_lines_with_no_corpus(train_bare, cli, tmp_path):
    rows = [f"{word}\tmar" for word in WORDS] * 50
    (tmp_path / "lines.tsv").write_text("\n".join(rows), encoding="utf-8")
    base = "train", "--from", train_bare(tmp_path).folder, "-o", tmp_path / "new"
    assert "nothing to train on" in cli(*base).stderr
    assert cli(*base, "--labelled", tmp_path / "lines.tsv").returncode == 0
    assert dialects(Translator.load(tmp_path / "new"))[0] == "mgr"


def test_with_no_earlier_opinion_it_is_logistic_regression(monkeypatch):
    monkeypatch.setattr(labelled, "_MIXING_PENALTY", 1e9)
    random = np.random.default_rng(0)
    words = random.integers(12, size=(200, 4))
    labels, chances = words[:, 0] % 6, np.full((200, 6), 1 / 6)
    lines, slots = Ragged.from_rows(words.tolist()), np.arange(12)[:, None]
    model = labelled.fit_adaptation(lines, slots, chances, labels)
    found = adapted(model, chances, lines, word_votes(model.words, slots)[words].sum(axis=1))
    counts = np.eye(12)[words].sum(axis=1) / 2
    peer = LogisticRegression(C=1 / labelled._WORD_PENALTY, fit_intercept=False, tol=1e-8)
    assert found == pytest.approx(peer.fit(counts, labels).predict_proba(counts), abs=1e-3)
