"""The identity of this installation, which whatever is derived from it carries."""

import os
from functools import cache
from pathlib import Path

import xxhash

PACKAGE = Path(__file__).parent.parent
DATA = PACKAGE / "data"

_NOT_SOURCES = {"__pycache__", "static", "templates"}  # Nothing is derived from the pages.


@cache
def build_id() -> str:
    """It changes with any code or table, so nothing compiled outlives the package that made it."""
    digest = xxhash.xxh3_64()
    for folder, inner, names in os.walk(PACKAGE):
        inner[:] = sorted(set(inner) - _NOT_SOURCES)
        for name in sorted(name for name in names if not name.startswith(".")):
            content = Path(folder, name).read_bytes()
            digest.update(os.fsencode(f"{name} {len(content)}\n") + content)
    return digest.hexdigest()
