"""What is made once from the package's own data, and then kept in the user's cache folder."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import xxhash

from dial2msa.core.files import cache_folder
from dial2msa.core.storage import MANIFEST

_PACKAGE = Path(__file__).parent.parent


@cache
def _fingerprint() -> str:
    """It changes with the code and the data, so nothing outlives the package that made it."""
    digest = xxhash.xxh3_64()
    for path in sorted([*_PACKAGE.glob("*/*.py"), *_PACKAGE.glob("data/*/*.tsv")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def cached_folder(name: str, save: Callable[[Path], object]) -> Path:
    """The stored folder of that name, which `save` writes if it is not there yet."""
    folder = cache_folder() / f"{name}-{_fingerprint()}"
    if not (folder / MANIFEST).is_file():
        from filelock import FileLock

        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / f"{name}.lock"):  # Many workers may start at once.
            if not (folder / MANIFEST).is_file():
                save(folder)
    return folder
