"""Opening a model folder. Its compiled tables serve only the build that made them."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Protocol

from dial2msa.decode.model import Model
from dial2msa.decode.settings import Settings
from dial2msa.io.build import build_id
from dial2msa.io.cache import cached_arrays
from dial2msa.io.files import AnyPath
from dial2msa.io.storage import Format, assemble, verify_folder

FORMAT = Format("dial2msa translation model", 2)
LM_FILE = "lm.arpa"


class Opened(Protocol):
    """A model with its manifest, and the folder that it came from, if any."""

    model: Model
    description: Mapping[str, Any]
    folder: Path | None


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
    if manifest.get("build") == build_id():
        return assemble(Model, "", files), manifest
    model = cached_arrays(
        "model", Model, lambda: _rebuild(folder, files, manifest), manifest["checksum"]
    )
    return model, manifest
