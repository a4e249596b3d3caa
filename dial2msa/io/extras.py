"""Importing the packages that only an extra installs."""

from importlib import import_module
from types import ModuleType

from dial2msa.io.errors import InputError


def require(module: str, extra: str) -> ModuleType:
    """Import a module, or say which extra brings it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        fix = f'install it with: pip install "dial2msa[{extra}]"'
        raise InputError(f"this needs {module.partition('.')[0]}; {fix}") from error
