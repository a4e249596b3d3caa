"""What `train --from` and `--spellings` taught a model outright. It is kept in its folder."""

import gzip
import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from dial2msa.io.files import AnyPath
from dial2msa.io.storage import stored_files

CORRECTIONS_FILE = "corrections.json.gz"


class Corrections(NamedTuple):
    pairs: tuple[tuple[str, ...], ...] = ()  # A sentence and its translation. The later wins.
    edits: tuple[tuple[str, ...], ...] = ()  # A source phrase, the model's MSA, and the user's.
    spellings: tuple[tuple[str, ...], ...] = ()  # Arabizi, and the same in Arabic script.


def stored_corrections(folder: AnyPath, manifest: Mapping[str, Any]) -> Corrections:
    if (path := stored_files(folder, manifest).get(CORRECTIONS_FILE)) is None:
        return Corrections()
    stored = json.loads(gzip.decompress(path.read_bytes()))
    return Corrections(*(tuple(map(tuple, stored.get(name, ()))) for name in Corrections._fields))
