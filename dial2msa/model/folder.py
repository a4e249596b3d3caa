"""Opening a model folder. Its compiled tables serve only the build that made them."""

import logging
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from dial2msa.arrays.hashing import build_index, hash_rows
from dial2msa.arrays.ragged import Ragged
from dial2msa.decode.model import Model
from dial2msa.decode.settings import Settings
from dial2msa.io.arrayfiles import PACKED
from dial2msa.io.build import build_id
from dial2msa.io.cache import cached_arrays, unpacked_copy
from dial2msa.io.files import AnyPath
from dial2msa.io.storage import Format, assemble, verify_folder

FORMAT = Format("dial2msa translation model", 2)


class Opened(Protocol):
    """A model with its manifest, and the folder that it came from, if any."""

    model: Model
    description: Mapping[str, Any]
    folder: Path | None


def _indexed(model: Model, index: Callable[[Ragged], np.ndarray]) -> Model:
    words, phrases = model.tables.words, model.tables.phrases
    vocabulary = words.vocabulary._replace(lookup=index(words.vocabulary.letters))
    phrases = phrases._replace(lookup=index(phrases.sources))
    tables = model.tables._replace(words=words._replace(vocabulary=vocabulary), phrases=phrases)
    return model._replace(tables=tables)


def without_indexes(model: Model) -> Model:
    """Hashes do not compress, and the two largest indexes are built sooner than unpacked."""
    return _indexed(model, lambda _: np.empty((0, 2), np.int64))


def _with_indexes(model: Model) -> Model:
    # As copies, since read-only arrays would compile the kernel again.
    return _indexed(model, lambda rows: build_index(hash_rows(*map(np.array, rows))))


def _rebuild(folder: AnyPath, files: Mapping[str, Path], manifest: Mapping[str, Any]) -> Model:
    from dial2msa.model.migrate import migrate_format_1
    from dial2msa.model.save import stored_inputs
    from dial2msa.training.pipeline import train_model

    logging.getLogger(__name__).info("Preparing %s for this release; later runs skip this.", folder)
    if manifest["format_version"] == 1:
        return migrate_format_1(files)
    return train_model(stored_inputs(files, manifest), Settings(**manifest["settings"])).model


def load_model(folder: AnyPath) -> tuple[Model, dict[str, Any]]:
    """The model and its manifest. Rebuilt tables go to the cache, so the folder is only read."""
    files, manifest = verify_folder(folder, FORMAT)
    key = manifest["checksum"]
    if manifest.get("build") != build_id():
        rebuild = partial(_rebuild, folder, files, manifest)
        model = cached_arrays("model", Model, rebuild, key, private=True)
    elif any(name.endswith(PACKED) for name in files):
        model = unpacked_copy(Model, lambda: _with_indexes(assemble(Model, "", files)), key)
    else:
        model = assemble(Model, "", files)
    return model, manifest
