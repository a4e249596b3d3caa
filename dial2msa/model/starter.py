"""The starter model: trained on first use from the package's own data, and then kept."""

import logging
from pathlib import Path

from dial2msa.core.cache import cached_folder


def _train_starter(folder: Path) -> None:
    from dial2msa.model.training import train

    logging.getLogger(__name__).info("Training the starter model; later runs skip this.")
    train([], folder)


def starter_folder() -> Path:
    return cached_folder("starter", _train_starter)
