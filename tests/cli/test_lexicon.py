import json

import pytest
from typer.testing import CliRunner

from dial2msa.cli.lexicon import app
from dial2msa.io.errors import InputError
from dial2msa.lexicon.files import read_entries, read_lexicon, write_lexicon


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tables = {
        "pairs.csv": "source,target\nهو بيكتب دلوقتي,هو يكتب الآن\nهي بتلعب هنا,هي تلعب هنا\n",
        "egy.csv": "dialect,msa\nدلوقتي,حاليا\n",
        "marked.csv": "dialect,msa,status\nهلق,الآن,checked\nشو,,checked\n",
        "lev.csv": "dialect,msa\nهلق,الآن\n",
    }
    for name, text in tables.items():
        (tmp_path / name).write_text(text, "utf-8")
    return tmp_path


def test_the_shipped_lexicon_is_the_default(cli):
    result = cli("lexicon", "lookup", "دلوقتي")
    assert (result.returncode, "الآن" in result.stdout) == (0, True)


def test_build_then_look_up_pivot_merge_and_find_patterns(folder):
    run("build", "pairs.csv", "--dialect", "EGY", "-o", "built.csv")
    (match,) = json.loads(run("lookup", "الان", "-l", "built.csv", "--json"))
    assert (match["dialect"], match["variety"], match["count"]) == ("دلوقتي", "egy", 1)

    rows = run("pivot", "--from", "egy", "--to", "lev", "-l", "built.csv", "-l", "lev.csv")
    assert rows.splitlines()[1].split("\t")[:3] == ["دلوقتي", "هلق", "الآن"]

    run("merge", "egy.csv", "built.csv", "--corpus", "pairs.csv", "-o", "m.tsv", "--conflicts", "c")
    assert read_lexicon("m.tsv")[0][:2] == ("دلوقتي", "حاليا")
    assert "الآن" in (folder / "c").read_text("utf-8")

    (pattern,) = json.loads(run("patterns", "pairs.csv", "--json"))
    assert (pattern["kind"], pattern["dialect"], pattern["words"]) == ("prefix", "ب", 2)


def test_marks_outlast_a_rebuild_and_a_merge(folder):
    def statuses(name):
        return {entry.dialect: entry.status for entry in read_entries(name) if entry.status}

    build = "build", "pairs.csv", "--dialect", "egy", "-o"
    marks = {"دلوقتي": "rejected", "بيكتب": "checked"}
    run(*build, "built.csv")
    rows = read_entries("built.csv")
    write_lexicon("built.csv", [row._replace(status=marks.get(row.dialect, "")) for row in rows])
    run(*build, "built.csv")
    run(*build, "other.tsv", "--marks", "built.csv")
    run("merge", "lev.csv", "built.csv", "--corpus", "pairs.csv", "-o", "merged.csv")
    assert statuses("built.csv") == statuses("other.tsv") == statuses("merged.csv") == marks
    run("merge", "lev.csv", "-o", "merged.csv")
    assert statuses("merged.csv") == marks
    matches = json.loads(run("lookup", "الان", "-l", "merged.csv", "--json"))
    assert [match["dialect"] for match in matches] == ["هلق"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("build pairs.csv -o pairs.csv", "also an input"),
        ("build pairs.csv --min-count 9", "no sense passes"),
        ("build pairs.csv -o marked.csv", "marked.csv, line 3: the msa cell is empty"),
        ("export egy.csv -o x.txt", "give --format"),
        ("export egy.csv --format solr -o x.csv", "cannot be written as .csv"),
        ("export egy.csv --checked -o x.lift", "no sense is left"),
        ("merge egy.csv lev.csv -o lev.csv", "also an input"),
        ("merge egy.csv -o x.csv --conflicts ./x.csv", "its own file"),
        ("lookup استقلال -l egy.csv", "no entry"),
        ("lookup بس -l missing.csv", "missing.csv"),
    ],
)
def test_refusals_leave_the_files_alone(folder, arguments, message):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(InputError, match=message):
        run(*arguments.split())
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
