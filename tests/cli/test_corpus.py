import json

import pytest
from typer.testing import CliRunner

from dial2msa.cli.corpus import app
from dial2msa.io.errors import InputError

POST = "انا مش عارف اعمل ايه دلوقتي خالص"
TABLE = "dialect,msa,variety\nمفيش حد هنا,لا أحد هنا,egy\nشو بدك,شو تريد,lev\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pairs.csv").write_text(TABLE, encoding="utf-8")

    def invoke(command, stdin=None):
        result = CliRunner().invoke(app, command.split(), stdin, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return invoke


def test_stats(run):
    assert json.loads(run("stats pairs.csv --json"))["groups"]["egy"]["msa"]["tokens"] == 3
    table = [line.split() for line in run("stats pairs.csv --test pairs.csv").splitlines()]
    assert ["pairs", "1", "1", "2"] in table
    assert ["test:", "sentences", "in", "training", "1", "1", "2"] in table


def test_filter_selects_posts_from_a_pipe(run):
    assert run("filter -", f"{POST}\nمفيش\n{POST}!\n") == POST + "\n"
    assert run("filter - --dialect mgr", POST) == ""
    assert run("filter - --no-strong --min-chars 0", "نعم") == "نعم\n"


def test_filter_keeps_the_other_columns_of_posts(run):
    assert run("filter - --column text", f"id,text\n1,لا\n2,{POST}") == f"id\ttext\n2\t{POST}\n"


def test_filter_writes_rejects_and_counts(run, tmp_path):
    counts = json.loads(run("filter pairs.csv --drop-untranslated -o a.csv --rejects r.tsv --json"))
    assert (counts["untranslated dialect"], counts["kept"]) == (1, 1)
    assert "untranslated dialect\tشو بدك\tشو تريد" in (tmp_path / "r.tsv").read_text("utf-8")


def test_filter_by_a_language_model(run, tmp_path):
    words = "".join(f"-1\t{word}\t0\n" for word in ("<s>", "</s>", "لا", "أحد", "هنا"))
    arpa = f"\\data\\\nngram 1=6\n\n\\1-grams:\n-9\t<unk>\t0\n{words}\n\\end\\\n"
    (tmp_path / "lm.arpa").write_text(arpa, encoding="utf-8")
    assert run("filter pairs.csv --lm lm.arpa").splitlines()[1:] == [
        "مفيش حد هنا\tلا أحد هنا\tegy\t1.0"
    ]


def test_clean_keeps_blank_lines(run):
    assert run("clean - --no-spelling", "كتـــير\n\nحلوووو\n") == "كتير\n\nحلو\n"


def test_convert_and_split(run, tmp_path):
    assert run("convert pairs.csv --to bars --to-buckwalter").endswith("$w bdk ||| $w tryd\n")
    run("convert pairs.csv -o x.src --split 1,1")
    names = {path.name for path in tmp_path.glob("x.*")}
    assert names == {"x.train.src", "x.train.msa", "x.test.src", "x.test.msa"}


def test_enrich_and_its_report(run):
    drafts = run("enrich - --vocabulary pairs.csv --dialect egy --threshold 1", "أحد هنا")
    assert drafts.splitlines()[1] == "حد هنا\tأحد هنا\tegy\t0.16667"
    report = json.loads(run("enrich --vocabulary pairs.csv --corrected pairs.csv --json"))
    assert (report[0]["effort"], report[-1]["sentences"]) == (None, 2)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("filter pairs.csv -o pairs.csv", "is also an input"),
        ("filter pairs.csv -o a.csv --rejects pairs.csv", "is also an input"),
        ("filter pairs.csv -o a.csv --rejects a.csv", "two outputs"),
        ("clean pairs.csv -o pairs.csv", "is also an input"),
        ("convert pairs.csv -o pairs.csv", "is also an input"),
        ("convert pairs.csv --to tmx", "unknown layout"),
        ("convert pairs.csv --split 9,1", "name them with -o"),
        ("enrich - --vocabulary pairs.csv -o pairs.csv", "is also an input"),
        ("enrich --vocabulary pairs.csv", "give either"),
        ("stats absent.csv", "no such file"),
    ],
)
def test_mistakes_are_refused_and_nothing_is_lost(run, tmp_path, command, message):
    with pytest.raises(InputError, match=message):
        run(command)
    assert [path.read_text("utf-8") for path in tmp_path.iterdir()] == [TABLE]
