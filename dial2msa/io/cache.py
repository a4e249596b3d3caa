"""What is made once from the package's own data, and then kept in the user's cache folder."""

import os
import re
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import xxhash

from dial2msa.io.build import build_id
from dial2msa.io.errors import InputError
from dial2msa.io.files import cache_folder, staging_path
from dial2msa.io.storage import MANIFEST, Arrays, Format, freeze, load_folder, save_folder

Loaded = TypeVar("Loaded")

_FORMAT = Format("dial2msa cached arrays", 1)
_OWN_NAME = re.compile(r"[a-z-]+-[0-9a-f]{16}")
_OWN_PARTIAL = re.compile(rf"\.{_OWN_NAME.pattern}\.[0-9a-f]{{8}}\.partial")
_STALE_SECONDS = 30 * 24 * 3600


def _is_stale(folder: Path) -> bool:
    """Only age tells, since another install may share the cache. So do downloaded corpora."""
    if folder.is_symlink() or time.time() - folder.stat().st_mtime < _STALE_SECONDS:
        return False
    if _OWN_NAME.fullmatch(folder.name):
        return b'"format": "dial2msa' in (folder / MANIFEST).read_bytes()
    return bool(_OWN_PARTIAL.fullmatch(folder.name))


def _remove(folder: Path) -> None:
    """A process that has the files mapped keeps them, or on Windows makes the rename fail."""
    with suppress(FileNotFoundError):
        # Renamed first, so that nobody finds half a folder.
        is_whole = _OWN_NAME.fullmatch(folder.name)
        shutil.rmtree(folder.rename(staging_path(folder)) if is_whole else folder)


def _remove_stale(root: Path) -> None:
    for folder in list(root.iterdir()):
        with suppress(OSError):
            if _is_stale(folder):
                _remove(folder)


def _folder(name: str, save: Callable[[Path], object], inputs: str) -> Path:
    digest = xxhash.xxh3_64_hexdigest((build_id() + inputs).encode(errors="surrogatepass"))
    folder = cache_folder() / f"{name}-{digest}"
    with suppress(OSError):
        os.utime(folder)  # Marks it as in use.
    if not (folder / MANIFEST).is_file():
        from filelock import FileLock

        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / f"{name}.lock"):  # Many workers may start at once.
            if not (folder / MANIFEST).is_file():
                _remove(folder)
                _remove_stale(folder.parent)
                save(folder)
    return folder


def load_cached(
    name: str, save: Callable[[Path], object], load: Callable[[Path], Loaded], inputs: str = ""
) -> Loaded:
    """Load the stored folder of that name. `save` writes it if it is missing or damaged.

    `inputs` is whatever it depends on beside the package.
    """
    folder = _folder(name, save, inputs)
    try:
        return load(folder)
    except InputError:
        _remove(folder)
        return load(_folder(name, save, inputs))


def cached_arrays(
    name: str, shape: type[Arrays], make: Callable[[], Arrays], inputs: str = ""
) -> Arrays:
    """The NamedTuple that `make` returns: from the cache, unless that is unwritable."""
    make_once = cache(make)

    def save(folder: Path) -> None:
        save_folder(folder, _FORMAT, make_once(), {})

    with suppress(OSError, InputError):
        return load_cached(name, save, lambda at: load_folder(at, _FORMAT, shape)[0], inputs)
    return freeze(make_once())
