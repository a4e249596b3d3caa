import pytest

from dial2msa import InputError, evaluate, train
from dial2msa.arrays.vocabulary import encode
from dial2msa.corpus.read import read_corpus
from dial2msa.corpus.testsets import read_test_sets
from dial2msa.decode.settings import Settings
from dial2msa.experiments.smoothing import Grid, compare_models, fit_of
from dial2msa.experiments.smoothing_report import comparison_plot, comparison_table
from dial2msa.io.tables import write_table
from dial2msa.lexicon.sources import SHIPPED_SENTENCES
from dial2msa.lm.arpa import write_arpa
from dial2msa.lm.estimate import estimate
from dial2msa.lm.scoring import load_kenlm, score_lines, total

SMALL = {"shipped_sentences": False, "shipped_lexicon": False, "folds": 2}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, pairs = tmp_path_factory.mktemp("compare"), read_corpus(SHIPPED_SENTENCES).pairs
    for name, rows in (("pairs.tsv", pairs[::10]), ("held.tsv", pairs[5::70])):
        write_table(folder / name, ("source", "target", "dialect"), (row[:3] for row in rows))
    (folder / "msa.txt").write_text("\n".join(pair.target for pair in pairs[1::5]), "utf-8")
    return folder


def compare(folder, grid, dialect, **changes):
    files = [folder / "pairs.tsv"], [folder / "held.tsv"]
    return compare_models(*files, grid, Settings(**SMALL, **changes), dialect=dialect)


@pytest.fixture(scope="module")
def results(folder):
    return compare(folder, Grid([folder / "msa.txt"], [2]), None)


def test_a_cell_equals_a_model_trained_alone(folder, results):
    [rows], sets = results.values(), read_test_sets(folder / "held.tsv")
    alone = train(folder / "pairs.tsv", mono=folder / "msa.txt", order=2, smoothing="wb", **SMALL)
    scores = [evaluate(alone.translate(x.sources, x.dialect), x.references, False) for x in sets]
    assert (rows[3]["text"], rows[3]["smoothing"]) == ("+ msa.txt", "wb")
    assert rows[3]["bleu"] == pytest.approx(sum(score.bleu for score in scores) / len(sets))
    assert rows[3]["chrf"] == pytest.approx(sum(score.chrf for score in scores) / len(sets))


def test_each_row_is_tested_against_its_rival(results):
    [rows] = results.values()
    assert [row["against"] for row in rows] == [None, 0, 0, 2]
    assert rows[3]["chrf_difference"]["value"] == pytest.approx(rows[3]["chrf"] - rows[2]["chrf"])
    assert len({row["perplexity"] for row in rows}) == 4
    assert [row[8] for row in comparison_table(rows)[1]] == ["", "row 1", "row 1", "row 3"]
    drawn = comparison_plot(results).axes[1].lines[1].get_xdata()
    assert list(drawn) == [rows[1]["bleu"], rows[3]["bleu"]]


def test_in_reverse_the_dialect_side_is_scored(folder):
    [rows] = compare(folder, Grid(), "egy", reverse=True).values()
    [test] = (each for each in read_test_sets(folder / "held.tsv") if each.dialect == "egy")
    words = sum(len(line.split()) + 1 for line in test.sources)
    assert words <= rows[0]["tokens"] < 1.2 * words  # A leading و is a token of its own.


def test_a_dialect_without_pairs_is_refused(folder):
    with pytest.raises(InputError, match="has no sentence in alg"):
        compare(folder, Grid(), "algiers")


def test_a_part_of_a_model_scores_as_the_whole(tmp_path):
    model = estimate(encode(map(str.split, ["a b c d", "b c e", "e a b", "d d c"])), 3, "wb")
    write_arpa(model, tmp_path / "whole.arpa")
    lines = ["a b c x", "c b"]
    assert fit_of(model, lines) == total(
        score_lines(load_kenlm(tmp_path / "whole.arpa"), lines, None)
    )
