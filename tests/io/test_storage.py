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
