"""The starter model: trained on first use from the package's own data, and then kept."""

import logging
import os
from pathlib import Path

import platformdirs
import xxhash

from dial2msa.core.storage import MANIFEST

_PACKAGE = Path(__file__).parent.parent
_log = logging.getLogger(__name__)


def _fingerprint() -> str:
    """It changes with the code and the data, so no starter outlives the package that made it."""
    digest = xxhash.xxh3_64()
    for path in sorted([*_PACKAGE.glob("*/*.py"), *_PACKAGE.glob("data/*/*.tsv")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def starter_folder() -> Path:
    cache = os.environ.get("DIAL2MSA_CACHE") or platformdirs.user_cache_dir("dial2msa")
    folder = Path(cache, f"starter-{_fingerprint()}")
    folder.parent.mkdir(parents=True, exist_ok=True)
    if not (folder / MANIFEST).is_file():
        from filelock import FileLock

        from dial2msa.model.training import train

        with FileLock(folder.parent / "starter.lock"):  # Many workers may start at once.
            if not (folder / MANIFEST).is_file():
                _log.info("Training the starter model; later runs skip this.")
                train([], folder)
    return folder
