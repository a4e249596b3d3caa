import gzip
import json
import shutil
import subprocess

import kenlm
import pytest
from typer.testing import CliRunner

from dial2msa.cli.lm import app
from dial2msa.io.errors import InputError

TEXT = "أنا لا أعرف.\n\nهو لا يعرف <s> </s> <unk> ||| [X] &amp; (((\nأنا\0هنا\n"


@pytest.fixture
def lm(tmp_path, monkeypatch):
    """Run `dial2msa lm` in this process, in a folder that holds text.txt."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text.txt").write_text(TEXT, "utf-8")

    def run(command, stdin=None):
        result = CliRunner().invoke(app, command, stdin, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


def test_a_model_is_piped_from_train_to_score(cli, lm):
    arpa = cli("lm", "train", "-", "-o", "-", stdin=TEXT).stdout
    lm("train text.txt -o m.arpa.gz")
    piped = cli("lm", "score", "-", "text.txt", stdin=arpa).stdout
    assert piped == lm("score m.arpa.gz text.txt")
    assert "OOV        0 " in piped


@pytest.mark.parametrize("options", ["--order 1", "--order 6 --smoothing wb", "--prune 0,1"])
def test_figures_are_kenlms(lm, options):
    lm(f"train text.txt -o m.arpa --no-normalize {options}")
    lines, model = ["أنا لا يعرف", "", "هو غريب"], kenlm.Model("m.arpa")
    command, stdin = "score m.arpa - --no-normalize", "\n".join(lines)
    figures = json.loads(lm(f"{command} --json", stdin))
    assert (figures["tokens"], figures["oov"]) == (8, 1)
    assert figures["perplexity"] == pytest.approx(10 ** (-sum(map(model.score, lines)) / 8))
    known = [score for line in lines for score, _, unseen in model.full_scores(line) if not unseen]
    assert figures["perplexity_without_oov"] == pytest.approx(10 ** (-sum(known) / 7))
    rows = [row.split("\t") for row in lm(f"{command} --per-line", stdin).splitlines()]
    assert [float(row[0]) for row in rows] == pytest.approx(list(map(model.score, lines)), abs=1e-4)
    rows = map(json.loads, lm(f"{command} --per-line --json", stdin).splitlines())
    assert [(row["tokens"], row["oov"]) for row in rows] == [(4, 0), (1, 0), (3, 1)]


def test_markers_and_nul_are_ordinary_text(lm):
    lm("train text.txt -o m.arpa --no-normalize")
    figures = json.loads(lm("score m.arpa text.txt --no-normalize --json"))
    assert (figures["tokens"], figures["oov"]) == (3 + 10 + 2 + 4, 0)
    lm("train - -o plain.arpa --no-normalize", "a b")
    assert json.loads(lm("score plain.arpa - --no-normalize --json", "<s> </s>"))["oov"] == 2


def test_spelling_variants_are_one_word_unless_asked(lm):
    lm("train text.txt -o m.arpa")
    assert lm("score m.arpa -", "انَا ﻻ اعـــرف .") == lm("score m.arpa -", "أنا لا أعرف.")
    assert json.loads(lm("score m.arpa - --no-normalize --json", "أنا لا"))["oov"] == 1


def test_encodings_and_packing_change_nothing(lm, tmp_path):
    text = TEXT.replace("\n", "\r\n")
    (tmp_path / "a.txt").write_bytes(text.encode("utf-16"))
    (tmp_path / "b.txt.gz").write_bytes(gzip.compress(text.encode("utf-8-sig")))
    (tmp_path / "c.txt").write_bytes(text.encode("cp1256"))
    assert (
        len({lm(f"train {name} -o -") for name in ("text.txt", "a.txt", "b.txt.gz", "c.txt")}) == 1
    )


@pytest.mark.skipif(not shutil.which("build_binary"), reason="build_binary is not on the PATH")
@pytest.mark.parametrize("structure", ["probing", "trie"])
def test_a_binary_model_scores_as_its_arpa_file(lm, structure):
    lm("train text.txt -o m.arpa")
    subprocess.run(["build_binary", structure, "m.arpa", "m.bin"], check=True, capture_output=True)
    assert lm("score m.bin text.txt") == lm("score m.arpa text.txt")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("train text.txt -o text.txt", "also an input"),
        ("train - -o m.arpa", "standard input: holds no words"),
        ("train absent.txt -o m.arpa", "absent.txt: cannot be read"),
        ("train text.txt -o m.arpa --order 7", "from 1 to 6"),
        ("train text.txt -o m.arpa --prune some", "as in 0,0,1"),
        ("score m.arpa -", "standard input: is empty"),
        ("score absent.arpa text.txt", "absent.arpa: cannot be read"),
        ("score text.txt m.arpa", "text.txt, line 4: .*not ARPA"),
        ("score - -", "cannot both"),
    ],
)
def test_bad_input_is_refused_and_loses_nothing(lm, tmp_path, command, cause):
    lm("train text.txt -o m.arpa")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(InputError, match=cause):
        lm(command, "")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
