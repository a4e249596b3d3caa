import re
import shlex
import tomllib
from dataclasses import asdict
from pathlib import Path

import pytest

from dial2msa.decode.settings import Settings, read_settings

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "models/README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize(
    "page", ["README.md", "docs/translating.md", "docs/documents.md", "docs/arabizi.md"]
)
def test_commands_print_what_is_shown(cli, starter, page):
    examples = [each for block in blocks(page, "console") for each in block.split("$ ")[1:]]
    assert examples
    for example in examples:
        command, shown = example.split("\n", 1)
        assert cli(*shlex.split(command)[1:]).stdout == shown


def test_the_document_example_runs(cli, starter, tmp_path):
    old, new = blocks("docs/documents.md", "srt")
    (command,) = blocks("docs/documents.md", "sh")
    (tmp_path / "film.srt").write_text(old, encoding="utf-8")
    assert cli(*shlex.split(command)[1:], cwd=tmp_path).returncode == 0
    assert (tmp_path / "film-msa.srt").read_text(encoding="utf-8") == new


def test_the_column_examples_run(cli, starter, tmp_path):
    (tmp_path / "posts.csv").write_text("id,tweet\n1,شو بدك تعمل هلق\n2,\n", encoding="utf-8")
    for command in "".join(blocks("docs/columns.md", "sh")).splitlines():
        assert cli(*shlex.split(command)[1:], cwd=tmp_path).returncode == 0
    header, row, empty = (tmp_path / "review.csv").read_text(encoding="utf-8").splitlines()
    assert header == "id,tweet,msa,detected_dialect,msa_confidence,doubtful_words"
    assert (row.split(",")[3], empty) == ("lev", "2,,,,,")
    labelled = (tmp_path / "labelled.csv").read_text(encoding="utf-8")
    assert labelled == "id,tweet,dialect\n1,شو بدك تعمل هلق,lev\n2,,\n"


def test_the_correction_examples_run(cli, starter, tmp_path):
    (corpus,) = blocks("docs/corrections.md", "csv")
    (tmp_path / "fixed.csv").write_text(corpus, encoding="utf-8")
    examples = "".join(blocks("docs/corrections.md", "console")).split("$ ")[1:]
    assert len(examples) == 3
    for example in examples:
        command, shown = example.split("\n", 1)
        done = cli(*shlex.split(command)[1:], cwd=tmp_path)
        assert (done.returncode, done.stdout) == (0, shown)


def test_the_lexicon_examples_run(cli, tmp_path):
    (table,) = blocks("docs/lexicons.md", "csv")
    (tmp_path / "words.csv").write_text(table, encoding="utf-8")
    for example in "".join(blocks("docs/lexicons.md", "console")).split("$ ")[1:]:
        command, shown = example.split("\n", 1)
        done = cli(*shlex.split(command)[1:], cwd=tmp_path)
        assert (done.returncode, done.stdout) == (0, shown)
    for name in ("synonyms.json", "words.lift"):
        text = (tmp_path / name).read_text(encoding="utf-8")
        assert ("الآن" in text, "حالا" in text) == (True, False)


def test_the_python_example_runs(starter):
    first, in_memory = blocks("docs/python-api.md", "python")
    exec(first, {})
    exec(in_memory, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_default_configuration_lists_every_default():
    text = (ROOT / "configs/default.toml").read_text(encoding="utf-8")
    assert tomllib.loads(text) == asdict(Settings())
    assert not read_settings(ROOT / "configs/own-data-only.toml").shipped_lexicon
