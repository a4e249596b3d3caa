"""The models that need no path: the starter, and the default that `setup` puts in its place."""

import logging
from collections.abc import Callable
from pathlib import Path

from dial2msa.io.arrayfiles import PLAIN
from dial2msa.io.cache import Loaded, load_cached
from dial2msa.io.files import AnyPath, cache_folder
from dial2msa.io.progress import busy

STARTER = "starter"


def _train_starter(folder: Path) -> None:
    from dial2msa.decode.settings import Settings
    from dial2msa.model.save import save_model
    from dial2msa.model.warmup import compiling_ahead
    from dial2msa.training.inputs import read_inputs
    from dial2msa.training.pipeline import train_model

    logging.getLogger(__name__).info("Training the starter model; later runs skip this.")
    with busy("Preparing the first run"), compiling_ahead():
        inputs = read_inputs()
        save_model(folder, train_model(inputs, Settings()), inputs, kind=PLAIN)


def default_folder() -> Path:
    return cache_folder() / "default"


def resolve_model(path: AnyPath | None) -> AnyPath:
    """STARTER, or a folder. One of that name is written ./starter, or given as a Path."""
    if path is None:
        return default_folder() if default_folder().is_dir() else STARTER
    return path


def load_named(path: AnyPath | None, load: Callable[[AnyPath], Loaded]) -> Loaded:
    """The starter is trained on first use from the package's own data, and then kept."""
    path = resolve_model(path)
    return load_cached(STARTER, _train_starter, load) if path == STARTER else load(path)
