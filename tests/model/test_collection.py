import os

import pytest

from dial2msa import InputError
from dial2msa.model.collection import claim_folder, is_finished, mark_finished, pair_files


@pytest.fixture
def posts(tmp_path):
    for name in ("a.txt", "2024/a.txt", "2024/b.jsonl", "_SUCCESS", ".git/x", "out/a.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("فين")
    return tmp_path


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("", ["2024/a.txt", "2024/b.jsonl", "a.txt"]),
        ("**/*.txt", ["2024/a.txt", "a.txt"]),
        ("2024/*.jsonl", ["b.jsonl"]),
        ("_SUCCESS", ["_SUCCESS"]),
    ],
)
def test_outputs_mirror_the_inputs(posts, pattern, names):
    outputs = pair_files(posts / pattern, posts / "out").values()
    assert list(outputs) == [posts / "out" / name for name in names]


@pytest.mark.parametrize(("pattern", "output"), [("*.csv", "out"), ("gone/*", "out"), ("", "")])
def test_no_match_is_refused(posts, pattern, output):
    with pytest.raises(InputError, match="matches no file"):
        pair_files(posts / pattern, posts / output)


def test_a_folder_serves_one_run(posts):
    for _ in range(2):
        claim_folder(posts / "new", {"dialect": "egy"})
    with pytest.raises(InputError, match="another model or other options"):
        claim_folder(posts / "new", {"dialect": "lev"})
    with pytest.raises(InputError, match="not an empty folder"):
        claim_folder(posts / "out", {"dialect": "egy"})


def test_a_changed_input_is_done_again(posts):
    source, target = posts / "a.txt", posts / "out/a.txt"
    os.utime(source, (5, 5))
    assert not is_finished(source, target)
    mark_finished(target, source.stat())
    assert is_finished(source, target)
    source.write_text("وين")
    assert not is_finished(source, target)


def test_files_that_are_taken_for_markers_are_named(tmp_path, caplog):
    caplog.set_level("INFO")
    for name in ("a.txt", "_posts.txt"):
        (tmp_path / name).write_text("شو", encoding="utf-8")
    assert list(pair_files(tmp_path, tmp_path / "out")) == [tmp_path / "a.txt"]
    assert "left out 1 file named with a leading . or _: '_posts.txt'" in caplog.text
