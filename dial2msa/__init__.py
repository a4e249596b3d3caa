"""Translate dialectal Arabic to Modern Standard Arabic."""

import importlib
from typing import TYPE_CHECKING, Any

# Loaded now, since a subpackage that loads later would take the name from the function.
from dial2msa.evaluate.metrics import evaluate
from dial2msa.io.errors import InputError
from dial2msa.io.reading import reading
from dial2msa.io.version import __version__

if TYPE_CHECKING:
    from dial2msa.experiments.benchmark import benchmark
    from dial2msa.lexicon.build import build_lexicon
    from dial2msa.lexicon.lookup import Lexicon
    from dial2msa.translate.train import train
    from dial2msa.translate.translator import Translator

__all__ = [
    "InputError",
    "Lexicon",
    "Translator",
    "__version__",
    "benchmark",
    "build_lexicon",
    "evaluate",
    "reading",
    "train",
]

# These import Numba, which `--help` must not wait for.
_MODULES = {
    "Lexicon": "dial2msa.lexicon.lookup",
    "benchmark": "dial2msa.experiments.benchmark",
    "build_lexicon": "dial2msa.lexicon.build",
    "Translator": "dial2msa.translate.translator",
    "train": "dial2msa.translate.train",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'dial2msa' has no attribute {name!r}")
    return getattr(importlib.import_module(_MODULES[name]), name)
