import errno
import io
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

from dial2msa.arrays.ragged import Ragged
from dial2msa.io.errors import InputError
from dial2msa.io.storage import Format, load_folder, save_folder

FORM = Format("test model", 1)


class Model(NamedTuple):
    weights: np.ndarray
    rows: Ragged


def save(folder, weight=1.0, **more):
    model = Model(np.full(3, weight), Ragged.from_rows([[1, 2], []]))
    save_folder(folder, FORM, model, {"note": "x"}, **more)
    return folder


def test_a_new_model_replaces_the_old_and_spares_other_files(tmp_path):
    (save(tmp_path / "m") / "notes.txt").write_text("mine")
    model, manifest = load_folder(save(tmp_path / "m", 2.0), FORM, Model)
    assert (model.weights.tolist(), model.rows.to_rows()) == ([2, 2, 2], [[1, 2], []])
    assert manifest["note"] == "x" and not model.weights.flags.writeable
    assert len(list((tmp_path / "m").iterdir())) == 5


def test_any_file_cut_altered_or_removed_is_noticed(tmp_path):
    for path in list(save(tmp_path / "m").iterdir()):
        whole = path.read_bytes()
        for damaged in (b"", whole[:-1], whole[:-5] + bytes([whole[-5] ^ 1]) + whole[-4:], None):
            path.unlink() if damaged is None else path.write_bytes(damaged)
            with pytest.raises(InputError, match=path.name):
                load_folder(tmp_path / "m", FORM, Model)
        path.write_bytes(whole)


def test_another_version_is_refused(tmp_path):
    with pytest.raises(InputError, match="has format version 1"):
        load_folder(save(tmp_path / "m"), FORM._replace(version=0), Model)


def test_a_failed_save_leaves_the_old_model(tmp_path):
    def fill_disk(path):
        raise OSError("No space left on device")

    with pytest.raises(OSError, match="No space"):
        save(save(tmp_path / "m"), 2.0, writers={"lm.arpa": fill_disk})
    assert load_folder(tmp_path / "m", FORM, Model)[0].weights[0] == 1
    assert [path.name for path in tmp_path.iterdir()] == ["m"]


def test_a_folder_that_is_not_a_model_is_left_alone(tmp_path):
    (tmp_path / "thesis.tex").write_text("mine")
    with pytest.raises(InputError, match="choose another folder"):
        save(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.tex"]


@pytest.mark.parametrize(
    "array",
    [np.zeros((0, 3)), np.eye(3).T[::2], np.ones(2, bool), np.ones(2, [("a", "i4"), ("b", "f4")])],
)
def test_arrays_are_stored_as_numpy_stores_them(tmp_path, array):
    save_folder(tmp_path / "m", FORM, array, {})
    np.save(expected := io.BytesIO(), np.ascontiguousarray(array))
    assert next((tmp_path / "m").glob("npy*")).read_bytes() == expected.getvalue()


def test_a_write_that_finds_no_room_gives_the_cause_and_the_folder(tmp_path):
    resource = pytest.importorskip("resource")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, usual[1]))
    try:
        with pytest.raises(OSError) as raised:
            save_folder(tmp_path / "m", FORM, np.ones(1 << 18), {})
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert (raised.value.errno, raised.value.filename) == (errno.EFBIG, str(tmp_path / "m"))
    assert not list(tmp_path.iterdir())


def test_a_model_whose_files_are_held_as_on_windows_is_replaced(tmp_path, monkeypatch):
    held = set(save(tmp_path / "m").glob("*.npy"))

    def refusing(real):
        def call(*paths):
            if paths[-1] in held:
                raise PermissionError(errno.EACCES, "in use")
            return real(*paths)

        return call

    for name in ("replace", "unlink"):
        monkeypatch.setattr(Path, name, refusing(getattr(Path, name)))
    assert load_folder(save(tmp_path / "m", 2.0), FORM, Model)[0].weights[0] == 2
    assert len(list((tmp_path / "m").glob("weights*"))) == 2
    held.clear()
    assert len(list(save(tmp_path / "m", 3.0).glob("weights*"))) == 1
