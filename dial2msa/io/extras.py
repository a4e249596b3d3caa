"""Importing the packages that only an extra installs."""

import re
from importlib import import_module
from types import ModuleType

from dial2msa.io.errors import InputError


def install_command(extra: str) -> str:
    """It names the extra's own packages, since dial2msa is on no index."""
    from importlib.metadata import requires

    marked = (each.partition(";") for each in requires("dial2msa") or ())
    wanted = [name.strip() for name, _, marker in marked if re.search(f"['\"]{extra}['\"]", marker)]
    return "pip install " + " ".join(f'"{each}"' for each in wanted)


def require(module: str, extra: str) -> ModuleType:
    """Import a module, or say how to install the extra that brings it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        cause = f"this needs {module.partition('.')[0]}, of the extra [{extra}]"
        raise InputError(f"{cause}; run: {install_command(extra)}") from error
