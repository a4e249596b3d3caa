"""The decorators that compile inner loops."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar

import numba
import numpy as np
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

# Widens an argument, so that a kernel is not compiled again for each literal or narrower integer.
int64: Callable[[Any], int] = np.int64  # type: ignore[assignment]


def _compile(function: Function, **options: Any) -> Function:
    options |= {"nogil": True, "error_model": "numpy"}
    try:
        return numba.njit(cache=True, **options)(function)
    except RuntimeError:  # Neither the install nor the user's cache folder is writable.
        return numba.njit(**options)(function)


def kernel(function: Function) -> Function:
    """Compile on first use, keep the result on disk, and release the GIL."""
    return _compile(function)


def tight_kernel(function: Function) -> Function:
    """A kernel that allocates and returns no array, and so can skip reference counting.

    Counting is atomic: in a hot loop it makes threads fight over the model's arrays.
    It is inlined into other kernels, since a call copies seven words for each array it passes.
    """
    return _compile(function, _nrt=False, forceinline=True)


class _CompileNotice(event.Listener):
    given = False

    def on_start(self, event: event.Event) -> None:
        if not self.given:
            self.given = True
            logging.getLogger(__name__).info("Compiling for this machine; later runs skip this.")

    def on_end(self, event: event.Event) -> None:
        pass


event.register("numba:compile", _CompileNotice())
