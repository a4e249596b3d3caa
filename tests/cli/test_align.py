"""The align and combine commands."""

import pytest
from typer.testing import CliRunner

from dial2msa.cli.main import app
from dial2msa.corpus.pairs import Pair
from dial2msa.corpus.read import read_corpus
from dial2msa.io.errors import InputError


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    texts = {
        "pair.txt": "دلوقتي عايز ||| أريد الآن\n",
        "more.txt": "دلوقتي ||| الآن\nعايز ||| أريد\n" * 5,
        "words.tsv": "dialect\tmsa\nدلوقتي\tالآن\nعايز\tأريد\n",
        "egy.csv": "source,msa,confidence\nبيت,دار,0.5\nبيت,منزل,0.9\n",
        "a.txt": "one two\n\nred\n",
        "b.txt": "one too\n\ngreen\n",
        "c.txt": "won two\n\nblue\n",
        "short.txt": "one\n",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text, encoding="utf-8")


def run(command):
    return CliRunner().invoke(app, command.split(), catch_exceptions=False).stdout


def test_align_reads_a_pipe(cli):
    result = cli("align", "-", stdin="الكتاب عالطاولة ||| الكتاب على الطاولة\n")
    assert (result.returncode, result.stdout) == (0, "0-0 1-1 1-2\n")


@pytest.mark.parametrize("method", ["hmm", "smith-waterman"])
@pytest.mark.parametrize("help", ["--learn-from more.txt", "-l words.tsv"])
def test_align_learns_from_other_files_and_prints_only_its_own(method, help):
    assert run(f"align pair.txt --method {method} {help}") == "0-1 1-0\n"


def test_align_table():
    rows = run("align pair.txt -l words.tsv --format table").splitlines()
    assert rows == ["pair\tdialect\tmsa", "1\tدلوقتي\tالآن", "1\tعايز\tأريد"]


def test_combine_files_line_by_line():
    trust = "--confidence 0.8 --confidence 1 --confidence 0.8"
    assert run(f"combine a.txt b.txt c.txt {trust}") == "one two\n\ngreen\n"
    assert run("combine a.txt b.txt a.txt --network").startswith("one {two:0.67|too:0.33}\n\n")


def test_combine_a_corpus_into_a_corpus():
    run("combine egy.csv -o best.csv")
    assert read_corpus("best.csv").pairs == [Pair("بيت", "منزل", "egy", 0.9)]


@pytest.mark.parametrize("liked", ["red", "green"])
def test_combine_with_a_language_model(tmp_path, liked):
    unigrams = ["-1\t</s>", "-99\t<s>", "-5\t<unk>", f"-1\t{liked}"]
    arpa = ["\\data\\", "ngram 1=4", "", "\\1-grams:", *unigrams, "", "\\end\\", ""]
    (tmp_path / "lm.arpa").write_text("\n".join(arpa))
    assert run("combine a.txt b.txt --lm lm.arpa").split()[-1] == liked


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("combine a.txt short.txt -o c.txt", "a.txt: has 3 lines, but short.txt has 1"),
        ("combine a.txt c.txt -o c.txt", "is also an input"),
        ("combine a.txt b.txt --confidence 1", "1 --confidence for 2 files"),
        ("combine a.txt", "give two files or more"),
        ("combine - -", "only one input"),
        ("align pair.txt -o pair.txt", "is also an input"),
        ("align pair.txt --symmetrize both -o c.txt", "use one of grow-attach"),
    ],
)
def test_bad_input_is_named_and_loses_nothing(tmp_path, command, message):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(InputError, match=message):
        run(command)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_align_with_a_models_translations(starter):
    command = "align pair.txt --method smith-waterman"
    assert run(f"{command} -m {starter}") == "0-1 1-0\n" != run(command)
