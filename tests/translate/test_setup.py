import hashlib

import pytest
from typer.testing import CliRunner

from dial2msa import InputError, Translator
from dial2msa.cli.main import app
from dial2msa.corpus import catalogue
from dial2msa.corpus.fetch import url_of
from dial2msa.model import starter as starter_module
from dial2msa.translate import setup

PAIRS = "dialect,msa\nشو بدك,ماذا تريد\nوين رايح,أين تذهب\n".encode()
TEXT = "ذهب الولد إلى المدرسة\n".encode()


@pytest.fixture
def run(server, starter, tmp_path, monkeypatch):
    """The command, with the catalogue's names and tiny files on a local server."""

    def tiny(dataset):
        downloads = []
        for each in dataset.downloads:
            content = PAIRS if each.name.endswith(".csv") else TEXT
            each = each._replace(sha256=hashlib.sha256(content).hexdigest(), unpack=None)
            server.files[url_of(each, server.url)] = content
            downloads.append(each)
        return dataset._replace(downloads=downloads)

    listed = {name: tiny(each) for name, each in catalogue.datasets().items()}
    monkeypatch.setattr(catalogue, "datasets", lambda: listed)
    monkeypatch.setattr("dial2msa.corpus.fetch.cache_folder", lambda: tmp_path)
    monkeypatch.setattr(starter_module, "cache_folder", lambda: tmp_path)

    def invoke(*options):
        arguments = ["setup", "--mirror", server.url, *options]
        return CliRunner().invoke(app, arguments, catch_exceptions=False)

    return invoke


def test_by_default_only_open_data_is_fetched():
    assert [each.licence for each in setup.needed_corpora(False)] == ["CC BY-SA 4.0"]


def test_setup_resumes_and_makes_the_default(run, server, starter, tmp_path):
    last, content = next(each for each in server.files.items() if "Wiki" in each[0])
    del server.files[last]
    with pytest.raises(InputError, match="HTTP 404"):
        run("--research")
    assert Translator.load().folder == starter

    server.files[last], server.asked[:] = content, []
    done = run("--research")
    assert "For research only" in done.output
    assert [server.url + path for path in server.asked] == [last]
    default = Translator.load()
    assert default.folder == tmp_path / "default"
    assert {"train/egy_train.csv", "wikipedia/wikipedia.txt"} < set(default.description["data"])
    assert Translator.load("starter").folder == starter

    made = (default.folder / "manifest.json").stat().st_mtime_ns
    (tmp_path / "wikipedia/wikipedia.txt").unlink()  # As an image's maker may, to save space.
    assert run("--research").exit_code == 0
    assert (default.folder / "manifest.json").stat().st_mtime_ns == made

    assert run().exit_code == 0
    assert list(Translator.load().description["data"]) == ["wikipedia/wikipedia.txt"]
