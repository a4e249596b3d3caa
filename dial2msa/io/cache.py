"""What is made once from the package's own data, and then kept in the user's cache folder."""

import atexit
import filecmp
import logging
import os
import re
import shutil
import tempfile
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

KERNEL_SUFFIX = ".kernel"
_FORMAT = Format("dial2msa cached arrays", 1)
_OWN_NAME = re.compile(r"[a-z-]+-[0-9a-f]{16}")
_OWN_PARTIAL = re.compile(rf"\.{_OWN_NAME.pattern}\.[0-9a-f]{{8}}\.partial")
_STALE_SECONDS = 30 * 24 * 3600
_PRIVATE, _MOST_COPIES = "private", 3
_warned: set[Path] = set()


def _is_stale(folder: Path) -> bool:
    """Only age tells, since another install may share the cache. So do downloaded corpora."""
    if folder.is_symlink() or time.time() - folder.stat().st_mtime < _STALE_SECONDS:
        return False
    if _OWN_NAME.fullmatch(folder.name):
        if folder.name.startswith("kernels-"):
            return all(KERNEL_SUFFIX in path.suffixes for path in folder.iterdir())
        return b'"format": "dial2msa' in (folder / MANIFEST).read_bytes()
    return bool(_OWN_PARTIAL.fullmatch(folder.name))


def _remove(folder: Path) -> None:
    """A process that has the files mapped keeps them, or on Windows makes the rename fail."""
    with suppress(FileNotFoundError):
        # Renamed first, so that nobody finds half a folder.
        is_whole = _OWN_NAME.fullmatch(folder.name)
        shutil.rmtree(folder.rename(staging_path(folder)) if is_whole else folder)


def _remove_stale(root: Path) -> None:
    for folder in [*root.glob("*"), *root.glob(f"{_PRIVATE}/*")]:
        with suppress(OSError):
            if _is_stale(folder):
                _remove(folder)


def warn_unwritable(error: OSError) -> None:
    if (root := cache_folder()) not in _warned:
        _warned.add(root)
        logging.getLogger(__name__).warning(
            "The cache %s cannot be written (%s), so each run repeats this work. "
            "Set DIAL2MSA_CACHE to a folder that can be.",
            root,
            error.strerror or error,
        )


def kernel_folder() -> Path:
    """Where this build's compiled kernels are, or will be."""
    folder = cache_folder().absolute() / f"kernels-{build_id()}"
    with suppress(OSError):
        if folder.is_dir():
            os.utime(folder)  # Marks it as in use.
        else:
            _remove_stale(folder.parent)
    return folder


def _share_files(folder: Path) -> None:
    """Tables that several folders hold, such as the lexicon's in a model, are kept once."""
    by_checksum = {path.suffixes[-2]: path for path in folder.glob("*.*.npy")}
    for other in cache_folder().glob("*/*.*.npy"):
        own = by_checksum.get(other.suffixes[-2])
        if own and other.parent != folder and _OWN_NAME.fullmatch(other.parent.name):
            with suppress(OSError):  # Not every file system has hard links.
                if filecmp.cmp(own, other, shallow=False):
                    (link := staging_path(own)).hardlink_to(other)
                    link.replace(by_checksum.pop(other.suffixes[-2]))


def _load_or_save(
    folder: Path, save: Callable[[Path], object], load: Callable[[Path], Loaded]
) -> Loaded:
    with suppress(OSError):
        os.utime(folder)  # Marks it as in use.
    with suppress(InputError):
        return load(folder)
    from filelock import FileLock

    folder.parent.mkdir(parents=True, exist_ok=True)
    kind = folder.name.rpartition("-")[0]
    with FileLock(folder.with_name(f"{kind}.lock")):  # Many workers may start at once.
        with suppress(InputError):
            return load(folder)
        _remove(folder)
        for unfinished in list(folder.parent.glob(f".{kind}-{'?' * 16}.*.partial")):
            shutil.rmtree(unfinished, ignore_errors=True)  # Its writer was killed.
        _remove_stale(folder.parent)
        save(folder)
        _share_files(folder)
        return load(folder)


def _private_folder() -> Path:
    """For what is made from a user's own data, which others who share the cache must not read."""
    (folder := cache_folder() / _PRIVATE).mkdir(0o700, parents=True, exist_ok=True)
    return folder


def _folder_name(name: str, inputs: str) -> str:
    digest = xxhash.xxh3_64_hexdigest((build_id() + inputs).encode(errors="surrogatepass"))
    return f"{name}-{digest}"


@cache
def _passing_root() -> Path:
    """Stands in for an unwritable cache, until this process ends."""
    root = tempfile.mkdtemp(prefix="dial2msa-")
    atexit.register(shutil.rmtree, root, ignore_errors=True)
    return Path(root)


def load_cached(
    name: str, save: Callable[[Path], object], load: Callable[[Path], Loaded], inputs: str = ""
) -> Loaded:
    """Load the stored folder of that name. `save` writes it if it is missing or damaged.

    `inputs` is whatever it depends on beside the package.
    """
    folder_name = _folder_name(name, inputs)
    try:
        return _load_or_save(cache_folder() / folder_name, save, load)
    except OSError as error:
        warn_unwritable(error)
    return _load_or_save(_passing_root() / folder_name, save, load)


def _load_or_make(folder: Path, shape: type[Arrays], make: Callable[[], Arrays]) -> Arrays:
    return _load_or_save(
        folder,
        lambda folder: save_folder(folder, _FORMAT, make(), {}),
        lambda folder: load_folder(folder, _FORMAT, shape)[0],
    )


def cached_arrays(
    name: str,
    shape: type[Arrays],
    make: Callable[[], Arrays],
    inputs: str = "",
    private: bool = False,
) -> Arrays:
    """The NamedTuple that `make` returns: from the cache, unless that is unwritable."""
    make_once = cache(make)
    try:
        root = _private_folder() if private else cache_folder()
        return _load_or_make(root / _folder_name(name, inputs), shape, make_once)
    except OSError as error:
        warn_unwritable(error)
    return freeze(make_once())


def unpacked_copy(shape: type[Arrays], unpack: Callable[[], Arrays], inputs: str) -> Arrays:
    """A user's packed arrays, mapped from a plain copy, which opens sooner and processes share.

    Copies are large and soon made, so only those last used are kept, and none need be.
    """
    unpack_once = cache(unpack)

    def make_room() -> Arrays:
        folders = _private_folder().glob("copy-*")
        for folder in sorted(folders, key=os.path.getmtime, reverse=True)[_MOST_COPIES - 1 :]:
            _remove(folder)
        return unpack_once()

    with suppress(OSError):
        return _load_or_make(_private_folder() / _folder_name("copy", inputs), shape, make_room)
    return freeze(unpack_once())
