"""The starter model: trained on first use from the package's own data, and then kept."""

import logging
from collections.abc import Callable
from pathlib import Path

from dial2msa.io.cache import Loaded, load_cached


def _train_starter(folder: Path) -> None:
    from dial2msa.decode.settings import Settings
    from dial2msa.model.save import save_model
    from dial2msa.training.inputs import read_inputs
    from dial2msa.training.pipeline import train_model

    logging.getLogger(__name__).info("Training the starter model; later runs skip this.")
    inputs = read_inputs()
    save_model(folder, train_model(inputs, Settings()), inputs)


def load_starter(load: Callable[[Path], Loaded]) -> Loaded:
    return load_cached("starter", _train_starter, load)
