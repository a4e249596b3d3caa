from pathlib import Path

import numpy as np
import pytest

from dial2msa.io.arrayfiles import PACKED, PLAIN, read_array, write_array

ARRAYS = {
    "several frames": np.arange(1_500_000).reshape(-1, 3),
    "wide rows": np.random.default_rng(0).random((7, 100), np.float32),
    "no rows": np.empty((0, 2), np.int64),
    "no columns": np.empty((5, 0), np.float32),
    "one flag": np.ones(1, bool),
    "columns first": np.arange(6).reshape(2, 3).T,
}


@pytest.mark.parametrize("kind", [PLAIN, PACKED])
@pytest.mark.parametrize("name", ARRAYS)
def test_an_array_comes_back_as_it_was_and_read_only(tmp_path, name, kind):
    write_array(tmp_path / f"a.{kind}", ARRAYS[name])
    array = read_array(tmp_path / f"a.{kind}")
    np.testing.assert_array_equal(array, ARRAYS[name], strict=True)
    assert not array.flags.writeable and array.flags.aligned


def test_packing_shrinks_an_array_and_always_gives_the_same_bytes(tmp_path):
    array, paths = ARRAYS["several frames"], [tmp_path / f"{name}.{PACKED}" for name in "ab"]
    for path in paths:
        write_array(path, array)
    assert paths[0].read_bytes() == paths[1].read_bytes()
    assert paths[0].stat().st_size < array.nbytes / 10


@pytest.mark.parametrize(
    "old, new", [(b"(100,)", b"(10,) "), (b"(100,)", b"(999,)"), (b"<i8", b"|O8")]
)
def test_frames_that_do_not_fit_their_header_are_refused(tmp_path, old, new):
    path = tmp_path / f"a.{PACKED}"
    write_array(path, np.arange(100))
    path.write_bytes(path.read_bytes().replace(old, new, 1))
    with pytest.raises(ValueError, match=path.name):
        read_array(path)


@pytest.mark.skipif(not Path("/proc/self/fd").is_dir(), reason="open files cannot be counted")
def test_small_arrays_hold_no_file_open(tmp_path):
    write_array(tmp_path / f"a.{PLAIN}", np.arange(1000))
    before = len(list(Path("/proc/self/fd").iterdir()))
    arrays = [read_array(tmp_path / f"a.{PLAIN}") for _ in range(300)]
    assert len(list(Path("/proc/self/fd").iterdir())) < before + len(arrays) // 10
