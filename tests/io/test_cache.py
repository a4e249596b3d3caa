import os
import time
from typing import NamedTuple

import numpy as np
import pytest

from dial2msa.io.cache import cached_arrays, kernel_folder, load_cached, unpacked_copy
from dial2msa.io.storage import MANIFEST, Format, load_folder, save_folder


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("DIAL2MSA_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


class Numbers(NamedTuple):
    values: np.ndarray


def numbers(name, count=3, inputs=""):
    return cached_arrays(name, Numbers, lambda: Numbers(np.arange(count)), inputs).values


def age(path, days):
    then = time.time() - days * 24 * 3600
    os.utime(path, (then, then))


def folders(root):
    return {path.name.rpartition("-")[0]: path for path in root.iterdir() if path.is_dir()}


def test_arrays_are_made_once_for_the_same_inputs(root):
    assert numbers("a").tolist() == numbers("a", 5).tolist() == [0, 1, 2]
    assert len(numbers("a", 5, "other")) == 5


def test_a_damaged_folder_is_made_anew(root):
    numbers("a")
    next(folders(root)["a"].glob("*.npy")).write_bytes(b"")
    assert len(numbers("a", 4)) == len(numbers("a", 5)) == 4
    (folders(root)["a"] / MANIFEST).unlink()
    assert len(numbers("a", 6)) == len(numbers("a", 7)) == 6


def test_folders_share_a_file_unless_it_is_damaged(root):
    def file(name):
        numbers(name)
        return next(folders(root)[name].glob("*.npy"))

    first = file("a")
    assert file("b").samefile(first)
    first.write_bytes(first.read_bytes()[:-1] + b"x")
    assert not file("c").samefile(first)
    assert numbers("a").tolist() == numbers("b").tolist() == [0, 1, 2]


def test_an_unwritable_cache_is_named_and_done_without(root, monkeypatch, caplog):
    numbers("a")
    monkeypatch.setenv("DIAL2MSA_CACHE", str(root / "a.lock" / "inside"))
    (root / "a.lock").touch()
    made = numbers("a", 5)
    assert len(made) == 5
    assert not made.flags.writeable
    form = Format("dial2msa test", 1)
    loaded, _ = load_cached(
        "b",
        lambda folder: save_folder(folder, form, Numbers(made), {}),
        lambda folder: load_folder(folder, form, Numbers),
    )
    assert len(loaded.values) == 5
    assert caplog.text.count(f"{root / 'a.lock' / 'inside'} cannot be written") == 1


def copy(name, count=3):
    return unpacked_copy(Numbers, lambda: Numbers(np.arange(count)), name).values


def test_only_the_copies_last_used_are_kept(root):
    for name in "abcad":
        for folder in root.glob("private/*"):
            os.utime(folder, (folder.stat().st_mtime - 60,) * 2)
        copy(name)
    assert len(list(root.glob("private/copy-*"))) == 3
    assert [len(copy(name, 5)) for name in "acdb"] == [3, 3, 3, 5]
    assert os.name == "nt" or (root / "private").stat().st_mode & 0o077 == 0


def test_a_copy_is_done_without_in_silence(root, monkeypatch, caplog):
    root.touch()
    monkeypatch.setenv("DIAL2MSA_CACHE", str(root / "inside"))
    assert len(copy("a")) == 3 and not copy("a").flags.writeable and not caplog.text


def test_what_a_killed_run_left_goes_when_its_work_is_done_again(root):
    left = [root / f".{name}-{'0' * 16}.01234567.partial" for name in ("a", "a-b")]
    for folder in left:
        folder.mkdir(parents=True)
    numbers("a")
    assert [folder.exists() for folder in left] == [False, True]  # Another may be writing that.


def test_a_new_build_removes_kernels_unused_for_a_month(root):
    held = {"1": ("f.kernel", 31), "2": ("f.kernel", 29), "3": ("notes.txt", 31)}
    for digit, (name, days) in held.items():
        (folder := root / f"kernels-{digit * 16}").mkdir(parents=True)
        (folder / name).touch()
        age(folder, days)
    assert kernel_folder().parent == root
    assert {path.name[-1] for path in root.iterdir()} == {"2", "3"}


def test_making_a_folder_removes_those_unused_for_a_month(root):
    for name in ("old", "recent", "reused"):
        numbers(name)
    for name, days in (("old", 31), ("recent", 29), ("reused", 31)):
        age(folders(root)[name], days)
    numbers("reused")
    assert "old" in folders(root)
    numbers("new")
    assert set(folders(root)) == {"recent", "reused", "new"}


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps the folder instead")
def test_mapped_arrays_outlive_their_folder(root):
    mapped = numbers("old", 200_000)
    age(folders(root)["old"], 31)
    numbers("new")
    assert "old" not in folders(root)
    assert isinstance(mapped.base, np.memmap)
    assert mapped[-1] == 199_999


def test_only_the_caches_own_folders_are_removed(root, tmp_path):
    digits, own = "0123456789abcdef", '{"format": "dial2msa model"}'
    kept = {"dial2msa": "", "my-model": own, f"notes-{digits}": "", f"app-{digits}": "{}"}
    for name, manifest in {
        **kept,
        f".starter-{digits}.01234567.partial": "",
        "../far": own,
    }.items():
        (root / name).mkdir(parents=True)
        if manifest:
            (root / name / MANIFEST).write_text(manifest)
        age(root / name, 400)
    (root / f"link-{digits}").symlink_to(tmp_path / "far")
    numbers("new")
    left = {path.name for path in root.iterdir() if not path.name.startswith("new")}
    assert left == {*kept, f"link-{digits}"}
    assert (tmp_path / "far" / MANIFEST).is_file()
