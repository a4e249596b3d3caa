"""The identity of this installation, which whatever is derived from it carries."""

from functools import cache
from pathlib import Path

import xxhash

PACKAGE = Path(__file__).parent.parent
DATA = PACKAGE / "data"


@cache
def build_id() -> str:
    """It changes with any code or table, so nothing compiled outlives the package that made it."""
    digest = xxhash.xxh3_64()
    for path in sorted(path for path in PACKAGE.rglob("*.*") if path.suffix in (".py", ".tsv")):
        digest.update(path.read_bytes())
    return digest.hexdigest()
