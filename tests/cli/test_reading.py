import json

import pytest
import typer
from typer.testing import CliRunner

from dial2msa import InputError
from dial2msa.cli.main import app

ROWS = "meant,said\nماذا تريد الآن,شو بدك هلق\nلا أعرف ماذا أفعل,مش عارف اعمل ايه\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """In this process, which is much quicker than a new one for each of so many commands."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.csv").write_bytes(ROWS.encode("iso-8859-6"))
    (tmp_path / "a.csv").write_text(ROWS.replace("meant,said", "msa,dialect"), encoding="utf-8")
    (tmp_path / "a.txt").write_text("شو بدك هلق\nمش عارف اعمل ايه\n", encoding="utf-8")
    return lambda line: CliRunner().invoke(app, line.split(), catch_exceptions=False).stdout


def options_of(line):
    command = typer.main.get_command(app)
    for name in line.split():
        command = command.commands[name]
    return {name for parameter in command.params for name in parameter.opts}


def test_commands_that_read_text_or_pairs_have_the_options():
    for line in ("train", "benchmark", "lm compare", "lexicon build", "corpus filter", "align"):
        assert {"--encoding", "--columns"} <= options_of(line)
    for line in ("translate", "identify", "analyze", "lm train", "diacritize apply", "evaluate"):
        assert {"--encoding", "--column"} <= options_of(line)


def test_the_options_reach_the_readers(run):
    lines = run("corpus convert old.csv --to bars --encoding iso-8859-6 --columns said,meant")
    assert lines.splitlines()[0] == "شو بدك هلق ||| ماذا تريد الآن"
    scores = run("evaluate a.txt old.csv --encoding iso-8859-6 --column said --json")
    assert json.loads(scores)["chrf"] == 100


@pytest.mark.parametrize(
    "line",
    [
        "translate -i a.txt --lookup-only -o x.xlsx",
        "translate -i a.txt --lookup-only -o x.json",
        "translate -i a.csv --lookup-only --column dialect -o x.html",
        "lexicon build a.csv -o x.tbx",
        "lexicon merge a.csv -o x.pdf",
        "align a.csv --format pharaoh -o x.html",
        "benchmark a.csv --report x.pdf",
        "distance a.txt a.csv --report x.pdf",
        "corpus convert a.csv -o x.tmx",
        "corpus convert a.csv --to csv -o x.xlsx",
        "corpus convert a.txt -o x.html",
        "combine a.txt a.txt -o x.csv",
        "lm train a.txt -o x.zip",
    ],
)
def test_nothing_is_written_under_the_name_of_another_format(run, tmp_path, line):
    with pytest.raises(InputError, match="cannot be written as"):
        run(line)
    assert not list(tmp_path.glob("*x.*"))


def test_align_writes_the_format_that_the_name_says(run, tmp_path):
    run("align a.csv -o x.html")
    run("align a.csv -o x.csv")
    assert (tmp_path / "x.html").read_text("utf-8").lower().startswith("<!doctype html")
    assert (tmp_path / "x.csv").read_text("utf-8-sig").startswith("pair,dialect,msa\n1,")


def test_a_preamble_may_hold_what_looks_like_a_heading(run, tmp_path):
    run("lm train a.txt -o a.arpa")
    clean, model = run("lm score a.arpa a.txt"), tmp_path / "a.arpa"
    model.write_bytes(b"Each section starts like\n\\1-grams:\nand so on.\n" + model.read_bytes())
    assert run("lm score a.arpa a.txt") == clean != ""
