import json

import pytest
from bs4 import BeautifulSoup

from dial2msa.dialects.comparison import compare
from dial2msa.dialects.exports import Files, check_exports, write_exports, write_matrix
from dial2msa.dialects.options import Options
from dial2msa.io.tables import read_table


@pytest.fixture
def texts(tmp_path):
    (tmp_path / "=a.txt").write_text("w x y")
    (tmp_path / "b.txt").write_text("x z")
    return [tmp_path / "=a.txt", tmp_path / "b.txt"]


def test_json_holds_names_and_distances(cli, texts):
    value = json.loads(cli("distance", *texts, "--json").stdout)
    assert value["names"] == ["=a", "b"]
    assert value["matrix"] == [[0, 0.75], [0.75, 0]]
    assert value["similarity"] == [[1, 0.25], [0.25, 1]]


def test_a_word_table_is_recognised_and_printed(cli, tmp_path):
    (tmp_path / "t.txt").write_text("\tx\ty\nA\tt_ha\tb@\nB\tta\tb\n")
    done = cli("distance", tmp_path / "t.txt")
    assert done.stdout.splitlines()[2].split() == ["A", "0.000", "1.500"]
    assert "X-SAMPA" in done.stderr


def test_an_output_never_replaces_an_input(cli, texts):
    done = cli("distance", texts[0].parent, "--newick", texts[1])
    assert done.returncode == 1 and "is also an input" in done.stderr
    assert texts[1].read_text() == "x z"


@pytest.mark.parametrize(
    ("files", "message"),
    [(Files(heatmap="a.doc"), "end it with .png"), (Files("a.png", "a.png"), "two outputs")],
)
def test_bad_outputs_are_refused_before_the_work(files, message):
    with pytest.raises(ValueError, match=message):
        check_exports(files, "-", "average")


def test_csv_keeps_names_as_text(texts, tmp_path):
    write_matrix(compare(texts), tmp_path / "m.csv")
    assert "'=a,0.0,0.75" in (tmp_path / "m.csv").read_text(encoding="utf-8")
    assert read_table(tmp_path / "m.csv").header.cells == ["", "=a", "b"]


def test_the_report_shows_spread_escapes_names_and_explains_a_gap(tmp_path):
    (tmp_path / "t.csv").write_text("<script>,b\nw x y,x z\n")
    comparison = compare([tmp_path / "t.csv"], Options(parallel=False, seeds=2), everything=True)
    write_exports(comparison, Files(report=str(tmp_path / "r.html")))
    page = BeautifulSoup((tmp_path / "r.html").read_text(encoding="utf-8"), "html.parser")
    assert [title["id"] for title in page("h2", id=True)] == [
        "jaccard",
        "cosine",
        "lsi",
        "hellinger",
    ]
    assert not page("script") and page.bdi.text == "<script>"
    assert [image["src"][:14] for image in page("img")] == ["data:image/png"] * 12
    assert f"± {comparison.results[3].spread[0, 1]:.3f}" in page.text
    assert "Left out: pearson, because the varieties have only one word in common" in page.text


def test_words_that_cannot_be_aligned_stop_the_histogram_but_not_the_report(tmp_path):
    # The two dialects share their rows with each other, but none with MSA.
    (tmp_path / "t.csv").write_text("msa,egy,lev\nw x y,,\n,w x z,w y z\n")
    comparison = compare([tmp_path / "t.csv"], Options(seeds=1), everything=True)
    assert "needs parallel text" in comparison.left_out["aligned words"]
    with pytest.raises(ValueError, match="needs parallel text"):
        compare([tmp_path / "t.csv"], Options(histogram=True))
