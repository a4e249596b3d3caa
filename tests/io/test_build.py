import runpy
import shutil

import pytest

from dial2msa.io import build


@pytest.mark.parametrize(
    ("name", "matters"),
    [
        ("search/beam.py", True),
        ("data/morphology/analysis/words.tsv", True),
        ("data/corpora.toml", True),
        ("search/__pycache__/beam.pyc", False),
        ("data/templates/base.html", False),
    ],
)
def test_the_build_follows_every_source(tmp_path, name, matters):
    def build_id():
        return runpy.run_path(str(tmp_path / "io/build.py"))["build_id"]()

    (tmp_path / "io").mkdir()
    shutil.copy(build.__file__, tmp_path / "io")
    (tmp_path / name).parent.mkdir(parents=True)
    (tmp_path / name).write_text("a")
    before = build_id()
    (tmp_path / name).write_text("b")
    assert (build_id() != before) == matters
