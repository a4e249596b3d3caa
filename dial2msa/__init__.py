"""Translate dialectal Arabic to Modern Standard Arabic."""

import importlib
from typing import TYPE_CHECKING, Any

from dial2msa.core.errors import InputError
from dial2msa.core.version import __version__

# Loaded now, since a subpackage that loads later would take the name from the function.
from dial2msa.evaluate.metrics import evaluate

if TYPE_CHECKING:
    from dial2msa.model.training import train
    from dial2msa.model.translator import Translator

__all__ = ["InputError", "Translator", "__version__", "evaluate", "train"]

# These import Numba, which `--help` must not wait for.
_MODULES = {"Translator": "dial2msa.model.translator", "train": "dial2msa.model.training"}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'dial2msa' has no attribute {name!r}")
    return getattr(importlib.import_module(_MODULES[name]), name)
